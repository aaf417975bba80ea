"""Where the day's time went."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from megakit.core import clock
from megakit.core.events import Entry, State, replay
from .record import Record


@dataclass
class PhaseRow:
    turn: int
    phase: str
    planned: float | None
    taken: float


def phases(record: Record[Any]) -> list[PhaseRow]:
    """Pauses count. The day begins as the clock is started or, if it never is, with an entry."""
    found: dict[tuple[int, str], PhaseRow] = {}
    starts = (entry.id for entry in record.standing if entry.action == "start_clock")
    began, state = next(starts, 2), State()
    for entry, following in pairwise([*record.standing, record.standing[-1]]):
        replay([entry], state)
        if entry.id >= began and not state["over"]:
            seconds = record.seconds_between(entry.id, following.id)
            for phase, taken in _spent(record, state, entry, seconds):
                row = PhaseRow(state["turn"], phase, _planned(state, phase), 0)
                row = found.setdefault((row.turn, phase), row)
                row.taken = round(row.taken + taken, 3)
    return list(found.values())


def _spent(
    record: Record[Any], state: State, entry: Entry, seconds: float
) -> Iterator[tuple[str, float]]:
    """The seconds after an entry, by phase. A running clock passes from one to the next."""
    now, running = entry.time.timestamp(), state.get("clock")
    while running and running["since"] is not None:
        phase, left = clock.phase_at(running, now + 1e-4), clock.left_in_phase(running, now + 1e-4)
        if phase == len(running["lengths"]) or left >= seconds:
            break
        yield str(phase), left + 1e-4
        now, seconds = now + left + 1e-4, max(0, seconds - left - 1e-4)
    yield record.rules.phase(state, now + 1e-4), seconds


def _planned(state: State, phase: str) -> float | None:
    """By the timetable as it stood when the phase began, without any time that was added."""
    if not (plan := state.get("scenario", {}).get("clock")):
        return None
    if phase == str(clock.BREAK):
        rests = (rest["minutes"] for rest in plan["breaks"] if rest["after"] == state["turn"] - 1)
        return 60.0 * next(rests, 0)
    minutes = plan["minutes"].get(str(state["turn"]), plan["phases"])
    return round(60 * float(minutes[int(phase) - 1]), 3)
