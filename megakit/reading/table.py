"""The rows under a table's headings. Each filled one is read, named in a note, or refused."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from megakit.core import countries, limits
from megakit.core.books import require
from megakit.core.errors import MegakitError
from megakit.core.fields import printable, shorten
from megakit.core.text import Message, msg
from megakit.reading import values
from megakit.reading.grid import UNSAVED, UNTICKED, Grid, Place, column_name
from megakit.reading.headings import Columns
from megakit.reading.mistakes import Mistakes

MOST_NAMED = 10
_TOTALS = ("total", "totals", "totales", "suma", "sum", "subtotal", "grandtotal", "totalgeneral")
_ERROR = re.compile(
    r"#[¡¿]?(REF|DIV/0|VALUE|VALOR|NAME|NOMBRE|NUM|NULL|NULO|SPILL|DESBORDAMIENTO|CALC|ERROR)[!?]"
    r"|#N/[AD]|Err:5[0-9][0-9]"
)
"""As a CSV has them, or a cell that was pasted as text."""


_REFERENCE = re.compile(r"\b[A-Z]{1,2}\$?[0-9]+\b")


class TableRow(NamedTuple):
    """One row that was read."""

    table: "Table"
    down: int
    cells: dict[str, str]
    """By column, the filled ones."""
    spoilt: list[str]
    """The columns whose cells have been refused already."""

    def place(self, column: str = "") -> Message:
        """By default, its first filled cell."""
        positions = self.table.positions
        across = positions.get(column, positions[next(iter(self.cells or positions))])
        return self.table.place((self.down, across))

    def refusal(self, problem: Message, column: str = "") -> MegakitError:
        return MegakitError("invalid.field", field=self.place(column), problem=problem)

    @contextmanager
    def reading(self, column: str) -> Iterator[None]:
        """A refusal from inside names that cell."""
        try:
            yield
        except MegakitError as error:
            raise self.refusal(error.message, column) from None


class Table:
    """It adds to `notes` what the organiser might not expect, and to `mistakes` what is wrong."""

    def __init__(
        self, file: str, grid: Grid, wanted: Columns, notes: list[Message], mistakes: Mistakes
    ) -> None:
        require(
            not grid.too_long,
            "table.too_long",
            path=self._named(file, grid),
            limit=limits.TABLE_ROWS,
        )
        self._file, self._grid, self._wanted = file, grid, wanted
        self._notes, self._mistakes = notes, mistakes
        self._skipped: list[Message] = []
        self.positions: dict[str, int] = {}
        self._filled = {
            down: cells
            for down, row in enumerate(grid.rows)
            if (cells := {n: text for n, cell in enumerate(row) if (text := _tidy(cell))})
        }

    @property
    def is_empty(self) -> bool:
        return not self._filled

    def place(self, place: Place) -> Message:
        row = place[0] + 1
        where = {"path": self._file, "cell": f"{column_name(place[1])}{row}", "row": row}
        if sheet := self._grid.sheet:
            return msg("workbook.cell", sheet=sheet, **where)
        return msg("table.cell", **where)

    def lines(self, top: int) -> list[TableRow]:
        """Those under the headings in the row `top`."""
        if runaway := self._grid.runaway:
            raise MegakitError(
                "invalid.field", field=self.place(runaway), problem=msg("table.quote")
            )
        self._read_headings(top)
        below = [down for down in self._filled if down > top and not self._is_unticked(down)]
        for down in (down for down in self._filled if down < top):
            self._skip(down, "above")
        reasons = {down: self._why_not_read(down, top) for down in below}
        kept = [down for down in below if not reasons[down]]
        for down in filter(self._looks_like_a_total, kept):
            if not self._wanted.may_be_called_total or self._adds_up(down, kept):
                reasons[down] = "total"
            else:
                self._note("table.total_read", row=down + 1)
        for down in filter(reasons.get, below):
            self._skip(down, reasons[down])
        found = [self._line(down, top) for down in below if not reasons[down]]
        self._name_the_rest(top, found)
        return found

    @staticmethod
    def _named(file: str, grid: Grid) -> Message | str:
        return msg("workbook.sheet", path=file, sheet=grid.sheet) if grid.sheet else file

    def _read_headings(self, top: int) -> None:
        present = self._wanted.within(self._grid.rows[top])
        for across, title in self._own_cells(top).items():
            column, place = self._wanted.headed(title), (top, across)
            if problem := self._fault(place, title):
                self._refuse(place, problem)
            elif column in self.positions:
                self._refuse(place, msg("table.column_twice", column=shorten(title)))
            elif column:
                self.positions[column] = across
            elif meant := self._wanted.misspelt(title, present):
                self._refuse(place, msg("table.column", column=shorten(title), nearest=meant[1]))
                if meant[0] not in present:  # so that its cells are checked too
                    self.positions.setdefault(meant[0], across)

    def _own_cells(self, down: int) -> dict[int, str]:
        return {
            n: text for n, text in self._filled[down].items() if (down, n) not in self._grid.spread
        }

    def _is_unticked(self, down: int) -> bool:
        if self.positions.keys() <= set(self._wanted.flags):
            return False
        boxes = {self.positions.get(column) for column in self._wanted.flags}
        return all(
            text.casefold() in UNTICKED or (across in boxes and values.is_no(text))
            for across, text in self._filled[down].items()
        )

    def _why_not_read(self, down: int, top: int) -> str:
        (across, first), *rest = self._own_cells(down).items() or self._filled[down].items()
        is_comment = re.match(r"#+(\s|$)" if rest else r"#(?![0-9])", first)
        if is_comment and not self._fault((down, across), first):
            return "comment"
        titles = {n: text.casefold() for n, text in self._filled[top].items()}
        repeated = [text.casefold() == titles.get(n) for n, text in self._filled[down].items()]
        if self._filled[down] == self._filled[top] or (all(repeated) and repeated[1:]):
            return "headings"
        return "outside" if self._filled[down].keys().isdisjoint(self.positions.values()) else ""

    def _read_cells(self, down: int) -> dict[int, str]:
        return {
            n: text for n, text in self._own_cells(down).items() if n in self.positions.values()
        }

    def _looks_like_a_total(self, down: int) -> bool:
        first, *rest = self._filled[down].values()
        if not self._wanted.may_be_called_total and re.match(r"(?i)total\b", first):
            has_a_figure = re.search(r"\b[0-9]+\b", first) or rest  # as in "Total: 9 players"
            if has_a_figure and all(_figure(text) is not None for text in rest):
                return True
        others = (text for text in self._read_cells(down).values() if not _is_total(text))
        figures = (
            text in (UNSAVED, *values.BLANKS) or _figure(text) is not None for text in others
        )
        return _is_total(first) and all(figures)

    def _adds_up(self, down: int, kept: list[int]) -> bool:
        figures = {n: text for n, text in self._read_cells(down).items() if not _is_total(text)}

        def is_the_sum(across: int, text: str) -> bool:
            above = sum(_figure(self._filled[n].get(across, "")) or 0 for n in kept[:-1])
            return (figure := _figure(text)) is None or math.isclose(figure, above, abs_tol=1e-9)

        return (
            down == kept[-1] and bool(figures) and all(map(is_the_sum, figures, figures.values()))
        )

    def _line(self, down: int, top: int) -> TableRow:
        line, cells = TableRow(self, down, {}, []), self._filled[down]
        for column, across in self.positions.items():
            own = column in self._wanted.formulas
            written = self._grid.formulas.get((down, across), "") if own else ""
            if written and not _REFERENCE.search(written):
                line.cells[column] = _tidy(written)
            elif problem := across in cells and self._fault((down, across), cells[across]):
                problem = msg("table.own_formula", problem=problem) if own else problem
                self._refuse((down, across), problem)
                line.spoilt.append(column)
            elif across in cells:
                line.cells[column] = cells[across]
        if not self._grid.sheet and (last := max(cells)) >= len(self._grid.rows[top]):
            self._refuse((down, last), msg("table.extra_cells"))  # a separator has shifted them
        if down in self._grid.hidden_rows:
            self._note("table.hidden", row=down + 1, text=self._gist(down))
        return line

    def _fault(self, place: Place, text: str) -> Message | None:
        if place in self._grid.unsaved:
            return msg("table.unsaved")
        is_error = place in self._grid.errors or _ERROR.fullmatch(text)
        return msg("table.error", value=shorten(text)) if is_error else None

    def _name_the_rest(self, top: int, lines: list[TableRow]) -> None:
        titles, used = self._own_cells(top), set(self.positions.values())
        filled = {*titles, *(across for line in lines for across in self._own_cells(line.down))}
        if unused := [shorten(titles.get(n) or column_name(n)) for n in sorted(filled - used)]:
            self._note("table.unused_columns", columns=unused)
        if self._grid.too_wide:
            self._note("table.too_wide", limit=limits.TABLE_COLUMNS)
        for skipped in self._skipped[:MOST_NAMED]:
            self._note("table.skipped", **skipped)
        if more := [skipped["row"] for skipped in self._skipped[MOST_NAMED:]]:
            self._note("table.more_skipped", rows=more)

    def _skip(self, down: int, why: str) -> None:
        self._skipped.append({"row": down + 1, "why": why, "text": self._gist(down)})

    def _gist(self, down: int) -> str:
        return shorten(" ".join(" · ".join(self._own_cells(down).values()).split()))

    def _note(self, key: str, /, **details: object) -> None:
        note, sheet = msg(key, **details), self._grid.sheet
        self._notes.append(msg("table.on_sheet", sheet=sheet, note=note) if sheet else note)

    def _refuse(self, place: Place, problem: Message) -> None:
        self._mistakes.add(MegakitError("invalid.field", field=self.place(place), problem=problem))


def _tidy(cell: str) -> str:
    return cell and printable(cell.replace("\u200b", ""))


def _is_total(text: str) -> bool:
    return countries.fold(text[:60]) in _TOTALS


def _figure(text: str) -> float | None:
    """A sum of lengths of time can run to any number of hours."""
    if found := re.fullmatch(r"([0-9]{1,3}):([0-9]{2})(?::([0-9]{2}))?", text):
        return int(found[1]) * 60 + int(found[2]) + int(found[3] or 0) / 60
    with suppress(MegakitError):
        return values.minutes(text)
    return None
