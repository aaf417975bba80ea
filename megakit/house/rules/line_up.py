"""From a scenario's teams and a cast list to the teams that a game starts with."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import count
from typing import Any, cast

from megakit.core.books import require
from megakit.core.countries import fold
from megakit.core.fields import in_every_language, shorten
from . import teams
from .cast import Troupe
from .naming import at, id_for, match, require_free
from .state import Team
from .tables import TeamTable


def roster_in(options: dict[str, Any]) -> Any:
    for name in options:
        require(name == "roster", "house.error.option", name=shorten(name))
    return options.get("roster")


def add_listed(found: dict[str, Team], listed: Iterable[tuple[int, TeamTable]]) -> None:
    """Each comes with its number in the scenario's list."""
    for number, table in (listed := list(listed)):
        with at("teams", number):
            key, team = teams.built(table, found)
            with at("id" if table.id else "name"):
                require_free(found, key)
        found[key] = team
    for (number, _), key in zip(listed, list(found)[len(found) - len(listed) :], strict=True):
        with at("teams", number):
            teams.attach(found, key, found[key])


def add_roles(found: dict[str, Team]) -> None:
    """One for each player whose row of the cast list has a briefing."""
    for crew, team in list(found.items()):
        for member in team["players"]:
            if briefing := cast(dict[str, str], member).pop("briefing", None):
                called = member["name"] or member["role"] or next(iter(team["name"].values()))
                names = (called if n == 1 else f"{called[:110]} {n}" for n in count(1))
                name = next(n for n in names if not match(found, n) and _id(n) not in found)
                given = {"name": name, "briefing": briefing, "player": member["name"]}
                key, role = teams.built(TeamTable(**given, part_of=crew), found)
                found[key] = role


def _id(name: str) -> str:
    return id_for(in_every_language(name))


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
