"""Bringing the entries of earlier formats up to date."""

from megakit.core.events import Entry, Event
from megakit.core.upgrades import Upgrade, new_field
from megakit.house.rules import timetable
from megakit.house.rules.setup import no_requests
from .setup import PHASE_NAMES, nation_team

_TIMETABLE = timetable.plain(PHASE_NAMES)
_NEW_FIELDS = [
    *(new_field(name, {}) for name in ("tracks", "rolls", "reminders")),
    *(new_field(name, value) for name, value in no_requests().items()),
    *(new_field(f"scenario.clock.{name}", value) for name, value in _TIMETABLE.items()),
]


def _house_rules(entry: Entry) -> Entry:
    """Format 2. Each nation is also a team, and there is room for the house rules."""
    for step in _NEW_FIELDS if entry.action == "create" else ():
        entry = step(entry)
    for event in [event for event in entry.events if event.op == "set"]:
        match event.path.split("."):
            case ["nations"]:
                teams = {code: nation_team(code) for code in event.value}
                entry.events.append(Event("set", "teams", teams, event.why))
            case ["nations", code]:
                entry.events.append(Event("set", f"teams.{code}", nation_team(code), event.why))
            case ["nations", code, "active"]:
                entry.events.append(event._replace(path=f"teams.{code}.active"))
            case ["modifiers", _]:
                event.value.update(team=event.value["nation"], until=None)
    return entry


UPGRADES: list[Upgrade] = [_house_rules]
