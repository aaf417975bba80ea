"""Skill checks: the abilities that bend them, and what the three location checks lead to."""

from typing import Literal

from pydantic import Field

from megakit.core.actions import Action
from megakit.core.books import look_up, require
from megakit.core.errors import MegakitError
from megakit.core.fields import Amount, Count
from ..view import Check
from . import counting, crew, titles
from .characters import GalacticaLocation
from .counting import DESTINY_CARDS, DESTINY_DECK, SkillCards, Skills, Terms
from .state import Character, GalacticaBooks, Skill, State, humans

Purpose = Literal["crisis", "super_crisis", "admirals_quarters", "brig", "administration"]

AT_LOCATIONS = {
    "admirals_quarters": (["leadership", "tactics"], 7),
    "brig": (["politics", "tactics"], 7),
    "administration": (["politics", "leadership"], 5),
}
EMERGENCY = 2
AGAINST_STARBUCK = 3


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
            require(self.character, "galactica.error.which_character")
            player = look_up(books.state["players"], str(self.character))
            require(not player["cylon"], "galactica.rule.revealed", character=self.character)
            crew.needs_working(books, self.purpose)
        require(not counting.too_many(self.cards), "galactica.error.too_many_cards")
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
