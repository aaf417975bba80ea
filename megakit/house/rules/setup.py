"""From the house tables of a scenario, and a cast list, to their part of the first state."""

from collections.abc import Collection, Iterable, Sequence
from difflib import SequenceMatcher
from typing import Any, cast

from megakit.core import clock
from megakit.core.books import require
from megakit.core.countries import fold
from megakit.core.fields import in_every_language, shorten
from . import rolls, teams, timetable, tracks
from .cast import Troupe
from .naming import at, match, require_free
from .state import HouseState, Reminder, Scheduled, Team, Timetable
from .tables import HouseTables, TeamTable


def roster_in(options: dict[str, Any]) -> Any:
    for name in options:
        require(name == "roster", "house.error.option", name=shorten(name))
    return options.get("roster")


def add_listed(found: dict[str, Team], listed: Iterable[tuple[int, TeamTable]]) -> None:
    """Each comes with its number in the scenario's list."""
    for number, table in listed:
        with at("teams", number):
            key, team = teams.built(table, found)
            with at("id" if table.id else "name"):
                require_free(found, key)
        found[key] = team


def add_cast(found: dict[str, Team], troupes: Iterable[Troupe]) -> None:
    """A team of the scenario is known by its id or its name. Any other is new."""
    listed = dict(found)
    for troupe in troupes:
        as_an_id = "-".join(troupe.name.lower().split())
        key = match(listed, troupe.name) or (as_an_id if as_an_id in listed else None)
        if key is None:
            _require_unlike_the_hidden(listed, troupe.name)
            key, team = teams.built(TeamTable(name=in_every_language(troupe.name)), found)
            require_free(found, key)
            found[key] = team
        if troupe.kind:
            found[key]["kind"] = troupe.kind
        found[key]["players"] += troupe.players


def _require_unlike_the_hidden(found: dict[str, Team], name: str) -> None:
    """A slip in a hidden team's name would put it on the projector, as a new one."""
    new = fold(name)
    for team in found.values():
        for known in map(fold, team["name"].values()) if team["hidden"] else ():
            inside = min(len(new), len(known)) > 3 and (new in known or known in new)
            alike = inside or SequenceMatcher(None, new, known).ratio() > 0.8
            require(not alike, "house.error.like_hidden", value=name, nearest=team["name"])


def house_state(
    tables: HouseTables,
    playing: dict[str, Team],
    usual: Timetable,
    own_rolls: Collection[str] = (),
) -> dict[str, Any]:
    with at("clock"):
        plan = timetable.changed(usual, tables.clock)
    found: dict[str, Any] = {
        "scenario": {"clock": plan},
        "clock": clock.fresh(timetable.lengths(plan, 1)),
        "teams": playing,
        "tracks": {},
        "rolls": {},
        "modifiers": {},
        **no_requests(),
        "bylines": {},
        "reminders": _numbered(
            "reminder",
            [Reminder(turn=r.turn, text=r.text, secret=r.secret) for r in tables.reminders],
        ),
        "crises": _numbered(
            "crisis",
            [Scheduled(title=c.title, turn=c.turn, status="planned") for c in tables.crises],
        ),
    }
    state = cast(HouseState, {"turn": 1, **found})
    for number, track_table in enumerate(tables.tracks, 1):
        with at("tracks", number):
            key, track = tracks.built(state, track_table, state["tracks"])
            tracks.require_new(state, key, track_table)
        track["past"] = tracks.seen_now(state, track, 0)
        state["tracks"][key] = track
    for number, roll_table in enumerate(tables.rolls, 1):
        with at("rolls", number):
            key, rule = rolls.built(state, roll_table, state["rolls"])
            rolls.require_new(state, key, roll_table, own_rolls)
        state["rolls"][key] = rule
    return found


def no_requests() -> dict[str, Any]:
    return {"requests": {}, "results": [], "statements": [], "press_unedited": False}


def _numbered(prefix: str, items: Sequence[Any]) -> dict[str, Any]:
    return {f"{prefix}-{number}": item for number, item in enumerate(items, 1)}
