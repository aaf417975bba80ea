"""The organiser's table of teams."""

import difflib
import re
import unicodedata
from pathlib import Path
from typing import Any, NamedTuple

from megakit.core import countries, limits, tables
from megakit.core.books import require
from megakit.core.errors import MegakitError
from megakit.core.fields import shorten, unknown_country
from megakit.core.files import read_bytes
from megakit.core.text import Message, msg
from ..view import TOP_LEVEL
from .scenario import MOST_TEAMS
from .settings import MOST_PIECES

FORCES = ("infantry", "troops", "fleets", "nukes", "base_defence")
_HEADINGS = {
    "nation": "nation nations country país países nación",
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
_COLUMNS = {
    countries.fold(word): column for column, words in _HEADINGS.items() for word in words.split()
}
_FOLDED = {
    countries.spellings(word)[1]: countries.fold(word)
    for word in " ".join(_HEADINGS.values()).split()
}
_TELLING = [word for word, column in _COLUMNS.items() if column not in FORCES and word[:2] != "pr"]
"""A heading that holds one of these is more likely a slip than a column of the organiser's own."""
_TEAM_HEADINGS = ("team", "equipo")  # the country's column, unless there is a better one
_LEFT_BLANK = ("", "-", "–", "—")
# "6.0" and "6,00" are 6. "1.000" could be 1 or 1000, and so is refused.
_WHOLE = re.compile(r"'?\+?([0-9]{1,9})(?:[.,]0{1,2}|[.,]0{4,})?(?:[eE]\+?0+)?")


class Roster(NamedTuple):
    teams: list[dict[str, Any]]
    """Each holds only the cells that were filled in."""
    notes: list[Message]
    """What the organiser might not expect of how it was read."""


def read(roster: Any) -> Roster:
    """`roster` is a path, or the name and bytes of an upload."""
    if isinstance(roster, tuple):
        name, data = roster
    else:
        require(isinstance(roster, str | Path), "error.file_missing", path=shorten(roster))
        name, data = Path(roster).name, read_bytes(roster, limits.TABLE_BYTES)
    candidates = [
        (reading, number)
        for reading in tables.readings(name, data)
        for number, row in enumerate(reading.rows)
        if "nation" in _columns(row)
    ]
    require(candidates, "skies.roster.no_heading", path=name)
    reading, heading = max(candidates, key=_likelihood)
    rows = reading.rows
    titles = [
        "" if (heading, i) in reading.spread else cell for i, cell in enumerate(rows[heading])
    ]
    columns = _columns(titles)
    _check_heading(name, heading + 1, titles)
    for (down, across), cell in reading.unsaved.items():
        is_total = down < len(rows) and _is_remark(rows[down])
        read_here = down > heading and across in columns.values() and not is_total
        require(not read_here, "table.unsaved_formula", path=name, cell=cell)
    notes = [msg("table.sheet_read", sheet=reading.sheet)] if reading.sheet else []
    if unused := [
        shorten(cell) for i, cell in enumerate(titles) if cell and i not in columns.values()
    ]:
        notes.append(msg("table.unused_columns", columns=unused))
    teams: dict[str, dict[str, Any]] = {}
    first_seen: dict[str, int] = {}
    for number, row in enumerate(rows[heading + 1 :], heading + 2):
        cells = {column: row[i] if i < len(row) else "" for column, i in columns.items()}
        if not any(cells.values()) or _is_remark(row) or row == rows[heading]:
            continue
        require(
            not any(row[len(rows[heading]) :]),
            "skies.roster.row",
            path=name,
            row=number,
            problem=msg("skies.roster.extra_cells"),
        )
        team = _team(name, number, cells)
        if (code := team["nation"]) in teams:
            raise _refusal(
                name, number, msg("skies.roster.twice", nation=code, row=first_seen[code])
            )
        teams[code], first_seen[code] = team, number
        if number - 1 in reading.hidden:
            notes.append(msg("skies.roster.hidden", row=number, nation=code))
    require(teams, "skies.roster.empty", path=name)
    require(len(teams) <= MOST_TEAMS, "skies.error.too_many_teams", limit=MOST_TEAMS)
    return Roster(list(teams.values()), notes)


def _likelihood(candidate: tuple[tables.Reading, int]) -> tuple[bool, int]:
    """The sheet that was open, unless its one likely word is a title's; then the most headings."""
    reading, number = candidate
    columns = _columns(reading.rows[number])
    below = (row[columns["nation"] :][:1] for row in reading.rows[number + 1 : number + 6])
    lists_countries = any(countries.find(cell[:60]) for row in below for cell in row)
    return reading.was_open and (lists_countries or len(columns) > 1), len(columns)


def heading_of(column: str) -> Message:
    parts = column.split("_")
    return msg(f"skies.roster.heading.{parts[0]}", level=parts[-1])


def _heading(cell: str) -> str:
    folded, bare = countries.spellings(cell[:60])
    return folded if cell.isascii() else _FOLDED.get(bare, folded)


def _columns(row: list[str]) -> dict[str, int]:
    folded = [_heading(cell) for cell in row]
    columns = {_COLUMNS[cell]: i for i, cell in enumerate(folded) if cell in _COLUMNS}
    for i, cell in enumerate(folded):
        if cell in _TEAM_HEADINGS:
            columns.setdefault("nation", i)
    return columns


def _check_heading(name: str, number: int, row: list[str]) -> None:
    """Columns of the organiser's own are ignored, so a misspelt one must not pass for such."""
    seen, absent = set(), set(_HEADINGS) - set(_columns(row))
    for cell in row:
        folded = _heading(cell)
        if folded in _COLUMNS:
            if _COLUMNS[folded] in seen:
                raise _refusal(name, number, msg("skies.roster.column_twice", column=cell))
            seen.add(_COLUMNS[folded])
            continue
        inside = [s for s in _TELLING if _COLUMNS[s] in absent and s in folded]
        if near := difflib.get_close_matches(folded, _COLUMNS, 1, cutoff=0.82) or inside:
            raise _refusal(
                name, number, msg("skies.roster.column", column=cell, nearest=_COLUMNS[near[0]])
            )


def _is_remark(row: list[str]) -> bool:
    """A comment, or the totals under the table."""
    first = next((cell for cell in row if cell), "")
    totals = countries.fold(first[:60]) in ("total", "totals", "totales", "suma", "sum")
    return first.startswith("#") or totals


def _team(name: str, number: int, cells: dict[str, str]) -> dict[str, Any]:
    written = cells.pop("nation")
    if not written:
        raise _refusal(name, number, msg("skies.roster.no_nation"))
    code = countries.find(written[: limits.NAME_LENGTH])
    if code is None:
        raise _refusal(name, number, unknown_country(written))
    team: dict[str, Any] = {"nation": code}
    for column, cell in cells.items():
        if cell in _LEFT_BLANK:
            continue
        low, high = (1, TOP_LEVEL) if column == "opinion" else (0, MOST_PIECES)
        high = limits.AMOUNT if column.startswith("income") else high
        found = _WHOLE.fullmatch(unicodedata.normalize("NFKC", cell))
        if not found or not low <= int(found[1]) <= high:
            raise _refusal(
                name,
                number,
                msg(
                    "skies.roster.number",
                    column=heading_of(column),
                    value=shorten(cell),
                    low=low,
                    high=high,
                ),
            )
        team[column] = int(found[1])
    return team


def _refusal(name: str, number: int, problem: Message) -> MegakitError:
    return MegakitError("skies.roster.row", path=name, row=number, problem=problem)
