"""What may be undone, and which later entries rest on it."""

import random

from megakit.core.books import require
from megakit.core.dice import Dice
from megakit.core.errors import MegakitError
from megakit.core.events import Entry, Event, replay
from megakit.core.game import WAIVED, Game, decide


def undoable(entries: list[Entry]) -> list[Entry]:
    """Of the standing entries: those of the open turn, or an `end_turn` with nothing after it."""
    if entries[-1].action == "end_turn":
        return entries[-1:]
    start = len(entries)
    while entries[start - 1].action not in ("end_turn", "create"):
        start -= 1
    return entries[start:]


def dependents(game: Game, entries: list[Entry], entry_id: int) -> list[Entry]:
    """The later entries that would have been refused, or come out otherwise, without this one."""
    require(any(entry.id == entry_id for entry in entries), "error.no_entry", entry=entry_id)
    require(
        any(entry.id == entry_id for entry in undoable(entries)), "error.too_old", entry=entry_id
    )
    state = replay([entry for entry in entries if entry.id < entry_id])
    resting = []
    for entry in (entry for entry in entries if entry.id > entry_id):
        try:
            action = game.parse({"action": entry.action, **entry.fields})
            dice = Dice(random.Random(0), entry.dice)
            books = decide(state, action, entry.id, entry.time.timestamp(), dice)
        except MegakitError:
            resting.append(entry)
            continue
        breaks_more = not _waived(books.events) <= _waived(entry.events)
        if breaks_more or _effects(books.events) != _effects(entry.events):
            books.roll_back()
            resting.append(entry)
    return resting


def _effects(events: list[Event]) -> list[Event]:
    """Receipts quote running totals, which would tie every change of a number to the one before."""
    return [event for event in events if event.op != "tell"]


def _waived(events: list[Event]) -> set[str]:
    """Control's reason covers the rules that it was given for, and no others."""
    told = (event.value for event in events if event.op == "tell")
    return {message["rule"]["msg"] for message in told if message["msg"] == WAIVED}
