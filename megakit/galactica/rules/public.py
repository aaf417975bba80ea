"""Everything that the room may know, built field by field."""

from megakit.core.actions import base_view
from megakit.core.events import only
from ..view import AREAS, FaceUp, PublicPlayer, View
from . import jumps, resources
from .state import State, full_board


def public(state: State) -> View:
    now = resources.snapshot(state["turn"], state["resources"], state["distance"])
    face_up: FaceUp = only(FaceUp, state)
    return View(
        **base_view(state),
        **face_up,
        players=[
            only(PublicPlayer, player, character=character, revealed=player["cylon"])
            for character, player in state["players"].items()
        ],
        history=[*state["history"], now],
        sleeper_due=jumps.sleeper_due(state),
        last_check=state["checks"][-1] if state["checks"] else None,
        civilians_lost=len(state["civilians_lost"]),
        space=[state["space"][str(area)] for area in AREAS] if full_board(state) else [],
    )
