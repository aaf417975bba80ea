"""Excel's workbooks. openpyxl gives the values, and each sheet's XML what it leaves out."""

import io
import posixpath
import warnings
from typing import IO, Any
from xml.etree.ElementTree import iterparse, parse
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils import coordinate_to_tuple, range_boundaries
from openpyxl.utils.escape import unescape

from megakit.core import limits
from megakit.reading.grid import UNSAVED, Grid, as_text

_STRICT = b"purl.oclc.org/ooxml/"
_AS_USUAL = {
    _STRICT + b"spreadsheetml/main": b"schemas.openxmlformats.org/spreadsheetml/2006/main",
    _STRICT + b"officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
}


def grids(archive: ZipFile) -> list[Grid]:
    """The first sheets, and one more if there are too many."""
    usual = _transitional(archive)
    parts = _sheet_parts(archive := ZipFile(usual))
    with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
        book = load_workbook(usual, read_only=True, data_only=True)
        found: list[Grid] = []
        for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
            grid = Grid([], sheet.title, sheet is book.active, sheet.sheet_state != "visible")
            if len(found) <= limits.TABLE_SHEETS:
                _read_values(sheet, grid)
                _read_marks(archive.open(parts[sheet.title]), grid)
                found.append(grid)
    return found


def _transitional(archive: ZipFile) -> io.BytesIO:
    """Strict Open XML is the same, under other namespaces than those that openpyxl knows."""
    with ZipFile(copy := io.BytesIO(), "w") as rewritten:
        for name in dict.fromkeys(archive.namelist()):
            data = archive.read(name)
            for strict, usual in _AS_USUAL.items():
                data = data.replace(strict, usual)
            rewritten.writestr(name, data)
    return copy


def _targets(archive: ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """What a part refers to, by id: its kind, and its name in the archive."""
    folder, name = posixpath.split(part)
    links = parse(archive.open(posixpath.join(folder, "_rels", f"{name}.rels"))).getroot()
    return {
        link.attrib["Id"]: (
            link.attrib["Type"].rpartition("/")[2],
            posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
        )
        for link in links
    }


def _sheet_parts(archive: ZipFile) -> dict[str, str]:
    book = dict(_targets(archive, "").values())["officeDocument"]
    targets = _targets(archive, book)
    return {
        sheet.attrib["name"]: targets[value][1]
        for sheet in parse(archive.open(book)).iterfind("{*}sheets/{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id") and value in targets
    }


def _read_values(sheet: Any, grid: Grid) -> None:
    most = {"max_row": limits.TABLE_ROWS, "max_col": limits.TABLE_COLUMNS}
    for down, row in enumerate(sheet.iter_rows(values_only=True, **most)):
        for across, value in enumerate(row):
            if value is not None:
                halves = unescape(as_text(value)).encode("utf-16", "surrogatepass")
                grid.put((down, across), halves.decode("utf-16", "replace"))


def _read_marks(source: IO[bytes], grid: Grid) -> None:
    """openpyxl gives merges only in its editing mode, where one merge can take gigabytes."""
    down = -1
    for _, found in iterparse(source):
        if found.tag.endswith("}row"):
            down, across = int(float(found.get("r", down + 2))) - 1, -1
            if found.get("hidden") in ("1", "true"):
                grid.hidden_rows.add(down)
            for cell in found:
                across = coordinate_to_tuple(name)[1] - 1 if (name := cell.get("r")) else across + 1
                if len(cell):
                    _mark(cell, (down, across), grid)
            found.clear()
        elif found.tag.endswith("}mergeCell"):
            left, top, right, bottom = range_boundaries(found.get("ref"))
            grid.merge((top - 1, left - 1), (bottom - 1, right - 1))


def _mark(cell: Any, place: tuple[int, int], grid: Grid) -> None:
    kind, value = cell.get("t"), cell.findtext("{*}v") or cell.findtext(".//{*}t") or ""
    grid.holds(place, "" if (kind, value) == ("b", "0") else value)
    if kind == "e":
        grid.errors.add(place)
        grid.put(place, value or "#")
    elif not value and kind != "str" and cell.find("{*}f") is not None:
        grid.unsaved.add(place)
        grid.formulas[place] = cell.findtext("{*}f")
        grid.put(place, UNSAVED)
