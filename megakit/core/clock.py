"""A turn clock as plain data. It stores seconds, never a time of day, so zones cannot matter."""

from typing import TypedDict

BREAK = 0
"""The phase before the first."""


class Clock(TypedDict):
    lengths: list[float]
    """This turn's phases in seconds, with any time that was added."""
    elapsed: float
    """Seconds into the turn when the clock was last started, paused or moved. Below 0, a break."""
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


def with_lengths(clock: Clock, lengths: list[float], now: float) -> Clock:
    """The phase under way keeps the time that it has run, up to its new length."""
    phase, changed = phase_at(clock, now), Clock({**clock, "lengths": lengths})
    if phase == BREAK:
        return changed
    run = position(clock, now) - phase_start(clock, phase)
    if phase > len(lengths):
        return moved_to(changed, phase_start(changed, len(lengths)), now)
    run = run if phase == len(lengths) else min(run, lengths[phase - 1])
    return moved_to(changed, phase_start(changed, phase) + run, now)
