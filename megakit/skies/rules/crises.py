"""Crises before the Council, and the tokens pledged to them."""

from megakit.core.books import look_up
from megakit.core.fields import Count, Country, Id, Positive
from megakit.house.rules import crises
from . import paranoia, tokens
from .state import Crisis, SkiesAction, SkiesBooks, State


def open_crises(state: State) -> dict[str, Crisis]:
    return crises.still_open(state["crises"])


def crises_due(state: State) -> dict[str, Crisis]:
    return crises.due(state["crises"], state["turn"])


def use_pledges(books: SkiesBooks, key: str) -> None:
    pledged = books.state["now"]["pledges"].get(key)
    if pledged:
        books.tell("skies.told.pledges_used", tokens=sum(pledged.values()), nations=list(pledged))
        books.remove(f"now.pledges.{key}")


def carry_over(books: SkiesBooks) -> None:
    """At a turn's end, unused pledges are lost and every open crisis raises paranoia."""
    for pledged in books.state["now"]["pledges"].values():
        for nation, amount in pledged.items():
            books.add(f"now.purses.{nation}.spent.council", -amount, "pledge_lost")
    paranoia.move(books, sum(c["paranoia"] for c in open_crises(books.state).values()), "crisis")


class AddCrisis(crises.AddCrisis[State]):
    """Announce a crisis that the scenario does not have."""

    country: Country
    paranoia: Count | None = None
    """For each turn that it stays unresolved. By default, the scenario's step."""

    def made(self, books: SkiesBooks) -> Crisis:
        step = paranoia.steps(books.state)["crisis"] if self.paranoia is None else self.paranoia
        return {**super().made(books), "country": self.country, "paranoia": step}


class ResolveCrisis(crises.ResolveCrisis[State]):
    """Control rules that it is over, with or without a resolution."""

    def decide(self, books: SkiesBooks) -> None:
        use_pledges(books, self.crisis)
        super().decide(books)


class Pledge(SkiesAction):
    """Put tokens from a nation's Council box toward an open crisis."""

    code = "pledge"
    nation: Country
    crisis: Id
    tokens: Positive = 1

    def decide(self, books: SkiesBooks) -> None:
        crisis = look_up(open_crises(books.state), self.crisis)
        tokens.spend(books, self.nation, "council", self.tokens)
        books.ensure(f"now.pledges.{self.crisis}", {})
        books.add(f"now.pledges.{self.crisis}.{self.nation}", self.tokens, "spent")
        books.tell(
            "skies.told.pledged", nation=self.nation, tokens=self.tokens, title=crisis["title"]
        )
