"""Technology cards: finding, researching, sharing and selling them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from megakit.core.books import look_up, require
from megakit.core.fields import (
    Amount,
    Count,
    Country,
    Id,
    Model,
    Name,
    OptionalText,
    Whole,
    in_every_language,
)
from megakit.house.rules.modifiers import standing
from megakit.house.rules.results import tell_both
from . import tokens
from .diplomacy import chance, roll_under
from .settings import Pieces
from .state import (
    Box,
    SkiesAction,
    SkiesBooks,
    SkiesRoll,
    State,
    Technology,
    TechnologyCard,
    team,
    use_once,
)


class _Question(Model):
    tokens: Count
    control: Amount


def research_odds(tokens: int, control: int = 0) -> Fraction:
    """The chance that research, or an ULTRA upgrade, succeeds. A negative `control` helps."""
    asked = _Question(tokens=tokens, control=control)
    return chance(asked.control, asked.tokens, six_fails=False)


def grey_market_odds(tokens: int, control: int = 0) -> Fraction:
    """The chance of finding a card. A natural 6 always fails."""
    asked = _Question(tokens=tokens, control=control)
    return chance(asked.control, asked.tokens, six_fails=True)


def cards_of(state: State, holder: str | None) -> dict[str, TechnologyCard]:
    return {key: card for key, card in state["cards"].items() if card["holder"] == holder}


def name_of(state: State, technology: str) -> dict[str, str]:
    return look_up(state["technologies"], technology)["name"]


def can_research(state: State, card: TechnologyCard) -> bool:
    nation, technology = card["holder"] or "", card["technology"]
    known = card["researched"] or technology in state["nations"][nation]["reports"]
    return not known and not missing_for(state, nation, technology)


def missing_for(state: State, nation: str, technology: str) -> list[str]:
    known = state["nations"][nation]["reports"]
    return [other for other in state["technologies"][technology]["requires"] if other not in known]


def price_of(state: State, card: TechnologyCard) -> int:
    return 1 if card["researched"] else 2 * state["technologies"][card["technology"]]["level"]


def deal(books: SkiesBooks, holder: str | None, count: int, named: Sequence[str] = ()) -> None:
    """New cards for a nation or the grey market: those named, and the rest drawn at random."""
    technologies = books.state["technologies"]
    deck = [key for key, technology in technologies.items() for _ in range(technology["copies"])]
    for technology in [*named, *(books.pick(deck) for _ in range(count - len(named)) if deck)]:
        name = name_of(books.state, technology)
        card = TechnologyCard(technology=technology, holder=holder, researched=False)
        books.set(f"cards.{books.new_id('card')}", card)
        if holder:
            tell_both(books, holder, "skies.told.card_gained", nation=holder, technology=name)
        else:
            books.tell("skies.told.card_to_market", technology=name)


def _held(state: State, key: str) -> tuple[TechnologyCard, str]:
    card = look_up(state["cards"], key)
    team(state, holder := require(card["holder"], "skies.error.card_on_market"))
    return card, holder


def _learn(books: SkiesBooks, nation: str, technology: str) -> None:
    if technology not in books.state["nations"][nation]["reports"]:
        books.append(f"nations.{nation}.reports", technology)


class ScienceRoll(SkiesRoll):
    tokens: Count | None = None
    """By default, all that is left in the roll's box."""

    def succeeds(self, books: SkiesBooks, kind: str, box: Box, nation: str) -> bool:
        staked = tokens.stake(books, nation, box, self.tokens)
        outcome = books.roll(
            self,
            kind,
            nation,
            lambda die, more: roll_under(die, more, staked, six_fails=kind == "grey_market"),
            standing(books.state, kind, nation),
            good=["success"],
        )
        return outcome == "success"


class Research(ScienceRoll):
    """Roll to turn a technology card into its holder's report."""

    code = "research"
    card: Id

    def decide(self, books: SkiesBooks) -> None:
        state = books.state
        card, nation = _held(state, self.card)
        name, labs = name_of(state, card["technology"]), state["nations"][nation]["laboratories"]
        require(not card["researched"], "skies.error.researched", technology=name)
        known = card["technology"] in state["nations"][nation]["reports"]
        books.rule(not known, "skies.rule.known_already", nation=nation, technology=name)
        missing = [
            name_of(state, other) for other in missing_for(state, nation, card["technology"])
        ]
        books.rule(not missing, "skies.rule.prerequisites", technology=name, missing=missing)
        use_once(books, f"research-{self.card}", 1, "skies.rule.one_roll_a_turn")
        use_once(books, f"lab-{nation}", labs, "skies.rule.laboratories", nation=nation, count=labs)
        if self.succeeds(books, "research", "research", nation):
            books.set(f"cards.{self.card}.researched", True)
            _learn(books, nation, card["technology"])
            tell_both(books, nation, "skies.told.researched", nation=nation, technology=name)
        else:
            tell_both(books, nation, "skies.told.research_failed", nation=nation, technology=name)


