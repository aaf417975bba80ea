"""One game's entries and state, kept in step with its file. `megakit.Session` builds on this."""

import random
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from datetime import UTC, datetime
from typing import Any

from megakit.core import describe, undo
from megakit.core.actions import Action
from megakit.core.books import Books, require
from megakit.core.dice import Dice
from megakit.core.errors import DependentEntriesError, MegakitError, TurnChangedError
from megakit.core.events import Entry, Event, State, detached, voided_in
from megakit.core.fields import Model, OptionalName, shorten
from megakit.core.log import Log, MemoryLog
from megakit.core.recent import KEPT, Recent
from megakit.core.rules import ActionLike, Rules
from megakit.core.timekeeping import ShiftClock, Timekeeper
from megakit.core.upgrades import Row

_PAGE = 200

_Made = list[tuple[Entry, Books[Any]]]


class _Signature(Model):
    desk: OptionalName
    submission: OptionalName


def first_row(rules: Rules[Any, Any], state: Mapping[str, Any], now: float, name: str = "") -> Row:
    """It holds the whole starting state, so a game never rereads its scenario."""
    events = [Event("set", key, value, "start") for key, value in state.items()]
    fields, moment = {"game": rules.name}, datetime.fromtimestamp(now, UTC)
    entry = Entry(1, moment, "", 1, "setup", "create", fields, [], events, name or uuid.uuid4().hex)
    return Row(entry, rules.format)


