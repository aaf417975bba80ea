"""The typed actions of Watch the Skies. `session.submit` takes these or their dict form."""
# mypy: disable-error-code="assignment"
# These are the house's, and then the game's own, some of which take their places.

from megakit.house import actions as _house
from megakit.house.actions import *  # noqa: F403
from .rules.allocation import AddTemporary, Allocate, TradeTemporary
from .rules.bases import AttackBase, DetectBase, PlaceBase
from .rules.building import ChangeProject, Repair, StartBuilding, Upgrade
from .rules.corrections import AddTeam, Adjust, ChangeSchedule, DropTeam, EditTeam
from .rules.crises import AddCrisis, Pledge, ResolveCrisis
from .rules.diplomacy import Diplomacy, MarkCountry, SetRelation
from .rules.forces import AddUnit, Deploy, HitUnit, LoseUnit, NuclearStrike, Recall, Sail
from .rules.interception import EndOperations, Intercept, Recover
from .rules.messages import Broadcast, SendLaser
from .rules.missions import AlienMission, CounterInfiltration, SettleMission, SettleMissions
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

__all__ = [
    "AddCrisis", "AddTeam", "AddTechnology", "AddTemporary", "AddUnit", "Adjust", "AlienMission",
    "Allocate", "AttackBase", "Broadcast", "CastRest", "CastVote", "ChangePanicLimit",
    "ChangeParanoia", "ChangeProject", "ChangeSchedule", "ChangeSeat", "CloseVote",
    "CounterInfiltration", "Deploy", "DeployAid", "DetectBase", "Diplomacy", "DropTeam", "EditTeam",
    "Elect", "EndGame", "EndOperations", "EndTurn", "GiveCard", "GoPublic", "HitUnit",
    "InstallGovernment", "Intercept", "LoseUnit", "MarkCountry", "MoveCard", "NuclearStrike",
    "OpenVote", "OpinionRoll", "PlaceBase", "Pledge", "PostParanoia", "Recall", "Recover", "Repair",
    "Research", "ResolveCrisis", "Sail", "SearchGreyMarket", "SellCard", "SendLaser", "SetRelation",
    "SettleMission", "SettleMissions", "ShareReport", "StartBuilding", "TradeTemporary", "Upgrade",
    "WithdrawAid", "WithdrawVote", "WriteResolution",
]  # fmt: skip
__all__ += _house.__all__
