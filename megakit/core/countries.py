"""Countries: their names, continental areas and land borders."""

import csv
import difflib
import re
import unicodedata
from functools import cache
from typing import NamedTuple

from babel import Locale, localedata

from megakit.core.bundled import DATA


class Place(NamedTuple):
    code: str
    names: dict[str, str]
    aliases: list[str]
    """Other ways to write it, from its two-letter code on."""
    area: str
    borders: frozenset[str]
    lon: float
    lat: float


@cache
def world() -> dict[str, Place]:
    with (DATA / "countries.csv").open(encoding="utf-8", newline="") as file:
        return {
            row["code"]: Place(
                row["code"],
                {"en": row["en"], "es": row["es"]},
                row["aliases"].split("|"),
                row["area"],
                frozenset(row["borders"].split()),
                float(row["lon"]),
                float(row["lat"]),
            )
            for row in csv.DictReader(file)
        }


def name(code: str, lang: str) -> str:
    country = world().get(code)
    if country is None:
        return code
    if lang not in country.names and localedata.exists(lang):
        return str(Locale.parse(lang).territories.get(country.aliases[0], country.names["en"]))
    return country.names.get(lang, country.names["en"])


def fold(text: str) -> str:
    """Letters and digits alone, without case or accents: how typed names are compared."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("&", "and"))
    return "".join(letter for letter in letters if letter.isalnum())


def spellings(text: str) -> tuple[str, str]:
    """Folded; and with its accented letters left out, which is all that survives of a name saved
    in a Macintosh or MS-DOS code page."""
    return fold(text), fold(text.encode("ascii", "ignore").decode())


@cache
def _index() -> dict[str, str]:
    names = [(alias, c.code) for c in world().values() for alias in c.aliases]
    names += [(name, c.code) for c in world().values() for name in (c.code, *c.names.values())]
    found = {spellings(name)[which]: code for which in (1, 0) for name, code in names}
    return {spelling: code for spelling, code in found.items() if spelling}


def find(written: str) -> str | None:
    """The code of a country, from its code or its name as people write it."""
    if written in world():
        return written
    if written.upper().replace(" ", "") in ("R.U.", "R.U"):  # Reino Unido; without dots, Russia
        return "GBR"
    if (both := re.fullmatch(r"([^()]+)\(([^()]+)\)\s*", written)) and fold(
        written
    ) not in _index():
        one, other = (find(part.strip()) for part in both.groups())
        if one and one == other:  # as in "Myanmar (Burma)", and unlike "Korea (North)"
            return one
    article, _, rest = written.strip().partition(" ")
    names = (
        [written, rest] if article.casefold() in ("the", "el", "la", "los", "las") else [written]
    )
    return next((_index()[s] for name in names for s in spellings(name) if s in _index()), None)


def nearest(written: str) -> str | None:
    """The code of the country whose name is most like this text, if any is much like it."""
    typed = fold(written[:60])
    names = [name for name in _index() if (len(name) > 3) == (len(typed) > 3)]  # or else codes
    found = difflib.get_close_matches(typed, names, 1, cutoff=0.65)
    return _index()[found[0]] if found else None


@cache
def alphabetical(lang: str) -> list[str]:
    return sorted(world(), key=lambda code: fold(name(code, lang)))
