"""Control's overview: what is still to do, the secrets, and the room's own board."""

from megakit.ui import news
from megakit.ui.form import section
from megakit.ui.nodes import Child, Node, h
from .. import paper as tables
from ..rules import tokens
from ..rules.state import BOXES, nations_in
from ..view import View
from .common import SkiesForm
from .forces import world_map


def draw(form: SkiesForm, public: View, house_rules: list[Node], to_do: Node) -> Child:
    t, state = form.t, form.state
    return [
        h(
            ".columns.two",
            to_do,
            form.charts("world", t("skies.board.map"), lambda: h("section.card", world_map(form))),
        ),
        h(".columns", (_nation(form, code) for code in nations_in(state))),
        section(t("skies.paper.world"), tables.world_facts(state, public, t)),
        h(".columns.parts", (h(".card", part.children) for part in house_rules)),
        news.notes(form),
        form.board(),
    ]


def _nation(form: SkiesForm, code: str) -> Node:
    t, state = form.t, form.state
    nation, purse = state["nations"][code], tokens.purse_of(state, code)
    put = purse["allocated"] or {}
    boxes = [
        f"{t(f'option.{box}')} {purse['spent'].get(box, 0)}"
        + (f"/{put[box]}" if box in put else "")
        for box in BOXES
        if put.get(box) or purse["spent"].get(box)
    ]
    spent = h("p", h("b", t("skies.column.spent"), ": "), ", ".join(boxes)) if boxes else None
    standing = h("p.hint", t("skies.paper.standing", **nation))
    return section(t.country(code), standing, spent, tables.nation_facts(state, code, t))
