"""What a cell's text stands for. A refusal from here does not yet say which cell."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from megakit.core import countries
from megakit.core.books import require
from megakit.core.fields import shorten

BLANKS = ("-", "–", "—")
"""Where a number goes, as good as an empty cell."""
_NUMBER = re.compile(r"[+-]?[0-9]{1,12}(?:[.,][0-9]{1,20})?(?:[eE]\+?0+)?")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}(?:( )[0-9]{3}|([., ])[0-9]{3}(?:\2[0-9]{3}){1,2})")
_ON_A_CLOCK = re.compile(r"([0-9]{1,2}):([0-5][0-9])(?::([0-5][0-9]))?")
_LONGEST_HOURS = 2
_EQUALS = r"\s{0,9}[=:]\s{0,9}"
_ITS_NUMBER = r"(?:\s{1,9}|(?=\+))(?=[+-]?\s?[0-9]{1,12}\s{0,9}(?:[,;\n]|$))"
_FLAGS = dict.fromkeys(("yes", "si", "true", "verdadero", "x", "1", "☑", "☒", "✓", "✔"), True)
_FLAGS |= dict.fromkeys(("no", "false", "falso", "0", "☐"), False)


def _plain(written: str) -> str:
    return written.replace("−", "-").replace("–", "-")


def number(written: str) -> int | float | None:
    """None if it is no number."""
    bare = _plain(unicodedata.normalize("NFKC", written[:60])).lstrip("'")
    if _THOUSANDS.fullmatch(bare):
        return int(re.sub("[., ]", "", bare))
    if not _NUMBER.fullmatch(bare):
        return None
    could_be_thousands = re.fullmatch(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]00", bare)
    require(not could_be_thousands, "workbook.ambiguous", value=bare)
    found = float(bare.replace(",", "."))
    return int(found) if found.is_integer() else found


def minutes(written: str) -> int | float | None:
    """Also hours and minutes, as a spreadsheet reads 0:15."""
    if not (found := _ON_A_CLOCK.fullmatch(written)):
        return number(re.sub(r"(?i)\s*(min|mins|minutes|minutos)\.?$", "", written[:60]))
    hours, rest, seconds = (int(part or 0) for part in found.groups())
    require(hours <= _LONGEST_HOURS, "workbook.hours", value=written)
    return hours * 60 + rest + (seconds / 60 if seconds else 0)


def flag(written: str) -> bool:
    found = _FLAGS.get(countries.fold(written[:60]) or written)
    require(found is not None, "workbook.flag", value=shorten(written))
    return bool(found)


def is_no(written: str) -> bool:
    return _FLAGS.get(countries.fold(written[:60]) or written) is False


def words(written: str) -> list[str]:
    return [part.strip() for part in re.split(r"[;,\n]", written) if part.strip()]


IN_FORMULAS = {
    "es": {"if": "si", "sum": "suma", "count": "contar", "floor": "piso", "ceil": "techo"}
    | {"target": "objetivo", "turn": "turno"}
}
"""A formula is read in all of these at once, so they are not among the texts to translate."""


def several(written: str) -> list[str]:
    """The numbers of a list, as written. Between semicolons, a comma is a decimal mark."""
    return re.findall(r"[^;\s]+" if ";" in written else r"[^,\s]+", written)


def amounts(
    written: str, known: Iterable[str], starts_a_formula: Callable[[str], object] | None = None
) -> dict[str, int | str]:
    """`a = 1, b = c * 2`. A comma ends a pair only outside brackets and outside a known name.

    With `starts_a_formula`, one part may be a formula with no name, which goes under "".
    """
    text, found = written.strip().removeprefix("=").strip(), dict[str, int | str]()
    names = [re.escape(_plain(name)) for name in sorted(known, key=len, reverse=True)]
    known_name = rf"""["“«]?(?:\w+\.)?\[?(?:{"|".join(names) or "(?!)"})\]?["”»]?"""
    named = re.compile(rf"({known_name})(?:{_EQUALS}|{_ITS_NUMBER})", re.IGNORECASE)
    while text:
        read = named.match(_plain(text))
        if not read and starts_a_formula:
            read = re.match(rf"([^=:;,\n()<>*/+]{{1,200}}?){_EQUALS}", text)
            read = None if read and starts_a_formula(read[1]) else read
        elif not read:
            read = re.match(rf"([^=;\n]{{1,200}}?)(?:{_EQUALS}|{_ITS_NUMBER})", _plain(text))
            require(read, "workbook.amounts", value=shorten(text))
        name, start = (text[: read.end(1)].strip(' "“”«»'), read.end()) if read else ("", 0)
        value = text[start : (end := _end_of_part(text, start))].strip()
        decimal = re.match(r"[0-9],[0-9]+\b(?![^,;]*[=:])", text[max(0, end - 1) :])
        require(not decimal, "workbook.decimal_comma", value=decimal and decimal[0])
        twice = "workbook.twice" if name else "workbook.two_formulas"
        require(name not in found, twice, value=shorten(name or value))
        require(value, "workbook.amounts", value=shorten(text))
        bare = _plain(value).replace(" ", "")
        found[name] = int(bare) if re.fullmatch(r"[+-]?[0-9]{1,12}", bare) else value
        text = text[end:].lstrip(",; \t\n")
    return found


def _end_of_part(text: str, start: int) -> int:
    depth = 0
    for mark in re.finditer(r"\[[^\]]*\]|[(),;\n]", text[start:]):
        depth += (mark[0] == "(") - (mark[0] == ")")
        if depth <= 0 and mark[0] in ",;\n":
            return start + mark.start()
    return len(text)
