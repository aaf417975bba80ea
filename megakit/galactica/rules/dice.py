"""The eight-sided die."""

from collections.abc import Callable, Sequence

from megakit.core.actions import Roll
from megakit.core.dice import Modifier
from .state import GalacticaBooks, State

SIDES = 8


def modified(die: int, modifier: int) -> int:
    return max(1, min(SIDES, die + modifier))


class D8(Roll[State]):
    """`planning` is a Strategic Planning card. After a reroll, enter only the last die."""

    sides = SIDES
    planning: bool = False

    def throw(
        self,
        books: GalacticaBooks,
        kind: str,
        subject: str,
        outcome_of: Callable[[int], str],
        good: Sequence[str],
        modifiers: Sequence[Modifier] = (),
    ) -> str:
        """`good` lists the outcomes that the humans hope for, whoever rolls."""
        lines = [*modifiers, Modifier("strategic_planning", 2)] if self.planning else modifiers
        return books.roll(
            self,
            kind,
            subject,
            lambda die, total: outcome_of(modified(die, total)),
            lines,
            good=good,
        )

    def reaches(self, books: GalacticaBooks, kind: str, subject: str, needed: int) -> bool:
        def outcome_of(result: int) -> str:
            return "success" if result >= needed else "failure"

        return self.throw(books, kind, subject, outcome_of, ["success"]) == "success"
