"""Old entries are brought up to date as they are read. The file is never rewritten."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import reduce
from typing import Any, NamedTuple

from megakit.core.events import Entry, Event, clone

Upgrade = Callable[[Entry], Entry]
"""From an entry of one format to the same entry in the next. It may change what it is given."""


class Row(NamedTuple):
    """An entry as it is stored, and the format in which it was written."""

    entry: Entry
    format: int


def new_field(path: str, value: Any) -> Upgrade:
    """The usual step: `new_field("teams.*.morale", 5)`. A `*` is every item of a table or list."""
    *outer, name = path.split(".")

    def upgrade(entry: Entry) -> Entry:
        if not outer and entry.action == "create":
            entry.events.append(Event("set", name, clone(value), "start"))
        for event in entry.events:
            written = (f"{event.path}.*" if event.op == "append" else event.path).split(".")
            along = all(step in ("*", key) for step, key in zip(outer, written, strict=False))
            if event.op in ("set", "append") and along and len(written) <= len(outer):
                for table in _tables_at(event.value, outer[len(written) :]):
                    table.setdefault(name, clone(value))
        return entry

    return upgrade


def _tables_at(value: Any, steps: list[str]) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict) and not steps:
        yield value
    elif isinstance(value, dict | list) and steps:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if steps[0] in ("*", key):
                yield from _tables_at(item, steps[1:])


def each_event(following: Callable[[Entry, Event], Iterable[Event]]) -> Upgrade:
    """`following` may alter an event's value, and gives the events that must come after it."""

    def upgrade(entry: Entry) -> Entry:
        events = [new for old in entry.events for new in (old, *following(entry, old))]
        return entry._replace(events=events)

    return upgrade


def all_of(*upgrades: Upgrade) -> Upgrade:
    return lambda entry: reduce(lambda found, step: step(found), upgrades, entry)


def new_fields(path: str, values: Mapping[str, Any]) -> Upgrade:
    """`new_field` for each of these, at one path."""
    return all_of(
        *(new_field(f"{path}.{name}".lstrip("."), value) for name, value in values.items())
    )
