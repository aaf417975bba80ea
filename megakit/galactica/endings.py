"""The four ways in which a game ends."""

from megakit.galactica import resources
from megakit.galactica.state import Ledger

WINNERS = {"kobol": "humans", "resources": "cylons", "boarding": "cylons", "damage": "cylons"}


def finish(books: Ledger, ending: str) -> None:
    if books.state["over"]:  # an entry allowed after the end does not change who won
        return
    books.set("ending", ending)
    books.set("winner", WINNERS[ending])
    books.set("over", True)
    books.tell("galactica.told.ended", winner=WINNERS[ending], ending=ending)


def check_resources(books: Ledger) -> None:
    """Only at the end of a turn and on the final jump: until then a dial can be rescued."""
    if resources.exhausted(books.state):
        finish(books, "resources")
