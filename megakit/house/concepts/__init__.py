"""The house's concepts, in the order in which they are set up."""

from .crises import Crises
from .letters import Letters
from .modifiers import Modifiers
from .moves import Moves
from .polls import Polls
from .press import Press
from .reminders import Reminders
from .requests import Requests
from .rolls import Rolls
from .schedule import Schedule
from .teams import Teams
from .things import Things
from .tracks import Tracks, Upkeep
from .trades import Trades

__all__ = [
    "ALL", "Crises", "Letters", "Modifiers", "Moves", "Polls", "Press", "Reminders", "Requests",
    "Rolls", "Schedule", "Teams", "Things", "Tracks", "Trades", "Upkeep",
]  # fmt: skip

ALL = (
    Schedule, Teams, Tracks, Things, Upkeep, Rolls, Modifiers, Moves, Trades, Polls, Letters,
    Reminders, Crises, Requests, Press,
)  # fmt: skip
