"""Correcting the teams mid-game, and rules of Control's own."""

from megakit.house.concepts import modifiers
from megakit.house.concepts import teams as house
from megakit.ui.adjustment import adjustment
from megakit.ui.form import Card, columns, section
from megakit.ui.generated import generated
from megakit.ui.nodes import Child, h
from ..paper import nations_table
from ..rules.corrections import nation_dials
from ..view import TOP_LEVEL
from .common import SkiesForm, team_options


def draw(form: SkiesForm) -> Child:
    t = form.t
    changes = section(
        t("form.teams"),
        form.fold("correct team", t("log.adjust"), lambda: _correction(form)),
        form.folded("add_team", new_team),
        form.folded("edit_team", house.edit_team),
        form.folded("drop_team", house.drop_team),
        generated(form, "add_unit"),
    )
    standing = modifiers.standing_modifiers(form, t("skies.form.modifiers_hint"))
    return [
        columns(changes, [house.new_rules(form), standing]),
        h("section.card", nations_table(form.state, t)),
    ]


def _correction(form: SkiesForm) -> Child:
    nation, tabs = form.tabs("nation", team_options(form))
    return [tabs, adjustment(form, nation_dials(form.state, nation))]


def new_team(card: Card) -> None:
    sorts = [(sort, card.t(f"skies.form.team_sort.{sort}")) for sort in ("nation", "other")]
    sort, tabs = card.form.tabs("new team", sorts)
    card.add(tabs)
    if sort == "other":
        house.add_team(card)
        return
    usual = card.form.state["scenario"]["team_defaults"]
    if (
        card.country("nation") not in card.form.state["nations"]
    ):  # a dropped team returns as it left
        card.stepper("opinion", usual["opinion"], 1, TOP_LEVEL)
        for name in ("agents", "interceptors", "squads"):
            card.stepper(name, usual[name])
    card.finish(results=False)
