"""Centurions on the boarding track."""

from megakit.core.actions import Action
from megakit.core.books import require
from megakit.core.fields import Count
from ..view import LAST_BOARDING_SPACE
from . import endings
from .state import GalacticaBooks, State

CENTURIONS = 4


def has_token(state: State) -> bool:
    return len(state["centurions"]) < CENTURIONS


def board(books: GalacticaBooks) -> None:
    books.append("centurions", 0, "boarding")
    books.tell("galactica.told.boarded")


def advance(books: GalacticaBooks) -> None:
    if centurions := [
        min(position + 1, LAST_BOARDING_SPACE) for position in books.state["centurions"]
    ]:
        books.set("centurions", centurions, "boarding")
        books.tell("galactica.told.centurions", left=LAST_BOARDING_SPACE - max(centurions))
        if LAST_BOARDING_SPACE in centurions:
            endings.finish(books, "boarding")


def destroy(books: GalacticaBooks, position: int | None, why: str) -> None:
    """Remove a centurion: the one furthest along, unless a position is given."""
    centurions = list(books.state["centurions"])
    centurions.remove(require_centurion(books.state, position))
    books.set("centurions", centurions, why)
    books.tell("galactica.told.centurion_destroyed")


def require_centurion(state: State, position: int | None) -> int:
    found = [at for at in state["centurions"] if position in (None, at)]
    return max(require(found, "galactica.error.no_centurion"))


class BoardCenturion(Action[State]):
    """A centurion appears on the first space."""

    code = "board_centurion"

    def decide(self, books: GalacticaBooks) -> None:
        require(has_token(books.state), "galactica.error.none_left", ship="centurion")
        board(books)


class RemoveCenturion(Action[State]):
    """Take off the centurion at `position`, or else the one furthest along."""

    code = "remove_centurion"
    position: Count | None = None

    def decide(self, books: GalacticaBooks) -> None:
        destroy(books, self.position, "card_effect")
