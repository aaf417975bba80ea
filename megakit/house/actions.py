"""The house actions, which a game takes as they are or extends."""

from megakit.core.actions import Note
from megakit.core.stage import Announce, ArrangeSlides, ShowSlide, Star, Unstar
from megakit.core.stories import EditNews, News, RetractNews
from megakit.core.timekeeping import ShiftClock
from .rules.crises import AddCrisis, OpenCrisis, ResolveCrisis
from .rules.modifiers import AddModifier, RemoveModifier
from .rules.press import Statement, TrustPress
from .rules.reminders import DismissReminder, Remind
from .rules.requests import AcceptRequests, AnswerRequest, Request, WithdrawRequest
from .rules.rescheduling import ChangeSchedule, TrimTurns
from .rules.rolls import AddRoll, EditRoll, HouseRoll, RemoveRoll
from .rules.teams import AddTeam, DropTeam, EditTeam
from .rules.timing import AddTime, NextPhase, PauseClock, PreviousPhase, StartClock
from .rules.tracks import AddTrack, ChangeTrack, EditTrack, RemoveTrack, Transfer
from .rules.turn import Adjust, EndGame, EndTurn, TakeBack

__all__ = [
    "AcceptRequests", "AddCrisis", "AddModifier", "AddRoll", "AddTeam", "AddTime", "AddTrack",
    "Adjust", "Announce", "AnswerRequest", "ArrangeSlides", "ChangeSchedule", "ChangeTrack",
    "DismissReminder", "DropTeam", "EditNews", "EditRoll", "EditTeam", "EditTrack", "EndGame",
    "EndTurn", "HouseRoll", "News", "NextPhase", "Note", "OpenCrisis", "PauseClock",
    "PreviousPhase", "Remind", "RemoveModifier", "RemoveRoll", "RemoveTrack", "Request",
    "ResolveCrisis", "RetractNews", "ShiftClock", "ShowSlide", "Star", "StartClock", "Statement",
    "TakeBack", "Transfer", "TrimTurns", "TrustPress", "Unstar", "WithdrawRequest",
]  # fmt: skip
