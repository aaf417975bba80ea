"""Events and entries: what the log stores. Applying them is bookkeeping, never a rule."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple, cast

State = dict[str, Any]
Reversal = Callable[[], object]

_SCALARS = frozenset({str, int, float, bool, type(None)})


class Event(NamedTuple):
    """One effect of an action, at a dotted path in the state.

    `add`, `set`, `append` and `remove` change the state, for the reason coded in `why`.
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


def locate(state: Any, path: str) -> tuple[dict[str, Any], str]:
    """The table that holds the last step of a path, and that step."""
    *steps, key = path.split(".")
    for step in steps:
        state = state[step]
    return state, key


def apply(state: State, event: Event) -> None:
    if event.op in ("roll", "tell"):
        return
    parent, key = locate(state, event.path)
    if event.op == "add":
        parent[key] = parent.get(key, 0) + event.value
    elif event.op == "set":
        parent[key] = clone(event.value)
    elif event.op == "append":
        parent[key].append(clone(event.value))
    elif event.op == "remove":
        del parent[key]
    else:
        raise ValueError(event.op)


def reversal(parent: dict[str, Any], key: str, op: str) -> Reversal:
    """What takes back a change that is about to be made there, once all later ones are."""
    if op == "append":
        return cast(Reversal, parent[key].pop)
    if op == "remove":
        return partial(_restore, parent, dict(parent))
    if key in parent:
        return partial(parent.__setitem__, key, parent[key])
    return partial(parent.pop, key)


def _restore(table: dict[str, Any], saved: dict[str, Any]) -> None:
    # Putting one key back would move it to the end, and rules go through tables in order.
    table.clear()
    table.update(saved)


def standing(entries: list[Entry]) -> list[Entry]:
    """The entries that count: neither undone nor themselves an undo."""
    voided = {number for entry in entries for number in entry.voids}
    return [entry for entry in entries if entry.id not in voided and entry.action != "undo"]


def replay(entries: Iterable[Entry], state: State | None = None) -> State:
    """The state after these entries. One that is given is changed in place."""
    state = {} if state is None else state
    for entry in entries:
        for event in entry.events:
            apply(state, event)
    return state
