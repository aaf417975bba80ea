"""The typed actions of Battlestar Galactica. `session.submit` takes these or their dict form."""

from megakit.core.actions import News, Note, RetractNews
from megakit.galactica.boarding import BoardCenturion, RemoveCenturion
from megakit.galactica.checks import SkillCheck
from megakit.galactica.civilians import DestroyCivilian
from megakit.galactica.combat import Attack
from megakit.galactica.corrections import Adjust, ChangeDepth, ChangePlayer, SetUpAgain
from megakit.galactica.crew import Confine, MoveCharacter, Release, UseAbility
from megakit.galactica.crises import ActivateCylons, CylonAttack, PlayCrisis
from megakit.galactica.damage import DamageBasestar, DamageGalactica, RepairLocation, Sabotage
from megakit.galactica.jumps import AdvanceJump, CustomDestination, GainDistance, Jump
from megakit.galactica.loyalty import EnterLoyalties, RevealCylon, SleeperPhase
from megakit.galactica.resolving import ResolveRest, ResolveStep, SkipStep
from megakit.galactica.resources import ChangeResource
from megakit.galactica.space import MoveShips, PlaceShips, RemoveShips
from megakit.galactica.titles import GiveTitle
from megakit.galactica.turns import EndTurn, GiveTurn
from megakit.galactica.vipers import (
    FlyViper,
    LaunchScout,
    LaunchViper,
    LoseCraft,
    RepairCraft,
    TakeViper,
)

__all__ = [
    "ActivateCylons",
    "Adjust",
    "AdvanceJump",
    "Attack",
    "BoardCenturion",
    "ChangeDepth",
    "ChangePlayer",
    "ChangeResource",
    "Confine",
    "CustomDestination",
    "CylonAttack",
    "DamageBasestar",
    "DamageGalactica",
    "DestroyCivilian",
    "EndTurn",
    "EnterLoyalties",
    "FlyViper",
    "GainDistance",
    "GiveTitle",
    "GiveTurn",
    "Jump",
    "LaunchScout",
    "LaunchViper",
    "LoseCraft",
    "MoveCharacter",
    "MoveShips",
    "News",
    "Note",
    "PlaceShips",
    "PlayCrisis",
    "Release",
    "RemoveCenturion",
    "RemoveShips",
    "RepairCraft",
    "RepairLocation",
    "ResolveRest",
    "ResolveStep",
    "RetractNews",
    "RevealCylon",
    "Sabotage",
    "SetUpAgain",
    "SkillCheck",
    "SkipStep",
    "SleeperPhase",
    "TakeViper",
    "UseAbility",
]
