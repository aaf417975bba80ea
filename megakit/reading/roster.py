"""The organiser's table of teams or players, in a file of its own."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from megakit.core import limits
from megakit.core.books import require
from megakit.core.fields import shorten
from megakit.core.files import check_size, read_bytes
from megakit.core.text import Message, msg
from megakit.reading import files
from megakit.reading.grid import Grid
from megakit.reading.headings import Columns
from megakit.reading.mistakes import Mistakes
from megakit.reading.table import Table, TableRow


def read(
    roster: Any,
    wanted: Columns,
    missing: str,
    take: Callable[[list[TableRow], Mistakes], object],
    is_known: Callable[[str], object] = lambda cell: False,
) -> list[Message]:
    """Gives its rows to `take`, and returns what the organiser might not expect of the reading.

    `roster` is a path, or the name and bytes of an upload. `missing` is the text for a file that
    has no headings.
    """
    name, grids = _grids(roster)

    def likelihood(found: tuple[Grid, int, dict[str, int]]) -> tuple[bool, int]:
        """The sheet that was open, unless its one likely word is a title's; then most headings."""
        grid, top, columns = found
        across = next(columns[column] for column in wanted.naming if column in columns)
        lists_teams = any(is_known(grid.at((top + n, across))[:60].strip()) for n in range(1, 6))
        return grid.was_open and (lists_teams or len(columns) > 1), len(columns)

    candidates = [(grid, *found) for grid in grids for found in wanted.rows_in(grid)]
    cut_short = any(grid.too_long for grid in grids)
    require(candidates or not cut_short, "table.too_long", path=name, limit=limits.TABLE_ROWS)
    require(candidates, missing, path=name)
    grid, top, _ = max(candidates, key=likelihood)
    notes = [msg("table.sheet_read", sheet=grid.sheet)] if grid.sheet and grids[1:] else []
    mistakes = Mistakes()
    lines = Table(name, grid, wanted, notes, mistakes).lines(top)
    for line in lines:
        line.cells.update(
            {c: " ".join(n.split()) for c, n in line.cells.items() if c != "briefing"}
        )
    take([line for line in lines if not line.spoilt], mistakes)
    mistakes.refuse()
    require(lines, "house.roster.empty", path=name)
    return notes


def _grids(roster: Any) -> tuple[str, list[Grid]]:
    if isinstance(roster, tuple):
        name, data = roster
    else:
        require(isinstance(roster, str | Path), "error.file_missing", path=shorten(roster))
        name, data = Path(roster).name, read_bytes(roster, limits.TABLE_BYTES)
    check_size(name, data, limits.TABLE_BYTES)
    if files.is_workbook(data):
        return name, [grid for grid in files.sheets(name, data) if not grid.is_hidden]
    return name, list(files.splits(name, data))
