"""Dice and odds. Odds come from running the real rule over every face."""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from typing import Annotated, Any, ClassVar, NamedTuple, TypeVar

from pydantic import Field

from megakit.core import limits
from megakit.core.fields import Amount, Id, Model

Outcome = TypeVar("Outcome", bound=Hashable)


class Modifier(NamedTuple):
    """One line of a roll's modifiers, and the ids of the entries that it came from."""

    code: str
    amount: int
    sources: tuple[int, ...] = ()
    label: str | dict[str, str] = ""


class Throw(Model):
    """What Control gives with a roll."""

    sides: ClassVar[int] = 6

    die: Amount | None = None
    control: Amount = 0
    modifiers: Annotated[dict[Id, Amount], Field(max_length=limits.LIST_LENGTH)] = {}


def odds(rule: Callable[[int], Outcome], sides: int = 6) -> dict[Outcome, Fraction]:
    counts = Counter(rule(face) for face in range(1, sides + 1))
    return {outcome: Fraction(count, sides) for outcome, count in counts.items()}


def hoped_for(best: str, possible: Sequence[str]) -> list[str]:
    """A roll's `good`. `possible` has the worst first, and the best may be out of reach."""
    return [possible[-1] if len(set(possible)) > 1 else best]


def read_roll(record: dict[str, Any]) -> tuple[str, dict[str, Fraction]]:
    """A stored roll's outcome and odds. One die keeps each face's outcome; several keep these."""
    if "faces" not in record:
        return record["outcome"], {name: Fraction(text) for name, text in record["odds"].items()}
    faces = record["faces"]
    return faces[record["die"] - 1], odds(lambda face: faces[face - 1], len(faces))


class Dice:
    """Draws numbers and remembers them. `script` repeats an earlier entry's draws first."""

    def __init__(self, source: random.Random, script: Iterable[int] = ()) -> None:
        self._source = source
        self._script = iter(script)
        self.drawn: list[int] = []
        self.sides: list[int] = []
        """How many ways each draw could have gone."""

    def draw(self, sides: int) -> int:
        face = min(next(self._script, 0), sides) or self._source.randint(1, sides)
        self.drawn.append(face)
        self.sides.append(sides)
        return face
