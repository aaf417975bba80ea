"""The projector's page."""

from megakit.core.text import LANGUAGES
from megakit.desks.showing import slide_on_show
from megakit.hall.current import PublicGame, Shown
from megakit.hall.following import CurrentGame
from megakit.hall.links import name_of
from megakit.pages import board
from megakit.pages.page import Frame, Page
from megakit.ui.nodes import h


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
