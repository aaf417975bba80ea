"""Watch the Skies, the megagame by Jim Wallman: one module per chapter of its handbook.

The calculators here need no game. The typed actions are in `megakit.skies.actions`.
"""

from .rules.diplomacy import diplomacy_modifiers, diplomacy_odds, diplomacy_roll
from .rules.opinion import opinion_modifiers, opinion_odds, opinion_roll
from .rules.science import grey_market_odds, research_odds
from .rules.tokens import MOST_MEDIA
from .rules.votes import ELECTED_SEATS, council_vote
from .rules.votes import NEEDED as VOTES_NEEDED
from .view import PERMANENT

__all__ = [
    "ELECTED_SEATS",
    "MOST_MEDIA",
    "PERMANENT",
    "VOTES_NEEDED",
    "council_vote",
    "diplomacy_modifiers",
    "diplomacy_odds",
    "diplomacy_roll",
    "grey_market_odds",
    "opinion_modifiers",
    "opinion_odds",
    "opinion_roll",
    "research_odds",
]
