"""Phase 1: the allocation grid. An unchanged allocation is one tap."""

from megakit.core.errors import MegakitError
from megakit.core.events import several
from megakit.house.forms.common import told
from megakit.house.rules import requests
from megakit.ui.form import Card, notice
from megakit.ui.generated import generated
from megakit.ui.nodes import Child, Node, h
from ..rules import allocation, tokens
from ..rules.state import State, nations_in
from .boxes import add_boxes, caveats
from .common import UNPAID, SkiesForm, team_options


def draw(form: SkiesForm) -> Child:
    holders = [
        option for option in team_options(form) if form.state["nations"][option[0]]["temporary"]
    ]
    temporary = [
        generated(form, "add_temporary", nation=holders),
        generated(form, "trade_temporary", nation=holders),
    ]
    state = form.state
    fresh = (code for code in _unallocated(state) if not state["nations"][code]["last_allocation"])
    first = next(fresh, None)  # with nothing to repeat, its boxes are open already
    return [
        h(".columns", (_nation(form, code, code == first) for code in nations_in(state))),
        h(".columns", temporary),
    ]


def _unallocated(state: State) -> list[str]:
    return [code for code in nations_in(state) if tokens.purse_of(state, code)["allocated"] is None]


def missing(form: SkiesForm) -> Child:
    """For the inbox: the nations that have neither allocated nor asked to."""
    waiting = (r for r in requests.waiting(form.state).values() if r["turn"] == form.state["turn"])
    asked = {r["team"] for r in waiting if "allocate" in (a["action"] for a in several(r["asks"]))}
    silent = [code for code in _unallocated(form.state) if code not in asked]
    text = form.t("skies.form.not_sent", countries=silent)
    return notice(text) if silent and not form.state["over"] else None


def _nation(form: SkiesForm, code: str, starts_open: bool) -> Node:
    t, state = form.t, form.state
    nation, purse = state["nations"][code], tokens.purse_of(state, code)
    card, editor = form.card("allocate", nation=code), form.card("allocate", nation=code)
    suggested = allocation.suggested(state, code)
    wanted = add_boxes(editor, suggested, nation["income"])
    card.values = editor.values
    fixed = purse["allocated"] is not None
    opened = f"view/open allocation {code}"
    card.after = {opened: False}
    funds = t(
        "skies.form.funds" if nation["temporary"] else "skies.tokens",
        tokens=nation["income"],
        temporary=nation["temporary"],
    )
    card.add(
        h(
            ".heading",
            h("h2", t.country(code), h("span.good", " ✓") if fixed else None),
            h("span", funds),
        )
    )
    if fixed and not form.draft.get(opened):
        left = {box: f"{tokens.left_in(state, code, box)}/{n}" for box, n in suggested.items() if n}
        card.add(
            h("p.hint", t("skies.form.left_of")),
            _boxes(form, left),
            form.fold(f"allocation {code}", t("skies.form.correct"), editor.node),
        )
        return card.node()
    if not form.draft.get(opened, starts_open):
        card.add(_boxes(form, {box: str(n) for box, n in wanted.items() if n}))
    card.add(
        form.fold(f"allocation {code}", t("skies.form.change_boxes"), editor.node, starts_open)
    )
    if fixed:
        card.add(h("p.hint", t("skies.form.undo_allocation")))
    unseen = not form.draft.get(opened, starts_open)
    card.add(caveats(card, suggested, allocation.cuts(state, code), unseen))
    _finish(form, card, code)
    if wanted["upkeep"] < suggested["upkeep"] and not fixed:
        card.add(h("p.notice.warn", t("skies.form.upkeep_short", needed=suggested["upkeep"])))
    return card.node()


def _boxes(form: SkiesForm, amounts: dict[str, str]) -> Node:
    listed = [
        h("span", form.t(f"option.{box}"), " ", h("b", amount)) for box, amount in amounts.items()
    ]
    return h("p.boxes", listed or h("span.hint", form.t("skies.form.empty_boxes")))


def _finish(form: SkiesForm, card: Card, code: str) -> None:
    t, allowed = form.t, tokens.purse_of(form.state, code)["overdraft"]
    try:
        with form.host.engine.trying(card.action()):
            purse = tokens.purse_of(form.state, code)
            over, temporary = purse["overdraft"] - allowed, purse["temporary"]
            left = form.state["nations"][code]["income"] - tokens.committed(purse)
            boxes = purse["allocated"] or {}
            gone = {box: n for box, n in purse["spent"].items() if n > boxes.get(box, 0)}
    except MegakitError as error:
        card.add(card.obstacle(error), card.button(t("skies.form.allocate"), "primary"))
        return
    if over > 0:
        balance = h("b.bad", t("skies.form.over_by", tokens=over))
    elif temporary:
        balance = h("b.warn", t("skies.form.uses_temporary", tokens=temporary))
    else:
        balance = h("b.warn" if left > 0 else "b.good", t("skies.form.left", tokens=max(0, left)))
    spent = [t("skies.form.stays_spent", box=box, tokens=n) for box, n in gone.items()]
    card.add(h(".item", balance, card.button(t("skies.form.allocate"), "primary")))
    card.add([notice(line) for line in (*spent, *told(form, card.action(), *UNPAID))])
