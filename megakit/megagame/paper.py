"""A megagame on paper, and what was understood of its files."""

from collections.abc import Mapping
from typing import Any

from megakit.core.text import Translator
from megakit.house import paper as house
from megakit.house import starting
from megakit.house.rules.private import private
from megakit.house.rules.public import public
from megakit.house.rules.state import HouseState
from megakit.house.view import TeamView
from megakit.parts.paper import Preview
from megakit.ui.nodes import Child, Node, h
from .rules import cast_list

SHEETS = [starting.CLOCK, *starting.TIMETABLE, starting.TEAMS, *starting.RULES, starting.CRISES]


def control_sheet(state: HouseState, t: Translator) -> list[Node]:
    crises = house.lines(house.crisis_facts(state, t))
    section = [h("section", h("h2", t("house.crises")), crises)] if crises else []
    return [*house.control_sheet(state, t), *section]


def team_facts(view: TeamView, t: Translator) -> Child:
    crises = "; ".join(t.say(crisis["title"]) for crisis in view["crises"])
    parts = house.own_numbers(view, t), house.lines([(t("house.crises"), crises)])
    return [h("section.card", part) for part in parts if part]


def _view(state: HouseState, team: str) -> TeamView:
    return {**public(state), **private(state, team)}


team_sheets = house.turn_sheets(_view, team_facts)


def preview(
    state: HouseState, tables: Mapping[str, Any], options: Mapping[str, Any], t: Translator
) -> Preview:
    troupes, notes = cast_list(options.get("roster"))
    said = [*map(t.say, notes), *starting.oddities(state, t)]
    if troupes and (
        uncast := [team["name"] for team in state["teams"].values() if not team["players"]]
    ):
        said.append(t("megagame.uncast", teams=uncast))
    listed = list(state["teams"].values())
    if tables.get("teams") and (added := listed[len(tables["teams"]) :]):
        said.append(t("megagame.added", teams=[team["name"] for team in added]))
    crises = [(label, text) for label, text in house.crisis_facts(state, t) if text]
    return Preview([], [], said, [*starting.understood(state, t), *crises])
