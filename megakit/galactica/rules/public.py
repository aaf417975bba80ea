"""Everything that the room may know, built field by field."""

from megakit.core.actions import base_view
from ..view import AREAS, PublicPlayer, View
from . import jumps, resources
from .state import State, full_board


def public(state: State) -> View:
    now = resources.snapshot(state["turn"], state["resources"], state["distance"])
    return View(
        **base_view(state),
        depth=state["depth"],
        players=[
            PublicPlayer(
                character=character,
                name=player["name"],
                location=player["location"],
                area=player["area"],
                revealed=player["cylon"],
            )
            for character, player in state["players"].items()
        ],
        current=state["current"],
        titles=state["titles"],
        resources=state["resources"],
        history=[*state["history"], now],
        jump_track=state["jump_track"],
        distance=state["distance"],
        route=state["route"],
        sleeper_due=jumps.sleeper_due(state),
        destiny=state["destiny"],
        last_check=state["checks"][-1] if state["checks"] else None,
        nukes=state["nukes"],
        vipers=state["vipers"],
        raptors=state["raptors"],
        civilians_lost=len(state["civilians_lost"]),
        space=[state["space"][str(area)] for area in AREAS] if full_board(state) else [],
        basestars=state["basestars"],
        centurions=state["centurions"],
        damaged=state["damaged"],
        effects=state["effects"],
        winner=state["winner"],
        ending=state["ending"],
    )
