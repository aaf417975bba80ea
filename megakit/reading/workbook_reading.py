"""From a workbook back to a scenario's tables, remembering the cell that each value came from."""

import difflib
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from megakit.core import countries
from megakit.core.books import require
from megakit.core.errors import MegakitError
from megakit.core.fields import shorten
from megakit.core.text import LANGUAGES, Message, Translator, msg
from megakit.reading import files, values
from megakit.reading.grid import Grid
from megakit.reading.headings import Columns, nearest
from megakit.reading.scenario import Tables
from megakit.reading.table import Table, TableRow
from megakit.reading.workbook import FIRST, Worksheet, heading

_TRANSLATED = ("names", "passage")

Layout = Callable[[str], tuple[Sequence[Worksheet], Callable[[str], Translator]]]
"""From a game's name to its sheets and its texts."""


class _Row(NamedTuple):
    line: TableRow
    values: dict[str, Any]
    cells: dict[str, Message]
    """Where each column's value is, or would be."""
    spoilt: list[str]


def read(name: str, data: bytes, layout: Layout) -> Tables:
    """Mistakes in its cells are kept, to be told with those that the game's own checks find."""
    pages, found = files.sheets(name, data), Tables()
    first = _Reader(name, found, Translator)
    first.take(FIRST, first.pages_by_sheet([FIRST], pages)[FIRST.name])
    if "game" not in found:
        found.mistakes.refuse()
        raise MegakitError("workbook.no_game", path=name)
    sheets, texts = layout(shorten(found["game"]).lower())
    reader = _Reader(name, found, texts)
    own = reader.pages_by_sheet([FIRST, *sheets], pages)
    reader.name_the_rest(own, pages)
    for sheet in sheets:
        reader.take(sheet, own[sheet.name])
    return found


