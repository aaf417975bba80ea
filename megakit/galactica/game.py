"""Battlestar Galactica, as the core sees it."""

from megakit.core.game import Game, actions_in
from megakit.galactica import (
    boarding,
    checks,
    civilians,
    combat,
    corrections,
    crew,
    crises,
    damage,
    jumps,
    loyalty,
    resolving,
    resources,
    space,
    titles,
    turns,
    vipers,
)
from megakit.galactica.public import public
from megakit.galactica.setup import set_up
from megakit.galactica.state import State

CHAPTERS = (
    *(turns, crises, checks, resources, jumps),
    *(space, vipers, civilians, combat, resolving, damage, boarding),
    *(crew, titles, loyalty, corrections),
)


def phase(state: State, now: float) -> str:
    return "after_sleeper" if state["sleeper_done"] else "before_sleeper"


GAME = Game("galactica", actions_in(CHAPTERS), set_up, public, phase)
