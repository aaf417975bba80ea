"""The house actions, which a game takes as they are or extends."""

from megakit.core.actions import News, Note, RetractNews
from megakit.core.stage import Announce, ArrangeSlides, ShowSlide, Star, Unstar
from megakit.core.timekeeping import ShiftClock
from .rules.crises import AddCrisis, OpenCrisis, ResolveCrisis
from .rules.modifiers import AddModifier, RemoveModifier
from .rules.press import EditNews, Statement, TrustPress
from .rules.reminders import DismissReminder, Remind
from .rules.requests import AcceptRequests, AnswerRequest, Request, WithdrawRequest
from .rules.rolls import AddRoll, EditRoll, HouseRoll, RemoveRoll
from .rules.teams import AddTeam, DropTeam, EditTeam
from .rules.timetable import ChangeSchedule, TrimTurns
from .rules.timing import AddTime, NextPhase, PauseClock, PreviousPhase, StartClock
from .rules.tracks import AddTrack, ChangeTrack, EditTrack, RemoveTrack, Transfer
from .rules.turn import Adjust, EndGame, EndTurn

__all__ = [
    "AcceptRequests", "AddCrisis", "AddModifier", "AddRoll", "AddTeam", "AddTime", "AddTrack",
    "Adjust", "Announce", "AnswerRequest", "ArrangeSlides", "ChangeSchedule", "ChangeTrack",
    "DismissReminder", "DropTeam", "EditNews", "EditRoll", "EditTeam", "EditTrack", "EndGame",
    "EndTurn", "HouseRoll", "News", "NextPhase", "Note", "OpenCrisis", "PauseClock",
    "PreviousPhase", "Remind", "RemoveModifier", "RemoveRoll", "RemoveTrack", "Request",
    "ResolveCrisis", "RetractNews", "ShiftClock", "ShowSlide", "Star", "StartClock", "Statement",
    "Transfer", "TrimTurns", "TrustPress", "Unstar", "WithdrawRequest",
]  # fmt: skip
