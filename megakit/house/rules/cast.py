"""A cast list: a roster with a row for each player."""

from dataclasses import dataclass, field
from typing import Any

from megakit.core import countries, limits
from megakit.core.fields import printable, shorten
from megakit.core.text import Message, msg
from . import roster
from .state import PRESS, Member

HEADINGS = {
    "team": "team equipo",
    "player": "player players playername jugador jugadora jugadores participante",
    "role": "role rol papel cargo",
    "kind": "kind type tipo clase",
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
_COLUMNS = roster.Columns(
    HEADINGS | {"player": f"{HEADINGS['player']} name nombre"},
    ("team",),
    "house.roster.no_team_heading",
    dict.fromkeys(HEADINGS, False),
)


@dataclass
class Troupe:
    """One team of a cast list."""

    name: str
    kind: str | None = None
    players: list[Member] = field(default_factory=list)


def kind_in(row: roster.RosterRow) -> str | None:
    spellings = countries.spellings(row.cells.get("kind", "")[:60])
    return next(filter(None, map(_KIND_BY_WORD.get, spellings)), None)


def member_in(row: roster.RosterRow) -> list[Member]:
    """A role with no player is one that is still to be cast."""
    name, role = (_name(row, column) for column in ("player", "role"))
    return [Member(name=name, role=role)] if name or role else []


def enlist(troupes: dict[str, Troupe], row: roster.RosterRow, column: str = "team") -> None:
    name, kind = _name(row, column), kind_in(row)
    if not name:
        raise row.refusal(msg("house.roster.no_team"))
    troupe = troupes.setdefault(countries.fold(name) or name, Troupe(name))
    if kind and troupe.kind not in (None, kind):
        raise row.refusal(msg("house.roster.two_kinds", team=name))
    troupe.kind = kind or troupe.kind
    troupe.players += member_in(row)


def _name(row: roster.RosterRow, column: str) -> str:
    written = printable(row.cells.get(column, ""))
    if len(written) > limits.NAME_LENGTH:
        too_long = msg("invalid.max_length", limit=limits.NAME_LENGTH)
        raise row.refusal(msg("invalid.field", field=shorten(written), problem=too_long))
    return written


def read(file: Any) -> tuple[list[Troupe], list[Message]]:
    """For a game that has no nations and no aliens: those are teams like any other."""
    rows, notes = roster.read(file, _COLUMNS)
    troupes: dict[str, Troupe] = {}
    for row in rows:
        written = row.cells.get("kind")
        if written and not kind_in(row):
            choices = ["team", PRESS]
            raise row.refusal(msg("invalid.choice", value=shorten(written), choices=choices))
        enlist(troupes, row)
    for troupe in troupes.values():
        troupe.kind = "team" if troupe.kind == "aliens" else troupe.kind
    return list(troupes.values()), notes
