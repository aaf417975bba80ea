"""Skill checks: their arithmetic, the abilities that bend them, and what they lead to."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, model_validator

from megakit.core import limits
from megakit.core.actions import Action
from megakit.core.books import require
from megakit.core.errors import MegakitError
from megakit.core.fields import Amount, Count, Model, Whole, problem
from ..view import Check
from . import crew, titles
from .characters import GalacticaLocation
from .state import SKILLS, Character, GalacticaBooks, Skill, State, human, humans

COPIES = {1: 8, 2: 6, 3: 4, 4: 2, 5: 1}
"""How many cards of each strength a skill's deck holds."""
DESTINY_DECK = 10
DESTINY_CARDS = 2

SkillCard = tuple[Skill, Annotated[Whole, Field(ge=1, le=5)]]
SkillCards = Annotated[list[SkillCard], Field(max_length=limits.LIST_LENGTH)]
Skills = Annotated[list[Skill], Field(max_length=limits.LIST_LENGTH)]
Purpose = Literal["crisis", "super_crisis", "admirals_quarters", "brig", "administration"]

AT_LOCATIONS = {
    "admirals_quarters": (["leadership", "tactics"], 7),
    "brig": (["politics", "tactics"], 7),
    "administration": (["politics", "leadership"], 5),
}
EMERGENCY = 2
AGAINST_STARBUCK = 3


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


class SkillCheck(Action[State]):
    """A check, from the cards as they were revealed, destiny's included.

    A location supplies its own skills and difficulty, and on a pass acts on `character`.
    `shift` changes the difficulty (Tigh, Zarek, quorum cards). `blanked` is Tyrol's ability and
    `forced` is Boomer's. Adama's and Starbuck's apply by themselves.
    """

    code = "skill_check"
    purpose: Purpose = "crisis"
    cards: SkillCards = Field(default_factory=list)
    positive: Skills = Field(default_factory=list)
    difficulty: Count | None = None
    partial: Count | None = None
    character: Character | None = None
    location: GalacticaLocation = "command"
    shift: Amount = 0
    emergency: bool = False
    research: bool = False
    blanked: Skill | None = None
    forced: Literal["pass", "fail"] | None = None

    def terms(self, state: State) -> Terms:
        skills, printed = AT_LOCATIONS.get(self.purpose, (self.positive, self.difficulty))
        if printed is None or not skills:
            raise MegakitError("galactica.error.which_check")
        require(self.partial is None or self.partial <= printed, "galactica.error.partial")
        difficulty = printed + self.shift - EMERGENCY * self.emergency
        if self.purpose == "admirals_quarters" and self.character == "starbuck":
            difficulty -= AGAINST_STARBUCK
        positive = frozenset([*skills, "engineering"] if self.research else skills)
        adamas = self.purpose == "crisis" and state["current"] == "adama"
        inspired = adamas and "adama" in humans(state)
        return Terms(positive, max(0, difficulty), self.partial, inspired, self.blanked)

    def decide(self, books: GalacticaBooks) -> None:
        if self.forced:
            books.rule(self.purpose == "crisis", "galactica.rule.only_crisis")
            crew.use_ability(books, "boomer")
            total, outcome, difficulty = None, str(self.forced), self.difficulty or 0
            books.tell("galactica.told.check_forced", outcome=outcome)
        else:
            terms = self.terms(books.state)
            self._check_rules(books)
            (total, outcome), difficulty = terms.result(self.cards), terms.difficulty
            books.tell("galactica.told.check", total=total, difficulty=difficulty, outcome=outcome)
            _draw_destiny(books)
        turn = books.state["turn"]
        check = Check(
            turn=turn, purpose=self.purpose, total=total, difficulty=difficulty, outcome=outcome
        )
        books.append("checks", check)
        if outcome == "pass" and self.character:
            self._take_effect(books, self.character)

    def _check_rules(self, books: GalacticaBooks) -> None:
        if self.purpose in AT_LOCATIONS:
            human(books.state, require(self.character, "galactica.error.which_character"))
            crew.needs_working(books, self.purpose)
        require(not too_many(self.cards), "galactica.error.too_many_cards")
        books.rule(len(self.cards) >= DESTINY_CARDS, "galactica.rule.destiny")
        if self.blanked:
            books.rule(self.purpose != "super_crisis", "galactica.rule.super_crisis")
            crew.use_ability(books, "tyrol")

    def _take_effect(self, books: GalacticaBooks, character: str) -> None:
        if self.purpose == "admirals_quarters":
            crew.confine(books, character, "brig")
        elif self.purpose == "brig":
            crew.release(books, character, self.location)
        elif self.purpose == "administration":
            titles.hand_over(books, "president", character)


def _draw_destiny(books: GalacticaBooks) -> None:
    books.add("destiny", -DESTINY_CARDS, "skill_check")
    if books.state["destiny"] <= 0:
        books.add("destiny", DESTINY_DECK, "destiny_rebuilt")
        books.tell("galactica.told.destiny")
