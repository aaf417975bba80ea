"""The 22 destination cards."""

from fractions import Fraction
from typing import Literal, NamedTuple

from megakit.core.text import Message, chance, msg
from . import civilians, resources, space, vipers
from .dice import D8, SIDES
from .state import GalacticaBooks, full_board

Destination = Literal[
    "tylium_planet",
    "icy_moon",
    "ragnar_anchorage",
    "barren_planet",
    "deep_space",
    "remote_planet",
    "cylon_refinery",
    "asteroid_field",
    "desolate_moon",
    "cylon_ambush",
]


class Stake(NamedTuple):
    """An optional gamble: craft are risked on a die, for a prize."""

    craft: str
    number: int
    needs: int
    prize: dict[str, int]
    fate: str


class DestinationCard(NamedTuple):
    copies: int
    distance: int
    cost: dict[str, int]


CARDS = {
    "tylium_planet": DestinationCard(4, 1, {"fuel": -1}),
    "icy_moon": DestinationCard(2, 1, {"fuel": -1}),
    "ragnar_anchorage": DestinationCard(1, 1, {}),
    "barren_planet": DestinationCard(4, 2, {"fuel": -2}),
    "deep_space": DestinationCard(3, 2, {"fuel": -1, "morale": -1}),
    "remote_planet": DestinationCard(3, 2, {"fuel": -1}),
    "cylon_refinery": DestinationCard(1, 2, {"fuel": -1}),
    "asteroid_field": DestinationCard(2, 3, {"fuel": -2}),
    "desolate_moon": DestinationCard(1, 3, {"fuel": -3}),
    "cylon_ambush": DestinationCard(1, 3, {"fuel": -1}),
}
STAKES = {
    "tylium_planet": Stake("raptor", 1, 3, {"fuel": 2}, "destroyed"),
    "icy_moon": Stake("raptor", 1, 3, {"food": 1}, "destroyed"),
    "cylon_refinery": Stake("viper", 2, 6, {"fuel": 2}, "damaged"),
}
AMBUSH = {0: {"basestar": 1, "raider": 3}, 3: {"civilian": 3}}


def offer(name: str) -> Message:
    stake = STAKES[name]
    ((resource, prize),) = stake.prize.items()
    odds = chance(Fraction(SIDES + 1 - stake.needs, SIDES))
    return msg("galactica.ask.stake", **stake._asdict(), resource=resource, gain=prize, odds=odds)


def arrive(books: GalacticaBooks, name: str) -> None:
    resources.change(books, CARDS[name].cost, "destination")
    if name == "ragnar_anchorage":
        # Destroyed vipers first, since nothing else brings them back.
        restored = vipers.shift(books, "viper", "destroyed", "reserve", 3, "destination")
        vipers.shift(books, "viper", "damaged", "reserve", 3 - restored, "destination")
        vipers.shift(books, "raptor", "destroyed", "reserve", 1, "destination")
    elif name == "remote_planet":
        vipers.shift(books, "raptor", "reserve", "destroyed", 1, "destination")
    elif name == "asteroid_field" and books.state["civilian_pile"]:
        civilians.destroy(books, None, "destination")
    elif name == "cylon_ambush" and full_board(books.state):
        space.lay_out(books, AMBUSH, "destination")
    elif name == "cylon_ambush":
        for area, ships in AMBUSH.items():
            listed = [msg("galactica.ships_counted", ship=s, count=n) for s, n in ships.items()]
            books.tell("galactica.told.placed", area=area, ships=listed)


def gamble(books: GalacticaBooks, name: str, roll: D8) -> None:
    stake = STAKES[name]
    if roll.reaches(books, "stake", name, stake.needs):
        resources.change(books, stake.prize, "stake_won")
    else:
        vipers.shift(books, stake.craft, "reserve", stake.fate, stake.number, "stake_lost")
