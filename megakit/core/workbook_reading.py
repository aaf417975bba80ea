"""From a workbook back to a scenario's tables, remembering the cell that each value came from."""

import difflib
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from megakit.core import countries, tables
from megakit.core.books import require
from megakit.core.errors import MegakitError
from megakit.core.fields import shorten
from megakit.core.scenario import Tables
from megakit.core.text import LANGUAGES, Message, Translator, msg
from megakit.core.workbook import FIRST, Worksheet, heading

_LIKE = 0.75
"""A name this near to a known one is a slip, and not the organiser's own."""
_NUMBER = r"[+-]?[0-9]{1,12}(?:[.,][0-9]{1,20})?"
_AMOUNT = re.compile(r"(.+?)(?:\s*[=:]\s*|\s+|(?=\+))([+-]?\s?[0-9]{1,12})")
_FLAGS = {"yes": True, "si": True, "true": True, "verdadero": True, "x": True, "1": True}
_FLAGS |= {"no": False, "false": False, "falso": False, "0": False}

Layout = Callable[[str], tuple[Sequence[Worksheet], Callable[[str], Translator]]]
"""From a game's name to its sheets and its texts."""


class _Row(NamedTuple):
    values: dict[str, Any]
    cells: dict[str, Message]
    """Where each column's value is, or would be."""


def read(name: str, data: bytes, layout: Layout) -> Tables:
    pages, found = tables.all_sheets(name, data), Tables()
    _Reader(name, found, Translator).take(FIRST, pages)
    require("game" in found, "workbook.no_game", path=name)
    sheets, texts = layout(shorten(found["game"]).lower())
    _Reader(name, found, texts).take_all(sheets, pages)
    return found


