"""Finding the organiser's table of teams in a file, whatever else is around it."""

import difflib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from megakit.core import countries, limits, tables
from megakit.core.books import require
from megakit.core.errors import MegakitError
from megakit.core.fields import shorten
from megakit.core.files import read_bytes
from megakit.core.text import Message, msg


class RosterRow(NamedTuple):
    file: str
    number: int
    cells: dict[str, str]

    def refusal(self, problem: Message) -> MegakitError:
        return MegakitError("house.roster.row", path=self.file, row=self.number, problem=problem)


@dataclass(frozen=True)
class Columns:
    """What a game reads from a roster."""

    headings: Mapping[str, str]
    """By column, the words that can head it."""
    naming: tuple[str, ...]
    """The columns that say whom a row is about. A table has at least one."""
    missing: str
    """The text for a file that has none."""
    guarded: Mapping[str, bool]
    """Where a misspelt heading is refused; if True, also a longer one with the word inside it."""
    is_known: Callable[[str], object] = lambda cell: False

    @cached_property
    def by_word(self) -> dict[str, str]:
        words = ((word, column) for column, line in self.headings.items() for word in line.split())
        return {countries.fold(word): column for word, column in words}

    @cached_property
    def _unaccented(self) -> dict[str, str]:
        words = " ".join(self.headings.values()).split()
        return {countries.spellings(word)[1]: countries.fold(word) for word in words}

    def word(self, cell: str) -> str:
        folded, bare = countries.spellings(cell[:60])
        return folded if cell.isascii() else self._unaccented.get(bare, folded)

    def within(self, row: list[str]) -> dict[str, int]:
        """Of two with one heading, the first."""
        words = [(self.word(cell), i) for i, cell in enumerate(row) if cell]
        return {self.by_word[word]: i for word, i in reversed(words) if word in self.by_word}


def read(roster: Any, wanted: Columns) -> tuple[list[RosterRow], list[Message]]:
    """Its rows, and what the organiser might not expect of how it was read.

    `roster` is a path, or the name and bytes of an upload.
    """
    if isinstance(roster, tuple):
        name, data = roster
    else:
        require(isinstance(roster, str | Path), "error.file_missing", path=shorten(roster))
        name, data = Path(roster).name, read_bytes(roster, limits.TABLE_BYTES)
    candidates = [
        (reading, number)
        for reading in tables.readings(name, data)
        for number, row in enumerate(reading.rows)
        if wanted.within(row).keys() & wanted.naming
    ]
    require(candidates, wanted.missing, path=name)
    reading, heading = max(candidates, key=lambda found: _likelihood(found[0], found[1], wanted))
    rows = reading.rows
    titles = ["" if (heading, i) in reading.spread else c for i, c in enumerate(rows[heading])]
    columns = wanted.within(titles)
    _check_heading(RosterRow(name, heading + 1, {}), titles, wanted)
    for (down, across), cell in reading.unsaved.items():
        is_total = down < len(rows) and _is_remark(rows[down])
        read_here = down > heading and across in columns.values() and not is_total
        require(not read_here, "table.unsaved_formula", path=name, cell=cell)
    notes = [msg("table.sheet_read", sheet=reading.sheet)] if reading.sheet else []
    if unused := [shorten(c) for i, c in enumerate(titles) if c and i not in columns.values()]:
        notes.append(msg("table.unused_columns", columns=unused))
    found = []
    for number, row in enumerate(rows[heading + 1 :], heading + 2):
        cells = {column: row[i] if i < len(row) else "" for column, i in columns.items()}
        if not any(cells.values()) or _is_remark(row) or row == rows[heading]:
            continue
        found.append(RosterRow(name, number, cells))
        if any(row[len(rows[heading]) :]):
            raise found[-1].refusal(msg("house.roster.extra_cells"))
        if number - 1 in reading.hidden:
            whom = next(filter(None, map(cells.get, wanted.naming)), "")
            notes.append(msg("house.roster.hidden", row=number, team=shorten(whom)))
    require(found, "house.roster.empty", path=name)
    return found, notes


def _likelihood(reading: tables.Reading, number: int, wanted: Columns) -> tuple[bool, int]:
    """The sheet that was open, unless its one likely word is a title's; then the most headings."""
    columns = wanted.within(reading.rows[number])
    across = next(columns[name] for name in wanted.naming if name in columns)
    below = (row[across:][:1] for row in reading.rows[number + 1 : number + 6])
    lists_teams = any(wanted.is_known(cell[:60]) for row in below for cell in row)
    return reading.was_open and (lists_teams or len(columns) > 1), len(columns)


def _check_heading(row: RosterRow, titles: list[str], wanted: Columns) -> None:
    """Columns of the organiser's own are ignored, so a misspelt one must not pass for such."""
    known = {word: column for word, column in wanted.by_word.items() if column in wanted.guarded}
    seen, present = set(), wanted.within(titles)
    absent = [word for word, column in known.items() if column not in present and len(word) > 3]
    for cell in titles:
        word = wanted.word(cell)
        if word in known and known[word] in seen:
            raise row.refusal(msg("house.roster.column_twice", column=cell))
        if word in wanted.by_word:
            seen.add(wanted.by_word[word])
            continue
        inside = [s for s in absent if wanted.guarded[known[s]] and s in word and s[:2] != "pr"]
        if near := difflib.get_close_matches(word, known, 1, cutoff=0.82) or inside:
            raise row.refusal(msg("house.roster.column", column=cell, nearest=known[near[0]]))


def _is_remark(row: list[str]) -> bool:
    """A comment, or the totals under the table."""
    first = next((cell for cell in row if cell), "")
    totals = countries.fold(first[:60]) in ("total", "totals", "totales", "suma", "sum")
    return first.startswith("#") or totals
