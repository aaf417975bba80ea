"""Watch the Skies, as the core sees it."""

from megakit.core.game import Game, actions_in
from megakit.skies import (
    allocation,
    bases,
    building,
    corrections,
    crises,
    diplomacy,
    forces,
    interception,
    messages,
    missions,
    modifiers,
    opinion,
    paranoia,
    relief,
    science,
    seats,
    timing,
    turn,
    votes,
    workshop,
)
from megakit.skies.public import public
from megakit.skies.setup import set_up

CHAPTERS = (
    timing, turn, allocation, forces, bases, missions, interception, diplomacy, opinion, paranoia,
    science, workshop, building, votes, crises, relief, seats, messages, modifiers, corrections,
)  # fmt: skip

GAME = Game("watch-the-skies", actions_in(CHAPTERS), set_up, public, timing.phase)
