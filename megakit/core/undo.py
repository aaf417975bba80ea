"""Which later entries rest on one to be undone, and which are in the way of putting one back.

Each is decided again, with its own dice, both with and without. Comparing with what was stored
instead would blame the change for any rule that has been mended since.
"""

import random
import uuid
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from megakit.core.dice import Dice
from megakit.core.errors import MegakitError
from megakit.core.events import RECORDS, Entry, Event, State, clone, value_at
from megakit.core.recent import Recent
from megakit.core.rules import WAIVED, Rules

_REPLACING = ("set", "copy", "remove")
_Outcome = list[Event] | None
"""What an entry would write, or None if it would be refused."""


def dependents(rules: Rules[Any, Any], recent: Recent, targets: Collection[int]) -> list[Entry]:
    """The later entries that would have been refused, or come out otherwise, without these."""
    with _rewound(recent, min(targets)) as line:
        usual = _outcomes(rules, recent, line, but=targets)
        resting, gone = [], set[str]()
        for entry in line:
            if entry.id in targets:
                gone |= _paths([entry])
            elif _carries_over(entry, gone) or not _stands(rules, recent, entry, usual[entry.id]):
                gone |= _paths([entry])
                resting.append(entry)
        return resting


def in_the_way(
    rules: Rules[Any, Any],
    recent: Recent,
    undo_id: int,
    restored: list[Entry],
    reversed_since: dict[int, list[Entry]],
) -> list[int]:
    """The ids of what stops the entries of an undo from standing again, each in its old place.

    `reversed_since` has the earlier entries that have been undone or put back since, by the id of
    the entry that did so.
    """
    moved = [entry for entries in reversed_since.values() for entry in entries]
    with _rewound(recent, min(entry.id for entry in (*restored, *moved))) as present:
        line = _toggled(present, restored)
        if moved and (blamed := _ground_gone(rules, recent, line, restored, reversed_since)):
            return blamed
        usual, then = _outcomes(rules, recent, present), _outcomes(rules, recent, line)
        later = [entry for entry in present if entry.id > restored[0].id]
        changed = [e.id for e in later if not _is_the_same(e, then[e.id], usual[e.id])]
        return changed or _overwriting(recent, line, undo_id, {e.id for e in restored})


@contextmanager
def as_if(recent: Recent, entries: list[Entry]) -> Iterator[None]:
    """Inside, those of these that stand have been undone, and the others put back."""
    with _rewound(recent, min(entry.id for entry in entries)) as line:
        for entry in _toggled(line, entries):
            _fits(recent, entry)
        yield


def second_submission(entry: Entry) -> str:
    """Up to format 2, Put back entered an action again, under this."""
    return uuid.uuid5(uuid.NAMESPACE_OID, entry.submission).hex


def _ground_gone(
    rules: Rules[Any, Any],
    recent: Recent,
    line: list[Entry],
    restored: list[Entry],
    reversed_since: dict[int, list[Entry]],
) -> list[int]:
    def without(reversals: Iterable[int]) -> list[_Outcome]:
        other = _toggled(line, [entry for n in reversals for entry in reversed_since[n]])
        found = _outcomes(rules, recent, [entry for entry in other if entry.id <= restored[-1].id])
        return [found[entry.id] for entry in restored]

    at_first, needed = without(reversed_since), list(reversed_since)
    for number in reversed(reversed_since):
        others = [other for other in needed if other != number]
        if all(map(_is_the_same, restored, without(others), at_first)):
            needed = others
    return needed


def _overwriting(
    recent: Recent, line: list[Entry], undo_id: int, ids: Collection[int]
) -> list[int]:
    """Entries since the undo that would hide what comes back, as a second ballot does the first."""
    since, paths = [entry for entry in line if entry.id > undo_id], set[str]()
    for entry in line[: len(line) - len(since)]:
        _fits(recent, entry)
        for event in entry.events:
            if event.op in _REPLACING:
                paths = {path for path in paths if not _covers(event.path, [path])}
            if entry.id in ids and event.op not in RECORDS:
                paths.add(event.path)
    back = {path: _reading(recent.state, path) for path in paths}
    for entry in since:
        _fits(recent, entry)
    hidden = [path for path in paths if _reading(recent.state, path) != back[path]]
    return [
        entry.id
        for entry in since
        if any(e.op in _REPLACING and _covers(e.path, hidden) for e in entry.events)
    ]