def visit_market(books: SkiesBooks, nation: str) -> None:
    use_once(books, f"market-{nation}", 1, "skies.rule.one_roll_a_turn")


class SearchGreyMarket(ScienceRoll):
    """Roll to take a card from the grey market."""

    code = "grey_market"
    nation: Country
    card: Id | None = None
    """The card that was drawn at the table. Without one, megakit draws."""

    def decide(self, books: SkiesBooks) -> None:
        state, nation = books.state, self.nation
        team(state, nation)
        pile = cards_of(state, None)
        require(pile, "skies.error.market_empty")
        if self.card:
            look_up(pile, self.card)
        visit_market(books, nation)
        if self.succeeds(books, "grey_market", "grey_market", nation):
            key = self.card or books.pick(list(pile))
            books.set(f"cards.{key}.holder", nation)
            name = name_of(state, pile[key]["technology"])
            tell_both(books, nation, "skies.told.card_gained", nation=nation, technology=name)
        else:
            tell_both(books, nation, "skies.told.market_failed", nation=nation)


class ShareReport(SkiesAction):
    """Give another nation a copy of a report."""

    code = "share_report"
    nation: Country
    technology: Id
    to: Country

    def decide(self, books: SkiesBooks) -> None:
        state = books.state
        name = name_of(state, self.technology)
        has_it = self.technology in team(state, self.nation)["reports"]
        books.rule(has_it, "skies.rule.no_report", nation=self.nation, technology=name)
        is_new = self.technology not in team(state, self.to)["reports"]
        require(is_new, "skies.error.report_held", nation=self.to, technology=name)
        _learn(books, self.to, self.technology)
        books.tell("skies.told.shared", nation=self.nation, to=self.to, technology=name)


class SellCard(SkiesAction):
    """Sell a technology card for temporary tokens."""

    code = "sell_card"
    card: Id

    def decide(self, books: SkiesBooks) -> None:
        card, nation = _held(books.state, self.card)
        price = price_of(books.state, card)
        books.remove(f"cards.{self.card}", "sale")
        books.add(f"nations.{nation}.temporary", price, "sale")
        books.tell(
            "skies.told.sold",
            nation=nation,
            technology=name_of(books.state, card["technology"]),
            tokens=price,
        )


class MoveCard(SkiesAction):
    """A trade between teams, or a correction."""

    code = "move_card"
    card: Id
    to: Country | None = None
    """Without a team, the card goes to the grey market."""

    def decide(self, books: SkiesBooks) -> None:
        card = look_up(books.state["cards"], self.card)
        name = name_of(books.state, card["technology"])
        books.set(f"cards.{self.card}.holder", self.to)
        if self.to:
            team(books.state, self.to)
            books.tell("skies.told.card_gained", nation=self.to, technology=name)
        else:
            books.tell("skies.told.card_to_market", technology=name)


class GiveCard(SkiesAction):
    """Deal a new card to a team or, without one, to the grey market."""

    code = "give_card"
    technology: Id
    to: Country | None = None

    def decide(self, books: SkiesBooks) -> None:
        if self.to:
            team(books.state, self.to)
        deal(books, self.to, 1, [self.technology])


class AddTechnology(SkiesAction):
    """Add a technology that the scenario does not have."""

    code = "add_technology"
    name: Name
    text: OptionalText = ""
    level: Annotated[Whole, Field(ge=1, le=20)] = 1
    requires: Id | None = None
    upgrades: Literal["interceptor", "squad"] | None = None
    copies: Pieces = 1

    def decide(self, books: SkiesBooks) -> None:
        if self.requires:
            name_of(books.state, self.requires)
        technology = Technology(
            name=in_every_language(self.name),
            text=in_every_language(self.text) if self.text else None,
            level=self.level,
            requires=[self.requires] if self.requires else [],
            upgrades=self.upgrades,
            copies=self.copies,
        )
        books.set(f"technologies.{books.new_id('technology')}", technology)
        books.tell("told.text", text=self.name)
