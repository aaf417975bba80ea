"""Reading a CSV, TSV or XLSX table as rows of text, however it was saved."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from typing import Any

from megakit.core import limits
from megakit.core.books import require
from megakit.core.errors import MegakitError
from megakit.core.files import check_size, decode

Cells = list[list[str]]

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


@dataclass
class Reading:
    """One way to read a file as a table. Places are `(row, column)`, from 0."""

    rows: Cells
    sheet: str = ""
    """Its name, in a workbook that has several."""
    was_open: bool = False
    hidden: set[int] = field(default_factory=set)
    spread: set[tuple[int, int]] = field(default_factory=set)
    """The cells that repeat a merged cell to their left."""
    unsaved: dict[tuple[int, int], str] = field(default_factory=dict)
    """The names of the cells that have a formula and no stored value."""


def readings(name: str, data: bytes) -> Iterator[Reading]:
    """Each way to read the file: a workbook's sheets, or the text split at each separator.

    The caller knows its own headings, and so is the better judge of which one is the table.
    """
    check_size(name, data, limits.TABLE_BYTES)
    require(not data.startswith(_OLD_EXCEL), "table.unreadable", path=name)
    if not is_workbook(data):
        yield from (_tidied(name, found, _one_line) for found in _splits(name, data))
        return
    sheets = _worksheets(name, data, hidden=False)
    for found in sheets:
        yield _tidied(name, found if sheets[1:] else replace(found, sheet=""), _one_line)


def all_sheets(name: str, data: bytes) -> list[Reading]:
    """A workbook's, hidden ones too. Their cells keep their line breaks."""
    require(not data.startswith(_OLD_EXCEL), "workbook.old_excel", path=name)
    return [_tidied(name, found, str.strip) for found in _worksheets(name, data, hidden=True)]


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", _OLD_EXCEL))


def _one_line(cell: str) -> str:
    return " ".join(cell.split())


def _tidied(name: str, found: Reading, tidy: Callable[[str], str]) -> Reading:
    cells = [[cell and tidy(cell.replace("\u200b", "")) for cell in row] for row in found.rows]
    while cells and not any(cells[-1]):
        cells.pop()
    require(len(cells) <= limits.TABLE_ROWS, "table.too_long", path=name, limit=limits.TABLE_ROWS)
    return replace(found, rows=cells)


def _splits(name: str, data: bytes) -> Iterator[Reading]:
    text = decode(data).rstrip(",;\t \n")
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            rows = islice(reader, limits.TABLE_ROWS * 2)
            yield Reading([row[: limits.TABLE_COLUMNS] for row in rows])
        except csv.Error:
            raise MegakitError("table.unreadable", path=name) from None


@lru_cache(maxsize=2)  # the start page is drawn again for every key that is typed
def _worksheets(name: str, data: bytes, hidden: bool) -> list[Reading]:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        limit = limits.TABLE_UNPACKED_BYTES
        require(unpacked <= limit, "error.file_too_big", path=name, limit=limit // 1000)
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = [
                sheet for sheet in book.worksheets if hidden or sheet.sheet_state == "visible"
            ]
            sheets.sort(key=lambda sheet: sheet is not book.active)
            fits = not hidden or len(sheets) <= limits.TABLE_SHEETS
            require(fits, "workbook.too_many_sheets", path=name, limit=limits.TABLE_SHEETS)
            return [_read(sheet, sheet is book.active) for sheet in sheets[: limits.TABLE_SHEETS]]
    except MegakitError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise MegakitError("table.unreadable", path=name) from error


def _read(sheet: Any, was_open: bool) -> Reading:
    """openpyxl gives merges only in its editing mode, where one merge can take gigabytes."""
    from openpyxl.utils import coordinate_to_tuple, range_boundaries
    from openpyxl.xml.functions import iterparse

    most = {"max_row": limits.TABLE_ROWS * 2, "max_col": limits.TABLE_COLUMNS}
    values = sheet.iter_rows(values_only=True, **most)
    rows = [["" if cell is None else str(cell) for cell in row] for row in values]
    reading = Reading(rows, sheet.title, was_open)
    room = limits.TABLE_ROWS * limits.TABLE_COLUMNS  # real merges never overlap, so they fit in it
    with sheet._get_source() as source:
        for _, found in iterparse(source):
            tag = found.tag.rpartition("}")[2]
            if tag == "c" and found.find("{*}f") is not None and found.get("r"):
                if not found.findtext("{*}v") and found.get("t") != "str":
                    row, column = coordinate_to_tuple(found.get("r"))
                    reading.unsaved[row - 1, column - 1] = found.get("r")
            elif tag == "row":
                if found.get("hidden") in ("1", "true"):
                    reading.hidden.add(int(found.get("r", 0)) - 1)
                found.clear()
            elif tag == "mergeCell" and room > 0:
                room -= _fill(reading, *range_boundaries(found.get("ref")))
    return reading


def _fill(reading: Reading, left: int, top: int, right: int, bottom: int) -> int:
    """A merged cell's value stands in each of its places. Returns how many those are."""
    rows = reading.rows[top - 1 : bottom]
    places = [
        (n, row, i)
        for n, row in enumerate(rows, top - 1)
        for i in range(len(row))[left - 1 : right]
    ]
    for number, row, column in places:
        row[column] = rows[0][left - 1]
        if column >= left:
            reading.spread.add((number, column))
    return len(places) + len(rows)
