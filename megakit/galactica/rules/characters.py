"""The numbers on the character sheets, and the locations."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import AfterValidator, Field

from megakit.core.fields import problem
from .state import Character

GalacticaLocation = Literal[
    "ftl_control",
    "weapons_control",
    "command",
    "communications",
    "admirals_quarters",
    "research_lab",
    "hangar_deck",
    "armory",
]
ColonialLocation = Literal["press_room", "presidents_office", "administration"]
CylonLocation = Literal["caprica", "cylon_fleet", "human_fleet", "resurrection_ship"]
Hazard = Literal["sickbay", "brig"]
Location = Literal[GalacticaLocation, ColonialLocation, CylonLocation]

GALACTICA: tuple[str, ...] = get_args(GalacticaLocation)
COLONIAL_ONE: tuple[str, ...] = get_args(ColonialLocation)
CYLON_LOCATIONS: tuple[str, ...] = get_args(CylonLocation)
HAZARDS: tuple[str, ...] = get_args(Hazard)


class Profile(NamedTuple):
    kind: str
    start: str
    draw: dict[str, int]
    """Cards a turn. `a_or_b` is any mix of two skills."""
    hand_limit: int = 10


PROFILES = {
    "roslin": Profile("political", "presidents_office", {"politics": 3, "leadership": 2}),
    "baltar": Profile(
        "political", "research_lab", {"politics": 2, "leadership": 1, "engineering": 1}
    ),
    "zarek": Profile("political", "administration", {"politics": 2, "leadership": 2, "tactics": 1}),
    "adama": Profile("military", "admirals_quarters", {"leadership": 3, "tactics": 2}),
    "tigh": Profile("military", "command", {"leadership": 2, "tactics": 3}),
    "helo": Profile("military", "stranded", {"leadership": 2, "tactics": 2, "piloting": 1}),
    "apollo": Profile("pilot", "viper", {"tactics": 1, "piloting": 2, "leadership_or_politics": 2}),
    "starbuck": Profile(
        "pilot", "hangar_deck", {"tactics": 2, "piloting": 2, "leadership_or_engineering": 1}
    ),
    "boomer": Profile("pilot", "armory", {"tactics": 2, "piloting": 2, "engineering": 1}),
    "tyrol": Profile(
        "support", "hangar_deck", {"politics": 1, "leadership": 2, "engineering": 2}, 8
    ),
}


def _distinct(characters: list[Character]) -> list[Character]:
    for character in characters:
        if characters.count(character) > 1:
            raise problem("galactica.error.character_twice", character=character)
    return characters


Cast = Annotated[list[Character], Field(min_length=3, max_length=6), AfterValidator(_distinct)]


def balanced_choices(taken: Sequence[str]) -> list[str]:
    """Who the next player may pick: support, or a kind that has the most characters left."""
    left = {name: sheet.kind for name, sheet in PROFILES.items() if name not in taken}
    kinds = list(left.values())
    most = max(kinds.count(kind) for kind in ("political", "military", "pilot"))
    return [name for name, kind in left.items() if kind == "support" or kinds.count(kind) == most]


def can_fly(character: str) -> bool:
    return "piloting" in PROFILES[character].draw
