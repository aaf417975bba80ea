"""A turn clock as plain data. It stores seconds, never a time of day, so zones cannot matter."""

from typing import TypedDict


class Clock(TypedDict):
    lengths: list[float]
    """This turn's phases in seconds, with any time that was added."""
    elapsed: float
    """Seconds into the turn when the clock was last started, paused or moved."""
    since: float | None
    """The Unix time of that moment while it runs; None while it is paused."""
    day_began: float | None


def fresh(lengths: list[float]) -> Clock:
    return Clock(lengths=list(lengths), elapsed=0, since=None, day_began=None)


def position(clock: Clock, now: float) -> float:
    running = 0 if clock["since"] is None else max(0, now - clock["since"])
    return clock["elapsed"] + running


def phase_start(clock: Clock, phase: int) -> float:
    return sum(clock["lengths"][: phase - 1])


def phase_at(clock: Clock, now: float) -> int:
    """The phase, counted from 1. The last one runs into overtime until the turn is ended."""
    seconds = position(clock, now)
    return sum(phase_start(clock, n) <= seconds for n in range(1, len(clock["lengths"]) + 1))


def left_in_phase(clock: Clock, now: float) -> float:
    return phase_start(clock, phase_at(clock, now) + 1) - position(clock, now)


def moved_to(clock: Clock, seconds: float, now: float) -> Clock:
    return {**clock, "elapsed": seconds, "since": None if clock["since"] is None else now}


def behind(clock: Clock, planned: list[float], turn: int, now: float) -> float:
    """Seconds by which the day will end late if everything from here runs to time."""
    if clock["day_began"] is None:
        return 0
    left_in_turn = max(0, sum(clock["lengths"]) - position(clock, now))
    return now + left_in_turn - (clock["day_began"] + turn * sum(planned))
