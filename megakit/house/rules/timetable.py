"""The plan of the day: how long each turn is, when the day will end, and changing that."""

import math
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import NamedTuple

from megakit.core import clock
from megakit.core.books import require
from megakit.core.events import clone
from megakit.core.text import Message, msg
from .naming import check
from .state import Break, HouseAction, HouseBooks, HouseState, Timetable
from .tables import ClockTable, TimeOfDay

SHORTEST_PHASE = 10
_TRIMMED_TO = 5
"""Trimmed phases are whole multiples of this many seconds."""


def of(state: HouseState) -> Timetable:
    return state["scenario"]["clock"]


def plain(names: list[Message]) -> Timetable:
    """What a scenario's `[clock]` is laid over. Phases keep these names if they are as many."""
    phases = [30.0] * len(names)
    return Timetable(
        turns=6, start=None, phases=phases, names=names, minutes={}, breaks=[], planned=None
    )


def changed(before: Timetable, table: ClockTable) -> Timetable:
    plan: Timetable = clone(before)
    given = table.model_fields_set
    plan["turns"] = table.turns or plan["turns"]
    if "start" in given:
        plan["start"] = table.start
    if table.phases:
        as_many = len(table.phases) == len(before["phases"])
        plan["phases"] = [phase["minutes"] for phase in table.phases]
        plan["names"] = [
            phase.get("name") or (before["names"][n] if as_many else phase_number(n + 1))
            for n, phase in enumerate(table.phases)
        ]
        plan["minutes"] = plan["minutes"] if as_many else {}
    if "minutes" in given:
        plan["minutes"], count = {}, len(plan["phases"])
        for turn, minutes in sorted(table.minutes.items()):
            fits = len(minutes) == count
            check(fits, f"minutes.{turn}", "house.invalid.phases", found=len(minutes), count=count)
            plan["minutes"][str(turn)] = minutes
    if "breaks" in given:
        plan["breaks"] = []
        for n, written in enumerate(table.breaks, 1):
            after, name = written["after"], written.get("name") or msg("house.break")
            again = break_after(plan, after)
            check(not again, f"breaks.{n}.after", "house.invalid.two_breaks", turn=after)
            plan["breaks"].append(Break(after=after, name=name, minutes=written["minutes"]))
        plan["breaks"].sort(key=lambda found: found["after"])
    return plan


def phase_number(number: int) -> Message:
    return msg("house.phase", number=number)


def lengths(plan: Timetable, turn: int) -> list[float]:
    """In seconds."""
    return [round(minutes * 60, 3) for minutes in plan["minutes"].get(str(turn), plan["phases"])]


def break_after(plan: Timetable, turn: int) -> Break | None:
    return next((found for found in plan["breaks"] if found["after"] == turn), None)


def rest_before(plan: Timetable, turn: int) -> float:
    found = break_after(plan, turn - 1)
    return found["minutes"] * 60 if found else 0


def span(plan: Timetable, first: int, last: int) -> float:
    """The seconds of these turns, each with the break that leads into it."""
    return sum(rest_before(plan, n) + sum(lengths(plan, n)) for n in range(first, last + 1))


def moment(time_of_day: str, near: float) -> float:
    """When the laptop's clock reads so, within twelve hours of `near`."""
    day, reading = datetime.fromtimestamp(near).date(), time.fromisoformat(time_of_day)
    moments = (datetime.combine(day + timedelta(n), reading).timestamp() for n in (-1, 0, 1))
    return min(moments, key=lambda found: abs(found - near))


def time_of_day(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds + 30):%H:%M}"


def played(state: HouseState) -> float:
    """How far into the day a paused clock stands, by the plan."""
    plan, turn = of(state), state["turn"]
    return span(plan, 1, turn - 1) + rest_before(plan, turn) + state["clock"]["elapsed"]


def expected_end(state: HouseState, now: float) -> float:
    """If everything from here runs to time."""
    running, plan = state["clock"], of(state)
    left = max(0, sum(running["lengths"]) - clock.position(running, now))
    return now + left + span(plan, state["turn"] + 1, plan["turns"])


def planned_end(state: HouseState, now: float) -> float:
    plan = of(state)
    return _planned_start(state, now) + (plan["planned"] or span(plan, 1, plan["turns"]))


