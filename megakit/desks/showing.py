"""A running game's slides. They take a moment to make, so each step of the show reuses them."""

from typing import Any
from weakref import WeakKeyDictionary

from megakit.core.engine import Engine
from megakit.core.log import Log
from megakit.core.text import Translator
from megakit.parts.debrief.record import Record
from megakit.parts.debrief.slides import Slide
from megakit.ui.nodes import Node

_STEPS = ("show_slide", "arrange_slides", "announce")
_MADE: WeakKeyDictionary[Engine, dict[str, tuple[object, list[Slide]]]] = WeakKeyDictionary()


def record_at(engine: Engine, entry_id: int) -> Record[Any]:
    """For a thread apart: it reads the file by itself, and does the slow part."""
    log = Log(engine.log.path) if engine.log.path else engine.log
    record = Record(engine.rules, log.read(1, entry_id))
    _ = record.views
    return record


def slides_at(engine: Engine, entry_id: int, lang: str) -> list[Slide]:
    """Of the game as it stood after that entry."""
    from megakit.analysis import plenary  # most pages never need the analysis

    last = next(entry for entry in engine.newest_first(entry_id) if entry.action not in _STEPS)
    made = _MADE.setdefault(engine, {})
    dropped = tuple(engine.state["plenary"]["dropped"])
    if lang not in made or made[lang][0] != (last.submission, dropped):
        record = Record(engine.rules, engine.log.read(1, last.id))
        made[lang] = (last.submission, dropped), plenary.deck(record, lang, dropped)
    return made[lang][1]


def slide_on_show(engine: Engine, lang: str) -> Node | None:
    """The one secret thing that a public page is ever given."""
    if not (showing := engine.state["plenary"]["showing"]):
        return None
    from megakit.analysis import plenary

    slides = slides_at(engine, showing["entry"], lang)
    found = next((slide for slide in slides if slide.id == showing["slide"]), None)
    return found and plenary.drawn(found, engine.state["simulated"], Translator(lang))
