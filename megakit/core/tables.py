"""Reading a CSV, TSV or XLSX table as rows of text, however it was saved."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice

from megakit.core import limits
from megakit.core.books import require
from megakit.core.errors import MegakitError
from megakit.core.files import check_size, decode

Cells = list[list[str]]

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def readings(name: str, data: bytes) -> Iterator[Cells]:
    """Each way to read the file: a workbook's sheets, or the text split at each separator.

    The caller knows its own headings, and so is the better judge of which one is the table.
    """
    check_size(name, data, limits.TABLE_BYTES)
    require(not data.startswith(_OLD_EXCEL), "table.unreadable", path=name)
    for rows in _worksheets(name, data) if data.startswith(b"PK\x03\x04") else _splits(name, data):
        cells = [[" ".join(cell.replace("\u200b", "").split()) for cell in row] for row in rows]
        while cells and not any(cells[-1]):
            cells.pop()
        require(
            len(cells) <= limits.TABLE_ROWS, "table.too_long", path=name, limit=limits.TABLE_ROWS
        )
        yield cells


def _splits(name: str, data: bytes) -> Iterator[Cells]:
    text = decode(data).rstrip(",;\t \n")
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            yield [row[: limits.TABLE_COLUMNS] for row in islice(reader, limits.TABLE_ROWS * 2)]
        except csv.Error:
            raise MegakitError("table.unreadable", path=name) from None


def _worksheets(name: str, data: bytes) -> list[Cells]:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        limit = limits.TABLE_UNPACKED_BYTES
        require(unpacked <= limit, "error.file_too_big", path=name, limit=limit // 1000)
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return [
                [
                    ["" if cell is None else str(cell) for cell in row]
                    for row in sheet.iter_rows(
                        max_row=limits.TABLE_ROWS * 2,
                        max_col=limits.TABLE_COLUMNS,
                        values_only=True,
                    )
                ]
                for sheet in visible[:20]
            ]
    except MegakitError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise MegakitError("table.unreadable", path=name) from error
