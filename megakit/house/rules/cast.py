"""A cast list: a roster with a row for each player."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from megakit.core import countries, limits
from megakit.core.fields import shorten
from megakit.core.text import Message, msg
from megakit.reading import roster
from megakit.reading.headings import Columns
from megakit.reading.mistakes import Mistakes
from megakit.reading.table import TableRow
from .state import PRESS, Member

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
