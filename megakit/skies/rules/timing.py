"""The turn clock. Phases order the forms and never lock them."""

from typing import Annotated

from pydantic import Field

from megakit.core import clock
from megakit.core.books import require
from megakit.core.fields import Whole
from .state import SkiesAction, SkiesBooks, State

PHASES = 6

Phase = Annotated[Whole, Field(ge=1, le=PHASES)]


def planned_lengths(state: State) -> list[float]:
    return [minutes * 60 for minutes in state["scenario"]["clock"]["phases"]]


def phase(state: State, now: float) -> str:
    return str(clock.phase_at(state["clock"], now))


def seconds_behind(state: State, now: float) -> float:
    return clock.behind(state["clock"], planned_lengths(state), state["turn"], now)


def restart_for_next_turn(books: SkiesBooks) -> None:
    """A running clock runs on into the next turn; a paused one waits."""
    restarted = clock.moved_to(books.state["clock"], 0, books.now)
    books.set("clock", {**restarted, "lengths": planned_lengths(books.state)})


def stop(books: SkiesBooks) -> None:
    running = books.state["clock"]
    books.set("clock", {**running, "elapsed": clock.position(running, books.now), "since": None})


class StartClock(SkiesAction):
    """Start the clock, or let it run on after a pause."""

    code = "start_clock"

    def decide(self, books: SkiesBooks) -> None:
        state = books.state
        require(state["clock"]["since"] is None, "skies.error.clock_running")
        if state["clock"]["day_began"] is None:  # whatever was played without a clock ran to time
            played = (state["turn"] - 1) * sum(planned_lengths(state)) + state["clock"]["elapsed"]
            books.set("clock.day_began", books.now - played)
        books.set("clock.since", books.now)


class PauseClock(SkiesAction):
    """Stop the clock where it is."""

    code = "pause_clock"

    def decide(self, books: SkiesBooks) -> None:
        require(books.state["clock"]["since"] is not None, "skies.error.clock_paused")
        stop(books)


class _Move(SkiesAction):
    phase: Phase | None = None
    """The phase being left, so that two desks at once move the clock only once."""

    def move(self, books: SkiesBooks, by: int) -> None:
        before = books.state["clock"]
        current = clock.phase_at(before, books.now)
        require(self.phase in (None, current), "skies.error.phase_changed", phase=current)
        if 1 <= current + by <= PHASES:
            current += by
            books.set(
                "clock", clock.moved_to(before, clock.phase_start(before, current), books.now)
            )
        books.tell("skies.told.phase", phase=current)


class NextPhase(_Move):
    """Move the clock to the start of the next phase."""

    code = "next_phase"

    def decide(self, books: SkiesBooks) -> None:
        self.move(books, 1)


class PreviousPhase(_Move):
    """Move the clock to the start of the phase before."""

    code = "previous_phase"

    def decide(self, books: SkiesBooks) -> None:
        self.move(books, -1)


class AddTime(SkiesAction):
    """Lengthen the present phase, or shorten it with a negative number."""

    code = "add_time"
    seconds: Annotated[Whole, Field(ge=-7200, le=7200)]

    def decide(self, books: SkiesBooks) -> None:
        before = books.state["clock"]
        current, left = clock.phase_at(before, books.now), clock.left_in_phase(before, books.now)
        lengths = list(before["lengths"])
        # A phase is cut no shorter than it has already run, nor to nothing.
        lengths[current - 1] = max(1, lengths[current - 1] + max(self.seconds, -max(0, left)))
        moved = round(lengths[current - 1] - before["lengths"][current - 1])
        books.set("clock.lengths", lengths)
        if moved == self.seconds:
            books.tell("skies.told.time_added", minutes=self.seconds / 60, phase=current)
        else:
            books.tell("skies.told.time_cut", seconds=-moved, phase=current)
