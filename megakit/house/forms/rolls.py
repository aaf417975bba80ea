"""Making a house roll; and one that is due, for each team in turn."""

from functools import partial

from megakit.ui.form import Card, notice
from megakit.ui.nodes import Child, Node, h
from ..rules import groups, requests, rolls
from ..rules.meanings import TARGET, TEAM
from ..rules.reckoning import Scope
from ..rules.state import holders, playing
from . import inventing
from .answering import Answer
from .common import MOST_BUTTONS, HouseForm, named, picker
from .throwing import add_modifiers, add_throw, results

MOST_DUE = 20
"""On screen at once."""


def draw(form: HouseForm) -> Child:
    if not form.state["rolls"]:
        return inventing.new_roll(form)
    key, tabs = picker(form, "roll", named(form, form.state["rolls"]))
    more = h(".stack", inventing.correct_roll(form, key), inventing.new_roll(form))
    if form.state["rolls"][key]["due"]:
        again = form.fold("roll again", form.t("house.form.any_team"), partial(_card, form, key))
        return [tabs, _due(form, key), h(".columns.two", again, more)]
    return [tabs, h(".columns.two", _card(form, key), more)]


def _card(form: HouseForm, key: str) -> Node:
    t, state, card = form.t, form.state, form.card("house_roll", roll=key)
    rule = state["rolls"][key]
    if needs_one := TEAM in rolls.needs(state, rule):
        teams = {team: state["teams"][team] for team in groups.concerned(state, rule["for"])}
        card.choice("team", named(form, teams), most=MOST_BUTTONS)
    elif listed := named(form, playing(state)):
        options = [("", t("house.no_team")), *listed]
        card.values["team"] = card.choice("team", options, "", most=MOST_BUTTONS) or None
    card.about(team := card.values.get("team"))
    if team:
        card.toggle("inform_team", True)
    if needs_one and not team:
        card.add(results(form, rule, None), h("p.hint", t("card.fill_in_first")))
    else:
        add_roll(card, key, in_full=True)
    return card.node(f"{t.say(rule['name'])} · {t.say(rolls.dice_name(state, rule))}")


def add_target(card: Card) -> None:
    others = {k: team for k, team in holders(card.form.state).items() if k != card.values["team"]}
    card.choice("target", named(card.form, others))


def add_roll(card: Card, key: str, in_full: bool = False) -> None:
    """The rest of a card, once it has its team."""
    state = card.form.state
    rule = state["rolls"][key]
    if "target" not in card.values and TARGET in rolls.needs(state, rule):
        add_target(card)
    add_modifiers(card, rule, Scope(state, card.values.get("team"), card.values.get("target")))
    add_throw(card, rule, in_full)


def _due(form: HouseForm, key: str) -> Child:
    """A card for each team that is still to roll, with the choices that it has sent, if any."""
    t, state, rule = form.t, form.state, form.state["rolls"][key]
    waiting, switch = rolls.still_due(state, rule), form.inputs("view")
    inform = switch.toggle("inform_team", True)
    sent = {
        found["team"]: answer
        for found in requests.waiting(state).values()
        if found["team"] in waiting and (answer := Answer(form, found)).roll == key
    }

    def own_card(team: str) -> Node:
        card = form.card("house_roll", roll=key, team=team)
        card.values["inform_team"] = inform
        add_roll(card, key)
        return card.node(t.say(state["teams"][team]["name"]))

    cards = [sent[team].drawn() if team in sent else own_card(team) for team in waiting[:MOST_DUE]]
    left = t("house.form.still_due", count=len(waiting)) if waiting else t("house.form.all_rolled")
    table = form.fold("results", t("field.results"), lambda: results(form, rule, None))
    return [
        notice(left, "warn" if waiting else "good"),
        h(".columns", cards),
        switch.node(css="bare"),
        table,
    ]
