"""Speaking to the room, in any game: a banner, starred moments, and the plenary's slides."""

from typing import Annotated, Any

from pydantic import Field

from megakit.core.actions import Action, Plenary, Showing, Starred
from megakit.core.books import Books, require
from megakit.core.fields import Name, OptionalText, Whole, shorten

SlideIds = Annotated[list[Name], Field(max_length=1_000)]


def bare_stage() -> dict[str, Any]:
    """Every game's state has these. An older one gains them as it is read."""
    return {"announcement": None, "plenary": Plenary(stars={}, order=[], dropped=[], showing=None)}


class Announce(Action[Any]):
    """Put a banner on every public page. An empty text takes it down."""

    code = "announce"
    after_the_end = True
    text: OptionalText = ""

    def decide(self, books: Books[Any]) -> None:
        books.set("announcement", self.text or None)
        books.tell("told.text" if self.text else "told.no_announcement", text=self.text)


class Star(Action[Any]):
    """Mark an entry of any turn for the plenary. The caption is secret until then."""

    code = "star"
    after_the_end = aside = True
    entry: Whole
    caption: OptionalText = ""

    def decide(self, books: Books[Any]) -> None:
        require(1 <= self.entry < books.entry_id, "error.no_entry", entry=shorten(self.entry))
        books.set(f"plenary.stars.{self.entry}", Starred(caption=self.caption))
        books.tell("told.starred", entry=self.entry, caption=self.caption)


class Unstar(Action[Any]):
    """Take an entry's star away."""

    code = "unstar"
    after_the_end = aside = True
    entry: Whole

    def decide(self, books: Books[Any]) -> None:
        number = shorten(self.entry)
        require(number in books.state["plenary"]["stars"], "error.no_star", entry=number)
        books.remove(f"plenary.stars.{number}")
        books.tell("told.text", text=f"#{number}")


class ArrangeSlides(Action[Any]):
    """The plenary's slides by id: those in `order` come first, and the `dropped` are skipped."""

    code = "arrange_slides"
    after_the_end = aside = True
    order: SlideIds | None = None
    dropped: SlideIds | None = None

    def decide(self, books: Books[Any]) -> None:
        for name, ids in (("order", self.order), ("dropped", self.dropped)):
            if ids is not None:
                books.set(f"plenary.{name}", ids)


class ShowSlide(Action[Any]):
    """Put a slide, secrets and all, on every public page. Without one, the board comes back."""

    code = "show_slide"
    after_the_end = True
    slide: Name | None = None

    def decide(self, books: Books[Any]) -> None:
        showing = Showing(slide=self.slide, entry=books.entry_id) if self.slide else None
        books.set("plenary.showing", showing)
        if not showing:
            books.tell("told.show_stopped")


STAGE: list[type[Action[Any]]] = [Announce, Star, Unstar, ArrangeSlides, ShowSlide]
