"""Watch the Skies, the megagame by Jim Wallman: one module per chapter of its handbook.

The calculators here need no game. The typed actions are in `megakit.skies.actions`.
"""

from megakit.skies.diplomacy import diplomacy_odds
from megakit.skies.opinion import opinion_odds, opinion_roll
from megakit.skies.science import grey_market_odds, research_odds
from megakit.skies.votes import council_vote

__all__ = [
    "council_vote",
    "diplomacy_odds",
    "grey_market_odds",
    "opinion_odds",
    "opinion_roll",
    "research_odds",
]
