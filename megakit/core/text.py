"""Texts and their languages. A message is data (a key and values) until a page words it."""

import gettext
import locale
import logging
import os
import re
import string
import subprocess
import sys
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any, NamedTuple

from babel.messages.pofile import read_po

from megakit.core import countries, direction
from megakit.core.bundled import DATA

ENGLISH = "en"
LANGUAGES = (ENGLISH, *sorted({file.stem for file in DATA.glob("text/*.po")} - {ENGLISH}))

_BUILT_IN = [found.parent for found in sorted(Path(__file__).parents[1].glob("*/text"))]
GAMES_GROUP = "megakit.games"
"""Of entry points."""

_PO_LINE = re.compile(r'\s*(#.*|(msg(ctxt|id|id_plural|str|str\[\d+\])\s+)?"[^\ufffd]*"|)\s*')

Message = dict[str, Any]
"""`{"msg": key, **values}`: plain JSON, so that it can be stored and nested."""


def msg(key: str, /, **values: Any) -> Message:
    """A message: the key of a text, and the values for its placeholders."""
    return {"msg": key, **values}


@cache
def warn_once(text: str) -> None:
    logging.getLogger("megakit").warning(text)


class Wording(NamedTuple):
    """A text in one language. With plurals, the value named `counted` picks the template."""

    templates: tuple[str, ...]
    counted: str
    plural: Callable[[int], int]


@cache
def catalogue(folder: Path, lang: str) -> dict[str, Wording]:
    """The finished texts of `folder/text/LANG.po`, by key."""
    path = folder / "text" / f"{lang}.po"
    if not path.is_file():
        return {}
    lines = path.read_text("utf-8-sig", "replace").split("\n")
    for number, line in enumerate(lines):
        if not _PO_LINE.fullmatch(line):  # Babel would make what it could of it, in silence
            warn_once(f'{path}, line {number + 1} is skipped. Write msgstr "…", and save as UTF-8.')
            lines[number] = 'msgstr ""'
    entries = read_po(lines)
    plural, found = gettext.c2py(entries.plural_expr), {}
    for entry in entries:
        key, counted = (entry.id, "") if isinstance(entry.id, str) else entry.id
        templates = (entry.string,) if isinstance(entry.string, str) else tuple(entry.string or ())
        if key and all(templates) and not entry.fuzzy:
            found[key] = Wording(templates, counted, plural)
    return found


def _game_folders() -> Iterator[Path]:
    """Of the games that are in use, since a refusal does not say which game it is from."""
    yield from (folder for folder in _BUILT_IN if f"megakit.{folder.name}" in sys.modules)
    for point in _games_from_outside(tuple(sys.path)):
        game = getattr(sys.modules.get(point.module), point.attr or "", None)
        if folder := getattr(game, "folder", None):
            yield folder


@cache
def _games_from_outside(searched: tuple[str, ...]) -> list[EntryPoint]:
    return list(entry_points(group=GAMES_GROUP))


