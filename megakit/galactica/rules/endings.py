"""The four ways in which a game ends."""

from . import resources
from .state import GalacticaBooks

WINNERS = {"kobol": "humans", "resources": "cylons", "boarding": "cylons", "damage": "cylons"}


def finish(books: GalacticaBooks, ending: str) -> None:
    if books.state["over"]:  # an entry allowed after the end does not change who won
        return
    books.set("ending", ending)
    books.set("winner", WINNERS[ending])
    books.set("over", True)
    books.tell("galactica.told.ended", winner=WINNERS[ending], ending=ending)


def check_resources(books: GalacticaBooks) -> None:
    """Only at the end of a turn and on the final jump: until then a dial can be rescued."""
    if resources.exhausted(books.state):
        finish(books, "resources")
