"""Changing the plan of the day while it is under way."""

import math
from itertools import groupby
from typing import Annotated

from megakit.core import clock
from megakit.core.books import require
from megakit.core.events import clone
from megakit.core.fields import Short, Whole
from megakit.core.text import msg
from . import timetable
from .state import HouseAction, HouseBooks, Timetable
from .tables import ClockTable, TimeOfDay
from .timetable import expected_end, lengths, rest_before, span, time_of_day

SHORTEST_PHASE = 10
_TRIMMED_TO = 5
"""Trimmed phases are whole multiples of this many seconds."""


def _adopt(books: HouseBooks, plan: Timetable, origins: list[int | None]) -> None:
    """The day is still measured against its first plan, or a trim could never catch up."""
    state, before = books.state, timetable.of(books.state)
    running, turn = state["clock"], state["turn"]
    if running["day_began"] is not None:
        books.set("scenario.clock.planned", plan["planned"] or span(before, 1, before["turns"]))
    elif plan["planned"] != before["planned"]:
        books.set("scenario.clock.planned", plan["planned"])
    old, new = lengths(before, turn), lengths(plan, turn)
    if new != old or origins != list(range(len(old))):
        same = [o if o is not None and old[o] == new[n] else None for n, o in enumerate(origins)]
        with_added_time = timetable.carried(running["lengths"], same, new)
        changed = clock.with_phases(running, with_added_time, origins, books.now)
        books.set("clock.lengths", changed["lengths"])
        timetable.move_clock(books, clock.position(changed, books.now))
    position = clock.position(running, books.now)
    if position < 0 and (more := rest_before(plan, turn) - rest_before(before, turn)):
        timetable.move_clock(books, min(0, position - more))
    for key in ("turns", "start", "phases", "names", "breaks"):
        if plan[key] != before[key]:
            books.set(f"scenario.clock.{key}", plan[key])
    for number in before["minutes"] | plan["minutes"]:
        if number not in plan["minutes"]:
            books.remove(f"scenario.clock.minutes.{number}")
        elif plan["minutes"][number] != before["minutes"].get(number):
            books.set(f"scenario.clock.minutes.{number}", plan["minutes"][number])


def _tell_lengths(books: HouseBooks, first: int) -> None:
    """As the turns will really run: the open one by its clock, and each later one by the plan."""
    state, plan = books.state, timetable.of(books.state)

    def minutes(turn: int) -> float:
        seconds = state["clock"]["lengths"] if turn == state["turn"] else lengths(plan, turn)
        return round(sum(seconds) / 60, 2)

    for length, alike in groupby(range(first, plan["turns"] + 1), minutes):
        turn, *more = alike
        if more:
            books.tell("house.told.turns_last", first=turn, last=more[-1], minutes=length)
        else:
            books.tell("house.told.turn_lasts", turn=turn, minutes=length)


def _tell_stranded(books: HouseBooks, after: int) -> None:
    state = books.state
    for reminder in state["reminders"].values():
        if reminder["turn"] > after:
            books.tell("house.told.stranded", turn=reminder["turn"], text=reminder["text"])
    for crisis in state["crises"].values():
        if crisis["status"] == "planned" and crisis["turn"] > after:
            books.tell("house.told.stranded", turn=crisis["turn"], text=crisis["title"])


class ChangeSchedule(ClockTable, HouseAction):
    """Any keys of `[clock]`. They hold from now on, and the phase under way goes on."""

    code = "change_schedule"
    were: Annotated[list[Whole], Short] = []
    """The number that each of `phases` had, or 0 if it is new, for those that it renames."""

    def decide(self, books: HouseBooks) -> None:
        state, before = books.state, clone(timetable.of(books.state))
        plan = timetable.changed(before, self)
        require(plan["turns"] >= state["turn"], "house.error.turns_played", turn=state["turn"])
        origins = timetable.origins(before, plan, self.were)
        if "minutes" not in self.model_fields_set:
            for turn, minutes in before["minutes"].items():
                plan["minutes"][turn] = timetable.carried(minutes, origins, plan["phases"])
        phase = clock.phase_at(state["clock"], books.now)
        if clock.position(state["clock"], books.now) > 0 and phase - 1 not in origins:
            books.tell("house.told.phase_ends", name=before["names"][phase - 1])
        _adopt(books, plan, origins)
        if plan["start"] != before["start"]:
            books.tell("house.told.start", start=plan["start"])
        if plan["breaks"] != before["breaks"]:
            breaks = [msg("house.break_line", **found) for found in plan["breaks"]]
            books.tell("house.told.breaks", breaks=breaks or None)
        books.tell("house.told.timetable", turns=plan["turns"], phases=plan["names"])
        _tell_lengths(books, state["turn"])
        own = [n for n in range(state["turn"], plan["turns"] + 1) if str(n) in plan["minutes"]]
        if own and plan["phases"] != timetable.carried(before["phases"], origins, plan["phases"]):
            books.tell("house.told.own_lengths", turns=own)
        if plan["turns"] < before["turns"]:
            _tell_stranded(books, plan["turns"])


class TrimTurns(HouseAction):
    """Fit the turns that have not begun to the time left, until `end` or the planned end."""

    code = "trim_turns"
    end: TimeOfDay | None = None

    def decide(self, books: HouseBooks) -> None:
        state, now = books.state, books.now
        plan: Timetable = clone(timetable.of(state))
        begun = clock.position(state["clock"], now) > 0
        turns = range(state["turn"] + begun, plan["turns"] + 1)
        require(turns, "house.error.nothing_to_trim")
        expected, planned = expected_end(state, now), timetable.planned_end(state, now)
        target = timetable.moment(self.end, expected) if self.end else planned
        total = sum(sum(lengths(plan, turn)) for turn in turns)
        share = 1 - (expected - target) / total
        for turn in turns:
            seconds = [_scaled(length, share) for length in lengths(plan, turn)]
            fits = share > 0 and sum(seconds) <= share * sum(lengths(plan, turn)) + 60
            require(fits and max(seconds) <= 36_000, "house.error.no_fit", end=time_of_day(target))
            plan["minutes"][str(turn)] = [length / 60 for length in seconds]
        if self.end:
            plan["planned"] = max(1, target - timetable.planned_start(state, now))
        _adopt(books, plan, list(range(len(plan["phases"]))))
        _tell_lengths(books, turns[0])
        books.tell("house.told.day_ends", end=time_of_day(expected_end(state, now)))


def _scaled(seconds: float, share: float) -> float:
    return max(
        min(seconds, SHORTEST_PHASE), math.floor(seconds * share / _TRIMMED_TO + 1e-6) * _TRIMMED_TO
    )
