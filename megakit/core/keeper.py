"""One game's entries and state, kept in step with its file. `megakit.Session` builds on this."""

import gc
import random
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime
from typing import Any

from megakit.core import undo
from megakit.core.books import Books, require
from megakit.core.dice import Dice
from megakit.core.errors import DependentEntriesError, MegakitError, TurnChangedError
from megakit.core.events import Entry, Event, State, apply, replay, standing
from megakit.core.fields import Model, OptionalName, shorten
from megakit.core.game import ActionLike, Game, decide
from megakit.core.log import Log
from megakit.core.text import msg


class _Signature(Model):
    desk: OptionalName
    submission: OptionalName


def first_entry(state: Mapping[str, Any], now: float) -> Entry:
    """The first row holds the whole starting state, so a game never rereads its scenario."""
    events = [Event("set", key, value, "start") for key, value in state.items()]
    fields = {"game": state["game"]}
    moment = datetime.fromtimestamp(now, UTC)
    return Entry(1, moment, "", 1, "setup", "create", fields, [], events, uuid.uuid4().hex)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A log holds no cycles, and rescanning it as it loads makes opening worse than linear."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Keeper:
    """Catches up, decides and appends. Given entries instead of a log, it plays in memory."""

    def __init__(
        self,
        source: Log | list[Entry],
        find_game: Callable[[str], Game],
        clock: Callable[[], float] = time.time,
        source_of_dice: random.Random | None = None,
    ) -> None:
        self.log = source if isinstance(source, Log) else None
        self._find_game = find_game
        self._clock = clock
        self._random = source_of_dice or random.SystemRandom()
        self.lock = threading.RLock()
        with _collector_paused():
            self._start_over(source.read_from(1) if isinstance(source, Log) else list(source))

    def catch_up(self) -> None:
        """Take in what other processes have written."""
        if self.log is None:
            return
        with self.lock:
            last = self.entries[-1]
            fresh = self.log.read_from(last.id)
            if not fresh or fresh[0].submission != last.submission:  # a backup was put back
                self._start_over(self.log.read_from(1))
            elif any(entry.voids for entry in fresh[1:]):
                self._start_over(self.entries + fresh[1:])
            else:
                for entry in fresh[1:]:
                    for event in entry.events:
                        apply(self.state, event)
                    self._remember(entry)

    @property
    def version(self) -> str:
        """Differs whenever the log does. It counts secret entries too: never publish it."""
        return self.entries[-1].submission

    def submitted(self, submission: str) -> Entry | None:
        return self._by_submission.get(submission)

    def submit(
        self, action: ActionLike, desk: str = "", submission: str = "", turn: int | None = None
    ) -> Entry:
        parsed = self.game.parse(action)
        signature = _Signature(desk=desk, submission=submission)
        with self.lock:
            books = None
            try:
                with self._writing():
                    if earlier := self.submitted(signature.submission):
                        return earlier
                    if turn is not None and turn != self.state["turn"]:
                        raise TurnChangedError(
                            "error.turn_changed", turn=turn, open=self.state["turn"]
                        )
                    fields = parsed.model_dump(mode="json", exclude_unset=True)
                    entry = self._next_entry(parsed.code, fields, signature)
                    dice = Dice(self._random)
                    books = decide(self.state, parsed, entry.id, entry.time.timestamp(), dice)
                    entry = entry._replace(dice=dice.drawn, events=books.events)
                    self._append(entry)
            except BaseException:
                if books is not None:
                    books.roll_back()
                raise
            self._remember(entry)
            return entry

    def undo(
        self, entry_id: int, also: list[int] | None = None, desk: str = "", submission: str = ""
    ) -> Entry:
        """Void an entry. `also` must name every later entry that rests on it."""
        require(isinstance(entry_id, int), "error.no_entry", entry=shorten(entry_id))
        signature = _Signature(desk=desk, submission=submission)
        with self.lock:
            with self._writing():
                if earlier := self.submitted(signature.submission):
                    return earlier
                resting = undo.dependents(self.game, self.standing, entry_id)
                ids = [entry.id for entry in resting]
                if not set(ids) <= set(also or ()):
                    names = [msg("log.reference", entry=e.id, action=e.action) for e in resting]
                    raise DependentEntriesError(
                        "error.dependents", entry=entry_id, entries=ids, names=names
                    )
                entry = self._next_entry("undo", {"entries": [entry_id, *ids]}, signature)
                self._append(entry)
            self._start_over([*self.entries, entry])
            return entry

    def preview(self, action: ActionLike) -> Books[Any]:
        """What an action would do and which rules it would break. Nothing is kept."""
        with self.lock:
            dice = Dice(random.Random(0))
            number = len(self.entries) + 1
            books = decide(self.state, self.game.parse(action), number, self._clock(), dice, True)
            books.roll_back()
            return books

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self.log.writing() if self.log else nullcontext():
            self.catch_up()
            yield

    def _next_entry(self, action: str, fields: dict[str, Any], signature: _Signature) -> Entry:
        moment = datetime.fromtimestamp(round(self._clock(), 3), UTC)
        phase = self.game.phase(self.state, moment.timestamp())
        number, turn = len(self.entries) + 1, self.state["turn"]
        submission = signature.submission or uuid.uuid4().hex
        return Entry(
            number, moment, signature.desk, turn, phase, action, fields, [], [], submission
        )

    def _append(self, entry: Entry) -> None:
        if self.log:
            self.log.append(entry)

    def _remember(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.standing.append(entry)
        self._by_submission[entry.submission] = entry

    def _start_over(self, entries: list[Entry]) -> None:
        try:
            counted = standing(entries)
            state = replay(counted)
            name = state["game"]
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise self.log.damaged() if self.log else MegakitError("error.bad_entries") from error
        self.game = self._find_game(name)
        self.entries: list[Entry] = entries
        self.standing: list[Entry] = counted
        self.state: State = state
        self._by_submission = {entry.submission: entry for entry in entries}
