"""Crisis cards. The table reads the card; megakit applies what it comes to."""

from typing import Annotated, Literal

from pydantic import Field

from megakit.core.actions import Action
from megakit.core.fields import Amount
from ..view import AREAS, RESOURCES
from . import attack_cards, jumps, resolving, resources, steps
from .cylons import Icon
from .state import Area, GalacticaBooks, State

Order = Annotated[list[Area], Field(max_length=len(AREAS))]
"""The areas whose raiders act first, as the current player chooses."""


class PlayCrisis(Action[State]):
    """A crisis's resource changes, then its activation icon, then its jump icon."""

    code = "play_crisis"
    fuel: Amount = 0
    food: Amount = 0
    morale: Amount = 0
    population: Amount = 0
    activation: Icon | None = None
    order: Order = []
    jump_icon: bool = False

    def decide(self, books: GalacticaBooks) -> None:
        books.set("crisis_done", True)
        resources.change(books, {name: getattr(self, name) for name in RESOURCES}, "crisis_card")
        if self.activation:
            steps.queue(books, "activate", [self.activation], self.order)
            resolving.carry_on(books)
        if self.jump_icon and not books.state["over"]:
            jumps.advance(books, "jump_preparation")


class CylonAttack(Action[State]):
    """An attack card: its activation, then its ships, then its rule."""

    code = "cylon_attack"
    card: attack_cards.AttackCardName
    order: Order = []

    def decide(self, books: GalacticaBooks) -> None:
        books.set("crisis_done", True)
        books.tell("galactica.told.attack_card", card=self.card)
        steps.queue(books, "activate", attack_cards.CARDS[self.card].activates, self.order)
        steps.queue(books, "layout", [self.card])
        resolving.carry_on(books)


class ActivateCylons(Action[State]):
    """An activation outside a crisis. `fleet_launch` is the Cylon Fleet's other option."""

    code = "activate_cylons"
    activation: Literal[Icon, "fleet_launch"]
    order: Order = []

    def decide(self, books: GalacticaBooks) -> None:
        steps.queue(books, "activate", [self.activation], self.order)
        resolving.carry_on(books)
