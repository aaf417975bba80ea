"""A scenario as a workbook: what its sheets are, and writing one out."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, get_args, get_origin

from megakit.core.fields import fields_of, parts_of
from megakit.core.text import ENGLISH, LANGUAGES, Translator, language_name
from megakit.reading.values import IN_FORMULAS

Cell = Literal[
    "text", "names", "passage", "words", "flag",
    "number", "numbers", "minutes", "lengths", "amounts", "formula",
]  # fmt: skip
"""`names` and `passage` have a column per language. `lengths` is several of `minutes`.
`amounts` is a number, or `a = 1, b = 2`. In a `formula`, each number can be one.
A table's field says which it is in its `Annotated`, unless its type is enough."""

BLANK_ROWS = 200
"""How far down the menus and the text format reach."""
_WIDTHS = {
    "names": 28,
    "passage": 60,
    "amounts": 28,
    "formula": 34,
    "words": 30,
    "numbers": 26,
    "lengths": 26,
}


class Worksheet(NamedTuple):
    """A scenario's table, at a dotted `path`. With a `*`, its first column names the parent."""

    name: str
    path: str
    shape: Literal["one row", "list", "pairs"]
    columns: Mapping[str, Cell | tuple[str, ...]]
    """A tuple lists a column's choices."""
    marked_by: str = ""
    """Where two sheets share a list, the key that this one's rows have."""
    known_by_name: bool = False
    """Whether other cells can call its rows by their names, and not only by their ids."""
    usual_if_empty: bool = False
    """For a list that a game cannot do without."""


def sheet_of(table: Any, path: str, name: str = "", first: str = "", **more: Any) -> Worksheet:
    """A list with a column for each plain field of `table`, after a `first` one of text."""
    cells = {field: _cell_for(kind) for field, kind in fields_of(table).items()}
    columns = {first: "text", **cells}
    columns = {field: cell for field, cell in columns.items() if field and cell}
    name = name or path.rpartition(".")[2]
    return Worksheet(name, path, "list", columns)._replace(**more)


def _cell_for(kind: Any) -> Any:
    """None for what has a sheet of its own."""
    parts = list(parts_of(kind))
    if any(map(fields_of, parts)):
        return None
    if choices := [part for part in parts if get_origin(part) is Literal]:
        return get_args(choices[0])
    if marked := [part for part in parts if isinstance(part, str)]:
        return marked[-1]
    if any(get_origin(part) is list for part in parts):
        return "numbers" if int in parts else "words"
    return "flag" if bool in parts else "number" if int in parts else "text"


FIRST = Worksheet("game", "", "one row", {"game": "text", "title": "names"})


def heading(column: str, t: Translator, lang: str = "") -> str:
    """In English, a heading is the key of the TOML."""
    word = column if t.lang == ENGLISH else t(f"workbook.word.{column}")
    return word if lang in ("", t.lang) else f"{word} ({lang})"


def write(tables: Mapping[str, Any], sheets: Sequence[Worksheet], t: Translator) -> bytes:
    from openpyxl import Workbook  # slow to import

    book = Workbook()
    book.remove(book.active)
    names = IN_FORMULAS.get(t.lang, {}) | {
        row["id"]: _called(row, t)
        for sheet in sheets
        if sheet.known_by_name
        for row in _rows(tables, sheet, t)
    }
    for sheet in (FIRST, *sheets):
        rows = [_with_names(row, sheet, names) for row in _rows(tables, sheet, t)]
        _fill(book.create_sheet(heading(sheet.name, t)), sheet, rows, t)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _called(row: Mapping[str, Any], t: Translator) -> str:
    """Ids are English words, so any other language has the name."""
    name = None if t.lang == ENGLISH else _written(row.get("name"), "names", t.lang, t)
    return str(name or row["id"])


