"""The typed actions of Watch the Skies. `session.submit` takes these or their dict form."""

from megakit.core.actions import Note
from megakit.core.stage import Announce, ArrangeSlides, ShowSlide, Star, Unstar
from megakit.core.stories import News, RetractNews
from megakit.core.timekeeping import ShiftClock
from megakit.house.actions import (
    AddTime,
    AddTrack,
    ChangeTrack,
    DismissReminder,
    EditNews,
    EditRoll,
    EditTrack,
    HouseRoll,
    NextPhase,
    PauseClock,
    PreviousPhase,
    Remind,
    RemoveModifier,
    RemoveRoll,
    RemoveTrack,
    StartClock,
    Statement,
    Transfer,
    TrimTurns,
    TrustPress,
    WithdrawRequest,
)  # fmt: skip
from .rules.allocation import AddTemporary, Allocate, TradeTemporary
from .rules.asking import AcceptRequests, AnswerRequest, Request
from .rules.bases import AttackBase, DetectBase, PlaceBase
from .rules.building import ChangeProject, StartBuilding
from .rules.calendar import ChangeSchedule
from .rules.corrections import AddTeam, Adjust, DropTeam, EditTeam
from .rules.crises import AddCrisis, OpenCrisis, Pledge, ResolveCrisis
from .rules.diplomacy import Diplomacy, MarkCountry, SetRelation
from .rules.facts import TakeBack
from .rules.forces import AddUnit, Deploy, HitUnit, LoseUnit, NuclearStrike, Recall, Sail
from .rules.interception import EndOperations, Intercept, Recover
from .rules.messages import Broadcast, SendLaser
from .rules.missions import AlienMission, CounterInfiltration, SettleMission, SettleMissions
from .rules.modifiers import AddModifier, AddRoll
from .rules.opinion import GoPublic, InstallGovernment, OpinionRoll
from .rules.paranoia import ChangePanicLimit, ChangeParanoia, PostParanoia
from .rules.relief import DeployAid, WithdrawAid, WriteResolution
from .rules.science import (
    AddTechnology,
    GiveCard,
    MoveCard,
    Research,
    SearchGreyMarket,
    SellCard,
    ShareReport,
)
from .rules.seats import ChangeSeat, Elect
from .rules.turn import EndGame, EndTurn
from .rules.votes import CastRest, CastVote, CloseVote, OpenVote, WithdrawVote
from .rules.workshop import Repair, Upgrade

__all__ = [
    "AcceptRequests", "AddCrisis", "AddModifier", "AddRoll", "AddTeam", "AddTechnology",
    "AddTemporary", "AddTime", "AddTrack", "AddUnit", "Adjust", "AlienMission", "Allocate",
    "Announce", "AnswerRequest", "ArrangeSlides", "AttackBase", "Broadcast", "CastRest", "CastVote",
    "ChangePanicLimit", "ChangeParanoia", "ChangeProject", "ChangeSchedule", "ChangeSeat",
    "ChangeTrack", "CloseVote", "CounterInfiltration", "Deploy", "DeployAid", "DetectBase",
    "Diplomacy", "DismissReminder", "DropTeam", "EditNews", "EditRoll", "EditTeam", "EditTrack",
    "Elect", "EndGame", "EndOperations", "EndTurn", "GiveCard", "GoPublic", "HitUnit", "HouseRoll",
    "InstallGovernment", "Intercept", "LoseUnit", "MarkCountry", "MoveCard", "News", "NextPhase",
    "Note", "NuclearStrike", "OpenCrisis", "OpenVote", "OpinionRoll", "PauseClock", "PlaceBase",
    "Pledge", "PostParanoia", "PreviousPhase", "Recall", "Recover", "Remind", "RemoveModifier",
    "RemoveRoll", "RemoveTrack", "Repair", "Request", "Research", "ResolveCrisis", "RetractNews",
    "Sail", "SearchGreyMarket", "SellCard", "SendLaser", "SetRelation", "SettleMission",
    "SettleMissions", "ShareReport", "ShiftClock", "ShowSlide", "Star", "StartBuilding",
    "StartClock", "Statement", "TakeBack", "TradeTemporary", "Transfer", "TrimTurns", "TrustPress",
    "Unstar", "Upgrade", "WithdrawAid", "WithdrawRequest", "WithdrawVote", "WriteResolution",
]  # fmt: skip
