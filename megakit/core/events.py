"""Events and entries: what the log stores. Applying them is bookkeeping, never a rule."""

import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

T = TypeVar("T")
State = dict[str, Any]
Reversal = Callable[[], object]

RECORDS = ("roll", "tell")
_SCALARS = frozenset({str, int, float, bool, type(None)})


class Event(NamedTuple):
    """One effect of an action, at a dotted path in the state.

    `add`, `set`, `append` and `remove` change the state, for the reason coded in `why`. So do
    `copy`, whose value is the path to copy from, and `ensure`, a `set` unless the key is there.
    `roll` (a die and its odds) and `tell` (a message for the receipt) only keep a record.
    """

    op: str
    path: str
    value: Any = None
    why: str = ""


class Entry(NamedTuple):
    """One row of the log: an action, the dice drawn for it, and what came of it."""

    id: int
    time: datetime
    desk: str
    turn: int
    phase: str
    action: str
    fields: dict[str, Any]
    dice: list[int]
    events: list[Event]
    submission: str

    @property
    def voids(self) -> list[int]:
        """The entries that this one undoes."""
        return list(self.fields["entries"]) if self.action == "undo" else []

    @property
    def restores(self) -> list[int]:
        """The entries that this one puts back."""
        return list(self.fields["entries"]) if self.action == "put_back" else []

    @property
    def reverses(self) -> list[int]:
        """Whichever of the two it has. Such an entry has no events of its own."""
        return self.voids or self.restores


def clone(value: Any) -> Any:
    """A deep copy of JSON data, several times quicker than `copy.deepcopy`."""
    if type(value) in _SCALARS:
        return value
    # Most items are scalars, which are spared a call each.
    if isinstance(value, dict):
        return {k: item if type(item) in _SCALARS else clone(item) for k, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [item if type(item) in _SCALARS else clone(item) for item in value]
    return value


def detached(entry: Entry) -> Entry:
    """A copy that can be changed without harming the log."""
    events = [Event(op, path, clone(value), why) for op, path, value, why in entry.events]
    return entry._replace(fields=clone(entry.fields), dice=list(entry.dice), events=events)


def leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Every value inside nested tables, by its dotted path."""
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from leaves(item, f"{path}.{key}" if path else key)
    else:
        yield path, value


def name_of(item: Any) -> str:
    """What a path calls an item of a list. A table with no id is known by all that it holds."""
    if not isinstance(item, dict):
        return str(item)
    return item.get("id") or f"item-{zlib.crc32(json.dumps(item, sort_keys=True).encode()):x}"


def _place_in(items: list[Any], step: str) -> int:
    if step.removeprefix("-").isdecimal():
        return range(len(items))[int(step)]
    for place in reversed(range(len(items))):
        if name_of(items[place]) == step:
            return place
    raise KeyError(step)


def locate(state: Any, path: str) -> tuple[Any, Any]:
    """What holds the last step of a path, and its key there. In a list, that is a position."""
    *steps, key = path.split(".")
    for step in steps:
        state = state[_place_in(state, step) if type(state) is list else step]
    return state, _place_in(state, key) if type(state) is list else key


def value_at(state: Any, path: str) -> Any:
    parent, key = locate(state, path)
    return parent[key]


def apply(state: State, event: Event) -> None:
    if event.op in RECORDS:
        return
    parent, key = locate(state, event.path)
    if event.op == "add":
        parent[key] = (parent[key] if type(parent) is list else parent.get(key, 0)) + event.value
    elif event.op == "set":
        parent[key] = clone(event.value)
    elif event.op == "append":
        parent[key].append(clone(event.value))
    elif event.op == "remove":
        del parent[key]
    elif event.op == "copy":
        parent[key] = clone(value_at(state, event.value))
    elif event.op == "ensure":
        parent.setdefault(key, clone(event.value))
    else:
        raise ValueError(event.op)


def reversal(parent: Any, key: Any, op: str) -> Reversal:
    """What takes back a change that is about to be made there, once all later ones are."""
    in_list = type(parent) is list
    if op == "append":
        return cast(Reversal, parent[key].pop)
    if op == "remove" and in_list:
        return partial(parent.insert, key, parent[key])
    if op == "remove":
        return partial(_restore, parent, dict(parent))
    if in_list or key in parent:
        return partial(parent.__setitem__, key, parent[key])
    return partial(parent.pop, key)


def _restore(table: dict[str, Any], saved: dict[str, Any]) -> None:
    # Putting one key back would move it to the end, and rules go through tables in order.
    table.clear()
    table.update(saved)


def voided_in(entries: Iterable[Entry]) -> dict[int, int]:
    """Each entry that these leave undone, with the undo that did it."""
    found: dict[int, int] = {}
    for entry in entries:
        found.update(dict.fromkeys(entry.voids, entry.id))
        for number in entry.restores:
            found.pop(number, None)
    return found


def standing(entries: list[Entry]) -> list[Entry]:
    """The entries that count: not undone, and themselves neither an undo nor a put back."""
    voided = voided_in(entries)
    return [entry for entry in entries if entry.id not in voided and not entry.reverses]


def replay(entries: Iterable[Entry], state: State | None = None) -> State:
    """The state after these entries. One that is given is changed in place."""
    state = {} if state is None else state
    for entry in entries:
        for event in entry.events:
            apply(state, event)
    return state


def several(actions: dict[str, Any] | list[dict[str, Any]] | None) -> list[dict[str, Any]]:
    """A request asks for one action, a list of them, or none."""
    return actions if isinstance(actions, list) else [actions] if actions else []


def only(shape: type[T], table: Mapping[str, Any], /, **instead: Any) -> T:
    """The keys that this `TypedDict` names, and no others. For a view, it is the allow-list."""
    return cast(T, {k: instead[k] if k in instead else table[k] for k in shape.__annotations__})
