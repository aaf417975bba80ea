"""From a CSV, TSV, XLSX or ODS file to its sheets, however it was saved."""

import csv
import io
from collections.abc import Iterator
from functools import lru_cache
from zipfile import ZipFile

from megakit.core import limits
from megakit.core.books import require
from megakit.core.errors import MegakitError
from megakit.core.files import decode
from megakit.reading.grid import Grid

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_END = "\n\ufdd0"
"""A last line that no text has."""


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", _OLD_EXCEL))


def splits(name: str, data: bytes) -> Iterator[Grid]:
    """A text, split at each separator. The caller knows its headings, and so which is right."""
    text = decode(data).rstrip(",;\t \n")
    for separator in ",;\t|":
        grid = Grid([])
        try:
            rows = csv.reader(io.StringIO(text + _END), delimiter=separator, skipinitialspace=True)
            for down, row in enumerate(rows):
                for across, cell in enumerate(row):  # with the empty ones, which tell its width
                    if "\n" in cell and _has_swallowed_rows(cell, separator, grid):
                        grid.runaway = grid.runaway or (down, across)
                    grid.put((down, across), cell.removesuffix(_END.strip("\n")) or " ")
                if grid.too_long:
                    break
        except csv.Error:
            raise MegakitError("table.unreadable", path=name) from None
        yield grid


def _has_swallowed_rows(cell: str, separator: str, above: Grid) -> bool:
    """As after a quote that is never closed, or only by another stray one."""
    width = max(map(len, above.rows), default=0)
    like_a_row = (line.count(separator) == width - 1 for line in cell.split("\n")[1:])
    return cell.endswith(_END) or (width > 2 and any(like_a_row))


@lru_cache(maxsize=2)  # the start page is drawn again for every key that is typed
def sheets(name: str, data: bytes) -> list[Grid]:
    """A workbook's, hidden ones too, with the one that was open first."""
    from megakit.reading import ods, xlsx  # slow to import, and seldom needed

    require(not data.startswith(_OLD_EXCEL), "workbook.old_excel", path=name)
    try:
        archive, limit = ZipFile(io.BytesIO(data)), limits.TABLE_UNPACKED_BYTES
        unpacked = sum(part.file_size for part in archive.infolist())
        require(unpacked <= limit, "error.file_too_big", path=name, limit=limit // 1000)
        found: list[Grid] = (ods if "content.xml" in archive.namelist() else xlsx).grids(archive)
    except MegakitError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise MegakitError("table.unreadable", path=name) from error
    require(found, "table.unreadable", path=name)
    most = limits.TABLE_SHEETS
    require(len(found) <= most, "workbook.too_many_sheets", path=name, limit=most)
    return found