def _carries_over(entry: Entry, gone: set[str]) -> bool:
    """A table or a list that is set whole would keep what the undone entries put into it."""
    saved = {event.value for event in entry.events if event.op == "copy"}
    return any(
        event.op == "set"
        and isinstance(event.value, dict | list)
        and event.path not in saved
        and _covers(event.path, gone)
        for event in entry.events
    )


def _covers(path: str, paths: Iterable[str]) -> bool:
    return any(f"{other}.".startswith(f"{path}.") for other in paths)


def _paths(entries: Iterable[Entry]) -> set[str]:
    return {event.path for entry in entries for event in entry.events if event.op not in RECORDS}


def _reading(state: State, path: str) -> Any:
    with suppress(LookupError, TypeError):
        return clone(value_at(state, path))
    return None


def _toggled(line: list[Entry], entries: list[Entry]) -> list[Entry]:
    """Without those of `entries` that it has, and with those that it lacks."""
    by_id = {entry.id: entry for entry in line}
    for entry in entries:
        if by_id.pop(entry.id, None) is None:
            by_id[entry.id] = entry
    return [by_id[number] for number in sorted(by_id)]


@contextmanager
def _rewound(recent: Recent, entry_id: int) -> Iterator[list[Entry]]:
    """Inside, the state is as before that entry. It ends as it began."""
    taken = recent.rewind(entry_id)
    try:
        yield taken
    finally:
        recent.rewind(entry_id)
        for entry in taken:
            recent.play(entry)


def _outcomes(
    rules: Rules[Any, Any], recent: Recent, line: list[Entry], but: Collection[int] = ()
) -> dict[int, _Outcome]:
    found: dict[int, _Outcome] = {}
    for entry in line:
        outcome = None if entry.id in but else _decide_again(rules, recent.state, entry)
        found[entry.id] = outcome if _fits(recent, entry) else None
    if line:
        recent.rewind(line[0].id)
    return found


def _stands(rules: Rules[Any, Any], recent: Recent, entry: Entry, usual: _Outcome) -> bool:
    tried = _decide_again(rules, recent.state, entry)
    return _is_the_same(entry, tried, usual) and _fits(recent, entry)


def _fits(recent: Recent, entry: Entry) -> bool:
    """Plays it, unless its stored events need something that is not there."""
    with suppress(LookupError, TypeError):
        recent.play(entry)
        return True
    return False


def _decide_again(rules: Rules[Any, Any], state: State, entry: Entry) -> _Outcome:
    if entry.turn != state["turn"] and not rules.is_aside(entry):
        return None
    try:
        action = rules.parse({"action": entry.action, **entry.fields})
        dice = Dice(random.Random(0), entry.dice)
        books = rules.decide(state, action, entry, dice)
    except MegakitError:
        return None
    books.roll_back()
    return books.events


def _is_the_same(entry: Entry, tried: _Outcome, usual: _Outcome) -> bool:
    if tried is None or usual is None:
        return False
    return _effects(tried) == _effects(usual) and _waived(tried) <= _waived(usual + entry.events)


def _effects(events: list[Event]) -> list[Event]:
    """Receipts quote running totals, which would tie every change of a number to the one before."""
    return [_unsourced(event) for event in events if event.op != "tell"]


def _unsourced(event: Event) -> Event:
    """A modifier that counts once is the same, whichever of its causes are left."""
    if event.op != "roll":
        return event
    lines = [line | {"sources": []} for line in event.value["modifiers"]]
    return event._replace(value=event.value | {"modifiers": lines})


def _waived(events: list[Event]) -> set[str]:
    """Control's reason covers the rules that it was given for, and no others."""
    told = (event.value for event in events if event.op == "tell")
    return {message["rule"]["msg"] for message in told if message["msg"] == WAIVED}
