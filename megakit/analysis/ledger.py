"""The ledger: every change to the state, with its cause."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from operator import getitem
from typing import Any

from megakit import registry
from megakit.core.events import RECORDS, Event, State, leaves, locate, value_at
from megakit.parts.debrief.record import Record
from megakit.parts.debrief.rows import Stamped, stamp


@dataclass
class Change(Stamped):
    action: str
    why: str
    path: str
    subject: str | None
    measure: str
    amount: int | None
    balance: int | None
    value: str | None


def ledger(record: Record[Any]) -> list[Change]:
    """Whole numbers get an `amount`, however they changed, so that each path adds up."""
    subjects, found = set(registry.of(record.state).debrief().subjects(record.state)), []
    for entry, event, state in record.events():
        for path, old, new in _differences(event, state):
            steps = path.split(".")
            subject = next((step for step in steps if step in subjects), None)
            before, after = (value if type(value) is int else None for value in (old, new))
            counted = before is not None or after is not None
            found.append(
                Change(
                    *stamp(entry),
                    action=entry.action,
                    why=event.why or entry.action,
                    path=path,
                    subject=subject,
                    measure=".".join(step for step in steps if step != subject),
                    amount=(after or 0) - (before or 0) if counted else None,
                    balance=(after or 0) if counted else None,
                    value=None if new is None or after is not None else _as_text(new),
                )
            )
    return found


def _differences(event: Event, state: State) -> Iterator[tuple[str, Any, Any]]:
    if event.op in RECORDS or event.path.partition(".")[0] == "requests":  # they have a table
        return
    parent, key = locate(state, event.path)
    value = value_at(state, event.value) if event.op == "copy" else event.value
    if event.op == "append":
        yield event.path, None, [value]
    elif _is_in_a_list(state, event.path):  # a list is one value, so it has no amounts to add up
        changed = parent[key] + value if event.op == "add" else value
        yield event.path, None, None if changed is None else _as_text(changed)
    elif event.op == "add":
        yield event.path, parent.get(key, 0), parent.get(key, 0) + value
    elif event.op != "ensure" or key not in parent:
        old, new = dict(leaves(parent.get(key), event.path)), dict(leaves(value, event.path))
        for path in old | new:
            if old.get(path) != new.get(path):
                yield path, old.get(path), new.get(path)


def _is_in_a_list(state: Any, path: str) -> bool:
    holders = accumulate(path.split(".")[:-1], getitem, initial=state)
    return any(isinstance(holder, list) for holder in holders)


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
