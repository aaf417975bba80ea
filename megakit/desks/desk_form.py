"""A form that can also reach the hall, as those that every game has must."""

from pathlib import Path
from typing import Any

from megakit.core.books import require
from megakit.core.text import Translator
from megakit.hall.following import CurrentGame
from megakit.ui.form import Form, Host


class DeskForm(Form[Any]):
    def __init__(self, host: Host, t: Translator, current: CurrentGame) -> None:
        super().__init__(host, t)
        self.current, self.hall = current, current.hall

    @property
    def path(self) -> Path:
        """The game's file. A game that is played in memory has nothing to download or back up."""
        return require(self.host.engine.log.path, "notebook.in_memory")
