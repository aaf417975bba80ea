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


def with_phases(clock: Clock, lengths: list[float], origins: list[int | None], now: float) -> Clock:
    """`origins` has the index that each phase had. The one under way keeps the time it has run.

    If it is gone, the next that is left begins, or else the turn's time is up.
    """
    phase, changed = phase_at(clock, now), Clock({**clock, "lengths": lengths})
    if phase == BREAK:
        return changed
    if phase - 1 not in origins:
        later = (n for n, origin in enumerate(origins) if (origin or 0) >= phase)
        return moved_to(changed, sum(lengths[: next(later, None)]), now)
    run, phase = position(clock, now) - phase_start(clock, phase), origins.index(phase - 1) + 1
    run = run if phase == len(lengths) else min(run, lengths[phase - 1])
    return moved_to(changed, phase_start(changed, phase) + run, now)
