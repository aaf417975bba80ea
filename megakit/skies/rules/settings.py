"""The tables of a scenario that a game keeps, in `state["scenario"]`."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict  # pydantic checks typing's only from Python 3.12

from megakit.core.fields import AnyCase, Count, Country, Short, Whole
from megakit.house.rules.state import HouseSettings, Timetable
from megakit.house.rules.tables import TurnNumber
from ..view import TOP_LEVEL

MOST_PIECES = 30


Level = Annotated[Whole, Field(ge=1, le=TOP_LEVEL)]
Pieces = Annotated[Whole, Field(ge=0, le=MOST_PIECES)]


class Calendar(Timetable):
    first_year: int


class PublicTable(TypedDict):
    opinion: bool
    income: bool


class RulesTable(TypedDict):
    disclosure: Annotated[Literal["each_pays", "all_at_once"], AnyCase]
    distant_infantry_upkeep: Count
    fleet_repair: Count
    cards_per_victory: Pieces


class ParanoiaTable(TypedDict):
    start: Count
    panic: Annotated[Count, Field(ge=1)]
    abduction: Count
    terror_raid: Count
    infiltration: Count
    crisis: Count
    fallen_government: Count
    first_disclosure: Count
    nuclear_strike: Count


class Strength(TypedDict, total=False):
    """What a team starts with. A value left out comes from `[team_defaults]`."""

    opinion: Level
    income: Annotated[list[Count], Field(min_length=TOP_LEVEL, max_length=TOP_LEVEL)]
    interceptors: Pieces
    squads: Pieces
    agents: Pieces
    infantry: Pieces
    troops: Pieces
    fleets: Pieces
    nukes: Pieces
    base_defence: Pieces


class Term(TypedDict):
    ends: TurnNumber
    members: Annotated[list[Country], Short]


class CouncilTable(TypedDict):
    term: TurnNumber
    first_resolution: Count
    elected: Annotated[list[Term], Short]


class Settings(HouseSettings):
    clock: Calendar
    public: PublicTable
    rules: RulesTable
    paranoia: ParanoiaTable
    council: CouncilTable
    team_defaults: Strength
    areas: dict[str, str]
