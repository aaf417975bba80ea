"""From a scenario and a cast list to the first state."""

from typing import Any

from megakit.core.text import Message
from megakit.house.rules import cast, setup, teams, timetable
from megakit.house.rules.state import Team
from megakit.house.rules.tables import HouseTables


def set_up(tables: dict[str, Any], options: dict[str, Any]) -> dict[str, Any]:
    scenario, playing = HouseTables(**tables), dict[str, Team]()
    setup.add_listed(playing, enumerate(scenario.teams, 1))
    setup.add_cast(playing, cast_list(setup.roster_in(options))[0])
    teams.require_room(playing, ())
    return setup.house_state(scenario, playing, timetable.plain([timetable.phase_number(1)]))


def cast_list(file: Any) -> tuple[list[cast.Troupe], list[Message]]:
    return ([], []) if file is None else cast.read(file)
