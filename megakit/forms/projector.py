"""The projector's page."""

from typing import Any

from megakit import board
from megakit.desks.page import Page
from megakit.hall import CurrentGame
from megakit.ui.nodes import h


class Projector(Page):
    def __init__(self, current: CurrentGame) -> None:
        self.current = current

    def frame(self) -> dict[str, Any]:
        if problem := self.current.problem:
            waiting = h(".board.waiting", board.trouble(problem.code, self.t))
            return {"tree": h(".screen", waiting), "game": ""}
        tree = board.screen(self.current.public(), self.t, self.current.hall.audience_url)
        return {"tree": tree, "game": ""}
