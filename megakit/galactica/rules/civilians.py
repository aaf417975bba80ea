"""Civilian ships. Their faces stay on the table: megakit learns one only when it is destroyed."""

from collections import Counter

from megakit.core.actions import Action
from megakit.core.books import look_up, require
from megakit.core.text import msg
from . import resources, space, steps
from .state import Area, GalacticaBooks, State, full_board

COPIES = {"one": 6, "two": 2, "with_fuel": 1, "with_morale": 1, "empty": 2}
COSTS: dict[str, dict[str, int]] = {
    "one": {"population": -1},
    "two": {"population": -2},
    "with_fuel": {"population": -1, "fuel": -1},
    "with_morale": {"population": -1, "morale": -1},
    "empty": {},
}


def unseen(state: State) -> list[str]:
    """The faces that a face-down ship may have, one item a ship."""
    return list((Counter(COPIES) - Counter(state["civilians_lost"])).elements())


def destroy(books: GalacticaBooks, area: int | None, why: str) -> None:
    """Take a ship from an area or from the pile, and ask for its face."""
    books.add("civilian_pile" if area is None else f"space.{area}.civilian", -1, why)
    books.tell("galactica.told.civilian_hit")
    space.tell_loss(books, area, "civilian")
    steps.interrupt(books, "civilian", ["" if area is None else area])


def spare(books: GalacticaBooks, area: str) -> None:
    """Put back a ship whose face has not been seen."""
    if area and full_board(books.state):
        books.add(f"space.{area}.civilian", 1, "card_effect")
        ships = [msg("galactica.ships_counted", ship="civilian", count=1)]
        books.tell("galactica.told.placed", area=int(area), ships=ships)
    else:
        books.add("civilian_pile", 1, "card_effect")


def turn_over(books: GalacticaBooks, face: str | None) -> None:
    faces = unseen(books.state)
    face = face or books.pick(faces)
    cost = look_up({name: COSTS[name] for name in faces}, face)
    space.end_effect(books, "thirty_three")
    books.append("civilians_lost", face, "civilian_lost")
    books.tell("galactica.told.civilian", face=face)
    resources.change(books, cost, "civilian_lost")


class DestroyCivilian(Action[State]):
    """A civilian ship is lost, from an `area` or else from the pile."""

    code = "destroy_civilian"
    area: Area | None = None

    def decide(self, books: GalacticaBooks) -> None:
        if self.area is None:
            require(books.state["civilian_pile"], "galactica.error.pile_empty")
        else:
            space.require_ships(books.state, self.area, "civilian")
        destroy(books, self.area, "card_effect")
