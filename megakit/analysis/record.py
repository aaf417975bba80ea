"""A game as it stood at one moment, and the ways of going back through it."""

from collections.abc import Iterator
from functools import cached_property
from types import ModuleType
from typing import Any

from megakit import games
from megakit.core.books import require
from megakit.core.events import Entry, Event, State, apply, clone, replay, standing
from megakit.core.fields import shorten
from megakit.core.files import PathLike
from megakit.core.keeper import Keeper
from megakit.core.log import write_new
from megakit.session import Session, load

View = dict[str, Any]
"""A public view, as `Session.public` gives it."""

_SET_UPS = ("create", "set_up_again")


class Record:
    """It keeps its own state, so play can go on while it is being read."""

    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self.standing = standing(entries)
        self.state = replay(self.standing)
        self.game = games.find(self.state["game"])

    @classmethod
    def of(cls, session: Session) -> "Record":
        require(isinstance(session, Session), "debrief.error.not_a_session")
        return cls(session.entries())

    @property
    def part(self) -> ModuleType:
        """This game's package under `megakit.analysis`."""
        return games.part("megakit.analysis", self.game.name)

    def events(self) -> Iterator[tuple[Entry, Event, State]]:
        """Every event that stands, with the state just before it. That state is reused."""
        state: State = {}
        for entry in self.standing:
            for event in entry.events:
                yield entry, event, state
                apply(state, event)

    @cached_property
    def closings(self) -> list[State]:
        """The start, then the state as each turn closed. The last is the present one.

        A turn has closed once its accounts are done and before its number changes.
        """
        closed = [
            clone(state)
            for _, event, state in self.events()
            if (event.op, event.path) == ("add", "turn")
        ]
        began = max(entry.id for entry in self.standing if entry.action in _SET_UPS)
        return [replay([e for e in self.standing if e.id <= began]), *closed, self.state]

    @cached_property
    def views(self) -> list[View]:
        """What the room saw of each closing. A headline that was withdrawn stays withdrawn."""
        news = self.state["news"]
        return [
            clone(self.game.public(state | {"news": [n for n in news if n["turn"] <= turn]}))
            for turn, state in enumerate(self.closings)
        ]

    def glimpses(self) -> Iterator[View]:
        """What the room saw after each entry. Read each at once, and never count them:
        a secret entry leaves the view as it was, but it does add a glimpse."""
        state: State = {}
        for entry in self.standing:
            for event in entry.events:
                apply(state, event)
            yield dict(self.game.public(state))


def state_at(session: Session, *, turn: int | None = None, entry: int | None = None) -> State:
    """The whole state, secrets included: as `turn` closed (0 is the start), or after `entry`."""
    record = Record.of(session)
    require(turn is None or entry is None, "debrief.error.turn_or_entry")
    if entry is not None:
        require(entry in [e.id for e in record.standing], "error.no_entry", entry=shorten(entry))
        return replay([e for e in record.standing if e.id <= entry])
    if turn is None:
        return record.state
    _check_turn(turn, 0, record.state["turn"])
    return record.closings[int(turn)]


def copy_from_turn(session: Session, path: PathLike, turn: int) -> Session:
    """Save a new game in which `turn` is about to begin. The original is not touched."""
    record = Record.of(session)
    _check_turn(turn, 1, record.state["turn"])
    # The last entry of the turn before: nothing later can have undone it, or anything before it.
    last = [e for e in record.standing if e.turn < turn or e.action == "create"][-1]
    keeper = Keeper(record.entries[: last.id], games.find, last.time.timestamp)
    if keeper.state.get("clock", {}).get("since") is not None:  # or it would open in overtime
        keeper.submit({"action": "pause_clock"})
    write_new(path, keeper.entries)
    return load(path)


def _check_turn(turn: int, first: int, last: int) -> None:
    known = turn in range(first, last + 1)
    require(known, "debrief.error.no_turn", turn=shorten(turn), first=first, last=last)
