"""The projector's page."""

from megakit.desks.showing import slide_on_show
from megakit.hall.following import CurrentGame
from megakit.pages import board
from megakit.pages.page import Frame, Page
from megakit.ui.nodes import h


class Projector(Page):
    def __init__(self, current: CurrentGame) -> None:
        super().__init__()
        self.current = current

    def frame(self) -> Frame:
        if problem := self.current.problem:
            waiting = h(".board.waiting", board.trouble(problem.code, self.t))
            return {"tree": h(".screen", waiting), "game": ""}
        engine, url = self.current.engine, self.current.hall.audience_url
        slide = slide_on_show(engine, self.t.lang) if engine else None
        tree = board.screen(self.current.public(), self.t, url, slide=slide)
        return {"tree": tree, "game": engine.identity if engine else ""}
