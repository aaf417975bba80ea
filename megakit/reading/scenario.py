"""Reading a scenario file. Each game checks its own tables."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from megakit.core import limits
from megakit.core.errors import MegakitError
from megakit.core.fields import shorten
from megakit.core.files import PathLike, decode, read_bytes
from megakit.core.text import LANGUAGES, Message, msg
from megakit.reading.mistakes import Mistakes

_STRINGS_AND_COMMENTS = re.compile(
    r'"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|"(?:[^"\\\n]|\\.)*+"?|\'[^\'\n]*+\'?|#[^\n]*'
)
_CURLY_STRING = re.compile(r"[“”]([^“”\n]*)[“”]|[‘’]([^‘’\n]*)[‘’]")
_ODD_SPACES = {0xA0: " ", 0x202F: " ", 0x200B: None, 0xFEFF: None}


class Tables(dict[str, Any]):
    """A scenario's tables. Those from a workbook know their cells, and how it was read."""

    def __init__(self, tables: Mapping[str, Any] | None = None) -> None:
        super().__init__(tables or {})
        self.places: dict[str, Message] = {}
        self.notes: list[Message] = []
        self.mistakes = Mistakes()
        self.spoilt: set[str] = set()
        """The paths of the cells that those mistakes are in."""


def half_changed(tables: Any, example: Any) -> list[Message]:
    """Texts that were changed in one language, and are still the example's in another."""
    known = list(_translated(example))
    untouched = {item for names in known for item in names.items()}
    return [
        msg("workbook.half_changed", kept=shorten(kept), text=shorten(changed[0]))
        for names in _translated(tables)
        if (changed := [text for lang, text in names.items() if (lang, text) not in untouched])
        for kept in names.values()
        if kept not in changed
    ]


def _translated(value: Any) -> Iterator[dict[str, str]]:
    if isinstance(value, dict) and all(k in LANGUAGES and type(value[k]) is str for k in value):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _translated(item)


def read(path: PathLike) -> dict[str, Any]:
    return parse(Path(path).name, read_bytes(path, limits.SCENARIO_BYTES))


def parse(name: str, data: bytes) -> dict[str, Any]:
    text = decode(data).translate(_ODD_SPACES)
    _check_nesting(name, text)
    try:
        tables = _load(text)
    except ValueError as error:
        found = re.search(r"at line (\d+)", str(error))
        lines = text.split("\n")
        line = int(found[1]) if found else len(text.rstrip().split("\n"))
        written = lines[line - 1].strip()[:60]
        raise MegakitError("error.toml", path=name, line=line, text=written) from None
    return dict(_tidy(name, tables))


def _load(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:  # word processors and TextEdit curl the quotes
        straight = _CURLY_STRING.sub(lambda found: f'"{found[1] or found[2] or ""}"', text)
        if straight == text:
            raise
        _check_nesting("", straight)
        return tomllib.loads(straight)


def _check_nesting(name: str, text: str) -> None:
    """Measured before parsing, since the parser recurses on brackets and crawls on dotted keys."""
    bare = _STRINGS_AND_COMMENTS.sub("x", text)
    depth = dots = 0
    for mark in re.findall(r"[\[\]{}.,=\n]", bare):
        depth += (mark in "[{") - (mark in "]}")
        dots = dots + 1 if mark == "." else 0
        if max(depth, dots) > limits.NESTING:
            raise MegakitError("error.too_deep", path=name, limit=limits.NESTING)


def _tidy(name: str, value: Any) -> Any:
    """Keys are read in any letter case, and stray spaces around text do not count."""
    if isinstance(value, dict):
        table = {}
        for written, item in value.items():
            key = written.strip().lower()
            if key in table:
                raise MegakitError("error.key_twice", path=name, name=key[:60])
            table[key] = _tidy(name, item)
        return table
    if isinstance(value, list):
        return [_tidy(name, item) for item in value]
    return value.strip() if isinstance(value, str) else value
