"""The teams that a game starts with: the scenario's, and those of a cast list."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import count
from typing import Any, cast

from megakit.core import countries, limits
from megakit.core.books import require
from megakit.core.countries import fold
from megakit.core.fields import in_every_language, shorten
from megakit.core.text import Message, msg
from megakit.reading import roster
from megakit.reading.headings import Columns
from megakit.reading.mistakes import Mistakes
from megakit.reading.table import TableRow
from . import teams
from .naming import at, id_for, match, require_free
from .state import PRESS, Member, Team
from .tables import TeamTable

HEADINGS = {
    "team": ["team", "equipo"],
    "player": [
        "player",
        "players",
        "player name",
        "jugador",
        "jugadora",
        "jugadores",
        "participante",
    ],
    "role": ["role", "rol", "papel", "cargo"],
    "kind": ["kind", "type", "tipo", "clase"],
    "briefing": ["briefing", "secret briefing", "instrucciones", "instrucciones secretas"],
}
_KINDS = {
    "team": "team equipo",
    PRESS: "press prensa",
    "aliens": "aliens alien alienígenas alienígena extraterrestres",
}
_KIND_BY_WORD = {
    spelling: kind
    for kind, words in _KINDS.items()
    for word in words.split()
    for spelling in countries.spellings(word)
}
_COLUMNS = Columns(
    HEADINGS | {"player": [*HEADINGS["player"], "name", "nombre"]},
    ("team",),
    dict.fromkeys(HEADINGS, False),
)


@dataclass
class Troupe:
    """One team of a cast list."""

    name: str
    kind: str | None = None
    players: list[Member] = field(default_factory=list)


def kind_in(row: TableRow) -> str | None:
    spellings = countries.spellings(row.cells.get("kind", "")[:60])
    return next(filter(None, map(_KIND_BY_WORD.get, spellings)), None)


def member_in(row: TableRow) -> list[Member]:
    """A role with no player is one that is still to be cast."""
    name, role = (_name(row, column) for column in ("player", "role"))
    member: Any = Member(name=name, role=role)
    if briefing := row.cells.get("briefing"):
        if len(briefing) > limits.TEXT_LENGTH:
            raise row.refusal(msg("invalid.max_length", limit=limits.TEXT_LENGTH), "briefing")
        member["briefing"] = briefing  # until `line_up.add_roles` makes a role of it
    return [member] if name or role or briefing else []


def enlist(troupes: dict[str, Troupe], row: TableRow, column: str = "team") -> None:
    name, kind = _name(row, column), kind_in(row)
    if not name:
        raise row.refusal(msg("house.roster.no_team"), column)
    troupe = troupes.setdefault(name.casefold(), Troupe(name))
    if kind and troupe.kind not in (None, kind):
        raise row.refusal(msg("house.roster.two_kinds", team=name), "kind")
    troupe.kind = kind or troupe.kind
    troupe.players += member_in(row)


def _name(row: TableRow, column: str) -> str:
    written = row.cells.get(column, "")
    if len(written) > limits.NAME_LENGTH:
        raise row.refusal(msg("invalid.max_length", limit=limits.NAME_LENGTH), column)
    return written


def read(file: Any) -> tuple[list[Troupe], list[Message]]:
    """For a game that has no nations and no aliens: those are teams like any other."""
    troupes: dict[str, Troupe] = {}

    def take(rows: list[TableRow], mistakes: Mistakes) -> None:
        for row in rows:
            with mistakes.noted():
                if (written := row.cells.get("kind")) and not kind_in(row):
                    problem = msg("invalid.choice", value=shorten(written), choices=["team", PRESS])
                    raise row.refusal(problem, "kind")
                enlist(troupes, row)

    notes = roster.read(file, _COLUMNS, "house.roster.no_team_heading", take)
    for troupe in troupes.values():
        troupe.kind = "team" if troupe.kind == "aliens" else troupe.kind
    return list(troupes.values()), [*notes, *lookalikes(troupes.values())]


def lookalikes(troupes: Iterable[Troupe]) -> list[Message]:
    """Only the organiser knows whether two such names are one team."""
    alike: dict[str, list[str]] = {}
    for troupe in troupes:
        alike.setdefault(countries.fold(troupe.name), []).append(troupe.name)
    return [msg("house.roster.alike", teams=names) for names in alike.values() if names[1:]]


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
                free = (n for n in names if id_for(in_every_language(n)) not in found)
                name = next(n for n in free if not match(found, n))
                given = {"name": name, "briefing": briefing, "player": member["name"]}
                key, role = teams.built(TeamTable(**given, part_of=crew), found)
                found[key] = role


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
