"""The game's tables of tracks, rolls, moves and things: filling one, and changing a row of it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from megakit.core.books import Books, T, require
from megakit.core.fields import Model
from ..view import Words
from .naming import Named, at, identity, require_free, require_own_name


def new_identity(key: str | None, name: Words | None, others: Named) -> tuple[str, Words]:
    found = identity(key, name, others)
    with at("id" if key else "name"):
        require_free(others, found[0])
    return found


def filled(
    state: Any, table: str, rows: Iterable[T], new: Callable[[Any, T], tuple[str, Any]]
) -> dict[str, Any]:
    """From a scenario. `new` is given the state with the rows before."""
    state = state | {table: {}}
    for number, written in enumerate(rows, 1):
        with at(table, number):
            key, made = new(state, written)
        state[table][key] = made
    return {table: state[table]}


def add(books: Books[Any], table: str, key: str, made: Mapping[str, Any], limit: int) -> None:
    require_own_name(books.state[table], key, made["name"])
    require(len(books.state[table]) < limit, "house.error.too_many", what=table[:-1], limit=limit)
    books.set(f"{table}.{key}", made, "start")


def given_in(edit: Model) -> dict[str, Any]:
    return edit.model_dump(exclude_unset=True, exclude={"id", "override"})


def amend(
    books: Books[Any], table: str, key: str, edited: Mapping[str, Any], fields: Iterable[str]
) -> None:
    if edited["name"] != books.state[table][key]["name"]:
        require_own_name(books.state[table], key, edited["name"])
    for name in fields:
        books.set(f"{table}.{key}.{name}", edited[name], "adjustment")
        if name in ("bands", "results", "modifiers"):
            books.tell(f"house.told.{name}", names=[row["name"] for row in edited[name]] or None)
