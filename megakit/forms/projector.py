"""The projector's page."""

from typing import Any

from megakit import board
from megakit.desks.page import Page
from megakit.desks.showing import slide_on_show
from megakit.hall import CurrentGame
from megakit.ui.nodes import h


class Projector(Page):
    def __init__(self, current: CurrentGame) -> None:
        self.current = current

    def frame(self) -> dict[str, Any]:
        if problem := self.current.problem:
            waiting = h(".board.waiting", board.trouble(problem.code, self.t))
            return {"tree": h(".screen", waiting), "game": ""}
        engine, url = self.current.engine, self.current.hall.audience_url
        slide = slide_on_show(engine, self.t.lang) if engine else None
        tree = board.screen(self.current.public(), self.t, url, slide=slide)
        return {"tree": tree, "game": engine.identity if engine else ""}
