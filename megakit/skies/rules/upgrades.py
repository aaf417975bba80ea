"""Bringing the entries of earlier formats up to date."""

from megakit.core.dice import hoped_for
from megakit.core.events import Entry, Event
from megakit.core.upgrades import new_field
from megakit.house.rules import timetable
from .setup import PHASE_NAMES, nation_team
from .state import Thrown

_TIMETABLE = timetable.plain(PHASE_NAMES)
_NEW_FIELDS = [
    *(new_field(name, {}) for name in ("tracks", "rolls", "reminders", "requests")),
    *(new_field(name, []) for name in ("results", "statements")),
    new_field("press_unedited", False),
    *(new_field(f"scenario.clock.{name}", value) for name, value in _TIMETABLE.items()),
]


def with_house_rules(entry: Entry) -> Entry:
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


_FORMAT_3 = [
    new_field("adjourned", []),
    new_field("now.rolls", {}),
    new_field("technologies.*.text", None),
]


def for_corrections(entry: Entry) -> Entry:
    """Format 3. An entry touches only what it names, and keeps what a correction needs."""
    for step in _FORMAT_3:
        entry = step(entry)
    if entry.action in ("add_modifier", "drop_team") and (code := entry.fields.pop("nation", None)):
        entry.fields["team"] = code
    return entry._replace(events=[new for old in entry.events for new in _instead_of(entry, old)])


def _instead_of(entry: Entry, event: Event) -> list[Event]:
    match event.op, event.path.split("."):
        case "set", ["vote"] if event.value:
            return [Event("append", "adjourned"), Event("copy", "adjourned.-1", "vote"), event]
        case "set", ["vote"] if entry.action != "create":
            return [Event("copy", "vote", "adjourned.-1"), Event("remove", "adjourned.-1")]
        case "set", ["history"] if entry.action == "adjust":
            code, turn = entry.fields["path"].split(".")[1], len(event.value) - 1
            level = event.value[turn]["nations"][code]["opinion"]
            return [Event("set", f"history.{turn}.nations.{code}.opinion", level, event.why)]
        case "set", ["now", "pledges", _]:
            return [event._replace(op="ensure")]
        case "set", ["nations", _, "active"]:
            return []
        case "set", ["nations", *one] if len(one) < 2:
            for nation in [event.value] if one else event.value.values():
                del nation["active"]
        case "set", ["modifiers", _]:
            del event.value["nation"]
        case "set", ["gone_public", _]:
            event.value["paranoia"] = sum(e.value for e in entry.events if e.path == "paranoia")
        case "roll", ["opinion"]:
            event.value["good"] = hoped_for("up", event.value["faces"])
            return [
                event,
                Event("set", f"now.rolls.{event.value['subject']}", _thrown(entry, event)),
            ]
    return [event]


def _thrown(entry: Entry, roll: Event) -> Thrown:
    return Thrown(
        entry=entry.id,
        die=roll.value["die"],
        media=entry.fields.get("media"),
        control=entry.fields.get("control", 0),
        modifiers=entry.fields.get("modifiers", {}),
        total=sum(line["amount"] for line in roll.value["modifiers"]),
    )
