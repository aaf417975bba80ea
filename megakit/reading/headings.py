"""Finding a table's headings in a sheet, whatever else is around it."""

import difflib
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from megakit.core import countries
from megakit.reading.grid import Grid

_LIKE, _VERY_LIKE = 0.75, 0.82
# Left unread, a column that was meant to hide something would show it.
_HIDING, _SECRECY = ("hidden", "secret"), re.compile("secret|hidden|ocult|privad|private")


def nearest(word: str, absent: Collection[str], present: Collection[str] = ()) -> str | None:
    """A name this near to a known one is a slip, and not the organiser's own."""
    near = difflib.get_close_matches(word, absent, 1, _LIKE)
    return next(iter(near or difflib.get_close_matches(word, present, 1, _VERY_LIKE)), None)


@dataclass(frozen=True)
class Columns:
    """What is read from one kind of table."""

    headings: Mapping[str, Sequence[str]]
    """By column, the words that can head it."""
    naming: Collection[str]
    """A row of headings has at least one of these."""
    guarded: Mapping[str, bool]
    """Where a misspelt heading is refused; if True, also a longer one with the word inside it."""
    flags: Collection[str] = field(default_factory=tuple)
    may_be_called_total: bool = False
    formulas: Collection[str] = field(default_factory=tuple)
    """Those that take megakit's own, which a spreadsheet may have taken for one of its."""

    @cached_property
    def _spelt(self) -> dict[str, tuple[str, str]]:
        """By each folded word, its column and its spelling."""
        words = ((word, column) for column, line in self.headings.items() for word in line)
        return {countries.fold(word): (column, word) for word, column in words}

    @cached_property
    def _unaccented(self) -> dict[str, str]:
        return {countries.spellings(word)[1]: key for key, (_, word) in self._spelt.items()}

    def word(self, cell: str) -> str:
        folded, bare = countries.spellings(cell[:80])
        return folded if cell.isascii() else self._unaccented.get(bare, folded)

    def headed(self, cell: str) -> str | None:
        return self._spelt.get(self.word(cell), (None,))[0] if cell else None

    def within(self, row: list[str]) -> dict[str, int]:
        """Of two with one heading, the first."""
        found = ((self.headed(cell), across) for across, cell in reversed(list(enumerate(row))))
        return {column: across for column, across in found if column}

    def rows_in(self, grid: Grid) -> Iterator[tuple[int, dict[str, int]]]:
        """Each that could be the row of headings, with its columns."""
        for down, row in enumerate(grid.rows):
            if not (columns := self.within(row)).keys().isdisjoint(self.naming):
                yield down, columns

    def misspelt(self, cell: str, present: Collection[str]) -> tuple[str, str] | None:
        """The column and the heading that this seems meant for."""
        word, guarded = (
            self.word(cell),
            [w for w, (c, _) in self._spelt.items() if c in self.guarded],
        )
        absent = [other for other in guarded if self._spelt[other][0] not in present]
        inside = (
            other
            for other in absent
            if self.guarded[self._spelt[other][0]] and len(other) > 3 and other[:2] != "pr"
            if other in word
        )
        hiding = (other for other in absent if other in _HIDING and _SECRECY.search(word))
        if not (meant := nearest(word, absent, guarded) or next(inside, "") or next(hiding, "")):
            return None
        column = self._spelt[meant][0]
        spelt = [word for word in self.headings[column] if countries.fold(word) == meant]
        return column, difflib.get_close_matches(cell[:80].lower(), spelt, 1, 0)[0]
