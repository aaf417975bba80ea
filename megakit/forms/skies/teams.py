"""Correcting the teams mid-game, and standing modifiers."""

from megakit.forms.form import item, section
from megakit.forms.shared.log import adjustment
from megakit.forms.skies.common import SkiesForm, team_options
from megakit.paper.skies import nations_table
from megakit.skies.corrections import nation_dials
from megakit.skies.state import TOP_LEVEL
from megakit.ui.nodes import Child, Node, h


def draw(form: SkiesForm) -> Child:
    t = form.t
    changes = section(
        t("form.teams"),
        form.fold("correct team", t("log.adjust"), lambda: _correction(form)),
        form.fold("add_team", t("action.add_team"), lambda: _new_team(form)),
        form.generated("drop_team", nation=team_options(form)),
        form.generated("add_unit", nation=team_options(form)),
    )
    return [
        h(".columns.two", changes, _modifiers(form)),
        h("section.card", nations_table(form.state, t)),
    ]


def _correction(form: SkiesForm) -> Child:
    nation, tabs = form.tabs("nation", team_options(form))
    return [tabs, adjustment(form, nation_dials(form.state, nation))]


def _new_team(form: SkiesForm) -> Node:
    card, usual = form.card("add_team"), form.state["scenario"]["team_defaults"]
    if card.country("nation") not in form.state["nations"]:  # a dropped team returns as it left
        card.stepper("opinion", usual["opinion"], 1, TOP_LEVEL)
        for name in ("agents", "interceptors", "squads"):
            card.stepper(name, usual[name])
    card.outlook(results=False)
    card.submit()
    return card.node()


def _modifiers(form: SkiesForm) -> Node:
    t = form.t
    lines = [
        item(
            [
                t("skies.told.modifier", **line),
                h(
                    "p.hint",
                    t.country(line["nation"]) if line["nation"] else t("skies.form.everyone"),
                ),
            ],
            form.enter(t("skies.form.withdraw"), "remove_modifier", modifier=key),
        )
        for key, line in form.state["modifiers"].items()
    ]
    new = form.generated("add_modifier", nation=team_options(form))
    return section(
        t("skies.form.modifiers"), h("p.hint", t("skies.form.modifiers_hint")), lines, new
    )
