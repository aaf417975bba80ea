"""Catches the slips of a game's author before they reach a saved game."""

import difflib
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from megakit.core.books import Books, require
from megakit.core.errors import MegakitError
from megakit.core.events import Event, State, apply, clone, leaves


def require_plain(value: Any, path: str) -> None:
    """It must come back from the file as it went in."""
    with suppress(TypeError, ValueError):
        if json.loads(json.dumps(value, allow_nan=False)) == clone(value):
            return
    raise MegakitError("error.not_plain", path=path)


class CarefulBooks(Books[Any]):
    def _locate(self, path: str, op: str) -> tuple[Any, Any]:
        with suppress(LookupError, TypeError):
            parent, key = super()._locate(path, op)
            if isinstance(parent, list) or (
                isinstance(parent, dict) and (op in ("set", "copy", "ensure") or key in parent)
            ):
                return parent, key
        known = [found for found, _ in leaves(self.state)]
        nearest = difflib.get_close_matches(path, known, 1, cutoff=0)
        raise MegakitError("error.bad_path", path=path, nearest=nearest)

    def _record(self, event: Event) -> None:
        require_plain(event.value, event.path or "tell")
        super()._record(event)


@contextmanager
def only_through(books: Books[Any], action: str) -> Iterator[None]:
    """Refuse an action whose events do not account for what it did, and put the state back."""
    accounted: State = clone(books.state)
    before = list(_contents(books.state))
    try:
        yield
        with suppress(LookupError, TypeError, AttributeError):
            for event in books.events:
                apply(accounted, event)
        require(accounted == books.state, "error.changed_directly", action=action)
    except BaseException:
        # Into the very same tables and lists, since the way back for Undo holds on to them.
        for holder, had in before:
            holder.clear()
            (holder.update if isinstance(holder, dict) else holder.extend)(had)
        raise


def _contents(value: Any) -> Iterator[tuple[Any, Any]]:
    """Each table and list in there, with a copy of what it holds."""
    if isinstance(value, dict | list):
        yield value, value.copy()
        for item in value.values() if isinstance(value, dict) else value:
            yield from _contents(item)
