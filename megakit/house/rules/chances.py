"""The exact odds of a roll's dice, and what a throw of them comes to."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, islice, pairwise
from typing import Any, NamedTuple

from .formulas import Handful


class Spread(NamedTuple):
    lowest: int
    at_least: list[int]
    """In how many ways each total, from the lowest on, is reached or passed. It ends with 0."""

    @property
    def totals(self) -> range:
        return range(self.lowest, self.lowest + len(self.at_least) - 1)

    def between(self, steps: Sequence[int]) -> list[Fraction]:
        """The chance of a total below the first step, from each to the next, and from the last."""
        last, whole = len(self.at_least) - 1, self.at_least[0]
        reached = (self.at_least[max(0, min(last, step - self.lowest))] for step in steps)
        return [Fraction(here - there, whole) for here, there in pairwise([whole, *reached, 0])]


def score(dice: Sequence[Handful], success: int | None, faces: Sequence[int]) -> int:
    """Every count is a number by now, and `faces` has the dice in the order written."""
    found, thrown = 0, iter(faces)
    for term in dice:
        own = list(islice(thrown, int(term.number)))
        kept = sorted(own, reverse=term.keep > 0)[: abs(term.keep) or None]
        if success is not None:
            found += term.sign * sum(face >= success for face in kept)
        else:
            found += term.sign * (10 * own[0] + own[1] if term.as_digits else sum(kept))
    return found


@lru_cache(maxsize=256)
def spread(dice: tuple[Handful, ...], success: int | None) -> Spread:
    """The dice are added as one product of whole numbers, with a digit for each total.

    icepool's own sum of forty large dice takes seconds.
    """
    parts = [part for term in dice for part in _parts(term, success)]
    width = math.prod(die.denominator() ** times for die, times in parts).bit_length() // 8 + 1
    lowest = sum(die.min_outcome() * times for die, times in parts)
    product = math.prod(
        sum(ways << 8 * width * (total - die.min_outcome()) for total, ways in die.items()) ** times
        for die, times in parts
    )
    digits = product.to_bytes(-(-product.bit_length() // (8 * width)) * width)
    from_the_top = (int.from_bytes(digits[n : n + width]) for n in range(0, len(digits), width))
    return Spread(lowest, [*accumulate(from_the_top, initial=0)][::-1])


def _parts(term: Handful, success: int | None) -> Iterator[tuple[Any, int]]:
    """Each die, or kept pool, with how many there are of it."""
    import icepool  # slow to import, and most games do without it

    die, count = icepool.d(term.sides), int(term.number)
    if success is not None:
        die = die.map(lambda face: int(face >= success))
    if term.as_digits and success is None:
        die, count = 10 * die + die, 1
    elif 0 < abs(term.keep) < count:
        die, count = (die.highest if term.keep > 0 else die.lowest)(count, abs(term.keep)), 1
    yield term.sign * die, count
