"""Watch the Skies, the megagame by Jim Wallman: one module per chapter of its handbook.

The calculators here need no game. The typed actions are in `megakit.skies.actions`.
"""

from pathlib import Path

from megakit.core.text import GAME_FOLDERS
from .rules.diplomacy import diplomacy_odds
from .rules.opinion import opinion_odds, opinion_roll
from .rules.science import grey_market_odds, research_odds
from .rules.votes import council_vote

__all__ = [
    "council_vote",
    "diplomacy_odds",
    "grey_market_odds",
    "opinion_odds",
    "opinion_roll",
    "research_odds",
]

GAME_FOLDERS[Path(__file__).parent] = None  # so that a calculator's refusal finds its text
