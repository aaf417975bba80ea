"""The tables of a scenario file. The built-in one explains each value."""

from collections import Counter
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from megakit.core import scenario as files
from megakit.core.fields import Count, Country, Id, Label, Model, Whole, problem
from ..view import PERMANENT
from .settings import (
    AnyCase,
    ClockTable,
    CouncilTable,
    ParanoiaTable,
    Pieces,
    PublicTable,
    RulesTable,
    Short,
    Strength,
    TurnNumber,
)
from .state import Area
from .votes import ELECTED_SEATS

MOST_TEAMS = 60
BUILT_IN = Path(__file__).parents[1] / "scenarios" / "watch-the-skies.toml"


Key = Annotated[Id, AnyCase]


def _upper(value: Any) -> Any:
    return value.upper() if isinstance(value, str) else value


def _starts_on_the_gauge(table: ParanoiaTable) -> ParanoiaTable:
    if table["start"] > table["panic"]:
        raise problem("invalid.le", value=table["start"], limit=table["panic"])
    return table


def _fifteen_different_members(table: CouncilTable) -> CouncilTable:
    members = [member for term in table["elected"] for member in term["members"]]
    _once_each([*PERMANENT, *members])
    if len(members) != ELECTED_SEATS:
        raise problem("skies.invalid.seats", found=len(members), needed=ELECTED_SEATS)
    return table


class TeamTable(Strength):
    nation: Country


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
    paranoia: Annotated[ParanoiaTable, AfterValidator(_starts_on_the_gauge)]
    council: Annotated[CouncilTable, AfterValidator(_fifteen_different_members)]
    team_defaults: Strength
    areas: Annotated[dict[Country, Annotated[Area, BeforeValidator(_upper)]], Short]
    teams: Annotated[list[TeamTable], Field(min_length=1, max_length=MOST_TEAMS)]
    technologies: Annotated[list[TechnologyTable], Short]
    crises: Annotated[list[CrisisTable], Short]

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        _once_each(team["nation"] for team in self.teams)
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
    merged = files.read(BUILT_IN)
    del merged["game"], merged["title"]
    for name, table in tables.items():
        both_tables = isinstance(table, dict) and isinstance(merged.get(name), dict)
        merged[name] = merged[name] | table if both_tables else table
    return Scenario(**merged)
