"""The projector's page."""

from typing import Any

from megakit import board
from megakit.forms.screen import Page
from megakit.hall import CurrentGame
from megakit.ui.nodes import h


class Projector(Page):
    def __init__(self, current: CurrentGame) -> None:
        self.current = current

    def frame(self) -> dict[str, Any]:
        if self.current.problem:  # its cause, with the file's path, is shown on Control's pages
            return {
                "tree": h(".screen", h(".board.waiting", self.t("board.unavailable"))),
                "game": "",
            }
        tree = board.screen(self.current.public(), self.t, self.current.hall.audience_url)
        return {"tree": tree, "game": ""}
