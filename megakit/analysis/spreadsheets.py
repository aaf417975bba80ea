"""The log for Excel and its kin. Text that looks like a formula stays text."""

import csv
import io
import json
import re
from collections.abc import Iterator
from dataclasses import fields
from datetime import datetime
from typing import Any

from megakit.analysis.frames import tables_of
from megakit.core import describe
from megakit.core.events import voided_in
from megakit.core.fields import UNPRINTABLE
from megakit.core.text import Translator
from megakit.parts.debrief import rows
from megakit.parts.debrief.record import Record

Columns = dict[str, Any]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# Where Excel splits at semicolons, it ignores the quotes, and so starts cells inside a text too.
_COULD_START_A_FORMULA = re.compile(r'^(?=[\t\r])|(?:^|(?<=[;\t\r\n]))(?=[ "]*[=+@-])')
_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # Excel would read _x0041_ as A
_WIDTHS = {"time": 19, "what": 26, "details": 70, "text": 36, "title": 36, "path": 36, "why": 26}


def to_csv(record: Record[Any], t: Translator) -> bytes:
    """Headings are the same in both languages, for scripts. The mark tells Excel it is UTF-8."""
    found = list(_whole_log(record, t))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(found[0])
    writer.writerows([_csv_cell(value) for value in row.values()] for row in found)
    return text.getvalue().encode("utf-8-sig")


def _csv_cell(value: Any) -> Any:
    if isinstance(value, datetime):
        return value.astimezone().isoformat(" ", "seconds")
    return _COULD_START_A_FORMULA.sub("'", value) if isinstance(value, str) else value


def to_xlsx(record: Record[Any], t: Translator) -> bytes:
    """The log, and then a sheet for each other table that has rows."""
    from openpyxl import Workbook  # slow to import

    book = Workbook(write_only=True)
    for name, table in tables_of(record).items():
        found = list(_whole_log(record, t) if name == "log" else _stamped(record, table))
        if found:
            _fill(book.create_sheet(t(f"debrief.sheet.{name}")), found, t)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _fill(sheet: Any, found: list[Columns], t: Translator) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    def cell(value: Any) -> Any:
        if isinstance(value, datetime):  # a spreadsheet's times have no zone
            return value.astimezone().replace(tzinfo=None, microsecond=0)
        if not isinstance(value, str):
            return value
        text = _AN_ESCAPE.sub("_x005F_", UNPRINTABLE.sub("", value))
        if not text.startswith((*_FORMULA_STARTS, "#")):
            return text
        quoted = WriteOnlyCell(sheet, text)
        quoted.data_type, quoted.quotePrefix = "s", True
        return quoted

    headings = []
    for number, name in enumerate(found[0], 1):
        sheet.column_dimensions[get_column_letter(number)].width = _WIDTHS.get(name, 14)
        headings.append(WriteOnlyCell(sheet, t(f"debrief.column.{name}")))
        headings[-1].font = Font(bold=True)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(headings))}{len(found) + 1}"
    sheet.append(headings)
    for row in found:
        sheet.append([cell(value) for value in row.values()])


def _whole_log(record: Record[Any], t: Translator) -> Iterator[Columns]:
    voided = voided_in(record.entries)
    for entry in record.entries:
        row = _as_row(rows.logged(record, entry, t))
        leading = {name: row[name] for name in ("id", "time", "turn", "phase", "action")}
        yield {
            **leading,
            "what": describe.title(entry, t),
            "details": row["details"],
            "undone": entry.id in voided,
            **row,
            "fields": json.dumps(entry.fields, ensure_ascii=False),
            "simulated": record.state["simulated"],
        }


def _stamped(record: Record[Any], table: rows.Table) -> Iterator[Columns]:
    """A row that sums up a turn takes the time and phase of that turn's last entry."""
    last = {entry.turn: entry for entry in record.standing}
    for found in table(record):
        entry = last.get(found.turn, record.standing[-1 if found.turn else 0])
        when = {"time": entry.time, "turn": found.turn, "phase": entry.phase}
        yield when | _as_row(found) | {"simulated": record.state["simulated"]}


def _as_row(found: Any) -> Columns:
    return {field.name: getattr(found, field.name) for field in fields(found)}
