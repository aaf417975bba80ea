"""The exact odds of a sum or a pool of dice."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any


def between(dice: int, sides: int, success: int | None, steps: Sequence[int]) -> list[Fraction]:
    """The chance of a total below the first step, from each to the next, and from the last on."""
    reached = [Fraction(1), *(_at_least(dice, sides, success, step) for step in steps), Fraction(0)]
    return [here - there for here, there in pairwise(reached)]


def _at_least(dice: int, sides: int, success: int | None, total: int) -> Fraction:
    """From two halves, which takes a quarter of the time of adding up twenty large dice."""
    left, right = (_sum(n, sides, success) for n in (dice // 2, dice - dice // 2))
    tails = dict(zip(right.outcomes(), right.quantities(">="), strict=True))
    lowest = right.min_outcome()
    ways = sum(n * tails.get(max(total - value, lowest), 0) for value, n in left.items())
    return Fraction(ways, left.denominator() * right.denominator())


@lru_cache(maxsize=256)
def _sum(dice: int, sides: int, success: int | None) -> Any:
    import icepool  # slow to import, and most games do without it

    die = icepool.d(sides)
    return dice @ (die if success is None else die.map(lambda face: int(face >= success)))
