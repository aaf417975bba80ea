"""LibreOffice's workbooks. The libraries that read them take an error for an empty cell."""

import datetime
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, parse
from zipfile import ZipFile

from megakit.core import limits
from megakit.reading.grid import UNSAVED, Grid, Place, as_text

_BLANKS = {"s": " ", "tab": "\t", "line-break": "\n"}


def grids(archive: ZipFile) -> list[Grid]:
    """The first sheets, and one more if there are too many."""
    content, opened = parse(archive.open("content.xml")), _open_sheet(archive)
    hidden = {
        _get(style, "name")
        for style in content.iterfind(".//{*}style")
        if any(_get(looks, "display") == "false" for looks in style.iterfind("{*}table-properties"))
    }
    sheets = content.findall(".//{*}spreadsheet/{*}table")
    sheets.sort(key=lambda sheet: _get(sheet, "name") != opened)
    found: list[Grid] = []
    for sheet in sheets[: limits.TABLE_SHEETS + 1]:
        found.append(Grid([], _get(sheet, "name"), not found, _get(sheet, "style-name") in hidden))
        _read(sheet, found[-1])
    return found


def _open_sheet(archive: ZipFile) -> str | None:
    if "settings.xml" not in archive.namelist():
        return None
    items = parse(archive.open("settings.xml")).iterfind(".//{*}config-item")
    return next((item.text for item in items if _get(item, "name") == "ActiveTable"), None)


def _read(sheet: Element, grid: Grid) -> None:
    merges: list[tuple[Place, Place]] = []
    for downs, row in _repeated(sheet.iterfind(".//{*}table-row"), "rows", limits.TABLE_ROWS):
        if _get(row, "visibility", "visible") != "visible":
            grid.hidden_rows.update(downs)
        for acrosses, cell in _repeated(iter(row), "columns", limits.TABLE_COLUMNS):
            if not (text := _value(cell)):
                continue
            tall, wide = (int(_get(cell, f"number-{n}-spanned", "1")) for n in ("rows", "columns"))
            for place in ((down, across) for down in downs for across in acrosses):
                grid.put(place, text)
                if _is_error(cell):
                    grid.errors.add(place)
                elif text == UNSAVED and _get(cell, "formula"):
                    grid.unsaved.add(place)
                if tall * wide > 1:
                    merges.append((place, (place[0] + tall - 1, place[1] + wide - 1)))
    for first, last in merges:
        grid.merge(first, last)


def _repeated(parts: Iterator[Element], kind: str, limit: int) -> Iterator[tuple[range, Element]]:
    """Each with its positions. Of those past the limit, only the first."""
    first = 0
    for part in parts:
        end = first + int(_get(part, f"number-{kind}-repeated", "1"))
        yield range(first, min(end, max(first, limit) + 1)), part
        first = end


def _value(cell: Element) -> str:
    shown = "\n".join(map(_words, cell.iterfind("{*}p")))
    if _is_error(cell):
        return shown or "#"
    if ticked := re.fullmatch(r"of:=(TRUE|FALSE)\(\)", _get(cell, "formula")):
        return ticked[1].title()
    if number := _get(cell, "value"):
        return as_text(float(number))
    if length := re.fullmatch(r"PT(\d+)H(\d+)M([\d.]+)S", _get(cell, "time-value")):
        hours, minutes, seconds = map(float, length.groups())
        return as_text(datetime.timedelta(hours=hours, minutes=minutes, seconds=seconds))
    is_unsaved = _get(cell, "formula") and not _get(cell, "value-type") and not len(cell)
    return UNSAVED if is_unsaved else _get(cell, "boolean-value").title() or shown


def _is_error(cell: Element) -> bool:
    return any(key.endswith("}value-type") and value == "error" for key, value in cell.items())


def _words(part: Element) -> str:
    blank = _BLANKS.get(part.tag.rpartition("}")[2], "")
    inside = (_words(child) + (child.tail or "") for child in part)
    return blank * min(int(_get(part, "c", "1")), 100) + (part.text or "") + "".join(inside)


def _get(element: Element, name: str, default: str = "") -> str:
    """An attribute, whatever its namespace."""
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), default)
