"""Battlestar Galactica, the board game by Corey Konieczka (Fantasy Flight Games, 2008).

The calculators need no game. The typed actions are in `megakit.galactica.actions`.
"""

from .rules.checks import check_odds, skill_check
from .rules.combat import attack, attack_odds
from .rules.cylons import raider_step
from .rules.destinations import CARDS
from .rules.loyalty import loyalty_deck
from .rules.state import SKILLS
from .rules.titles import successor
from .rules.voyage import jump_outlook
from .view import KOBOL, LAST_JUMP_SPACE, RED_ZONE, RESOURCES, SLEEPER_DISTANCE

DESTINATIONS = tuple(CARDS)

__all__ = [
    "DESTINATIONS",
    "KOBOL",
    "LAST_JUMP_SPACE",
    "RED_ZONE",
    "RESOURCES",
    "SKILLS",
    "SLEEPER_DISTANCE",
    "attack",
    "attack_odds",
    "check_odds",
    "jump_outlook",
    "loyalty_deck",
    "raider_step",
    "skill_check",
    "successor",
]
