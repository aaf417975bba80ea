"""Countries: names in both languages, continental areas and land borders."""

import csv
import difflib
import unicodedata
from functools import cache
from typing import NamedTuple

from megakit.core.bundled import DATA


class Country(NamedTuple):
    code: str
    names: dict[str, str]
    aliases: list[str]
    area: str
    borders: frozenset[str]
    lon: float
    lat: float


@cache
def world() -> dict[str, Country]:
    with (DATA / "countries.csv").open(encoding="utf-8", newline="") as file:
        return {
            row["code"]: Country(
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
    return country.names[lang] if country else code


def fold(text: str) -> str:
    """Letters and digits alone, without case or accents: how typed names are compared."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("&", "and"))
    return "".join(letter for letter in letters if letter.isalnum())


@cache
def _index() -> dict[str, str]:
    index = {fold(alias): c.code for c in world().values() for alias in c.aliases if alias}
    return index | {fold(n): c.code for c in world().values() for n in (c.code, *c.names.values())}


def find(written: str) -> str | None:
    """The code of a country, from its code or its name as people write it."""
    if written in world():
        return written
    if written.upper().replace(" ", "") in ("R.U.", "R.U"):  # Reino Unido; without dots, Russia
        return "GBR"
    article, _, rest = written.strip().partition(" ")
    found = _index().get(fold(written))
    if found is None and article.casefold() in ("the", "el", "la", "los", "las"):
        return _index().get(fold(rest))
    return found


def nearest(written: str) -> str | None:
    """The code of the country whose name is most like this text, if any is much like it."""
    found = difflib.get_close_matches(fold(written[:60]), _index(), 1, cutoff=0.65)
    return _index()[found[0]] if found else None


@cache
def alphabetical(lang: str) -> list[str]:
    return sorted(world(), key=lambda code: fold(name(code, lang)))
