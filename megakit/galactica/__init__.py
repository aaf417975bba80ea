"""Battlestar Galactica, the board game by Corey Konieczka (Fantasy Flight Games, 2008).

The calculators need no game. The typed actions are in `megakit.galactica.actions`.
"""

from megakit.galactica.combat import attack, attack_odds
from megakit.galactica.counting import check_odds, skill_check
from megakit.galactica.cylons import raider_step
from megakit.galactica.loyalty import loyalty_deck
from megakit.galactica.titles import successor

__all__ = [
    "attack",
    "attack_odds",
    "check_odds",
    "loyalty_deck",
    "raider_step",
    "skill_check",
    "successor",
]
