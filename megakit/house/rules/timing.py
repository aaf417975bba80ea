"""The turn clock. Phases order the forms and never lock them."""

from typing import Annotated

from pydantic import Field

from megakit.core import clock, limits
from megakit.core.books import require
from megakit.core.fields import Whole
from megakit.core.text import msg
from ..view import Words
from . import timetable
from .state import HouseAction, HouseBooks, HouseState


def phase(state: HouseState, now: float) -> str:
    return str(clock.phase_at(state["clock"], now))


def break_name(state: HouseState) -> Words | None:
    found = timetable.break_after(timetable.of(state), state["turn"] - 1)
    return found["name"] if found else None


def phase_name(state: HouseState, number: int) -> Words:
    if number == clock.BREAK:
        return break_name(state) or msg("house.break")
    return timetable.of(state)["names"][number - 1]


def restart_for_next_turn(books: HouseBooks) -> None:
    """A running clock runs on into the break or the next turn; a paused one waits."""
    plan, turn = timetable.of(books.state), books.state["turn"]
    restarted = clock.moved_to(books.state["clock"], -timetable.rest_before(plan, turn), books.now)
    books.set("clock", {**restarted, "lengths": timetable.lengths(plan, turn)})
    if found := timetable.break_after(plan, turn - 1):
        books.tell("house.told.break", **found)


def stop(books: HouseBooks) -> None:
    books.set("clock.elapsed", clock.position(books.state["clock"], books.now))
    books.set("clock.since", None)


class StartClock(HouseAction):
    """Start the clock, or let it run on after a pause."""

    code = "start_clock"

    def decide(self, books: HouseBooks) -> None:
        state = books.state
        require(state["clock"]["since"] is None, "house.error.clock_running")
        if state["clock"]["day_began"] is None:  # whatever was played without a clock ran to time
            books.set("clock.day_began", books.now - timetable.played(state))
        books.set("clock.since", books.now)


class PauseClock(HouseAction):
    """Stop the clock where it is."""

    code = "pause_clock"

    def decide(self, books: HouseBooks) -> None:
        require(books.state["clock"]["since"] is not None, "house.error.clock_paused")
        stop(books)


class _Move(HouseAction):
    phase: Annotated[Whole, Field(ge=clock.BREAK, le=limits.PHASES)] | None = None
    """The phase being left, so that two desks at once move the clock only once. A break is 0."""

    def move(self, books: HouseBooks, by: int) -> None:
        before = books.state["clock"]
        current = clock.phase_at(before, books.now)
        now_in = phase_name(books.state, current)
        require(self.phase in (None, current), "house.error.phase_changed", name=now_in)
        if 1 <= current + by <= len(before["lengths"]):
            current += by
            timetable.move_clock(books, clock.phase_start(before, current))
        books.tell("house.told.phase", name=phase_name(books.state, current))


class NextPhase(_Move):
    """Move the clock to the start of the next phase. This also ends a break."""

    code = "next_phase"

    def decide(self, books: HouseBooks) -> None:
        self.move(books, 1)


class PreviousPhase(_Move):
    """Move the clock to the start of the phase before."""

    code = "previous_phase"

    def decide(self, books: HouseBooks) -> None:
        self.move(books, -1)


class AddTime(HouseAction):
    """Lengthen the present phase or break, or shorten it with a negative number."""

    code = "add_time"
    seconds: Annotated[Whole, Field(ge=-7200, le=7200)]

    def decide(self, books: HouseBooks) -> None:
        before = books.state["clock"]
        current, left = clock.phase_at(before, books.now), clock.left_in_phase(before, books.now)
        moved = max(self.seconds, -max(0, left))  # it is cut no shorter than it has already run
        if current == clock.BREAK:
            timetable.move_clock(books, -left - moved)
        else:
            moved = max(moved, 1 - before["lengths"][current - 1])
            books.add(f"clock.lengths.{current - 1}", moved)
        name = phase_name(books.state, current)
        if round(moved) == self.seconds:
            books.tell("house.told.time_added", minutes=self.seconds / 60, name=name)
        else:
            books.tell("house.told.time_cut", seconds=-round(moved), name=name)