class Translator(string.Formatter):
    """Words messages in one language: `t("key", value=1)`. What it lacks comes out in English.

    In a template, `{x:country}` names a country code, `{x:path}` a place in the state, and
    `{x:@some.table}` looks the value up under that table.
    Lists are joined, or with `{x:lines}` given a line each, and messages may hold other messages.
    `{x:after}` follows a colon, or is left out with it if it is empty.
    """

    def __init__(self, lang: str, game_folder: Path | None = None) -> None:
        self.lang = lang if lang in LANGUAGES else ENGLISH
        self._game_folder = game_folder

    def __call__(self, key: str, /, **values: Any) -> str:
        for templates, counted, plural in self._wordings(key):
            try:
                form = plural(abs(round(values[counted]))) if counted else 0
                text = templates[form]
                return self.vformat(text, (), values) if "{" in text or "}" in text else text
            except (LookupError, ValueError):  # a slip in its placeholders
                warn_once(f"The text {key} is skipped. Its placeholders can be: {list(values)}.")
        return self._missing(key, values)

    def has(self, key: str) -> bool:
        """Whether there is a text for this key."""
        return any(self._wordings(key))

    def say(self, value: Any, spec: str = "") -> str:
        """Word a message, a name in several languages, a list, or a plain value."""
        if isinstance(value, list | tuple):
            return ", ".join(self.say(item, spec) for item in value)
        if isinstance(value, dict):
            if "msg" in value:
                return self(value["msg"], **value)
            return str(value.get(self.lang) or value[ENGLISH])
        if value is None:
            return "–"
        if spec == "country":
            return self.country(value)
        if spec == "path":
            keys = (
                f"option.{s}" if self.has(f"option.{s}") else f"field.{s}" for s in value.split(".")
            )
            return " · ".join(map(self, keys))
        if spec.startswith("@"):
            return self(f"{spec[1:]}.{value}")
        return format(value, spec)

    def format_field(self, value: Any, format_spec: str) -> str:
        """How `string.Formatter` fills each placeholder."""
        if format_spec == "lines":
            return "".join(f"\n• {self.say(item)}" for item in value)
        if format_spec == "after":
            return f": {self.format_field(value, '')}" if value else ""
        many = isinstance(value, list | tuple)
        parts = (self.say(item, format_spec) for item in (value if many else [value]))
        return ", ".join(map(direction.isolated, parts))

    def country(self, code: str) -> str:
        """The name of a country, from its ISO 3166 alpha-3 code."""
        return countries.name(code, self.lang)

    def chance(self, odds: Fraction) -> str:
        """Such as `1/3 (33%)`. A fraction too long to take in is left out."""
        return chance(odds)

    def _wordings(self, key: str) -> Iterator[Wording]:
        folders = (self._game_folder, DATA) if self._game_folder else (DATA, *_game_folders())
        for lang in (self.lang, ENGLISH):
            for folder in folders:
                if wording := catalogue(folder, lang).get(key):
                    yield wording

    def _missing(self, key: str, values: dict[str, Any]) -> str:
        """Made from the key, so that a game can be played before its texts are written."""
        words = key.rpartition(".")[2].replace("_", " ")
        words = words[:1].upper() + words[1:]
        given = [f"{name} {self.say(value)}" for name, value in values.items() if name != "msg"]
        return f"{words}: {', '.join(given)}" if given else words


def chance(odds: Fraction) -> str:
    if not 0 < odds < 1:
        return percent(odds)
    return f"{odds} ({percent(odds)})" if odds.denominator <= 100 else percent(odds, 1)


def percent(share: float | Fraction, decimals: int = 0) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    step = 10 ** -(decimals + 2)
    if 0 < share < step:
        return f"<{step:.{decimals}%}"
    if 1 - step < share < 1:
        return f">{1 - step:.{decimals}%}"
    return f"{float(share):.{decimals}%}"


def language_name(lang: str) -> str:
    """In that language itself, and never in English."""
    wording = catalogue(DATA, lang).get("language")
    return wording.templates[0] if wording else lang.upper()


def system_language() -> str:
    """`MEGAKIT_LANG` if it is set, else the language of the user's desktop."""
    variables = ("MEGAKIT_LANG", "LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE")
    value = next(filter(None, map(os.environ.get, variables)), None) or _desktop_language()
    word = re.split(r"[\W_]", value.lower())[0]  # "es", or on Windows "spanish"
    return next(
        (x for x in (word, locale.normalize(word).split("_")[0]) if x in LANGUAGES), ENGLISH
    )


@cache
def _desktop_language() -> str:
    if sys.platform == "darwin":  # programs started outside a terminal get no LANG
        command = ["defaults", "read", "-g", "AppleLocale"]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout
    try:
        return locale.getlocale()[0] or ""
    except ValueError:
        return ""
