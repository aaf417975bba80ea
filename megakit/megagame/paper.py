"""A megagame on paper, and what was understood of its files."""

from collections.abc import Mapping
from typing import Any

from megakit.core.text import Translator
from megakit.game.paper import Preview, Sheets
from megakit.house import paper as house
from megakit.house import starting
from megakit.house.rules.state import HouseState, playing
from megakit.ui.nodes import Child, Node, h
from .rules import cast_list

SHEETS = [starting.CLOCK, *starting.TIMETABLE, starting.TEAMS, *starting.RULES, starting.CRISES]


def control_sheet(state: HouseState, t: Translator) -> list[Node]:
    crises = house.lines(house.crisis_facts(state, t))
    section = [h("section", h("h2", t("house.crises")), crises)] if crises else []
    return [*house.control_sheet(state, t), *section]


def turn_sheet(state: HouseState, team: str, t: Translator) -> Child:
    return [
        house.team_numbers(state, team, t),
        h("section", house.lines(house.crisis_facts(state, t)[:1])),
    ]


def team_sheets(state: HouseState, t: Translator) -> Sheets:
    return [
        (t.say(team["name"]), turn_sheet(state, key, t)) for key, team in playing(state).items()
    ]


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
