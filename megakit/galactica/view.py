"""What the table knows: the shape of the public view, and the numbers printed on the board."""

from typing import Literal, TypedDict, get_args

from megakit.core.actions import BaseView

Resource = Literal["fuel", "food", "morale", "population"]
Damageable = Literal[
    "ftl_control", "weapons_control", "command", "admirals_quarters", "hangar_deck", "armory"
]

RESOURCES: tuple[Resource, ...] = get_args(Resource)
HIGHEST = 15
RED_ZONE = {"fuel": 4, "food": 4, "morale": 5, "population": 6}
"""A dial is in the red at this number or less."""
AREAS = range(6)
LAST_JUMP_SPACE = 5
AT_RISK = {3: 3, 4: 1}
"""The spaces that allow an early jump, and the population that it risks."""
SLEEPER_DISTANCE = 4
KOBOL = 8
LAST_BOARDING_SPACE = 4
LOCATION_TOKENS: tuple[str, ...] = get_args(Damageable)
BASESTAR_TOKENS = {"critical": 2, "hangar": 1, "weapons": 1, "structural": 1}


def damage_points(tokens: list[str]) -> int:
    return sum(BASESTAR_TOKENS[token] for token in tokens)


class Basestar(TypedDict):
    area: int
    damage: list[str]


class Leg(TypedDict):
    turn: int
    destination: str
    name: str
    distance: int


class Check(TypedDict):
    turn: int
    purpose: str
    total: int | None
    difficulty: int
    outcome: str


class PublicPlayer(TypedDict):
    character: str
    name: str
    location: str
    area: int | None
    revealed: bool


class FaceUp(TypedDict):
    """The keys of the state that the room is sent as they are."""

    depth: str
    current: str
    titles: dict[str, str]
    resources: dict[str, int]
    jump_track: int
    distance: int
    route: list[Leg]
    destiny: int
    nukes: int
    vipers: dict[str, int]
    """Those not in space: `reserve`, `damaged`, `destroyed`. On dials, none is in space."""
    raptors: dict[str, int]
    basestars: dict[str, Basestar]
    centurions: list[int]
    damaged: list[str]
    effects: list[str]
    """Attack cards that stay in play until the fleet jumps."""
    winner: str | None
    ending: str | None


class View(BaseView, FaceUp):
    players: list[PublicPlayer]
    history: list[dict[str, int]]
    sleeper_due: bool
    last_check: Check | None
    civilians_lost: int
    space: list[dict[str, int]]
