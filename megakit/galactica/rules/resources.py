"""Fuel, food, morale and population."""

from collections.abc import Mapping

from megakit.core.actions import Action
from megakit.core.fields import Amount, OptionalName
from ..view import HIGHEST, RESOURCES, Resource
from .state import GalacticaBooks, State


def change(books: GalacticaBooks, amounts: Mapping[str, int], why: str) -> None:
    for resource, amount in amounts.items():
        if amount:
            moved = books.add_within(f"resources.{resource}", amount, why, 0, HIGHEST)
            value = books.state["resources"][resource]
            books.tell("galactica.told.resource", resource=resource, amount=moved, value=value)


def exhausted(state: State) -> list[str]:
    return [name for name in RESOURCES if state["resources"][name] <= 0]


def snapshot(turn: int, resources: Mapping[str, int], distance: int) -> dict[str, int]:
    return {"turn": turn, **resources, "distance": distance}


class ChangeResource(Action[State]):
    """Turn a dial. It stops at 0 and at 15."""

    code = "change_resource"
    resource: Resource
    amount: Amount
    reason: OptionalName = ""

    def decide(self, books: GalacticaBooks) -> None:
        change(books, {self.resource: self.amount}, "card_effect")
        if self.reason:
            books.tell("told.text", text=self.reason)
