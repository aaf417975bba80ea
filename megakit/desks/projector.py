"""The projector's page, and the slide on show. Each step of the show reuses the slides."""

from functools import lru_cache
from typing import NamedTuple

from megakit.analysis import plenary
from megakit.core.engine import Engine
from megakit.core.text import LANGUAGES, Translator
from megakit.hall.current import PublicGame, Shown
from megakit.hall.following import CurrentGame
from megakit.hall.links import name_of
from megakit.pages import board
from megakit.pages.page import Frame, Page
from megakit.parts.debrief.record import Record
from megakit.parts.debrief.slides import Slide
from megakit.ui.nodes import Node, h

_STEPS = ("show_slide", "arrange_slides", "announce")


class Edition(NamedTuple):
    """All that decides the slides. Making them only reads the log, so any thread may."""

    engine: Engine
    entry: int
    submission: str
    dropped: tuple[str, ...]

    @classmethod
    def at(cls, engine: Engine, entry_id: int) -> "Edition":
        """Of the game as it stood after that entry."""
        last = next(entry for entry in engine.newest_first(entry_id) if entry.action not in _STEPS)
        dropped = tuple(engine.state["plenary"]["dropped"])
        return cls(engine, last.id, last.submission, dropped)


@lru_cache(maxsize=2)
def slides_of(deck: Edition) -> dict[str, list[Slide]]:
    """By language, from one reading of the log."""
    record = Record(deck.engine.rules, deck.engine.log.read(1, deck.entry))
    return {lang: plenary.deck(record, lang, deck.dropped) for lang in LANGUAGES}


def slide_on_show(engine: Engine, lang: str) -> Node | None:
    """The one secret thing that a public page is ever given."""
    showing = engine.state["plenary"]["showing"]
    if not showing or showing["slide"] in engine.state["plenary"]["dropped"]:
        return None
    slides = slides_of(Edition.at(engine, showing["entry"]))[lang]
    found = next((slide for slide in slides if slide.id == showing["slide"]), None)
    return found and plenary.drawn(found, engine.state["simulated"], Translator(lang))


class Projector(Page):
    def __init__(self, current: CurrentGame) -> None:
        super().__init__()
        self.current = current

    def frame(self) -> Frame:
        shown = self.current.shown if isinstance(self.current, PublicGame) else seen(self.current)
        if shown.trouble:
            waiting = h(".board.waiting", board.trouble(shown.trouble, self.t))
            return {"tree": h(".screen", waiting), "game": ""}
        slide = shown.slides.get(self.t.lang)
        tree = board.screen(shown.public, self.t, shown.audience_url, slide=slide)
        return {"tree": tree, "game": shown.game or ""}


def seen(current: CurrentGame) -> Shown:
    """Its view may share parts with the state."""
    engine, problem = current.engine, current.problem
    slides = {lang: slide_on_show(engine, lang) for lang in LANGUAGES} if engine else {}
    return Shown(
        name_of(engine.identity) if engine else None,
        current.public(),
        {lang: slide for lang, slide in slides.items() if slide},
        current.hall.audience_url,
        problem.code if problem else None,
    )
