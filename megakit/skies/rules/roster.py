"""The organiser's table of teams: a row for each nation, or for each player."""

from typing import Any, NamedTuple

from megakit.core import countries, limits
from megakit.core.books import require
from megakit.core.fields import shorten, unknown_country
from megakit.core.text import Message, msg
from megakit.house.rules import cast
from megakit.house.rules.naming import Named, match
from megakit.house.rules.state import Member
from megakit.reading import roster, values
from megakit.reading.headings import Columns
from megakit.reading.mistakes import Mistakes
from megakit.reading.table import TableRow
from ..view import TOP_LEVEL
from .settings import MOST_PIECES

FORCES = ("infantry", "troops", "fleets", "nukes", "base_defence")
_NATION = {"nation": "nation nations country país países nación"}
_NUMBERS = {
    "opinion": "opinion opinión publicopinion startingopinion opiniónpública opinióninicial"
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
_COLUMNS = Columns(
    {column: line.split() for column, line in (_NATION | _NUMBERS).items()} | cast.HEADINGS,
    ("nation", "team"),
    {column: column not in FORCES for column in ("nation", *_NUMBERS)},
)


class Roster(NamedTuple):
    nations: dict[str, dict[str, Any]]
    """Each holds only the cells that were filled in."""
    players: dict[str, list[Member]]
    others: list[cast.Troupe]
    notes: list[Message]


def read(file: Any, further: Named) -> Roster:
    """`further` are the teams, besides nations, that the game has already."""
    found = Roster({}, {}, [], [])
    others: dict[str, cast.Troupe] = {}

    def take(rows: list[TableRow], mistakes: Mistakes) -> None:
        kinds = {_name(row).casefold() for row in rows if cast.kind_in(row)}
        first_seen: dict[str, int] = {}
        for row in rows:
            with mistakes.noted():
                if (name := _name(row)).casefold() in kinds or (
                    name and match(further, name[:200])
                ):
                    cast.enlist(others, row, _naming(row))
                else:
                    _add_nation(found, row, first_seen, _numbers(row, mistakes))

    notes = roster.read(file, _COLUMNS, "skies.roster.no_heading", take, countries.find)
    return found._replace(
        others=list(others.values()), notes=notes + cast.lookalikes(others.values())
    )


def _add_nation(
    found: Roster, row: TableRow, first_seen: dict[str, int], numbers: dict[str, int]
) -> None:
    code, players = _country(row), cast.member_in(row)
    before = found.nations.setdefault(code, {})
    agrees = all(before.get(column, value) == value for column, value in numbers.items())
    new_player = players and players[0] not in found.players.get(code, [])
    if code in first_seen and not (new_player and agrees):
        raise row.refusal(
            msg("skies.roster.twice", nation=code, row=first_seen[code]), _naming(row)
        )
    before |= numbers
    found.players.setdefault(code, []).extend(players)
    first_seen.setdefault(code, row.down + 1)


def heading_of(column: str) -> Message:
    parts = column.split("_")
    return msg(f"skies.roster.heading.{parts[0]}", level=parts[-1])


def _naming(row: TableRow) -> str:
    """Beside a column of countries, one of teams only names those that are no country."""
    return "nation" if "nation" in row.cells or "team" not in row.table.positions else "team"


def _name(row: TableRow) -> str:
    return row.cells.get(_naming(row), "")


def _country(row: TableRow) -> str:
    column = "nation" if "nation" in row.table.positions else "team"
    if not (written := row.cells.get(column)):
        raise row.refusal(msg("skies.roster.no_nation"), column)
    code = countries.find(written[: limits.NAME_LENGTH])
    if code is None:
        problem = msg("skies.roster.not_a_country", problem=unknown_country(written))
        raise row.refusal(problem, column)
    return code


def _numbers(row: TableRow, mistakes: Mistakes) -> dict[str, int]:
    numbers = {}
    for column, cell in row.cells.items():
        if column not in _NUMBERS or cell in values.BLANKS:
            continue
        low, high = (1, TOP_LEVEL) if column == "opinion" else (0, MOST_PIECES)
        high = limits.AMOUNT if column.startswith("income") else high
        with mistakes.noted(), row.reading(column):
            found, bounds = values.number(cell), {"low": low, "high": high, "value": shorten(cell)}
            fits = isinstance(found, int) and low <= found <= high
            require(fits, "skies.roster.number", column=heading_of(column), **bounds)
            numbers[column] = int(found or 0)
    return numbers
