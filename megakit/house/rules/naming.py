"""Ids: making one from a name, and finding the one that someone has written."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

from megakit.core import countries
from megakit.core.books import require
from megakit.core.errors import MegakitError
from megakit.core.fields import shorten
from megakit.core.text import ENGLISH, LANGUAGES, msg
from ..view import Words

Named = Mapping[str, Mapping[str, Any]]
"""Things with a `name`, by their id."""


def id_for(name: Words) -> str:
    """From the name alone, so that it tells nothing of what else the game holds."""
    letters = unicodedata.normalize("NFKD", name[ENGLISH])
    words = "-".join(re.findall("[a-z0-9]+", letters.encode("ascii", "ignore").decode().lower()))
    foreign = any(c.isalpha() and "LATIN" not in unicodedata.name(c, "") for c in letters)
    return _marked(words or "id", name) if foreign or not words else words[:60]


def _marked(words: str, name: Words) -> str:
    """For a name that its plain letters do not tell from others."""
    return f"{words[:53]}-{hashlib.sha256(name[ENGLISH].encode()).hexdigest()[:6]}"


def match(things: Named, written: str) -> str | None:
    """By its id in any letter case, or else by its name, if only one has that."""
    if written in things:
        return written
    by_id = [key for key in things if key.lower() == written.lower()]
    found = by_id or [key for key, thing in things.items() if _is_called(thing, written)]
    if not found and (code := countries.find(written)) in things:
        return code
    return found[0] if len(found) == 1 else None


def find(things: Named, written: str, what: str) -> str:
    """`what` is `team`, `track`, `roll` or `modifier`."""
    if key := match(things, written):
        return key
    require(things, "house.error.none_yet", value=(value := shorten(written)), what=what)
    words = [*things, *(name for thing in things.values() for name in thing["name"].values())]
    alike = {word: SequenceMatcher(a=word.lower(), b=value.lower()).ratio() for word in words}
    near = max(alike, key=alike.__getitem__)
    near = near if alike[near] > 0.6 else next(iter(things.values()))["name"]
    hint = msg("house.did_you_mean" if isinstance(near, str) else "house.such_as", nearest=near)
    raise MegakitError("house.error.unknown", value=value, what=what, hint=hint)


def require_free(things: Mapping[str, Any], key: str) -> None:
    if key.lower() in map(str.lower, things):
        raise MegakitError("house.error.twice", value=key)


def _is_called(thing: Mapping[str, Any], written: str) -> bool:
    return as_compared(written) in map(as_compared, thing["name"].values())


@lru_cache(maxsize=10_000)
def as_compared(text: str) -> str:
    """Whatever its letter case, its width and its spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def unnumbered(text: str) -> str:
    """Likewise, and whatever the number of a phase such as “2 · Deployment”."""
    return re.sub(r"^\d+ · ", "", as_compared(text))


@contextmanager
def at(*place: object) -> Iterator[None]:
    """A refusal from inside names this place in the scenario, or in the action."""
    try:
        yield
    except MegakitError as error:
        cause = error.message
        if cause["msg"] == "invalid.field":
            place, cause = (*place, cause["field"]), cause["problem"]
        path = ".".join(str(step)[:200] for step in place)
        raise MegakitError("invalid.field", field=path, problem=cause) from None


def check(holds: object, place: object, key: str, /, **values: Any) -> None:
    if not holds:
        raise MegakitError("invalid.field", field=str(place), problem=msg(key, **values))


def identity(key: str | None, name: Words | None, others: Named) -> tuple[str, Words]:
    """Whichever of the two is left out is made from the other. Another name gets another id."""
    check(key or name, "name", "invalid.missing")
    name = name or dict.fromkeys(LANGUAGES, key)
    if key:
        return key, name
    key = id_for(name)
    holders = (thing for other, thing in others.items() if other.lower() == key)
    taken = any(not _is_called(thing, name[ENGLISH]) for thing in holders)
    return _marked(key, name) if taken else key, name


def require_own_name(things: Named, key: str, name: Words) -> None:
    for other, thing in things.items():
        same = [word for word in name.values() if other != key and _is_called(thing, word)]
        check(not same, "name", "house.error.twice", value=same[:1])


def check_order(name: Words, value: int, before: Mapping[str, Any], place: str) -> None:
    about = {"name": name, "value": value, "other": before["name"], "before": before["from"]}
    check(before["from"] is None or value > before["from"], place, "house.invalid.order", **about)
