"""Battlestar Galactica, the board game by Corey Konieczka (Fantasy Flight Games, 2008).

The calculators need no game. The typed actions are in `megakit.galactica.actions`.
"""

from pathlib import Path

from megakit.core.text import GAME_FOLDERS
from .rules.combat import attack, attack_odds
from .rules.counting import check_odds, skill_check
from .rules.cylons import raider_step
from .rules.loyalty import loyalty_deck
from .rules.titles import successor

__all__ = [
    "attack",
    "attack_odds",
    "check_odds",
    "loyalty_deck",
    "raider_step",
    "skill_check",
    "successor",
]

GAME_FOLDERS[Path(__file__).parent] = None  # so that a calculator's refusal finds its text
