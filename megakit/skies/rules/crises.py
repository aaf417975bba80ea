"""Crises before the Council, and the tokens pledged to them."""

from megakit.core.books import look_up, require
from megakit.core.fields import Count, Country, Id, Name, Positive
from . import paranoia, tokens
from .state import Crisis, SkiesAction, SkiesBooks, State


def open_crises(state: State) -> dict[str, Crisis]:
    return {key: crisis for key, crisis in state["crises"].items() if crisis["status"] == "open"}


def crises_due(state: State) -> dict[str, Crisis]:
    """The scenario's crises whose turn has come. They stay secret until Control opens them."""
    return {
        key: crisis
        for key, crisis in state["crises"].items()
        if crisis["status"] == "planned" and crisis["turn"] <= state["turn"]
    }


def use_pledges(books: SkiesBooks, key: str) -> None:
    pledged = books.state["now"]["pledges"].get(key)
    if pledged:
        books.tell("skies.told.pledges_used", tokens=sum(pledged.values()), nations=list(pledged))
        books.remove(f"now.pledges.{key}")


def resolve(books: SkiesBooks, key: str) -> None:
    books.set(f"crises.{key}.status", "resolved")
    books.tell("skies.told.crisis_resolved", title=books.state["crises"][key]["title"])


def carry_over(books: SkiesBooks) -> None:
    """At a turn's end, unused pledges are lost and every open crisis raises paranoia."""
    for pledged in books.state["now"]["pledges"].values():
        for nation, amount in pledged.items():
            books.add(f"now.purses.{nation}.spent.council", -amount, "pledge_lost")
    paranoia.move(books, sum(c["paranoia"] for c in open_crises(books.state).values()), "crisis")


class OpenCrisis(SkiesAction):
    """Announce one of the scenario's crises."""

    code = "open_crisis"
    crisis: Id

    def decide(self, books: SkiesBooks) -> None:
        crisis = look_up(books.state["crises"], self.crisis)
        require(crisis["status"] != "open", "skies.error.crisis_open", title=crisis["title"])
        books.set(
            f"crises.{self.crisis}", {**crisis, "status": "open", "turn": books.state["turn"]}
        )
        books.tell("skies.told.crisis", title=crisis["title"], country=crisis["country"])


class AddCrisis(SkiesAction):
    """Announce a crisis that the scenario does not have."""

    code = "add_crisis"
    title: Name
    country: Country
    paranoia: Count | None = None
    """For each turn that it stays unresolved. By default, the scenario's step."""

    def decide(self, books: SkiesBooks) -> None:
        crisis = Crisis(
            title={"en": self.title, "es": self.title},
            country=self.country,
            paranoia=paranoia.steps(books.state)["crisis"]
            if self.paranoia is None
            else self.paranoia,
            turn=books.state["turn"],
            status="open",
        )
        books.set(f"crises.{books.new_id('crisis')}", crisis)
        books.tell("skies.told.crisis", title=self.title, country=self.country)


class ResolveCrisis(SkiesAction):
    """Control rules that it is over, with or without a resolution."""

    code = "resolve_crisis"
    crisis: Id

    def decide(self, books: SkiesBooks) -> None:
        look_up(open_crises(books.state), self.crisis)
        use_pledges(books, self.crisis)
        resolve(books, self.crisis)


class Pledge(SkiesAction):
    """Put tokens from a nation's Council box toward an open crisis."""

    code = "pledge"
    nation: Country
    crisis: Id
    tokens: Positive = 1

    def decide(self, books: SkiesBooks) -> None:
        crisis = look_up(open_crises(books.state), self.crisis)
        tokens.spend(books, self.nation, "council", self.tokens)
        if self.crisis not in books.state["now"]["pledges"]:
            books.set(f"now.pledges.{self.crisis}", {})
        books.add(f"now.pledges.{self.crisis}.{self.nation}", self.tokens, "spent")
        books.tell(
            "skies.told.pledged", nation=self.nation, tokens=self.tokens, title=crisis["title"]
        )
