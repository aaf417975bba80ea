"""The six areas around Galactica, and the finite supply of ships."""

from collections.abc import Mapping
from typing import Literal, get_args

from megakit.core.actions import Action
from megakit.core.books import require
from megakit.core.fields import Positive
from megakit.core.text import msg
from ..view import AREAS
from . import crew, steps
from .state import Area, GalacticaBooks, State, require_full_board

Ship = Literal["basestar", "raider", "heavy_raider", "viper", "civilian"]
Layout = Mapping[int, Mapping[str, int]]

SHIPS: tuple[str, ...] = get_args(Ship)
COUNTED = ("raider", "heavy_raider", "viper", "civilian")
"""Ships that are only counted. Each basestar has a record of its own, for its damage."""
LAUNCH_AREAS = (4, 5)
BASESTARS = ("a", "b")
PIECES = {"basestar": 2, "raider": 16, "heavy_raider": 4, "viper": 8, "civilian": 12, "raptor": 4}

_BOXES = {"viper": "vipers.reserve", "civilian": "civilian_pile"}
_STEPS_IN_SPACE = ("activate", "layout", "raider", "basestar", "basestar_damage")


def count(state: State, area: int, ship: str) -> int:
    if ship == "basestar":
        return len(basestars_in(state, area))
    return state["space"][str(area)][ship]


def areas_with(state: State, ship: str) -> list[int]:
    return [area for area in AREAS if count(state, area, ship)]


def basestars_in(state: State, area: int) -> list[str]:
    return [name for name, star in state["basestars"].items() if star["area"] == area]


def pilots_in(state: State, area: int) -> list[str]:
    return [name for name, player in state["players"].items() if player["area"] == area]


def supply(state: State, ship: str) -> int:
    if ship == "viper":
        return state["vipers"]["reserve"]
    if ship == "civilian":
        return state["civilian_pile"]
    return PIECES[ship] - sum(count(state, area, ship) for area in AREAS)


def adjacent(one: int, other: int) -> bool:
    return (one - other) % len(AREAS) in (1, len(AREAS) - 1)


def require_ships(state: State, area: int, ship: str, number: int = 1) -> None:
    found = count(state, area, ship)
    require(found >= number, "galactica.error.too_few_here", area=area, ship=ship, found=found)


def place(books: GalacticaBooks, area: int, ships: Mapping[str, int], why: str) -> None:
    """Bring ships from the supply, as many as it holds."""
    placed = []
    for ship, wanted in ships.items():
        number = min(wanted, supply(books.state, ship))
        if ship == "basestar":
            for name in [n for n in BASESTARS if n not in books.state["basestars"]][:number]:
                books.set(f"basestars.{name}", {"area": area, "damage": []}, why)
        else:
            books.add(f"space.{area}.{ship}", number, why)
        if ship in _BOXES:
            books.add(_BOXES[ship], -number, why)
        if number:
            placed.append(msg("galactica.ships_counted", ship=ship, count=number))
        if number < wanted:
            books.tell("galactica.told.short", ship=ship, count=wanted - number)
    if placed:
        books.tell("galactica.told.placed", area=area, ships=placed)


def lay_out(books: GalacticaBooks, layout: Layout, why: str) -> None:
    for area, ships in layout.items():
        place(books, area, ships, why)


def withdraw(books: GalacticaBooks, area: int, ship: str, number: int, why: str) -> None:
    """Return ships to the supply. Civilians go back unseen."""
    if ship == "basestar":
        for name in basestars_in(books.state, area)[:number]:
            remove_basestar(books, name, why)
        return
    books.add(f"space.{area}.{ship}", -number, why)
    if ship in _BOXES:
        books.add(_BOXES[ship], number, why)


def tell_loss(books: GalacticaBooks, area: int | None, ship: str, number: int = 1) -> None:
    """So that the table takes the same piece off its own board."""
    if area is not None and number:
        books.tell("galactica.told.removed", ship=ship, count=number, area=area)


def remove_basestar(books: GalacticaBooks, name: str, why: str) -> None:
    books.remove(f"basestars.{name}", why)
    steps.drop(books, lambda step: step["kind"].startswith("basestar") and step["subject"] == name)


def move(books: GalacticaBooks, ship: str, origin: int, to: int, number: int = 1) -> None:
    if ship == "basestar":
        for name in basestars_in(books.state, origin)[:number]:
            books.set(f"basestars.{name}.area", to, "ship_moved")
    else:
        books.add(f"space.{origin}.{ship}", -number, "ship_moved")
        books.add(f"space.{to}.{ship}", number, "ship_moved")
    books.tell("galactica.told.ships_moved", ship=ship, count=number, origin=origin, to=to)


def clear(books: GalacticaBooks, why: str) -> None:
    for area in AREAS:
        for ship in SHIPS:
            withdraw(books, area, ship, count(books.state, area, ship), why)
    for pilot in crew.at(books.state, "viper"):
        crew.put(books, pilot, "hangar_deck")
    steps.drop(books, lambda step: step["kind"] in _STEPS_IN_SPACE)


def end_effect(books: GalacticaBooks, card: str) -> None:
    while card in books.state["effects"]:
        books.remove(f"effects.{card}")


class _InAnArea(Action[State]):
    ship: Ship
    area: Area
    count: Positive = 1


class PlaceShips(_InAnArea):
    """Add ships to an area because a card says so."""

    code = "place_ships"

    def decide(self, books: GalacticaBooks) -> None:
        require_full_board(books.state)
        require(supply(books.state, self.ship), "galactica.error.none_left", ship=self.ship)
        place(books, self.area, {self.ship: self.count}, "card_effect")


class RemoveShips(_InAnArea):
    """Return ships from an area to the supply, unharmed."""

    code = "remove_ships"

    def decide(self, books: GalacticaBooks) -> None:
        require_full_board(books.state)
        require_ships(books.state, self.area, self.ship, self.count)
        withdraw(books, self.area, self.ship, self.count, "card_effect")
        books.tell("galactica.told.removed", ship=self.ship, count=self.count, area=self.area)


class MoveShips(Action[State]):
    """Move unmanned vipers or civilians one area, or put a Cylon ship where it belongs."""

    code = "move_ships"
    ship: Ship
    area: Area
    to: Area
    count: Positive = 1

    def decide(self, books: GalacticaBooks) -> None:
        require_full_board(books.state)
        require_ships(books.state, self.area, self.ship, self.count)
        require(self.area != self.to, "galactica.error.same_area")
        if self.ship in ("viper", "civilian"):
            books.rule(adjacent(self.area, self.to), "galactica.rule.not_adjacent")
        if self.ship == "civilian":
            books.rule("jammed_assault" not in books.state["effects"], "galactica.rule.jammed")
        move(books, self.ship, self.area, self.to, self.count)
