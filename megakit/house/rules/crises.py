"""Crises: planned in secret, announced by Control, and on the board until they are resolved."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from megakit.core.actions import Action, Fact
from megakit.core.books import Books, look_up, require
from megakit.core.fields import Id, Name, in_every_language
from megakit.core.text import msg
from .state import H, HouseAction, HouseBooks, Housed, HouseState, Scheduled

C = TypeVar("C", bound=Scheduled)


def still_open(crises: Mapping[str, C]) -> dict[str, C]:
    return {key: crisis for key, crisis in crises.items() if crisis["status"] == "open"}


def due(crises: Mapping[str, C], turn: int) -> dict[str, C]:
    """The scenario's crises whose turn has come."""
    return {k: c for k, c in crises.items() if c["status"] == "planned" and c["turn"] <= turn}


def resolve(books: HouseBooks, key: str) -> None:
    books.set(f"crises.{key}.status", "resolved")
    books.set(f"crises.{key}.resolved_in", books.state["turn"])
    books.tell("house.told.crisis_resolved", title=books.state["crises"][key]["title"])


def facts(state: HouseState) -> dict[str, Fact]:
    def reopening(key: str, crisis: Scheduled) -> Fact:
        label = msg("house.fact.resolved", title=crisis["title"])
        return Fact(label, lambda books: books.set(f"crises.{key}.status", "open", "adjustment"))

    resolved = {k: c for k, c in state["crises"].items() if c["status"] == "resolved"}
    return {f"crises.{key}": reopening(key, crisis) for key, crisis in resolved.items()}


class OpenCrisis(Housed, HouseAction):
    """Announce one of the scenario's crises."""

    code = "open_crisis"
    crisis: Id

    def decide(self, books: HouseBooks) -> None:
        crisis = look_up(books.state["crises"], self.crisis)
        require(crisis["status"] != "open", "house.error.crisis_open", title=crisis["title"])
        books.set(f"crises.{self.crisis}.status", "open")
        books.set(f"crises.{self.crisis}.turn", books.state["turn"])
        books.tell(self.house.crisis_told, **crisis)


class AddCrisis(Housed, Action[H], Generic[H]):
    """Announce a crisis that the scenario does not have."""

    code = "add_crisis"
    title: Name

    def decide(self, books: Books[H]) -> None:
        crisis = self.made(books)
        books.set(f"crises.{books.new_id('crisis')}", crisis)
        books.tell(self.house.crisis_told, **crisis)

    def made(self, books: Books[H]) -> Scheduled:
        title = in_every_language(self.title)
        return Scheduled(title=title, turn=books.state["turn"], status="open")


class ResolveCrisis(Action[H], Generic[H]):
    """Control rules that it is over."""

    code = "resolve_crisis"
    crisis: Id

    def decide(self, books: Books[H]) -> None:
        look_up(still_open(books.state["crises"]), self.crisis)
        resolve(books, self.crisis)