def _planned_start(state: HouseState, now: float) -> float:
    began, start = state["clock"]["day_began"], of(state)["start"]
    began = now - played(state) if began is None else began
    return moment(start, began) if start else began


def seconds_behind(state: HouseState, now: float) -> float:
    return expected_end(state, now) - planned_end(state, now)


class Slot(NamedTuple):
    """A turn or a break, and how far into the day it begins."""

    name: Message
    begins: float
    seconds: float


def slots(plan: Timetable, first: int = 1) -> Iterator[Slot]:
    begins = 0.0
    for turn in range(first, plan["turns"] + 1):
        if rest := break_after(plan, turn - 1):
            yield Slot(rest["name"], begins, rest_before(plan, turn))
            begins += rest_before(plan, turn)
        yield Slot(msg("board.turn", turn=turn), begins, seconds := sum(lengths(plan, turn)))
        begins += seconds


def _adopt(books: HouseBooks, plan: Timetable) -> None:
    """The day is still measured against its first plan, or a trim could never catch up."""
    state, before = books.state, of(books.state)
    running, turn = state["clock"], state["turn"]
    if running["day_began"] is not None and plan["planned"] is None:
        plan["planned"] = span(before, 1, before["turns"])
    if lengths(plan, turn) != lengths(before, turn):
        running = clock.with_lengths(running, lengths(plan, turn), books.now)
    position = clock.position(running, books.now)
    if position < 0 and (more := rest_before(plan, turn) - rest_before(before, turn)):
        running = clock.moved_to(running, min(0, position - more), books.now)
    if running != state["clock"]:
        books.set("clock", running)
    for key, value in plan.items():
        if value != dict(before).get(key):
            books.set(f"scenario.clock.{key}", value)


class ChangeSchedule(ClockTable, HouseAction):
    """Any keys of `[clock]`. They hold from now on, and the phase under way goes on."""

    code = "change_schedule"

    def decide(self, books: HouseBooks) -> None:
        state, before = books.state, clone(of(books.state))
        plan = changed(before, self)
        require(plan["turns"] >= state["turn"], "house.error.turns_played", turn=state["turn"])
        _adopt(books, plan)
        total = span(plan, 1, plan["turns"]) / 60
        books.tell(
            "house.told.schedule",
            turns=plan["turns"],
            minutes=sum(plan["phases"]),
            phases=len(plan["phases"]),
            total=round(total),
        )
        if plan["start"] != before["start"]:
            books.tell("house.told.start", start=plan["start"])
        if plan["breaks"] != before["breaks"]:
            breaks = [msg("house.break_line", **found) for found in plan["breaks"]]
            books.tell("house.told.breaks", breaks=breaks or None)
        if plan["minutes"] != before["minutes"]:
            books.tell("house.told.other_lengths", turns=list(plan["minutes"]) or None)


class TrimTurns(HouseAction):
    """Fit the turns that have not begun to the time left, until `end` or the planned end."""

    code = "trim_turns"
    end: TimeOfDay | None = None

    def decide(self, books: HouseBooks) -> None:
        state, now = books.state, books.now
        plan: Timetable = clone(of(state))
        begun = clock.position(state["clock"], now) > 0
        turns = range(state["turn"] + begun, plan["turns"] + 1)
        require(turns, "house.error.nothing_to_trim")
        expected = expected_end(state, now)
        target = moment(self.end, expected) if self.end else planned_end(state, now)
        total = sum(sum(lengths(plan, turn)) for turn in turns)
        share = 1 - (expected - target) / total
        for turn in turns:
            seconds = [_scaled(length, share) for length in lengths(plan, turn)]
            fits = share > 0 and sum(seconds) <= share * sum(lengths(plan, turn)) + 60
            require(fits and max(seconds) <= 36_000, "house.error.no_fit", end=time_of_day(target))
            plan["minutes"][str(turn)] = [length / 60 for length in seconds]
        if self.end:
            plan["planned"] = max(1, target - _planned_start(state, now))
        _adopt(books, plan)
        books.tell(
            "house.told.trimmed",
            first=turns[0],
            minutes=round(sum(lengths(plan, turns[-1])) / 60, 1),
            end=time_of_day(expected_end(state, now)),
        )


def _scaled(seconds: float, share: float) -> float:
    return max(
        min(seconds, SHORTEST_PHASE), math.floor(seconds * share / _TRIMMED_TO + 1e-6) * _TRIMMED_TO
    )
