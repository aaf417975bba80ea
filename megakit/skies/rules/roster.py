"""The organiser's table of teams: a row for each nation, or for each player."""

import re
import unicodedata
from typing import Any, NamedTuple

from megakit.core import countries, limits
from megakit.core.fields import shorten, unknown_country
from megakit.core.text import Message, msg
from megakit.house.rules import cast, roster
from megakit.house.rules.naming import Named, match
from megakit.house.rules.roster import RosterRow
from megakit.house.rules.state import Member
from ..view import TOP_LEVEL
from .settings import MOST_PIECES

FORCES = ("infantry", "troops", "fleets", "nukes", "base_defence")
_NUMBERS = {
    "opinion": "opinión publicopinion startingopinion opiniónpública opinióninicial"
    " pr prlevel startingpr publicrelations",
    "agents": "agents agent specialagents agentes agente agentesespeciales",
    "interceptors": "interceptors interceptor megainterceptors interceptores megainterceptores",
    "squads": "squads squad megasquads escuadrones escuadrón megaescuadrones",
    "infantry": "infantry infantería",
    "troops": "troops tropas",
    "fleets": "fleets fleet flotas flota",
    "nukes": "nukes nuclearstrikes nucleares ataquesnucleares",
    "base_defence": "basedefence basedefense defensadelabase defensadebase",
    **{f"income_{n}": f"income{n} ingreso{n} ingresos{n} pr{n}" for n in range(1, TOP_LEVEL + 1)},
}
_COLUMNS = roster.Columns(
    {"nation": "nation nations country país países nación", **_NUMBERS, **cast.HEADINGS},
    ("nation", "team"),
    "skies.roster.no_heading",
    {column: column not in FORCES for column in ("nation", *_NUMBERS)},
    countries.find,
)
_LEFT_BLANK = ("", "-", "–", "—")
# "6.0" and "6,00" are 6. "1.000" could be 1 or 1000, and so is refused.
_WHOLE = re.compile(r"'?\+?([0-9]{1,9})(?:[.,]0{1,2}|[.,]0{4,})?(?:[eE]\+?0+)?")


class Roster(NamedTuple):
    nations: dict[str, dict[str, Any]]
    """Each holds only the cells that were filled in."""
    players: dict[str, list[Member]]
    others: list[cast.Troupe]
    notes: list[Message]


def read(file: Any, further: Named) -> Roster:
    """`further` are the teams, besides nations, that the game has already."""
    rows, notes = roster.read(file, _COLUMNS)
    found = Roster({}, {}, [], notes)
    others: dict[str, cast.Troupe] = {}
    first_seen: dict[str, int] = {}
    kinds = {countries.fold(_name(row)[:200]) for row in rows if cast.kind_in(row)}
    for row in rows:
        name = _name(row)[:200]
        if countries.fold(name) in kinds or (name and match(further, name)):
            cast.enlist(others, row, "nation" if row.cells.get("nation") else "team")
            continue
        if not row.cells.get("nation", name):
            raise row.refusal(msg("skies.roster.no_nation"))
        code, players = _country(row, name), cast.member_in(row)
        numbers, before = _numbers(row), found.nations.setdefault(code, {})
        agrees = all(before.get(column, value) == value for column, value in numbers.items())
        new_player = players and players[0] not in found.players.get(code, [])
        if code in first_seen and not (new_player and agrees):
            raise row.refusal(msg("skies.roster.twice", nation=code, row=first_seen[code]))
        before |= numbers
        found.players.setdefault(code, []).extend(players)
        first_seen.setdefault(code, row.number)
    return found._replace(others=list(others.values()))


def heading_of(column: str) -> Message:
    parts = column.split("_")
    return msg(f"skies.roster.heading.{parts[0]}", level=parts[-1])


def _name(row: RosterRow) -> str:
    """Beside a column of countries, one of teams only names those that are no country."""
    return row.cells.get("nation") or row.cells.get("team", "")


def _country(row: RosterRow, written: str) -> str:
    code = countries.find(written[: limits.NAME_LENGTH])
    if code is None:
        raise row.refusal(msg("skies.roster.not_a_country", problem=unknown_country(written)))
    return code


def _numbers(row: RosterRow) -> dict[str, int]:
    numbers = {}
    for column, cell in row.cells.items():
        if column not in _NUMBERS or cell in _LEFT_BLANK:
            continue
        low, high = (1, TOP_LEVEL) if column == "opinion" else (0, MOST_PIECES)
        high = limits.AMOUNT if column.startswith("income") else high
        found = _WHOLE.fullmatch(unicodedata.normalize("NFKC", cell))
        if not found or not low <= int(found[1]) <= high:
            bounds = {"low": low, "high": high, "value": shorten(cell)}
            raise row.refusal(msg("skies.roster.number", column=heading_of(column), **bounds))
        numbers[column] = int(found[1])
    return numbers
