"""The house actions, which a game takes as they are or extends."""

from megakit.core.actions import Note
from megakit.core.stage import Announce, ArrangeSlides, ShowSlide, Star, Unstar
from megakit.core.stories import EditNews, News, RetractNews
from megakit.core.timekeeping import ShiftClock
from .rules.crises import AddCrisis, OpenCrisis, ResolveCrisis
from .rules.handling import AddThing, Discard, DrawThings, EditThing, MoveThing
from .rules.letters import SendMessage
from .rules.modifiers import AddModifier, RemoveModifier
from .rules.moves import AddMove, EditMove, MakeMove, RemoveMove
from .rules.polls import CastBallot, CastOthers, ClosePoll, OpenPoll, RevealPoll
from .rules.press import Statement, TrustPress
from .rules.reminders import DismissReminder, Remind
from .rules.requests import AcceptRequests, AnswerRequest, Request, WithdrawRequest
from .rules.rescheduling import ChangeSchedule, TrimTurns
from .rules.rolls import AddRoll, EditRoll, RemoveRoll
from .rules.teams import AddTeam, DropTeam, EditTeam
from .rules.throwing import HouseRoll
from .rules.timing import AddTime, NextPhase, PauseClock, PreviousPhase, StartClock
from .rules.track_rules import AddTrack, EditTrack, RemoveTrack
from .rules.tracks import ChangeTrack, Transfer
from .rules.trades import AnswerTrade, Trade, TrustTrades
from .rules.turn import Adjust, EndGame, EndTurn, TakeBack

__all__ = [
    "AcceptRequests", "AddCrisis", "AddModifier", "AddMove", "AddRoll", "AddTeam", "AddThing",
    "AddTime", "AddTrack", "Adjust", "Announce", "AnswerRequest", "AnswerTrade", "ArrangeSlides",
    "CastBallot", "CastOthers", "ChangeSchedule", "ChangeTrack", "ClosePoll", "Discard",
    "DismissReminder", "DrawThings", "DropTeam", "EditMove", "EditNews", "EditRoll", "EditTeam",
    "EditThing", "EditTrack", "EndGame", "EndTurn", "HouseRoll", "MakeMove", "MoveThing", "News",
    "NextPhase", "Note", "OpenCrisis", "OpenPoll", "PauseClock", "PreviousPhase", "Remind",
    "RemoveModifier", "RemoveMove", "RemoveRoll", "RemoveTrack", "Request", "ResolveCrisis",
    "RetractNews", "RevealPoll", "SendMessage", "ShiftClock", "ShowSlide", "Star", "StartClock",
    "Statement", "TakeBack", "Trade", "Transfer", "TrimTurns", "TrustPress", "TrustTrades",
    "Unstar", "WithdrawRequest",
]  # fmt: skip
