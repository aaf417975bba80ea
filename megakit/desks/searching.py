"""Searching the log. Wording every entry takes seconds, so each is worded once."""

import re
from collections.abc import Callable
from itertools import islice
from weakref import WeakKeyDictionary

from megakit.core import countries, describe
from megakit.core.countries import fold
from megakit.core.engine import Engine
from megakit.core.events import Entry
from megakit.core.text import Translator

_Worded = tuple[str, tuple[int, ...]]
"""An entry's words, and the numbers that find it."""
_INDEXES: WeakKeyDictionary[Engine, dict[object, dict[int, _Worded]]] = WeakKeyDictionary()


def found_in(engine: Engine, search: str, t: Translator, newest: int, most: int) -> list[Entry]:
    """Newest first. It only reads the log, so any thread may."""
    index = _INDEXES.setdefault(engine, {}).setdefault((t.lang, engine.log.file_id()), {})
    matches = _matcher(search, t)

    def worded(number: int) -> _Worded:
        for entry in () if number in index else islice(engine.newest_first(number), 200):
            index[entry.id] = _worded(entry, t)
        return index[number]

    found = (number for number in range(newest, 0, -1) if matches(*worded(number)))
    return list(map(engine.entry, islice(found, most)))


def _worded(entry: Entry, t: Translator) -> _Worded:
    words = [entry.desk, describe.title(entry, t), *describe.details(entry, t)]
    return fold(" ".join(words)), (entry.id, *entry.reverses)


def _matcher(search: str, t: Translator) -> Callable[[str, tuple[int, ...]], bool]:
    """Every word must be there. A country is found by any of its names, and an entry by `#12`."""
    whole = [search] if countries.find(search) else search.split()
    numbers = {int(word[1:]) for word in whole if re.fullmatch(r"#[0-9]+", word)}
    wanted = [
        [fold(word), *([fold(t.country(code))] if (code := countries.find(word)) else [])]
        for word in whole
        if fold(word) and not re.fullmatch(r"#[0-9]+", word)
    ]
    ahead = ("(?=.*(?:{}))".format("|".join(map(re.escape, word))) for word in wanted)
    has_every_word = re.compile("".join(ahead), re.DOTALL).match

    def matches(text: str, own_numbers: tuple[int, ...]) -> bool:
        return not (numbers and numbers.isdisjoint(own_numbers)) and bool(has_every_word(text))

    return matches
