"""The jump track, the jump itself, and the way to Kobol."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from megakit.core.actions import Action
from megakit.core.books import require
from megakit.core.fields import Amount, Model, OptionalName, Whole
from ..view import AT_RISK, KOBOL, LAST_JUMP_SPACE, SLEEPER_DISTANCE, Leg
from . import crew, destinations, endings, resolving, resources, space, steps, vipers
from .dice import D8, SIDES
from .state import GalacticaBooks, State

SAFE_FROM = 7
EARLY_RISK = Fraction(SAFE_FROM - 1, SIDES)

Distance = Annotated[Whole, Field(ge=0, le=KOBOL)]


def early_outcome(result: int) -> str:
    return "all_jumped" if result >= SAFE_FROM else "left_behind"


def must_jump(state: State) -> bool:
    return state["jump_track"] >= LAST_JUMP_SPACE


def is_final(state: State) -> bool:
    return state["distance"] >= KOBOL


def sleeper_due(state: State) -> bool:
    return state["distance"] >= SLEEPER_DISTANCE and not state["sleeper_done"]


def advance(books: GalacticaBooks, why: str) -> None:
    require(not must_jump(books.state), "galactica.error.must_jump")
    books.add("jump_track", 1, why)
    books.tell("galactica.told.track", space=books.state["jump_track"])
    if must_jump(books.state):
        books.tell("galactica.todo.jump")


def travel(books: GalacticaBooks, destination: str, name: str, distance: int, why: str) -> None:
    state = books.state
    books.add("distance", distance, why)
    leg = Leg(turn=state["turn"], destination=destination, name=name, distance=distance)
    books.append("route", leg)
    books.tell("galactica.told.distance", amount=distance, value=state["distance"])
    if sleeper_due(state):
        books.tell("galactica.todo.sleeper")
    if is_final(state):
        books.tell("galactica.todo.final")


class AdvanceJump(Action[State]):
    """Move the fleet one space along the jump track."""

    code = "advance_jump"

    def decide(self, books: GalacticaBooks) -> None:
        advance(books, "jump_preparation")


class GainDistance(Action[State]):
    """Distance without a jump, as from the Legendary Discovery crisis."""

    code = "gain_distance"
    distance: Annotated[Distance, Field(ge=1)] = 1

    def decide(self, books: GalacticaBooks) -> None:
        travel(books, "discovery", "", self.distance, "discovery")


class CustomDestination(Model):
    """A destination card that megakit does not have, for `Jump`."""

    name: OptionalName = ""
    distance: Distance
    fuel: Amount = 0
    food: Amount = 0
    morale: Amount = 0
    population: Amount = 0


class Jump(D8):
    """The fleet jumps. Only an early jump has a die, and the final one has no destination.

    `stake` takes the destination's optional gamble, which is rolled next.
    """

    code = "jump"
    destination: Literal[destinations.Destination, "custom"] | None = None
    custom: CustomDestination | None = None
    stake: bool = False

    def decide(self, books: GalacticaBooks) -> None:
        state, final = books.state, is_final(books.state)
        require(not (final and self.destination), "galactica.error.final_jump")
        require(final or self.destination, "galactica.error.which_destination")
        require((self.destination == "custom") == bool(self.custom), "galactica.error.custom")
        require(self.die in (None, *range(1, SIDES + 1)), "error.die", die=self.die, sides=SIDES)
        resolving.settle_while(books, resolving.tokens_for)  # those losses are owed already
        if state["over"]:
            return
        books.rule(
            not state["pending"], "galactica.rule.steps_waiting", count=len(state["pending"])
        )
        if not must_jump(state):
            self._jump_early(books)
        if self.destination:
            self._arrive(books, self.destination)
        else:
            endings.check_resources(books)
            endings.finish(books, "kobol")
        books.add("jump_track", -state["jump_track"], "fleet_jump")

    def _jump_early(self, books: GalacticaBooks) -> None:
        risked = AT_RISK.get(books.state["jump_track"])
        books.rule(risked, "galactica.rule.too_early")
        crew.needs_working(books, "ftl_control")
        if risked:
            outcome = self.throw(books, "early_jump", "fleet", early_outcome, ["all_jumped"])
            if outcome == "left_behind":
                resources.change(books, {"population": -risked}, "early_jump")

    def _arrive(self, books: GalacticaBooks, destination: str) -> None:
        books.tell("galactica.told.jumped", destination=destination)
        space.clear(books, "fleet_jump")
        if "thirty_three" in books.state["effects"]:
            books.tell("galactica.told.thirty_three")
        books.set("effects", [])
        if self.custom:
            amounts = self.custom.model_dump(exclude={"name", "distance"})
            resources.change(books, amounts, "destination")
            name, distance = self.custom.name, self.custom.distance
        else:
            destinations.arrive(books, destination)
            name, distance = "", destinations.CARDS[destination].distance
        if self.stake:
            require(destination in destinations.STAKES, "galactica.error.no_stake")
            stake = destinations.STAKES[destination]
            vipers.require_in_box(books.state, stake.craft, "reserve", stake.number)
            steps.queue(books, "stake", [destination])
        travel(books, destination, name, distance, "fleet_jump")
