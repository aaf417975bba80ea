"""The press team: the statements that it is given, and its stories."""

from megakit.core.actions import Item
from megakit.core.events import name_of
from megakit.core.fields import Name, Text
from megakit.core.text import msg
from .naming import find
from .state import Addressed, HouseAction, HouseBooks, HouseState, playing


def stories_of(state: HouseState, team: str) -> list[Item]:
    """What was published at its request, and still is."""
    return [story for story in state["news"] if state["bylines"].get(name_of(story)) == team]


class Statement(HouseAction):
    """A team tells the press something. A hidden team's statement has no name on it."""

    code = "statement"
    team: Name
    text: Text

    def decide(self, books: HouseBooks) -> None:
        key = find(playing(books.state), self.team, "team")
        team = books.state["teams"][key]
        source = msg("house.unnamed_source") if team["hidden"] else team["name"]
        said = msg("house.told.statement", team=source, text=self.text)
        books.append("statements", Addressed(team=key, turn=books.state["turn"], text=said))
        books.tell("told.text", text=said)


class TrustPress(HouseAction):
    """Choose whether the press's stories go straight to the board, or wait for Control."""

    code = "trust_press"
    unedited: bool

    def decide(self, books: HouseBooks) -> None:
        books.set("press_unedited", self.unedited)
        books.tell("house.told.press_unedited" if self.unedited else "house.told.press_waits")
