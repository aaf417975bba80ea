"""The press team: the statements that it is given, and its stories."""

from collections.abc import Sequence
from typing import Any

from megakit.core.actions import Item
from megakit.core.books import require
from megakit.core.events import name_of
from megakit.core.fields import Name, Text
from megakit.core.stories import AboutAStory, EditNews, News, RetractNews
from megakit.core.text import Message, msg
from .asking import Ask, RealIds
from .naming import find
from .sight import known_teams
from .state import PRESS, Addressed, HouseAction, HouseBooks, HouseState, playing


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


class _InWords(Ask[HouseState, Any]):
    job = "press"
    fields: Sequence[str] = ("text",)

    def say(self, state: HouseState, reader: str, asked: Any) -> Message:
        return msg(f"house.asked.{asked.code}", text=getattr(asked, "new_text", asked.text))


class ToThePress(_InWords):
    action = Statement

    def is_open(self, state: HouseState, team: str) -> bool:
        return any(found["kind"] == PRESS for found in known_teams(state).values())


class _OfThePress(_InWords):
    def at_once(self, state: HouseState, team: str, asked: Any) -> bool:
        return state["press_unedited"]


class NewStory(_OfThePress):
    action = News

    def enter(self, books: HouseBooks, team: str, asked: News) -> None:
        asked.decide(books)
        books.set(f"bylines.{name_of(books.state['news'][-1])}", team)


class Retraction(_OfThePress):
    action: type[AboutAStory] = RetractNews
    fields: Sequence[str] = ()
    subject = ("text", "story")

    def real_ids(self, state: HouseState, team: str, asked: AboutAStory) -> RealIds:
        story = require(asked.among(stories_of(state, team)), "house.error.not_your_story")
        return {"story": name_of(story), "text": story["text"]}

    again = real_ids


class Rewording(Retraction):
    action, fields = EditNews, ("new_text",)
