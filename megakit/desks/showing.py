"""A running game's slides. They take a moment to make, so each step of the show reuses them."""

from functools import lru_cache
from typing import NamedTuple

from megakit.analysis import plenary
from megakit.core.engine import Engine
from megakit.core.text import Translator
from megakit.parts.debrief.record import Record
from megakit.parts.debrief.slides import Slide
from megakit.ui.nodes import Node

_STEPS = ("show_slide", "arrange_slides", "announce")


class Edition(NamedTuple):
    """All that decides the slides. Making them only reads the log, so any thread may."""

    engine: Engine
    entry: int
    submission: str
    dropped: tuple[str, ...]
    lang: str

    @classmethod
    def at(cls, engine: Engine, entry_id: int, lang: str) -> "Edition":
        """Of the game as it stood after that entry."""
        last = next(entry for entry in engine.newest_first(entry_id) if entry.action not in _STEPS)
        dropped = tuple(engine.state["plenary"]["dropped"])
        return cls(engine, last.id, last.submission, dropped, lang)


@lru_cache(maxsize=4)
def slides_of(deck: Edition) -> list[Slide]:
    record = Record(deck.engine.rules, deck.engine.log.read(1, deck.entry))
    return plenary.deck(record, deck.lang, deck.dropped)


def slide_on_show(engine: Engine, lang: str) -> Node | None:
    """The one secret thing that a public page is ever given."""
    if not (showing := engine.state["plenary"]["showing"]):
        return None

    slides = slides_of(Edition.at(engine, showing["entry"], lang))
    found = next((slide for slide in slides if slide.id == showing["slide"]), None)
    return found and plenary.drawn(found, engine.state["simulated"], Translator(lang))
