"""Which later entries rest on the one to be undone, and how an undone one is put back."""

import random
import re
import uuid
from typing import Any

from megakit.core.dice import Dice
from megakit.core.errors import MegakitError
from megakit.core.events import Entry, Event, State
from megakit.core.recent import Recent
from megakit.core.rules import WAIVED, Rules


def dependents(rules: Rules[Any, Any], recent: Recent, target: int) -> list[Entry]:
    """The later entries that would have been refused, or come out otherwise, without `target`.

    Each is decided again with it and without it. Comparing with what was stored instead would
    blame `target` for any rule that has been mended since. The state ends as it began.
    """
    first, *later = recent.rewind(target)
    try:
        recent.play(first)
        usual = []
        for entry in later:
            usual.append(_decide_again(rules, recent.state, entry))
            recent.play(entry)
        recent.rewind(target)
        return _changed_without(rules, recent, later, usual)
    finally:
        recent.rewind(target)
        for entry in (first, *later):
            recent.play(entry)


def _changed_without(
    rules: Rules[Any, Any], recent: Recent, later: list[Entry], usual: list[list[Event] | None]
) -> list[Entry]:
    resting = []
    for place, (entry, with_it) in enumerate(zip(later, usual, strict=True)):
        alone = _decide_again(rules, recent.state, entry)
        if alone is None or with_it is None or not _is_the_same(alone, with_it):
            resting.append(entry)
            continue
        try:
            recent.play(entry)
        except (LookupError, TypeError):  # under its own, older rule it did need the target
            return [*resting, *later[place:]]
    return resting


def second_submission(entry: Entry) -> str:
    """Of the entry that puts this one back, so that two desks at once put it back once."""
    return uuid.uuid5(uuid.NAMESPACE_OID, entry.submission).hex


def renumbered(fields: dict[str, Any], new_ids: dict[int, int]) -> dict[str, Any]:
    """What an entry makes is named after it (`Books.new_id`), and so gets a new name with it."""

    def renamed(value: Any) -> Any:
        found = isinstance(value, str) and re.fullmatch(r"([a-z]+)([0-9]{1,9})(-[0-9-]+)", value)
        return f"{found[1]}{new_ids.get(int(found[2]), found[2])}{found[3]}" if found else value

    return {name: renamed(value) for name, value in fields.items()}


def _decide_again(rules: Rules[Any, Any], state: State, entry: Entry) -> list[Event] | None:
    try:
        action = rules.parse({"action": entry.action, **entry.fields})
        dice = Dice(random.Random(0), entry.dice)
        books = rules.decide(state, action, entry, dice)
    except MegakitError:
        return None
    books.roll_back()
    return books.events


def _is_the_same(alone: list[Event], usual: list[Event]) -> bool:
    return _effects(alone) == _effects(usual) and _waived(alone) <= _waived(usual)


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
