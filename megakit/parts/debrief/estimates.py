"""What a sample of games says about all games, and how far that can be trusted."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

_Z = statistics.NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def share(hits: int, games: int) -> Estimate:
    """With Wilson's 95% interval, which stays honest at none and at all."""
    value, spread = hits / games, _Z * _Z / games
    middle = (value + spread / 2) / (1 + spread)
    margin = _Z * math.sqrt(value * (1 - value) / games + spread / (4 * games)) / (1 + spread)
    low = middle - margin if hits else 0
    return Estimate(value, low, middle + margin if hits < games else 1)


def typical(values: Sequence[float]) -> Estimate:
    """The mean, and the range that leaves out the lowest tenth and the highest."""
    ordered, tenth = sorted(values), len(values) // 10
    return Estimate(statistics.fmean(values), ordered[tenth], ordered[-1 - tenth])