class _Reader:
    def __init__(self, file: str, found: Tables, texts: Callable[[str], Translator]) -> None:
        self.file, self.found = file, found
        self.translators = [texts(lang) for lang in LANGUAGES]

    def take_all(self, sheets: Sequence[Worksheet], pages: list[tables.Reading]) -> None:
        known = self.words(sheet.name for sheet in (FIRST, *sheets))
        for page in pages:
            if (word := countries.fold(page.sheet)) in known:
                continue
            if near := difflib.get_close_matches(word, known, 1, _LIKE):
                raise MegakitError(
                    "workbook.sheet_name",
                    path=self.file,
                    sheet=page.sheet,
                    nearest=known[near[0]][2],
                )
            if any(map(any, page.rows)):
                self.found.notes.append(msg("workbook.unused_sheet", sheet=page.sheet))
        for sheet in sheets:
            self.take(sheet, pages)

    def words(self, keys: Iterable[str]) -> dict[str, tuple[str, str, str]]:
        """By how it can be written: the key, and that language and spelling."""
        return {
            countries.fold(heading(key, t)): (key, t.lang, heading(key, t))
            for key in keys
            for t in reversed(self.translators)
        }

    def take(self, sheet: Worksheet, pages: list[tables.Reading]) -> None:
        """A sheet that is not there leaves its table as the game has it."""
        own = [page for page in pages if countries.fold(page.sheet) in self.words([sheet.name])]
        if not own:
            return
        require(not own[1:], "workbook.sheet_twice", path=self.file, sheets=[p.sheet for p in own])
        rows, place = (
            self.rows(sheet, own[0]),
            msg("workbook.sheet", path=self.file, sheet=own[0].sheet),
        )
        outer, _, inner = sheet.path.partition(".*.")
        if not inner:
            self.found.places.setdefault(sheet.path, place)
            self.put(sheet, sheet.path, rows)
            return
        parents = self.found.get(outer, [])
        by_parent: dict[int, list[_Row]] = {}
        for row in rows:
            by_parent.setdefault(self.parent(sheet, row, parents), []).append(row)
        for number, parent in enumerate(parents, 1):
            self.found.places[f"{outer}.{number}.{inner}"] = place
            for row in by_parent.get(number, []):
                self.note(f"{outer}.{number}.{inner}.{len(parent.get(inner, [])) + 1}", row)
                parent.setdefault(inner, []).append(row.values)

    def put(self, sheet: Worksheet, path: str, rows: list[_Row]) -> None:
        *steps, key = path.split(".")
        holder: Any = self.found
        for step in steps:
            holder = holder.setdefault(step, {})
        if sheet.shape == "one row":
            for row in rows[1:]:
                raise _refusal(next(iter(row.cells.values())), msg("workbook.one_row"))
            for row in rows:
                (holder.setdefault(key, {}) if key else holder).update(row.values)
                self.note(path, row)
        elif sheet.shape == "list":
            listed = holder.setdefault(key, [])
            for row in rows:
                listed.append(row.values)
                self.note(f"{path}.{len(listed)}", row)
        else:
            pairs, (first, second) = holder.setdefault(key, {}), sheet.columns
            for row in rows:
                for column in (first, second):
                    if column not in row.values:
                        raise _refusal(row.cells[column], msg("invalid.missing"))
                if (name := str(row.values[first])) in pairs:
                    raise _refusal(row.cells[first], msg("workbook.twice", value=shorten(name)))
                pairs[name] = row.values[second]
                self.found.places[f"{path}.{name}"] = row.cells[second]

    def note(self, path: str, row: _Row) -> None:
        if path:
            self.found.places[path] = next(iter(row.cells.values()))
        self.found.places |= {f"{path}.{c}".lstrip("."): cell for c, cell in row.cells.items()}

    def parent(self, sheet: Worksheet, row: _Row, parents: list[dict[str, Any]]) -> int:
        """Which row of the outer sheet this one belongs to, by its id or its name."""
        column = next(iter(sheet.columns))
        written = shorten(row.values.get(column, ""))
        numbers: dict[str, int] = {}
        for key in ("name", "id"):
            for number, parent in enumerate(parents, 1):
                name = parent.get(key, {})
                names = name.values() if isinstance(name, dict) else [name]
                numbers |= {name.casefold(): number for name in names}
        if (wanted := row.values.pop(column, "").casefold()) in numbers:
            return numbers[wanted]
        outer = {t.lang: heading(sheet.path.partition(".")[0], t) for t in self.translators}
        near = difflib.get_close_matches(written.casefold(), numbers, 3, 0)
        problem = msg("workbook.no_parent", value=written, table=outer, nearest=near or None)
        raise _refusal(row.cells[column], problem if written else msg("invalid.missing"))

    def rows(self, sheet: Worksheet, page: tables.Reading) -> list[_Row]:
        from openpyxl.utils import get_column_letter

        def place(down: int, across: int) -> Message:
            cell = f"{get_column_letter(across + 1)}{down + 1}"
            return msg("workbook.cell", path=self.file, sheet=page.sheet, cell=cell)

        known = self.words(sheet.columns)
        filled = [n for n, row in enumerate(page.rows) if any(row)]
        if not filled:
            return []
        top = max(
            filled[:20], key=lambda n: sum(countries.fold(c[:60]) in known for c in page.rows[n])
        )
        columns = self.columns(page, top, known, place)
        for (down, across), cell in page.unsaved.items():
            if down > top and across in columns:
                raise _refusal(place(down, across), msg("workbook.unsaved", cell=cell))
        found, first = [], {name: across for across, (name, _) in reversed(columns.items())}
        for down in filled[filled.index(top) + 1 :]:
            cells = page.rows[down]
            if next(filter(None, cells)).startswith("#"):
                continue
            row = _Row({}, {name: place(down, first.get(name, 0)) for name in sheet.columns})
            for across, (name, lang) in columns.items():
                if not (written := cells[across] if across < len(cells) else ""):
                    continue
                if sheet.columns[name] in ("names", "passage"):
                    row.values.setdefault(name, {})[lang] = written
                else:
                    row.values[name] = self.value(written, sheet.columns[name], row.cells[name])
            for name, kind in sheet.columns.items():
                if kind in ("names", "passage") and len(row.values.get(name, ())) == 1:
                    (row.values[name],) = row.values[name].values()
            if row.values:
                found.append(row)
                if down in page.hidden:
                    self.found.notes.append(msg("workbook.hidden", sheet=page.sheet, row=down + 1))
        return found

    def columns(
        self,
        page: tables.Reading,
        top: int,
        known: dict[str, tuple[str, str, str]],
        place: Callable[[int, int], Message],
    ) -> dict[int, tuple[str, str]]:
        """By position: the key, and the language of what is under it."""
        found: dict[int, tuple[str, str]] = {}
        unused, titles = [], page.rows[top]
        usual = _language(titles, known)
        for across, cell in enumerate(titles):
            if not cell or (top, across) in page.spread:
                continue
            split = re.fullmatch(
                rf"(.*?)[\s_(]+({'|'.join(LANGUAGES)})\)?", cell[:80], re.IGNORECASE
            )
            word = countries.fold(split[1] if split else cell[:80])
            if word in known:
                column = (known[word][0], split[2].lower() if split else usual)
                if column in found.values():
                    raise _refusal(place(top, across), msg("workbook.twice", value=shorten(cell)))
                found[across] = column
            elif near := difflib.get_close_matches(word, known, 1, _LIKE):
                problem = msg("invalid.unknown_field", nearest=known[near[0]][2])
                raise _refusal(place(top, across), problem)
            else:
                unused.append(shorten(cell))
        if not found:
            raise _refusal(place(top, 0), msg("workbook.no_headings"))
        if unused:
            self.found.notes.append(msg("workbook.unused", sheet=page.sheet, columns=unused))
        return found

    def value(self, written: str, kind: object, place: Message) -> Any:
        """What cannot be read is passed on as it is, for the scenario's own checks to refuse."""
        if isinstance(kind, tuple):
            if known := self.words(kind).get(countries.fold(written[:60])):
                return known[0]
            choices = [{t.lang: heading(key, t) for t in self.translators} for key in kind]
            raise _refusal(place, msg("invalid.choice", value=shorten(written), choices=choices))
        if kind == "flag":
            if (flag := _FLAGS.get(countries.fold(written[:60]))) is None:
                raise _refusal(place, msg("workbook.flag", value=shorten(written)))
            return flag
        if kind == "text":
            return written
        plain = written.replace("−", "-").replace("–", "-")
        if kind == "number" or (kind == "amounts" and re.fullmatch(_NUMBER, plain)):
            return _number(plain, place)
        separator = r"[;\n]" if kind == "numbers" and ";" in plain else r"[;,\n]"
        parts = [part.strip() for part in re.split(separator, plain) if part.strip()]
        if kind == "words":
            return parts
        if kind == "numbers":
            return [_number(number, place) for part in parts for number in part.split()]
        return _amounts(parts, place)


