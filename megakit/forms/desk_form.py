"""A form that can also reach the hall, as those that every game has must."""

from typing import Any

from megakit.core.text import Translator
from megakit.hall import CurrentGame
from megakit.ui.form import Form, Host


class DeskForm(Form[Any]):
    def __init__(self, host: Host, t: Translator, current: CurrentGame) -> None:
        super().__init__(host, t)
        self.current, self.hall = current, current.hall
