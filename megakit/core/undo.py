"""Which later entries rest on the one to be undone."""

import random
from collections.abc import Iterable

from megakit.core.dice import Dice
from megakit.core.errors import MegakitError
from megakit.core.events import Entry, Event, State
from megakit.core.game import WAIVED, Game, decide


def dependents(game: Game, state: State, later: Iterable[Entry]) -> list[Entry]:
    """The later entries that would have been refused, or come out otherwise, without one entry.

    `state` is the state just before that entry, and is used up.
    """
    resting = []
    for entry in later:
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