class Engine:
    """Catches up, decides and appends. Given rows instead of a log, it plays in memory.

    It holds the state and only the latest entries, so a page does not grow as the day goes on.
    """

    rules: Rules[Any, Any]
    state: State
    last: Entry
    identity: str
    """The same for a game and for its backups and copies."""
    voided: dict[int, int]
    """Each entry that is undone, with the undo that did it."""
    turn_ends: list[Entry]
    _file: int | None

    def __init__(
        self,
        source: Log | list[Row],
        find_rules: Callable[[str], Rules[Any, Any]],
        clock: Callable[[], float] | None = None,
        source_of_dice: random.Random | None = None,
    ) -> None:
        self.log = source if isinstance(source, Log) else MemoryLog(source)
        self._find_rules = find_rules
        self._clock = clock
        self._random = source_of_dice or random.SystemRandom()
        self.lock = threading.RLock()
        self.check_replacement: Callable[[], None] = lambda: None
        """Called before another file in the log's place is read. It can refuse."""
        self.while_saving: Callable[[str], AbstractContextManager[object]] = nullcontext
        """Open while the disk is waited for, given the version to come. It may only read."""
        self._timekeeper = Timekeeper()
        self.log.check_pages()
        self._start_over()
        self._clock_set_back()

    def catch_up(self) -> None:
        """Take in what other processes have written."""
        with self.lock:
            version, page = self.log.since(self.last.id, _PAGE)
            replaced = version != self.version  # as by a backup
            replaced = replaced or self.log.file_id() != self._file  # a salvage changes old rows
            if replaced:
                self.log.check_pages()
                self.check_replacement()
            if replaced or len(page) == _PAGE or not all(map(self._follow, self._upgraded(page))):
                self._start_over()
            self._clock_set_back()

    def keep_time(self) -> None:
        """If the laptop's clock has been set back, enter that now. Any entry does so first, too."""
        with self.lock:
            if self._clock_set_back():
                with self._entering():
                    pass

    @property
    def version(self) -> str:
        """Differs whenever the log does. It counts secret entries too: never publish it."""
        return self.last.submission

    @property
    def rows(self) -> list[Row]:
        """The whole log as it is stored, read afresh. Copies are made from these."""
        return self.log.read(1, self.last.id)

    @property
    def entries(self) -> list[Entry]:
        return self._in_their_turns(self.rows)

    def public(self) -> dict[str, Any]:
        """The public view. It may share parts with the state, so it is only for reading."""
        return self.rules.view(self.state)

    @property
    def standing(self) -> list[Entry]:
        return [entry for entry in self.entries if self.stands(entry)]

    def entry(self, entry_id: int) -> Entry:
        found = self.log.read(entry_id, entry_id) if 1 <= entry_id <= self.last.id else []
        return self._in_their_turns(require(found, "error.no_entry", entry=shorten(entry_id)))[0]

    def newest_first(self, newest: int | None = None) -> Iterator[Entry]:
        for last in range(min(newest or self.last.id, self.last.id), 0, -_PAGE):
            yield from reversed(self._in_their_turns(self.log.read(max(1, last - _PAGE + 1), last)))

    def stands(self, entry: Entry) -> bool:
        return entry.id not in self.voided and not entry.reverses

    def can_undo(self, entry: Entry) -> bool:
        """An entry of the open turn, or an `end_turn` with nothing but asides after it."""
        closed = self.turn_ends[-1].id if self.turn_ends else 1
        if entry.id == closed and self.turn_ends:
            later = filter(self.stands, self._stream(closed + 1, self.last.id))
            return all(map(self.rules.is_aside, later))
        return self.stands(entry) and entry.id > closed

    def can_put_back(self, undone: Entry) -> bool:
        """Whether it is worth trying. Something entered since may still be in the way."""
        return self._is_in_force(undone) and not self._ends_after(undone.voids[0])

    def submitted(self, submission: str) -> Entry | None:
        row = self.log.find(submission) if submission else None
        return self._upgraded([row])[0] if row else None

    def submit(
        self, action: ActionLike, desk: str = "", submission: str = "", turn: int | None = None
    ) -> Entry:
        parsed = self.rules.parse(action)
        signature = _Signature(desk=desk, submission=submission)
        with self._entering() as made:
            if earlier := self.submitted(signature.submission):
                return earlier
            if turn is not None and turn != self.state["turn"]:
                raise TurnChangedError("error.turn_changed", turn=turn, open=self.state["turn"])
            return self._decide(parsed, signature, made)

    def submit_all(self, actions: list[ActionLike], desk: str = "") -> list[Entry]:
        """All of them or none. A refusal says which one it was."""
        signature = _Signature(desk=desk, submission="")
        with self._entering() as made:
            before = len(made)
            for number, action in enumerate(actions, 1):
                try:
                    self._decide(self.rules.parse(action), signature, made)
                except MegakitError as error:
                    raise type(error)(
                        "error.in_batch", number=number, problem=error.message
                    ) from None
            return [entry for entry, _ in made[before:]]

    def undo(
        self, entry_id: int, also: list[int] | None = None, desk: str = "", submission: str = ""
    ) -> Entry:
        """Void an entry, or all that a put back restored. `also` must name what rests on it."""

        def voids(entry: Entry) -> list[int]:
            targets = [n for n in entry.restores if n not in self.voided] or [entry_id]
            resting = self._resting_on(targets)
            if not set(ids := [later.id for later in resting]) <= set(also or ()):
                names = list(map(describe.reference, resting))
                raise DependentEntriesError(
                    "error.dependents", entry=entry_id, entries=ids, names=names
                )
            return sorted([*targets, *ids])

        return self._reverse("undo", entry_id, voids, _Signature(desk=desk, submission=submission))

    def put_back(self, undo_id: int, desk: str = "", submission: str = "") -> Entry:
        """Cancel an undo. Its entries stand again as they were stored, each in its old place."""

        def restores(undone: Entry) -> list[int]:
            require(self._is_in_force(undone), "error.cannot_put_back")
            ids = self._ends_after(undone.voids[0])[:1] or self._in_the_way(undone)
            names = [describe.reference(self.entry(number)) for number in ids]
            require(not ids, "error.in_the_way", entries=ids, names=names)
            return undone.voids

        signature = _Signature(desk=desk, submission=submission)
        return self._reverse("put_back", undo_id, restores, signature)

    def preview(
        self, action: ActionLike, draws: Sequence[int] = (), lenient: bool = True
    ) -> Books[Any]:
        """What an action would do and which rules it would break. Nothing is kept."""
        with self.trying(action, draws, lenient) as books:
            return books

    @contextmanager
    def trying(
        self, action: ActionLike, draws: Sequence[int] = (), lenient: bool = True
    ) -> Iterator[Books[Any]]:
        """Inside the block, the state is as the action would leave it."""
        with self.lock:
            parsed, dice = self.rules.parse(action), Dice(random.Random(0), draws)
            moment = datetime.fromtimestamp(self._now(), UTC)
            entry = self.last._replace(
                id=self.last.id + 1, time=moment, events=[], submission=uuid.uuid4().hex
            )
            books = self.rules.decide(self.state, parsed, entry, dice, lenient)
            try:
                yield books
            finally:
                books.roll_back()

    @contextmanager
    def trying_to_reverse(self, ids: list[int]) -> Iterator[None]:
        """Inside the block, the state is as undoing these, or putting them back, would leave it."""
        with self.lock:
            self._reach(min(ids))
            with undo.as_if(self._recent, [self.entry(number) for number in ids]):
                yield

    @contextmanager
    def _entering(self) -> Iterator[_Made]:
        """What is decided inside goes to disk together, or is taken back off the state."""
        made: _Made = []
        with self.lock:
            try:
                with ExitStack() as meanwhile, self._writing():
                    if seconds := self._clock_set_back():
                        signature = _Signature(desk="megakit", submission="")
                        self._decide(ShiftClock(seconds=seconds), signature, made)
                    yield made
                    for entry, _ in made:
                        self.log.append(Row(entry, self.rules.format))
                    if made:
                        meanwhile.enter_context(self.while_saving(made[-1][0].submission))
            except BaseException:
                for _, books in reversed(made):
                    books.roll_back()
                raise
            for entry, books in made:
                self._recent.note(detached(entry), books.roll_back)
                self._note(entry)
            self._clock_set_back()

    def _clock_set_back(self) -> int:
        """Called after every change too, since a step is measured from the last that it saw."""
        real = self._clock is None and ShiftClock.code in self.rules.by_code
        return self._timekeeper.set_back(self.state, self.last) if real else 0

    def _now(self) -> float:
        return (self._clock or time.time)()

    def _decide(self, action: Action[Any], signature: _Signature, made: _Made) -> Entry:
        fields, dice = action.model_dump(mode="json", exclude_unset=True), Dice(self._random)
        entry = self._next_entry(action.code, fields, signature)
        entry = entry._replace(id=entry.id + len(made))
        books = self.rules.decide(self.state, action, entry, dice)
        made.append((entry._replace(dice=dice.drawn, events=books.events), books))
        return made[-1][0]

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self.log.writing():
            self.catch_up()
            yield

    def _next_entry(self, action: str, fields: dict[str, Any], signature: _Signature) -> Entry:
        moment = datetime.fromtimestamp(round(self._now(), 3), UTC)
        phase = self.rules.phase(self.state, moment.timestamp())
        number, turn = self.last.id + 1, self.state["turn"]
        submission = signature.submission or uuid.uuid4().hex
        return Entry(
            number, moment, signature.desk, turn, phase, action, fields, [], [], submission
        )

    def _reverse(
        self, action: str, entry_id: int, ids: Callable[[Entry], list[int]], signature: _Signature
    ) -> Entry:
        require(isinstance(entry_id, int), "error.no_entry", entry=shorten(entry_id))
        with self.lock:
            with self._writing():
                if earlier := self.submitted(signature.submission):
                    return earlier
                entry = self._next_entry(action, {"entries": ids(self.entry(entry_id))}, signature)
                self.log.append(Row(entry, self.rules.format))
            if not self._follow(entry):
                self._start_over()
            return entry

    def _resting_on(self, targets: list[int]) -> list[Entry]:
        for target in map(self.entry, targets):
            require(self.stands(target), "error.no_entry", entry=target.id)
            require(self.can_undo(target), "error.too_old", entry=target.id)
        self._reach(min(targets))
        return undo.dependents(self.rules, self._recent, targets)

    def _is_in_force(self, undone: Entry) -> bool:
        if not undone.voids or self.voided.get(undone.voids[0]) != undone.id:
            return False
        return self.log.find(undo.second_submission(self.entry(undone.voids[0]))) is None

    def _ends_after(self, entry_id: int) -> list[int]:
        return [end.id for end in self.turn_ends if end.id > entry_id]

    def _in_the_way(self, undone: Entry) -> list[int]:
        reversals = [row.entry for row in self.log.reversals()]
        then = voided_in(entry for entry in reversals if entry.id <= undone.id)
        latest = {number: entry.id for entry in reversals for number in entry.reverses}
        since: dict[int, list[Entry]] = {}
        for number in sorted(then.keys() ^ self.voided.keys()):
            if number < undone.voids[-1]:
                since.setdefault(latest[number], []).extend(self._stream(number, number))
        restored = [entry for number in undone.voids for entry in self._stream(number, number)]
        self._reach(min(entries[0].id for entries in (restored, *since.values())))
        return undo.in_the_way(self.rules, self._recent, undone.id, restored, since)

    def _reach(self, entry_id: int) -> None:
        if not self._recent.reaches(entry_id):
            self._start_over(back_to=entry_id)

    def _follow(self, entry: Entry) -> bool:
        """Take in the next entry. False for a reversal that reaches back further than is kept."""
        if entry.reverses and not self._recent.reaches(min(entry.reverses)):
            return False
        restored = [back for number in entry.restores for back in self._stream(number, number)]
        try:
            line = self._recent.rewind(min(entry.reverses)) if entry.reverses else [entry]
            for kept in sorted([*line, *restored], key=lambda found: found.id):
                if kept.id not in entry.voids:
                    self._recent.play(kept)
        except (LookupError, TypeError, ValueError, AttributeError):
            self._file = None  # the state is spoilt, so it is never built upon
            return False
        self.voided |= dict.fromkeys(entry.voids, entry.id)
        self.turn_ends = [end for end in self.turn_ends if end.id not in self.voided]
        for back in restored:
            self.voided.pop(back.id, None)
            self._note(back)
        self._note(entry)
        return True

    def _upgraded(self, rows: list[Row], rules: Rules[Any, Any] | None = None) -> list[Entry]:
        return [(rules or self.rules).read(row, self.log.path) for row in rows]

    def _in_their_turns(self, rows: list[Row]) -> list[Entry]:
        """An aside belongs to whichever turn it now stands in."""

        def placed(entry: Entry) -> Entry:
            if not self.rules.is_aside(entry) or entry.id in self.voided:
                return entry
            ends = (end.turn for end in self.turn_ends if end.id > entry.id)
            return entry._replace(turn=next(ends, self.state["turn"]))

        return list(map(placed, self._upgraded(rows)))

    def _stream(
        self, first: int, last: int, rules: Rules[Any, Any] | None = None
    ) -> Iterator[Entry]:
        for start in range(first, last + 1, _PAGE):
            end = min(last, start + _PAGE - 1)
            page = self.log.read(start, end)
            if len(page) != end - start + 1:
                raise self.log.damaged()
            yield from self._upgraded(page, rules)

    def _note(self, entry: Entry) -> None:
        self.last = entry
        self._recent.forget_the_old()
        if entry.action == "end_turn":
            self.turn_ends.append(entry._replace(events=[]))

    def _start_over(self, back_to: int | None = None) -> None:
        """Nothing is changed until the whole log has been read, so a failure can be retried."""
        file, length = self.log.file_id(), self.log.length()
        recent, turn_ends = Recent({}), []
        kept_from = min(back_to or length, length - KEPT)
        try:
            first = self.log.read(1, 1)[0].entry
            rules = self._find_rules(first.fields["game"])
            voided = voided_in(entry for entry, _ in self.log.reversals() if entry.id <= length)
            for last in self._stream(1, length, rules):
                if last.id in voided or last.reverses:
                    continue
                if last.id >= max(2, kept_from):
                    recent.play(last)
                else:
                    recent.play_for_good(last)
                if last.action == "end_turn":
                    turn_ends.append(last._replace(events=[]))
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise self.log.damaged() from error
        if rules.careful:
            rules.check_view(recent.state)
        self.rules, self.identity, self._file = rules, first.submission, file
        self.state, self.voided, self.turn_ends = recent.state, voided, turn_ends
        self.last, self._recent = last, recent
