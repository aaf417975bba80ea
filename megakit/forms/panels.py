"""One form, or one action's card, among a notebook's other widgets."""

from typing import Any

import traitlets

from megakit.core.events import detached
from megakit.desks.desk import Desk
from megakit.forms.screen import Screen
from megakit.hall.following import CurrentGame
from megakit.session import Session
from megakit.ui.form import Draw


class Panel(Screen):
    """Get one from `forms.panel` or `forms.action`. Its trait `entry` is the last that it made."""

    entry = traitlets.Any()

    def __init__(self, session: Session, name: str, draw: Draw[Any]) -> None:
        current = CurrentGame.of(session)

        def new_page() -> Desk:
            desk = Desk(current, name, only=draw)
            desk.on_entry = lambda entry: self.set_trait("entry", detached(entry))
            return desk

        super().__init__(current, new_page, memory=f"panel.{name}", look="part")
