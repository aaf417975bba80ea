"""The typed actions of Watch the Skies. `session.submit` takes these or their dict form."""

from megakit.core.actions import News, Note, RetractNews
from megakit.core.timekeeping import ShiftClock
from .rules.allocation import AddTemporary, Allocate, TradeTemporary
from .rules.bases import AttackBase, DetectBase, PlaceBase
from .rules.building import ChangeProject, StartBuilding
from .rules.corrections import AddTeam, Adjust, DropTeam
from .rules.crises import AddCrisis, OpenCrisis, Pledge, ResolveCrisis
from .rules.diplomacy import Diplomacy, MarkCountry, SetRelation
from .rules.forces import AddUnit, Deploy, HitUnit, LoseUnit, NuclearStrike, Recall, Sail
from .rules.interception import EndOperations, Intercept, Recover
from .rules.messages import Broadcast, SendLaser
from .rules.missions import AlienMission, CounterInfiltration, SettleMission, SettleMissions
from .rules.modifiers import AddModifier, RemoveModifier
from .rules.opinion import GoPublic, InstallGovernment, OpinionRoll
from .rules.paranoia import ChangeParanoia, PostParanoia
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
from .rules.timing import AddTime, NextPhase, PauseClock, PreviousPhase, StartClock
from .rules.turn import EndGame, EndTurn
from .rules.votes import CastRest, CastVote, CloseVote, OpenVote, WithdrawVote
from .rules.workshop import Repair, Upgrade

__all__ = [
    "AddCrisis", "AddModifier", "AddTeam", "AddTechnology", "AddTemporary", "AddTime", "AddUnit",
    "Adjust", "AlienMission", "Allocate", "AttackBase", "Broadcast", "CastRest", "CastVote",
    "ChangeParanoia", "ChangeProject", "ChangeSeat", "CloseVote", "CounterInfiltration", "Deploy",
    "DeployAid", "DetectBase", "Diplomacy", "DropTeam", "Elect", "EndGame", "EndOperations",
    "EndTurn", "GiveCard", "GoPublic", "HitUnit", "InstallGovernment", "Intercept", "LoseUnit",
    "MarkCountry", "MoveCard", "News", "NextPhase", "Note", "NuclearStrike", "OpenCrisis",
    "OpenVote", "OpinionRoll", "PauseClock", "PlaceBase", "Pledge", "PostParanoia", "PreviousPhase",
    "Recall", "Recover", "RemoveModifier", "Repair", "Research", "ResolveCrisis", "RetractNews",
    "Sail", "SearchGreyMarket", "SellCard", "SendLaser", "SetRelation", "SettleMission",
    "SettleMissions", "ShareReport", "ShiftClock", "StartBuilding", "StartClock",
    "TradeTemporary", "Upgrade", "WithdrawAid", "WithdrawVote", "WriteResolution",
]  # fmt: skip
