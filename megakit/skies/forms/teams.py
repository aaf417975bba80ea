"""Correcting the teams mid-game, and standing modifiers."""

from megakit.ui.adjustment import adjustment
from megakit.ui.form import Card, item, section
from megakit.ui.generated import generated
from megakit.ui.nodes import Child, Node, h
from ..paper import nations_table
from ..rules.corrections import nation_dials
from ..view import TOP_LEVEL
from .common import SkiesForm, team_options


def draw(form: SkiesForm) -> Child:
    t = form.t
    changes = section(
        t("form.teams"),
        form.fold("correct team", t("log.adjust"), lambda: _correction(form)),
        form.folded("add_team", _new_team),
        generated(form, "drop_team", nation=team_options(form)),
        generated(form, "add_unit", nation=team_options(form)),
    )
    return [
        h(".columns.two", changes, _modifiers(form)),
        h("section.card", nations_table(form.state, t)),
    ]


def _correction(form: SkiesForm) -> Child:
    nation, tabs = form.tabs("nation", team_options(form))
    return [tabs, adjustment(form, nation_dials(form.state, nation))]


def _new_team(card: Card) -> None:
    usual = card.form.state["scenario"]["team_defaults"]
    if (
        card.country("nation") not in card.form.state["nations"]
    ):  # a dropped team returns as it left
        card.stepper("opinion", usual["opinion"], 1, TOP_LEVEL)
        for name in ("agents", "interceptors", "squads"):
            card.stepper(name, usual[name])
    card.finish(results=False)


def _modifiers(form: SkiesForm) -> Node:
    t = form.t
    lines = []
    for key, line in form.state["modifiers"].items():
        whose = h(
            "p.hint", t.country(line["nation"]) if line["nation"] else t("skies.form.everyone")
        )
        withdraw = form.enter(t("skies.form.withdraw"), "remove_modifier", modifier=key)
        lines.append(item([t("skies.told.modifier", **line), whose], withdraw))
    new = generated(form, "add_modifier", nation=team_options(form))
    return section(
        t("skies.form.modifiers"), h("p.hint", t("skies.form.modifiers_hint")), lines, new
    )
