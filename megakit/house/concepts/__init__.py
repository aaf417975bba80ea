"""The house's concepts, in the order in which they are set up."""

from .crises import Crises
from .modifiers import Modifiers
from .press import Press
from .reminders import Reminders
from .requests import Requests
from .rolls import Rolls
from .schedule import Schedule
from .teams import Teams
from .tracks import Tracks

__all__ = [
    "ALL", "Crises", "Modifiers", "Press", "Reminders", "Requests", "Rolls", "Schedule", "Teams",
    "Tracks",
]  # fmt: skip

ALL = (Schedule, Teams, Tracks, Rolls, Modifiers, Reminders, Crises, Requests, Press)
