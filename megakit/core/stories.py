"""The news. A story is known by its id, so two with the same words stay two."""

from collections.abc import Iterable
from typing import Any

from megakit.core.actions import Action, Item
from megakit.core.books import Books, require
from megakit.core.events import name_of
from megakit.core.fields import Id, Text
from megakit.core.text import msg


def publish(books: Books[Any], text: str, **more: Any) -> None:
    """Its turn is the one that it stands in, even once the End turn before it is undone."""
    turn, key = (books.recall("news") or books.state)["turn"], books.new_id("story")
    books.append("news", {**Item(turn=turn, text=text, id=key), **more})
    books.copy(f"news.{key}.turn", "turn")


class News(Action[Any]):
    """Publish a headline on the board."""

    code = "news"
    after_the_end = True
    text: Text

    def decide(self, books: Books[Any]) -> None:
        publish(books, self.text)
        books.tell("told.text", text=self.text)


class AboutAStory(Action[Any]):
    after_the_end = True
    text: Text | None = None
    """The latest story with these words is meant, unless `story` has an id."""
    story: Id | None = None

    def among(self, stories: Iterable[Item]) -> Item | None:
        given = self.text or self.story
        require(given, "invalid.field", field="text", problem=msg("invalid.missing"))
        meant = [
            s for s in stories if (name_of(s) == self.story if self.story else s["text"] == given)
        ]
        return meant[-1] if meant else None

    def meant(self, books: Books[Any]) -> Item:
        return require(self.among(books.state["news"]), "error.no_such_news")


class RetractNews(AboutAStory):
    """Take one headline off the public pages, even from a turn that has ended."""

    code = "retract_news"

    def decide(self, books: Books[Any]) -> None:
        story = self.meant(books)
        books.remove(f"news.{name_of(story)}")
        books.tell("told.text", text=story["text"])


class EditNews(AboutAStory):
    """Reword one story. It keeps its place on the board."""

    code = "edit_news"
    new_text: Text

    def decide(self, books: Books[Any]) -> None:
        key = name_of(story := self.meant(books))
        if "id" not in story:  # it is known by its words, which are about to change
            books.set(f"news.{key}.id", key)
        books.set(f"news.{key}.text", self.new_text)
        books.tell("told.text", text=self.new_text)
