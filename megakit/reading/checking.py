"""Finding all the mistakes of a workbook, with checks that stop at the first.

Each cell that is refused is left out, or else its row, and the rest is checked again. What is
wrong only for the lack of those is not told.
"""

from collections.abc import Callable, Iterator
from typing import Any

from megakit.core import limits
from megakit.core.books import T
from megakit.core.errors import MegakitError
from megakit.core.fields import FieldError
from megakit.reading.mistakes import Mistakes
from megakit.reading.scenario import Tables


def checked(tables: Tables, build: Callable[[dict[str, Any]], T]) -> T:
    mistakes, gone = Mistakes(tables.mistakes), dict.fromkeys(tables.spoilt)
    for _ in range(3 * limits.MISTAKES):
        origins: dict[str, str] = {}
        try:
            built = build(_without(tables, gone, origins))
        except MegakitError as error:
            if (path := _path_of(error, origins, tables)) is None:
                _add_unplaced(mistakes, error, bool(gone))
                break
            if not _follows(error, path, gone, tables):
                problem = error.message["problem"]
                mistakes.add(
                    MegakitError("invalid.field", field=tables.places[path], problem=problem)
                )
            if (
                left_out := next((p for p in _outwards(path) if p in origins.values()), None)
            ) is None:
                break
            gone |= dict.fromkeys([path, left_out])
        else:
            _refuse(mistakes, tables)
            return built
    _refuse(mistakes, tables)
    raise AssertionError("The first round always gives a game or a mistake")


def _refuse(mistakes: Mistakes, tables: Tables) -> None:
    """A total that was read as a row may be their cause."""
    for note in tables.notes if mistakes else ():
        if note.get("note", note)["msg"] == "table.total_read":
            mistakes.insert(0, MegakitError("told.text", text=note))
    mistakes.refuse()


def _without(
    value: Any, gone: dict[str, None], origins: dict[str, str], old: str = "", new: str = ""
) -> Any:
    """`origins` gets, for each path in the copy, the path that it had."""
    if not isinstance(value, dict | list):
        return value
    is_list, kept = isinstance(value, list), dict[Any, Any]()
    for key, item in enumerate(value, 1) if isinstance(value, list) else value.items():
        if f"{old}{key}" not in gone:
            step = len(kept) + 1 if is_list else key
            origins[f"{new}{step}"] = f"{old}{key}"
            kept[step] = _without(item, gone, origins, f"{old}{key}.", f"{new}{step}.")
    return list(kept.values()) if is_list else kept


def _outwards(path: str) -> Iterator[str]:
    while path:
        yield path
        path = path.rpartition(".")[0]


def _path_of(error: MegakitError, origins: dict[str, str], tables: Tables) -> str | None:
    """Of the cell, the row or the sheet that a refusal is about."""
    field = error.message["field"] if error.message["msg"] == "invalid.field" else None
    if not isinstance(field, str):
        return None
    known = next((path for path in _outwards(field) if path in origins), "")
    whole = origins.get(known, "") + field.removeprefix(known)
    return next((path for path in _outwards(whole) if path in tables.places), None)


def _add_unplaced(mistakes: Mistakes, error: MegakitError, may_follow: bool) -> None:
    """A roster's mistakes have their own cells."""
    if not may_follow or all(isinstance(e.message.get("field"), dict) for e in error.every):
        mistakes.add(error)


def _follows(error: MegakitError, path: str, gone: dict[str, None], tables: Tables) -> bool:
    if any(outer in gone for outer in _outwards(path)):
        return True
    if isinstance(error, FieldError) and error.is_the_values_own:
        return False
    cause = error.message["problem"]
    named = {str(name).casefold() for name in _flat([cause.get("value"), cause.get("unknown")])}
    for other in gone:
        holder = _holder(other, tables)
        if f"{path}.".startswith(f"{holder}.") or named & _names_lost(other, tables):
            return True
    return False


def _holder(path: str, tables: Tables) -> str:
    """The row of a cell; for a row, the table that its list is part of, if there is one."""
    outer, _, step = path.rpartition(".")
    holder = (
        outer.rpartition(".")[0]
        if step.isdecimal() and isinstance(_at(outer, tables), list)
        else outer
    )
    return holder or path


def _names_lost(path: str, tables: Tables) -> set[str]:
    found = _at(path, tables)
    if isinstance(found, dict) and path.rpartition(".")[2].isdecimal():
        found = [found.get("id"), found.get("name"), found.get("nation")]
    elif not path.endswith((".id", ".name", ".nation")):
        return set()
    return {name.casefold() for name in _flat(found)}


def _at(path: str, value: Any) -> Any:
    for step in path.split("."):
        if isinstance(value, list):
            value = value[int(step) - 1]
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return value


def _flat(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _flat(item)
    elif isinstance(value, str):
        yield value
