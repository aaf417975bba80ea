"""Control's forms for the house rules. A game lists those that it wants among its own."""

from megakit.core.text import Message, msg
from megakit.ui.nodes import Child, h
from ..rules import requests
from ..rules.state import NARROWEST_FIRST, HouseState
from .clock import face
from .common import HouseForm
from .inbox import as_typed
from .memory import due_reminders

__all__ = ["as_typed", "audiences", "due_reminders", "in_use", "status", "waiting"]


def status(form: HouseForm) -> Child:
    if form.state["over"]:
        return h("b", form.t("house.over"))
    return [h("b", form.t("board.turn", turn=form.state["turn"])), face(form)]


def in_use(state: HouseState, name: str) -> bool:
    used = {"tracks": state["tracks"], "rolls": state["rolls"], "inbox": state["requests"]}
    return bool(used.get(name, True))


def waiting(state: HouseState, name: str) -> int:
    return len(requests.waiting(state)) if name == "inbox" else 0


def audiences(state: HouseState) -> dict[str, tuple[int, Message]]:
    def seen_by(viewer: str, name: object) -> tuple[int, Message]:
        return NARROWEST_FIRST.index(viewer), msg(f"house.form.show_to.{viewer}", name=name)

    return {
        **{f"track {k}": seen_by(t["seen_by"], t["name"]) for k, t in state["tracks"].items()},
        **{
            f"team {key}": seen_by("control" if team["hidden"] else "room", team["name"])
            for key, team in state["teams"].items()
        },
    }
