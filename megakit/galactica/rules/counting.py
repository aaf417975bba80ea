"""The arithmetic of a skill check: its total, and its odds against the destiny deck."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Annotated, NamedTuple

from pydantic import Field, model_validator

from megakit.core import limits
from megakit.core.fields import Amount, Count, Model, Whole, problem
from .state import SKILLS, Skill

COPIES = {1: 8, 2: 6, 3: 4, 4: 2, 5: 1}
"""How many cards of each strength a skill's deck holds."""
DESTINY_DECK = 10
DESTINY_CARDS = 2

SkillCard = tuple[Skill, Annotated[Whole, Field(ge=1, le=5)]]
SkillCards = Annotated[list[SkillCard], Field(max_length=limits.LIST_LENGTH)]
Skills = Annotated[list[Skill], Field(max_length=limits.LIST_LENGTH)]


class Result(NamedTuple):
    """The cards' total, and `pass`, `partial` or `fail`."""

    total: int
    outcome: str


class Terms(NamedTuple):
    """How cards count and what they must reach, once every ability has been applied."""

    positive: frozenset[str]
    difficulty: int
    partial: int | None = None
    ones_positive: bool = False
    blanked: str | None = None

    def worth(self, skill: str, strength: int) -> int:
        if skill == self.blanked:
            return 0
        helps = skill in self.positive or (self.ones_positive and strength == 1)
        return strength if helps else -strength

    def outcome(self, total: int) -> str:
        if total >= self.difficulty:
            return "pass"
        return "partial" if self.partial is not None and total >= self.partial else "fail"

    def result(self, cards: Iterable[tuple[str, int]]) -> Result:
        total = sum(self.worth(*card) for card in cards)
        return Result(total, self.outcome(total))

    def odds(self, contribution: int) -> dict[str, Fraction]:
        found = dict.fromkeys(("pass", "partial", "fail"), Fraction(0))
        for swing, chance in _destiny(self._replace(difficulty=0, partial=None)).items():
            found[self.outcome(contribution + swing)] += chance
        return found


@cache
def _destiny(terms: Terms) -> dict[int, Fraction]:
    """What two cards of a fresh destiny deck add: it holds two cards from each full skill deck."""
    deck = sum(COPIES.values())
    swings: dict[int, Fraction] = {}
    for (skill, one), (other_skill, other) in product(product(SKILLS, COPIES), repeat=2):
        first = Fraction(2, DESTINY_DECK) * Fraction(COPIES[one], deck)
        if skill == other_skill:  # its one companion, which came from the same deck
            second = Fraction(COPIES[other] - (one == other), (DESTINY_DECK - 1) * (deck - 1))
        else:
            second = Fraction(2 * COPIES[other], (DESTINY_DECK - 1) * deck)
        swing = terms.worth(skill, one) + terms.worth(other_skill, other)
        swings[swing] = swings.get(swing, 0) + first * second
    return swings


def too_many(cards: Iterable[tuple[str, int]]) -> bool:
    """Whether these cards hold more copies of one than the game has."""
    return any(number > COPIES[strength] for (_, strength), number in Counter(cards).items())


class _Question(Model):
    cards: SkillCards = Field(default_factory=list)
    contribution: Amount = 0
    positive: Skills
    difficulty: Count
    partial: Count | None

    @model_validator(mode="after")
    def _partial_is_lower(self) -> "_Question":
        if self.partial is not None and self.partial > self.difficulty:
            raise problem("galactica.error.partial")
        return self

    def terms(self) -> Terms:
        return Terms(frozenset(self.positive), self.difficulty, self.partial)


def skill_check(
    cards: Iterable[tuple[str, int]],
    positive: Iterable[str],
    difficulty: int,
    partial: int | None = None,
) -> Result:
    """The `.total` of these cards, and the `.outcome`: `pass`, `partial` or `fail`."""
    asked = _Question(cards=cards, positive=positive, difficulty=difficulty, partial=partial)
    return asked.terms().result(asked.cards)


def check_odds(
    contribution: int, positive: Iterable[str], difficulty: int, partial: int | None = None
) -> dict[str, Fraction]:
    """The chance of each outcome when the players' cards come to `contribution`, net.

    It assumes that the two destiny cards come from a fresh destiny deck, built from full decks.
    """
    asked = _Question(
        contribution=contribution, positive=positive, difficulty=difficulty, partial=partial
    )
    return asked.terms().odds(asked.contribution)
