"""The message catalogue. A message is data (a key and values) until a page words it."""

import locale
import os
import string
import subprocess
import sys
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from megakit.core import countries
from megakit.core.bundled import DATA

LANGUAGES = ("en", "es")

Message = dict[str, Any]
"""`{"msg": key, **values}`: plain JSON, so that it can be stored and nested."""


def msg(key: str, /, **values: Any) -> Message:
    return {"msg": key, **values}


@cache
def catalogue() -> dict[str, list[str]]:
    """Every key of `data/text/`, with its English and its Spanish."""
    files = sorted((DATA / "text").rglob("*.toml"))
    return dict(pair for file in files for pair in flatten(tomllib.loads(file.read_text("utf-8"))))


def flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, list[str]]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


class Translator(string.Formatter):
    """Words messages in one language.

    In a template, `{x:country}` names a country code and `{x:@some.table}` looks the value up
    under that table. Lists are joined, and messages may hold other messages.
    """

    def __init__(self, lang: str) -> None:
        self.lang = lang if lang in LANGUAGES else "en"

    def __call__(self, key: str, /, **values: Any) -> str:
        pair = catalogue().get(key)
        if pair is None:
            return self.missing(key)
        return self.vformat(pair[LANGUAGES.index(self.lang)], (), values)

    def missing(self, key: str) -> str:
        """A game saved by a later release may use a key that this one lacks."""
        return key

    def say(self, value: Any, spec: str = "") -> str:
        """Word a message, a name in two languages, a list, or a plain value."""
        if isinstance(value, list | tuple):
            return ", ".join(self.say(item, spec) for item in value)
        if isinstance(value, dict):
            return self(value["msg"], **value) if "msg" in value else str(value[self.lang])
        if value is None:
            return "–"
        if spec == "country":
            return self.country(value)
        if spec.startswith("@"):
            return self(f"{spec[1:]}.{value}")
        return format(value, spec)

    def format_field(self, value: Any, format_spec: str) -> str:
        return self.say(value, format_spec)

    def country(self, code: str) -> str:
        return countries.name(code, self.lang)


def system_language() -> str:
    """`MEGAKIT_LANG` if it is set, else the language of the user's desktop."""
    for variable in ("MEGAKIT_LANG", "LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE"):
        value = os.environ.get(variable, "")
        if value:
            break
    else:
        value = _desktop_language()
    return "es" if value.lower().startswith(("es", "spanish")) else "en"


@cache
def _desktop_language() -> str:
    if sys.platform == "darwin":  # programs started outside a terminal get no LANG
        command = ["defaults", "read", "-g", "AppleLocale"]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout
    try:
        return locale.getlocale()[0] or ""
    except ValueError:
        return ""
