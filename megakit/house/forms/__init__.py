"""Control's forms for the house rules. A game lists those that it wants among its own."""

from megakit.ui.nodes import Child, h
from ..rules import requests
from ..rules.state import HouseState
from .clock import face
from .common import HouseForm
from .memory import due_reminders

__all__ = ["due_reminders", "in_use", "status", "waiting"]


def status(form: HouseForm) -> Child:
    if form.state["over"]:
        return h("b", form.t("house.over"))
    return [h("b", form.t("board.turn", turn=form.state["turn"])), face(form)]


def in_use(state: HouseState, name: str) -> bool:
    used = {"tracks": state["tracks"], "rolls": state["rolls"], "inbox": state["requests"]}
    return bool(used.get(name, True))


def waiting(state: HouseState, name: str) -> int:
    return len(requests.waiting(state)) if name == "inbox" else 0
