"""Everything that the room may know, built field by field."""

from typing import TypedDict

from megakit.core.actions import Item
from megakit.galactica import jumps, resources
from megakit.galactica.state import AREAS, Basestar, Check, Leg, State, full_board


class Seat(TypedDict):
    character: str
    name: str
    location: str
    area: int | None
    revealed: bool


class Public(TypedDict):
    game: str
    title: dict[str, str]
    simulated: bool
    turn: int
    over: bool
    news: list[Item]
    depth: str
    players: list[Seat]
    current: str
    titles: dict[str, str]
    resources: dict[str, int]
    history: list[dict[str, int]]
    jump_track: int
    distance: int
    route: list[Leg]
    sleeper_due: bool
    destiny: int
    last_check: Check | None
    nukes: int
    vipers: dict[str, int]
    raptors: dict[str, int]
    civilians_lost: int
    space: list[dict[str, int]]
    basestars: dict[str, Basestar]
    centurions: list[int]
    damaged: list[str]
    effects: list[str]
    winner: str | None
    ending: str | None


def public(state: State) -> Public:
    now = resources.snapshot(state["turn"], state["resources"], state["distance"])
    return Public(
        game=state["game"],
        title=state["title"],
        simulated=state["simulated"],
        turn=state["turn"],
        over=state["over"],
        news=state["news"],
        depth=state["depth"],
        players=[
            Seat(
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