def _with_names(
    row: Mapping[str, Any], sheet: Worksheet, names: Mapping[str, str]
) -> dict[str, Any]:
    def word(found: re.Match[str]) -> str:
        name = names.get(found[0], found[0])
        return name if re.fullmatch(r"\w+", name) else f"[{name}]"

    def renamed(value: Any) -> Any:
        if isinstance(value, dict):
            return {names.get(key) or renamed(key): renamed(item) for key, item in value.items()}
        return re.sub(r"\w+", word, value) if isinstance(value, str) else value

    return {
        column: renamed(value) if sheet.columns.get(column) in ("amounts", "formula") else value
        for column, value in row.items()
    }


def _rows(
    tables: Mapping[str, Any], sheet: Worksheet, t: Translator
) -> Iterator[Mapping[str, Any]]:
    first, *_, last = sheet.columns if len(sheet.columns) > 1 else [*sheet.columns] * 2
    outer, _, inner = sheet.path.partition(".*.")
    found: Any = tables
    for step in filter(None, outer.split(".")):
        found = found.get(step, {})
    if inner:
        yield from (
            {first: _called(parent, t), **row} for parent in found for row in parent.get(inner, [])
        )
    elif sheet.shape == "one row":
        yield found
    elif sheet.shape == "pairs":
        yield from ({first: key, last: value} for key, value in found.items())
    else:
        rows = (row if isinstance(row, dict) else {last: row} for row in found)
        yield from (row for row in rows if sheet.marked_by in ("", *row))


def _fill(page: Any, sheet: Worksheet, rows: list[dict[str, Any]], t: Translator) -> None:
    from openpyxl.comments import Comment
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.worksheet.datavalidation import DataValidation

    own_first = sorted(LANGUAGES, key=lambda lang: lang != t.lang)
    columns = [
        (name, kind, lang)
        for name, kind in sheet.columns.items()
        for lang in (own_first if kind in ("names", "passage") else [""])
    ]
    for number, (name, kind, lang) in enumerate(columns, 1):
        top = page.cell(1, number, heading(name, t, lang))
        top.font, top.fill = Font(bold=True), PatternFill("solid", fgColor="DDEEEA")
        own, other = f"workbook.note.{sheet.name}.{name}", lang not in ("", t.lang)
        note = t(own if t.has(own) else f"workbook.note.{name}")
        note = t("workbook.other_language", language=language_name(lang)) if other else note
        top.comment = Comment(note, "megakit", height=130, width=340)
        looks = page.column_dimensions[top.column_letter]
        looks.width = max(_WIDTHS.get(str(kind), 14), len(top.value) + 3)
        as_typed = kind not in ("number", "minutes", "flag")  # or Excel makes a date of 1-2
        looks.number_format = "@" if as_typed else "General"
        for down, row in enumerate(rows, 2):
            cell = page.cell(down, number, _written(row.get(name), kind, lang, t))
            cell.alignment = Alignment(wrap_text=True, vertical="top")
            cell.number_format = looks.number_format
            if cell.data_type == "f":
                cell.data_type = "s"
        if choices := ("yes", "no") if kind == "flag" else kind if isinstance(kind, tuple) else ():
            menu = DataValidation("list", formula1=f'"{",".join(heading(c, t) for c in choices)}"')
            menu.add(f"{top.column_letter}2:{top.column_letter}{BLANK_ROWS}")
            page.add_data_validation(menu)
    page.freeze_panes = "A2"


def _written(value: Any, kind: object, lang: str, t: Translator) -> Any:
    if value is None:
        return None
    if kind == "passage" and isinstance(value, list):
        return "; ".join(filter(None, (_written(one, kind, lang, t) for one in value))) or None
    if kind in ("names", "passage"):
        return value.get(lang) if isinstance(value, dict) else value if lang == t.lang else None
    if isinstance(value, dict):
        return ", ".join(
            str(n) if name == "others" else f"{name} = {n}" for name, n in value.items()
        )
    if isinstance(value, list):
        return "; ".join(map(str, value))
    if kind == "flag":
        return heading("yes" if value else "no", t)
    return heading(value, t) if isinstance(kind, tuple) else value
