"""The typed actions of Battlestar Galactica. `session.submit` takes these or their dict form."""

from megakit.core.actions import Note
from megakit.core.stage import Announce, ArrangeSlides, ShowSlide, Star, Unstar
from megakit.core.stories import News, RetractNews
from .rules.boarding import BoardCenturion, RemoveCenturion
from .rules.checks import SkillCheck
from .rules.civilians import DestroyCivilian
from .rules.combat import Attack
from .rules.corrections import Adjust, ChangeDepth, ChangePlayer, SetUpAgain, TakeBack
from .rules.crew import Confine, MoveCharacter, Release, UseAbility
from .rules.crises import ActivateCylons, CylonAttack, PlayCrisis
from .rules.damage import DamageBasestar, DamageGalactica, RepairLocation, Sabotage
from .rules.jumps import AdvanceJump, CustomDestination, GainDistance, Jump
from .rules.loyalty import EnterLoyalties, RevealCylon, SleeperPhase
from .rules.resolving import ResolveRest, ResolveStep, SkipStep
from .rules.resources import ChangeResource
from .rules.space import MoveShips, PlaceShips, RemoveShips
from .rules.titles import GiveTitle
from .rules.turns import EndTurn, GiveTurn
from .rules.vipers import FlyViper, LaunchScout, LaunchViper, LoseCraft, RepairCraft, TakeViper

__all__ = [
    "ActivateCylons", "Adjust", "AdvanceJump", "Announce", "ArrangeSlides", "Attack",
    "BoardCenturion", "ChangeDepth", "ChangePlayer", "ChangeResource", "Confine",
    "CustomDestination", "CylonAttack", "DamageBasestar", "DamageGalactica", "DestroyCivilian",
    "EndTurn", "EnterLoyalties", "FlyViper", "GainDistance", "GiveTitle", "GiveTurn", "Jump",
    "LaunchScout", "LaunchViper", "LoseCraft", "MoveCharacter", "MoveShips", "News", "Note",
    "PlaceShips", "PlayCrisis", "Release", "RemoveCenturion", "RemoveShips", "RepairCraft",
    "RepairLocation", "ResolveRest", "ResolveStep", "RetractNews", "RevealCylon", "Sabotage",
    "SetUpAgain", "ShowSlide", "SkillCheck", "SkipStep", "SleeperPhase", "Star", "TakeBack",
    "TakeViper", "Unstar", "UseAbility",
]  # fmt: skip
