"""What megakit knows about the table. Hands, loyalty cards and civilians' faces are not here."""

from typing import Annotated, Any, Literal, TypedDict, get_args

from pydantic import Field

from megakit.core.actions import BaseState
from megakit.core.books import Books, look_up, require
from megakit.core.fields import Whole
from ..view import Check, FaceUp

Character = Literal[
    "roslin", "baltar", "zarek", "adama", "tigh", "helo", "apollo", "starbuck", "boomer", "tyrol"
]
Skill = Literal["politics", "leadership", "tactics", "piloting", "engineering"]
Depth = Literal["dials", "full"]
Area = Annotated[Whole, Field(ge=0, le=5)]
"""Clockwise from Galactica's nose."""

CHARACTERS: tuple[Character, ...] = get_args(Character)
SKILLS: tuple[Skill, ...] = get_args(Skill)


class Player(TypedDict):
    name: str
    location: str
    """A location, `viper` or `stranded`. On dials, `aboard` stands for any ordinary location."""
    area: int | None
    cylon: bool
    """Revealed. A hidden Cylon looks like anyone else."""
    sympathizer: bool
    ability_used: bool


class Step(TypedDict):
    """Something that the rules still have to settle. See steps.py."""

    id: str
    kind: str
    subject: str
    order: list[int]


class Rota(TypedDict):
    """What the passing of the turn needs to remember. Seats count from 0, in `players`."""

    played: list[int]
    """Whose turn each one was. A game begun in format 1 lacks its first turns."""
    admitted: list[int]
    """Sent to Sickbay during this turn."""
    hit: list[str]
    """On dials, the locations that were damaged as this turn came in."""


class Setup(TypedDict):
    """The scenario and the table's choices, as `setup.Choices` checked them."""

    characters: list[Character]
    names: list[str]
    first: Character | None
    depth: Depth
    variant: Any
    sympathizer: bool
    apollo_area: int
    resources: dict[Any, int]


class Tabletop(FaceUp):
    setup: Setup
    players: dict[str, Player]
    """By character, clockwise from the first player."""
    began_in: str
    """Where the current player was when the turn began."""
    rota: Rota
    crisis_done: bool
    sleeper_done: bool
    checks: list[Check]
    civilian_pile: int
    civilians_lost: list[str]
    space: dict[str, dict[str, int]]
    """By area, how many of `raider`, `heavy_raider`, `viper` (unmanned) and `civilian`."""
    spent_tokens: list[str]
    pending: list[Step]
    history: list[dict[str, int]]
    """The resources and distance at the start (turn 0) and after each turn."""
    loyalties: dict[str, str]
    """Empty until they are entered, after the end."""


class State(BaseState, Tabletop):
    pass


GalacticaBooks = Books[State]


def full_board(state: State) -> bool:
    return state["depth"] == "full"


def require_full_board(state: State) -> None:
    require(full_board(state), "galactica.error.needs_full_board")


def seat_of(state: State, character: str) -> int:
    return list(state["players"]).index(character)


def humans(state: State) -> list[str]:
    """Everyone who has not been revealed as a Cylon."""
    return [character for character, player in state["players"].items() if not player["cylon"]]


def human(state: State, character: str) -> Player:
    """It refuses one who has been revealed."""
    player = look_up(state["players"], character)
    require(not player["cylon"], "galactica.rule.revealed", character=character)
    return player


def needs_freedom(books: GalacticaBooks, character: str) -> None:
    place = books.state["players"][character]["location"]
    books.rule(place != "brig", "galactica.rule.in_brig", character=character)
    books.rule(place != "stranded", "galactica.rule.stranded")
