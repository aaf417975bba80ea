"""A running clock is stored as a reading of the laptop's. This notices when that one is changed."""

import time
from typing import Annotated, Any

from pydantic import Field

from megakit.core.actions import Action
from megakit.core.books import Books, require
from megakit.core.events import Entry, State
from megakit.core.fields import Whole

TOLERANCE = 2
_CENTURY = 100 * 366 * 86_400


class ShiftClock(Action[Any]):
    """The laptop's clock has jumped by `seconds`. The game's goes on as if it had not."""

    code = "shift_clock"
    aside = True
    seconds: Annotated[Whole, Field(ge=-_CENTURY, le=_CENTURY)]

    def decide(self, books: Books[Any]) -> None:
        clock = books.state["clock"]
        require(clock["day_began"] is not None, "error.clock_not_started")
        for name in ("since", "day_began"):
            if clock[name] is not None:
                books.add(f"clock.{name}", self.seconds)
        books.tell("told.clock_shifted", minutes=round(self.seconds / 60, 1))


def skew() -> float:
    """It changes only when the laptop's clock is set, or the laptop sleeps."""
    return max(time.time() - time.monotonic() for _ in range(2))  # one may be interrupted


def run_of(state: State) -> list[float] | None:
    """Differs once a running clock has been paused, moved or taken into another turn."""
    clock = state.get("clock")
    running = clock and clock["since"] is not None
    return [state["turn"], clock["elapsed"]] if clock and running else None


class Timekeeper:
    """Only a step back is certain: a step forward looks the same as a sleep."""

    def __init__(self) -> None:
        self._marks: object = None
        self._skew = skew()

    def set_back(self, state: State, last: Entry) -> int:
        """The seconds, negative, by which the game's clock is still to be shifted; or 0."""
        clock, now = state["clock"], time.time()
        marks, skewed = (clock["since"], clock["day_began"]), skew()
        if marks != self._marks or skewed > self._skew:
            self._marks, self._skew = marks, skewed
        if state["over"] or clock["day_began"] is None:
            return 0
        # A process that did not see the step, as on a spare laptop, finds entries in its future.
        step = min(skewed - self._skew, now - last.time.timestamp(), now - (clock["since"] or now))
        return round(step) if step < -TOLERANCE else 0
