"""The President, the Admiral and their lines of succession."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from megakit.core.actions import Action
from megakit.core.books import require
from megakit.core.fields import Model
from .state import Character, GalacticaBooks, State, human, humans

Title = Literal["president", "admiral"]

LINES = {
    "president": "roslin baltar zarek apollo adama helo tyrol boomer tigh starbuck",
    "admiral": "adama tigh helo apollo starbuck boomer tyrol zarek baltar roslin",
}


class _Question(Model):
    title: Title
    characters: Annotated[list[Character], Field(min_length=1)]


def successor(title: str, characters: Iterable[str]) -> str:
    """Which of these characters stands highest in a title's line."""
    asked = _Question(title=title, characters=characters)
    return line(asked.title, asked.characters)[0]


def line(title: str, characters: Iterable[str]) -> list[str]:
    return sorted(characters, key=LINES[title].split().index)


def settle(books: GalacticaBooks) -> None:
    """Pass on any title whose holder may not keep it. Nobody gets one back by leaving the Brig."""
    state = books.state
    loyal = humans(state)
    free = [name for name in loyal if state["players"][name]["location"] != "brig"]
    if state["titles"]["president"] not in loyal:
        hand_over(books, "president", line("president", loyal)[0])
    if state["titles"]["admiral"] not in free:
        hand_over(books, "admiral", line("admiral", free or loyal)[0])


def hand_over(books: GalacticaBooks, title: str, character: str) -> None:
    if books.state["titles"][title] != character:
        books.set(f"titles.{title}", character, "succession")
        books.tell("galactica.told.title", title=title, character=character)


class GiveTitle(Action[State]):
    """A title changes hands because of a card or an ability."""

    code = "give_title"
    title: Title
    character: Character

    def decide(self, books: GalacticaBooks) -> None:
        is_free = human(books.state, self.character)["location"] != "brig"
        is_new = books.state["titles"][self.title] != self.character
        require(is_new, "galactica.error.holds_title", character=self.character)
        may_hold = is_free or self.title == "president"
        books.rule(may_hold, "galactica.rule.in_brig", character=self.character)
        hand_over(books, self.title, self.character)
