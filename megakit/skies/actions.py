"""The typed actions of Watch the Skies. `session.submit` takes these or their dict form."""

from megakit.core.actions import News, Note, RetractNews
from megakit.skies.allocation import AddTemporary, Allocate, TradeTemporary
from megakit.skies.bases import AttackBase, DetectBase, PlaceBase
from megakit.skies.building import ChangeProject, StartBuilding
from megakit.skies.corrections import AddTeam, Adjust, DropTeam
from megakit.skies.crises import AddCrisis, OpenCrisis, Pledge, ResolveCrisis
from megakit.skies.diplomacy import Diplomacy, MarkCountry, SetRelation
from megakit.skies.forces import AddUnit, Deploy, HitUnit, LoseUnit, NuclearStrike, Recall, Sail
from megakit.skies.interception import EndOperations, Intercept, Recover
from megakit.skies.messages import Broadcast, SendLaser
from megakit.skies.missions import AlienMission, CounterInfiltration, SettleMission, SettleMissions
from megakit.skies.modifiers import AddModifier, RemoveModifier
from megakit.skies.opinion import GoPublic, InstallGovernment, OpinionRoll
from megakit.skies.paranoia import ChangeParanoia, PostParanoia
from megakit.skies.relief import DeployAid, WithdrawAid, WriteResolution
from megakit.skies.science import (
    AddTechnology,
    GiveCard,
    MoveCard,
    Research,
    SearchGreyMarket,
    SellCard,
    ShareReport,
)
from megakit.skies.seats import ChangeSeat, Elect
from megakit.skies.timing import AddTime, NextPhase, PauseClock, PreviousPhase, StartClock
from megakit.skies.turn import EndGame, EndTurn
from megakit.skies.votes import CastRest, CastVote, CloseVote, OpenVote, WithdrawVote
from megakit.skies.workshop import Repair, Upgrade

__all__ = [
    "AddCrisis",
    "AddModifier",
    "AddTeam",
    "AddTechnology",
    "AddTemporary",
    "AddTime",
    "AddUnit",
    "Adjust",
    "AlienMission",
    "Allocate",
    "AttackBase",
    "Broadcast",
    "CastRest",
    "CastVote",
    "ChangeParanoia",
    "ChangeProject",
    "ChangeSeat",
    "CloseVote",
    "CounterInfiltration",
    "Deploy",
    "DeployAid",
    "DetectBase",
    "Diplomacy",
    "DropTeam",
    "Elect",
    "EndGame",
    "EndOperations",
    "EndTurn",
    "GiveCard",
    "GoPublic",
    "HitUnit",
    "InstallGovernment",
    "Intercept",
    "LoseUnit",
    "MarkCountry",
    "MoveCard",
    "News",
    "NextPhase",
    "Note",
    "NuclearStrike",
    "OpenCrisis",
    "OpenVote",
    "OpinionRoll",
    "PauseClock",
    "PlaceBase",
    "Pledge",
    "PostParanoia",
    "PreviousPhase",
    "Recall",
    "Recover",
    "RemoveModifier",
    "Repair",
    "Research",
    "ResolveCrisis",
    "RetractNews",
    "Sail",
    "SearchGreyMarket",
    "SellCard",
    "SendLaser",
    "SetRelation",
    "SettleMission",
    "SettleMissions",
    "ShareReport",
    "StartBuilding",
    "StartClock",
    "TradeTemporary",
    "Upgrade",
    "WithdrawAid",
    "WithdrawVote",
    "WriteResolution",
]
