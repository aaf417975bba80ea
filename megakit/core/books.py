"""What a rule writes with. Each change is applied at once, so the next line can read it."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any, Generic, TypeVar, cast

from megakit.core.dice import Dice, Modifier, Throw
from megakit.core.errors import MegakitError, RuleError
from megakit.core.events import Entry, Event, Reversal, State, apply, clone, locate, reversal
from megakit.core.fields import shorten
from megakit.core.text import Message, msg

S = TypeVar("S", bound=Mapping[str, Any])
"""A game's state."""
S_co = TypeVar("S_co", bound=Mapping[str, Any], covariant=True)
"""Likewise, where a game's state can stand for the part of it that house rules read."""
V = TypeVar("V", bound=Mapping[str, Any])
"""A game's public view."""
T = TypeVar("T")


class Books(Generic[S_co]):
    """The state, open for one action. Read `state`; change it only through these methods."""

    def __init__(
        self,
        state: S_co,
        entry_id: int,
        now: float,
        dice: Dice,
        lenient: bool,
        entry: Entry | None = None,
    ) -> None:
        self.state = state
        self.entry_id = entry_id
        self.now = now
        self.dice = dice
        self.events: list[Event] = []
        self.breaches: list[Message] = []
        self.draws_at_roll = 0
        """How many draws had been made once the last die was known."""
        self._lenient = lenient
        self._submission = entry.submission if entry else ""
        self._stored = entry.events if entry else []
        self._ids_given: dict[str, int] = {}
        self._reversals: list[Reversal] = []

    @property
    def told(self) -> list[Message]:
        """The lines of the receipt so far."""
        return [event.value for event in self.events if event.op == "tell"]

    @property
    def rolls(self) -> list[Any]:
        """The record of each roll so far."""
        return [event.value for event in self.events if event.op == "roll"]

    def add(self, path: str, amount: float, why: str = "") -> None:
        """Add to the number at a dotted path. The text `why.<why>` names the cause."""
        if amount:
            self._change(Event("add", path, amount, why))

    def add_within(self, path: str, amount: int, why: str, low: int, high: int) -> int:
        """Move a counter, stopping at its ends. Returns how far it moved."""
        parent, key = self._locate(path, "add")
        moved: int = max(low, min(high, parent[key] + amount)) - parent[key]
        self.add(path, moved, why)
        return moved

    def set(self, path: str, value: Any, why: str = "") -> None:
        """Put a value at a dotted path. Its last step may be a new key."""
        self._change(Event("set", path, clone(value), why))

    def append(self, path: str, value: Any, why: str = "") -> None:
        """Add a value to the end of a list."""
        self._change(Event("append", path, clone(value), why))

    def remove(self, path: str, why: str = "") -> None:
        """Take a key out of its table, or an item out of its list."""
        self._change(Event("remove", path, None, why))

    def copy(self, path: str, source: str) -> None:
        """Put there what is at `source`. If an undo changes that, the copy follows it."""
        self._change(Event("copy", path, source))

    def ensure(self, path: str, value: Any) -> None:
        """Like `set`, unless the key is there. So no entry rests on the one that came first."""
        self._change(Event("ensure", path, clone(value)))

    def recall(self, path: str) -> Any:
        """While Undo decides an entry again: what it wrote there when it went in. Else None.

        `*` is any one step. This is for what must not be worked out afresh, such as a number.
        """
        wanted = path.split(".")
        for event in self._stored:
            steps = event.path.split(".")
            if len(steps) == len(wanted) and all(
                mine in ("*", its) for mine, its in zip(wanted, steps, strict=True)
            ):
                return event.value
        return None

    def wrote(self, path: str) -> bool:
        """While Undo decides an entry again: whether it wrote there when it went in."""
        return any(event.path == path for event in self._stored)

    def tell(self, key: str, /, **values: Any) -> None:
        """Add a line to the receipt. The key is stored, so it must keep its placeholders."""
        self._record(Event("tell", "", clone(msg(key, **values))))

    def rule(self, holds: object, key: str, /, **values: Any) -> None:
        """Check a rule that Control may set aside by giving a reason."""
        if holds:
            return
        if not self._lenient:
            raise RuleError("error.against_rules", rule=msg(key, **values))
        self.breaches.append(msg(key, **values))

    def pick(self, items: Sequence[T]) -> T:
        """Draw one item at random. The draw is logged."""
        return items[self.dice.draw(len(items)) - 1]

    def new_id(self, prefix: str) -> str:
        """A key that nothing else gets, in any undo, restore or copy. It counts nothing."""
        number = self._ids_given[prefix] = self._ids_given.get(prefix, 0) + 1
        digest = hashlib.sha256(f"{prefix} {number} {self._submission}".encode()).hexdigest()
        return f"{prefix}-{digest[:12]}"

    def roll(
        self,
        action: Throw,
        kind: str,
        subject: str,
        rule: Callable[[int, int], str],
        modifiers: Sequence[Modifier] = (),
        *,
        good: Sequence[str],
    ) -> str:
        """Settle a roll: `rule(face, total of the modifiers)` gives the outcome's code.

        The record keeps the outcome of every face, from which forms and the debrief get the odds.
        `good` lists the outcomes that the subject hopes for.
        """
        for code in action.modifiers:
            look_up({line.code: line for line in modifiers}, code)
        lines = [
            line._replace(amount=action.modifiers[line.code], sources=())
            if line.code in action.modifiers
            else line
            for line in modifiers
        ]
        lines.append(Modifier("control", action.control))
        if action.die is not None and not 1 <= action.die <= action.sides:
            raise MegakitError("error.die", die=action.die, sides=action.sides)
        die = action.die or self.dice.draw(action.sides)
        self.draws_at_roll = len(self.dice.drawn)
        total = sum(line.amount for line in lines)
        faces = [rule(face, total) for face in range(1, action.sides + 1)]
        self.record_roll(kind, lines, subject=subject, die=die, faces=faces, good=good)
        return faces[die - 1]

    def record_roll(self, kind: str, modifiers: Sequence[Modifier], **record: Any) -> None:
        """Keep a roll that `roll` cannot settle. `core.dice.read_roll` says what it must hold."""
        record["modifiers"] = [line._asdict() for line in modifiers]
        self._record(Event("roll", kind, clone(record)))

    @contextmanager
    def trial(self) -> Iterator["Books[S_co]"]:
        """Other books on this state, which allow any breach. What they write is taken back."""
        tried = Books(self.state, self.entry_id, self.now, Dice(Random(0)), lenient=True)
        try:
            yield tried
        finally:
            tried.roll_back()

    def roll_back(self) -> None:
        """Take back every change. megakit does so after a refusal or a preview."""
        while self._reversals:
            self._reversals.pop()()

    def _change(self, event: Event) -> None:
        taking_back = reversal(*self._locate(event.path, event.op), event.op)
        self._record(event)
        self._reversals.append(taking_back)

    def _locate(self, path: str, op: str) -> tuple[Any, Any]:
        return locate(self.state, path)

    def _record(self, event: Event) -> None:
        apply(cast(State, self.state), event)
        self.events.append(event)


def require(holds: T | None, key: str, /, **values: Any) -> T:
    """Refuse the impossible. No reason from Control gets past this. It returns what holds."""
    if not holds:
        raise MegakitError(key, **values)
    return holds


def look_up(table: Mapping[str, T], key: str) -> T:
    """`table[key]`, or a refusal that lists the choices."""
    if key not in table:
        raise MegakitError("error.no_such", value=shorten(key), choices=list(table)[:30] or None)
    return table[key]
