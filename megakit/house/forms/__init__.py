"""Control's forms for the house rules. A game lists those that it wants among its own."""

from megakit.ui.nodes import Child, h
from ..rules.state import HouseState
from .clock import face
from .common import HouseForm
from .memory import due_reminders

__all__ = ["due_reminders", "in_use", "status"]


def status(form: HouseForm) -> Child:
    if form.state["over"]:
        return h("b", form.t("house.over"))
    return [h("b", form.t("board.turn", turn=form.state["turn"])), face(form)]


def in_use(state: HouseState, name: str) -> bool:
    return bool({"tracks": state["tracks"], "rolls": state["rolls"]}.get(name, True))
