"""The press team: the statements that it is given, and its stories."""

from megakit.core.books import require
from megakit.core.fields import Name, Text
from megakit.core.text import msg
from .naming import find
from .state import Addressed, HouseAction, HouseBooks, HouseState, playing


def stories_of(state: HouseState, team: str) -> list[str]:
    """What was published at its request, and still is."""
    entered = [
        found["enters"]
        for found in state["requests"].values()
        if found["team"] == team and found["status"] == "accepted" and found["enters"]
    ]
    written = {action.get("new_text") or action.get("text") for action in entered}
    return [item["text"] for item in state["news"] if item["text"] in written]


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


class EditNews(HouseAction):
    """Reword the story `text`. It keeps its place on the board."""

    code = "edit_news"
    after_the_end = True
    text: Text
    new_text: Text

    def decide(self, books: HouseBooks) -> None:
        news = books.state["news"]
        require(any(item["text"] == self.text for item in news), "error.no_such_news")
        reworded = [{**i, "text": self.new_text} if i["text"] == self.text else i for i in news]
        books.set("news", reworded)
        books.tell("told.text", text=self.new_text)


class TrustPress(HouseAction):
    """Choose whether the press's stories go straight to the board, or wait for Control."""

    code = "trust_press"
    unedited: bool

    def decide(self, books: HouseBooks) -> None:
        books.set("press_unedited", self.unedited)
        books.tell("house.told.press_unedited" if self.unedited else "house.told.press_waits")
