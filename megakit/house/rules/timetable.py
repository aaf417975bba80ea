"""The plan of the day: how long each turn is, and when the day will end."""

from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta
from typing import NamedTuple

from megakit.core import clock
from megakit.core.events import clone
from megakit.core.text import ENGLISH, Message, Translator, msg
from .naming import check, unnumbered
from .state import Break, HouseBooks, HouseState, Timetable
from .tables import ClockTable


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


def origins(before: Timetable, plan: Timetable, rows: Sequence[int]) -> list[int | None]:
    """The index that each phase had: known by its name, or else by its row. None is a new one."""
    say = Translator(ENGLISH).say
    old, new = ([unnumbered(say(name)) for name in p["names"]] for p in (before, plan))
    by_name = {n: old.index(k) for n, k in enumerate(new) if old.count(k) == new.count(k) == 1}
    left = {was + 1: was for was in range(len(old)) if was not in by_name.values()}
    renamed = {n: left.pop(row, None) for n, row in enumerate(rows or range(1, len(old) + 1))}
    return [(renamed | by_name).get(n) for n in range(len(new))]


def carried(own: list[float], places: list[int | None], usual: list[float]) -> list[float]:
    return [usual[n] if place is None else own[place] for n, place in enumerate(places)]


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
    return planned_start(state, now) + (plan["planned"] or span(plan, 1, plan["turns"]))


def planned_start(state: HouseState, now: float) -> float:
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


def move_clock(books: HouseBooks, seconds: float) -> None:
    books.set("clock.elapsed", seconds)
    if books.state["clock"]["since"] is not None:
        books.set("clock.since", books.now)