def _language(titles: list[str], known: dict[str, tuple[str, str, str]]) -> str:
    """That of the headings, which is also that of a name with no language beside it."""
    langs = [known[word][1] for cell in titles if (word := countries.fold(cell[:60])) in known]
    return next((lang for lang in langs if lang != LANGUAGES[0]), LANGUAGES[0])


def _number(written: str, place: Message) -> float | str:
    bare = written.lstrip("'")
    if not re.fullmatch(_NUMBER, bare):
        return written
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]00", bare):  # 1.500 is 1500 to some
        raise _refusal(place, msg("workbook.ambiguous", value=bare))
    number = float(bare.replace(",", "."))
    return int(number) if number.is_integer() else number


def _amounts(parts: list[str], place: Message) -> dict[str, int]:
    found = {}
    for part in parts:
        if len(part) > 200 or not (pair := _AMOUNT.fullmatch(part)):
            raise _refusal(place, msg("workbook.amounts", value=shorten(part)))
        if pair[1] in found:
            raise _refusal(place, msg("workbook.twice", value=shorten(pair[1])))
        found[pair[1]] = int(pair[2].replace(" ", ""))
    return found


def _refusal(place: Message, problem: Message) -> MegakitError:
    return MegakitError("invalid.field", field=place, problem=problem)