class _Reader:
    def __init__(self, file: str, found: Tables, texts: Callable[[str], Translator]) -> None:
        self.file, self.found = file, found
        self.translators = [texts(lang) for lang in LANGUAGES]

    def words(self, keys: Iterable[str]) -> dict[str, tuple[str, str, str]]:
        """By how it can be written: the key, and that language and spelling."""
        return {
            countries.fold(heading(key, t)): (key, t.lang, heading(key, t))
            for key in keys
            for t in reversed(self.translators)
        }

    def pages_by_sheet(
        self, sheets: Sequence[Worksheet], pages: list[Grid]
    ) -> dict[str, list[Grid]]:
        return {
            sheet.name: [p for p in pages if countries.fold(p.sheet) in self.words([sheet.name])]
            for sheet in sheets
        }

    def name_the_rest(self, own: dict[str, list[Grid]], pages: list[Grid]) -> None:
        """A sheet whose name is misspelt is refused, and checked as what it was meant to be."""
        known = self.words(own)
        absent = [word for word, (name, _, _) in known.items() if not own[name]]
        for page in pages:
            if (word := countries.fold(page.sheet)) in known:
                continue
            if near := nearest(word, absent, known):
                name, _, spelt = known[near]
                error = MegakitError(
                    "workbook.sheet_name", path=self.file, sheet=page.sheet, nearest=spelt
                )
                self.found.mistakes.add(error)
                own[name] = own[name] or [page]
            elif page.rows or page.too_long or page.too_wide:
                self.found.notes.append(msg("workbook.unused_sheet", sheet=page.sheet))

    def take(self, sheet: Worksheet, pages: list[Grid]) -> None:
        """A sheet that is not there leaves its table as the game has it."""
        if not pages:
            return
        try:
            names = [page.sheet for page in pages]
            require(not names[1:], "workbook.sheet_twice", path=self.file, sheets=names)
            rows = self.rows(sheet, pages[0])
        except MegakitError as error:  # whatever names its rows would seem wrong too
            self.found.mistakes.add(error)
            self.found.mistakes.refuse()
        place = msg("workbook.sheet", path=self.file, sheet=pages[0].sheet)
        if ".*." in sheet.path:
            self.put_under_parents(sheet, rows, place)
        elif rows or not sheet.usual_if_empty:
            self.found.places.setdefault(sheet.path, place)
            self.put(sheet, rows)

    def put(self, sheet: Worksheet, rows: list[_Row]) -> None:
        *steps, key = (path := sheet.path).split(".")
        holder: Any = self.found
        for step in steps:
            holder = holder.setdefault(step, {})
        if sheet.shape == "one row":
            for row in rows[1:]:
                self.found.mistakes.add(row.line.refusal(msg("workbook.one_row")))
            for row in rows[:1]:
                (holder.setdefault(key, {}) if key else holder).update(row.values)
                self.note(path, row)
        elif sheet.shape == "list":
            listed = holder.setdefault(key, [])
            for row in rows:
                listed.append(row.values)
                self.note(f"{path}.{len(listed)}", row)
        else:
            pairs = holder.setdefault(key, {})
            for row in rows:
                with self.found.mistakes.noted():
                    self.pair(sheet, row, pairs)

    def pair(self, sheet: Worksheet, row: _Row, pairs: dict[str, Any]) -> None:
        if row.spoilt:
            return
        first, second = sheet.columns
        for column in (first, second):
            with row.line.reading(column):
                require(column in row.values, "invalid.missing")
        with row.line.reading(first):
            name = str(row.values[first])
            require(name not in pairs, "workbook.twice", value=shorten(name))
        pairs[name] = row.values[second]
        self.found.places[f"{sheet.path}.{name}"] = row.cells[second]

    def put_under_parents(self, sheet: Worksheet, rows: list[_Row], place: Message) -> None:
        """The first column names a row of the outer sheet, by its id or its name."""
        (outer, _, inner), column = sheet.path.partition(".*."), next(iter(sheet.columns))
        parents, numbers = self.found.get(outer, []), dict[str, int]()
        for key in ("name", "id"):
            for number, parent in enumerate(parents, 1):
                self.found.places[f"{outer}.{number}.{inner}"] = place
                names = found.values() if isinstance(found := parent.get(key), dict) else [found]
                numbers |= {name.casefold(): number for name in names if name}
        for row in rows:
            written = row.values.pop(column, "")
            if number := numbers.get(written.casefold(), 0):
                (listed := parents[number - 1].setdefault(inner, [])).append(row.values)
                self.note(f"{outer}.{number}.{inner}.{len(listed)}", row)
                continue
            near = difflib.get_close_matches(shorten(written).casefold(), numbers, 3, 0)
            self.found.spoilt.update(f"{outer}.{numbers[name]}.{inner}" for name in near[:1])
            table = {t.lang: heading(outer, t) for t in self.translators}
            problem = msg(
                "workbook.no_parent", value=shorten(written), table=table, nearest=near or None
            )
            if column not in row.spoilt:
                self.found.mistakes.add(
                    row.line.refusal(problem if written else msg("invalid.missing"), column)
                )

    def note(self, path: str, row: _Row) -> None:
        if path:
            self.found.places[path] = row.line.place()
        self.found.places |= {f"{path}.{c}".lstrip("."): cell for c, cell in row.cells.items()}
        self.found.spoilt.update(f"{path}.{column}".lstrip(".") for column in row.spoilt)

    def columns(self, sheet: Worksheet) -> Columns:
        """A name has a column for each language, `name es`, and one for that of the headings."""
        headings = {name: [heading(name, t) for t in self.translators] for name in sheet.columns}
        for name in (name for name, kind in sheet.columns.items() if kind in _TRANSLATED):
            headings |= {f"{name} {x}": [f"{w} ({x})" for w in headings[name]] for x in LANGUAGES}
        flags = [name for name, kind in sheet.columns.items() if kind == "flag"]
        formulas = [name for name, kind in sheet.columns.items() if kind == "formula"]
        guarded = dict.fromkeys(headings, False)
        return Columns(
            headings, list(headings), guarded, flags, may_be_called_total=True, formulas=formulas
        )

    def rows(self, sheet: Worksheet, page: Grid) -> list[_Row]:
        wanted = self.columns(sheet)
        table = Table(self.file, page, wanted, self.found.notes, self.found.mistakes)
        if table.is_empty:
            return []
        candidates = list(wanted.rows_in(page))
        require(
            candidates,
            "invalid.field",
            field=table.place((0, 0)),
            problem=msg("workbook.no_headings"),
        )
        top, _ = max(candidates, key=lambda found: len(found[1]))
        known = self.words(sheet.columns)
        langs = [known[w][1] for cell in page.rows[top] if (w := wanted.word(cell)) in known]
        usual = next((lang for lang in langs if lang != LANGUAGES[0]), LANGUAGES[0])
        return [self.row(sheet, line, usual) for line in table.lines(top)]

    def row(self, sheet: Worksheet, line: TableRow, usual_lang: str) -> _Row:
        places = {name: line.place(name) for name in sheet.columns}
        row = _Row(line, {}, places, [column.split()[0] for column in line.spoilt])
        for column, written in line.cells.items():
            name, _, lang = column.partition(" ")
            kind, before = sheet.columns[name], len(self.found.mistakes)
            with self.found.mistakes.noted(), line.reading(column):
                if kind in _TRANSLATED:
                    by_lang, lang = row.values.setdefault(name, {}), lang or usual_lang
                    require(lang not in by_lang, "workbook.twice", value=shorten(written))
                    by_lang[lang] = written
                elif kind == "text" or written not in values.BLANKS:
                    row.values[name] = self.value(written, kind)
            row.spoilt.extend([name] * (len(self.found.mistakes) - before))
        for name, kind in sheet.columns.items():
            if kind in _TRANSLATED and len(row.values.get(name, ())) == 1:
                (row.values[name],) = row.values[name].values()
        return row

    def value(self, written: str, kind: object) -> Any:
        """What is no number is passed on as it is, for the scenario's own checks to refuse."""
        if isinstance(kind, tuple):
            known = self.words(kind).get(countries.fold(written[:60]))
            choices = [{t.lang: heading(key, t) for t in self.translators} for key in kind]
            require(known, "invalid.choice", value=shorten(written), choices=choices)
            return known and known[0]
        match kind:
            case "flag":
                return values.flag(written)
            case "words":
                return values.words(written)
            case "numbers" | "lengths":
                each = "number" if kind == "numbers" else "minutes"
                return [self.value(part, each) for part in values.several(written)]
            case "number" | "minutes" | "amounts" | "formula":
                found = (values.minutes if kind == "minutes" else values.number)(written)
                return written if found is None else found
        return written
