"""The tables of a scenario file. data/scenarios/watch-the-skies.toml explains each value."""

from collections import Counter
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from megakit.core import limits
from megakit.core import scenario as files
from megakit.core.fields import Count, Country, Id, Label, Model, Whole, problem
from megakit.skies.state import TOP_LEVEL, Area
from megakit.skies.votes import ELECTED_SEATS, PERMANENT

MOST_TEAMS = 60
MOST_PIECES = 30


def _lower(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


def _upper(value: Any) -> Any:
    return value.upper() if isinstance(value, str) else value


AnyCase = BeforeValidator(_lower)
Level = Annotated[Whole, Field(ge=1, le=TOP_LEVEL)]
Pieces = Annotated[Whole, Field(ge=0, le=MOST_PIECES)]
TurnNumber = Annotated[Whole, Field(ge=1, le=200)]
Key = Annotated[Id, AnyCase]
Incomes = Annotated[list[Count], Field(min_length=TOP_LEVEL, max_length=TOP_LEVEL)]
Short = Field(max_length=limits.LIST_LENGTH)


class ClockTable(Model):
    turns: TurnNumber
    first_year: Count
    phases: Annotated[
        list[Annotated[float, Field(gt=0, le=600)]], Field(min_length=6, max_length=6)
    ]


class PublicTable(Model):
    opinion: bool
    income: bool


class RulesTable(Model):
    disclosure: Annotated[Literal["each_pays", "all_at_once"], AnyCase]
    distant_infantry_upkeep: Count
    fleet_repair: Count
    cards_per_victory: Pieces


class ParanoiaTable(Model):
    start: Count
    panic: Annotated[Count, Field(ge=1)]
    abduction: Count
    terror_raid: Count
    infiltration: Count
    crisis: Count
    fallen_government: Count
    first_disclosure: Count
    nuclear_strike: Count

    @model_validator(mode="after")
    def _starts_on_the_gauge(self) -> Self:
        if self.start > self.panic:
            raise problem("invalid.le", value=self.start, limit=self.panic)
        return self


class Strength(Model):
    """What a team starts with. A value left out comes from `[team_defaults]`."""

    opinion: Level | None = None
    income: Incomes | None = None
    interceptors: Pieces | None = None
    squads: Pieces | None = None
    agents: Pieces | None = None
    infantry: Pieces | None = None
    troops: Pieces | None = None
    fleets: Pieces | None = None
    nukes: Pieces | None = None
    base_defence: Pieces | None = None


class Team(Strength):
    nation: Country


class Term(Model):
    ends: TurnNumber
    members: Annotated[list[Country], Short]


class CouncilTable(Model):
    term: TurnNumber
    first_resolution: Count
    elected: Annotated[list[Term], Short]

    @model_validator(mode="after")
    def _fifteen_different_members(self) -> Self:
        members = [member for term in self.elected for member in term.members]
        _once_each([*PERMANENT, *members])
        if len(members) != ELECTED_SEATS:
            raise problem("skies.invalid.seats", found=len(members), needed=ELECTED_SEATS)
        return self


class TechnologyTable(Model):
    id: Key
    name: Label
    level: Annotated[Whole, Field(ge=1, le=20)]
    requires: Annotated[list[Key], Short] = Field(default_factory=list)
    upgrades: Annotated[Literal["interceptor", "squad"], AnyCase] | None = None
    copies: Pieces = 1
    on_grey_market: Pieces = 0


class CrisisTable(Model):
    turn: TurnNumber
    title: Label
    country: Country
    paranoia: Count | None = None


class Scenario(Model):
    clock: ClockTable
    public: PublicTable
    rules: RulesTable
    paranoia: ParanoiaTable
    council: CouncilTable
    team_defaults: Strength
    areas: Annotated[dict[Country, Annotated[Area, BeforeValidator(_upper)]], Short]
    teams: Annotated[list[Team], Field(min_length=1, max_length=MOST_TEAMS)]
    technologies: Annotated[list[TechnologyTable], Short]
    crises: Annotated[list[CrisisTable], Short]

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        _once_each(team.nation for team in self.teams)
        _once_each(technology.id for technology in self.technologies)
        needs = {technology.id: technology.requires for technology in self.technologies}
        for name, required in needs.items():
            if unknown := [other for other in required if other not in needs]:
                raise problem("skies.invalid.requires", name=name, unknown=unknown)
        try:
            TopologicalSorter(needs).prepare()
        except CycleError as error:
            raise problem("skies.invalid.circle", names=error.args[1]) from None
        return self


def _once_each(names: Iterable[str]) -> None:
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise problem("skies.invalid.twice", names=repeated)


def checked(tables: dict[str, Any]) -> Scenario:
    """A scenario need only say how it differs from the built-in one. Lists replace whole lists."""
    merged = files.read("watch-the-skies")
    del merged["game"], merged["title"]
    for name, table in tables.items():
        both_tables = isinstance(table, dict) and isinstance(merged.get(name), dict)
        merged[name] = merged[name] | table if both_tables else table
    return Scenario(**merged)
