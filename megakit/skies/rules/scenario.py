"""The tables of a scenario file. The built-in one explains each value."""

from collections import Counter
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Annotated, Any, Literal, NotRequired

from pydantic import AfterValidator, BeforeValidator, Discriminator, Field, Tag

from megakit.core import limits
from megakit.core.fields import (
    AnyCase,
    Count,
    Country,
    Key,
    Label,
    Model,
    Passage,
    Short,
    Whole,
    problem,
)
from megakit.house.rules import tables as house
from megakit.house.rules.naming import check
from megakit.reading import scenario as files
from ..view import PERMANENT
from .settings import CouncilTable, ParanoiaTable, Pieces, PublicTable, RulesTable, Strength
from .state import OWN_TEAMS, Area
from .votes import ELECTED_SEATS

BUILT_IN = Path(__file__).parents[1] / "scenarios" / "watch-the-skies.toml"

TeamKind = Annotated[Literal["team", "press", "aliens"], AnyCase]


def _upper(value: Any) -> Any:
    return value.upper() if isinstance(value, str) else value


def _starts_on_the_gauge(table: ParanoiaTable) -> ParanoiaTable:
    if table["start"] > table["panic"]:
        raise problem("invalid.le", value=table["start"], limit=table["panic"])
    return table


def _fifteen_different_members(table: CouncilTable) -> CouncilTable:
    members = [member for term in table["elected"] for member in term["members"]]
    if repeated := [name for name, count in Counter([*PERMANENT, *members]).items() if count > 1]:
        raise problem("skies.invalid.twice", names=repeated)
    if len(members) != ELECTED_SEATS:
        raise problem("skies.invalid.seats", found=len(members), needed=ELECTED_SEATS)
    return table


class CalendarTable(house.ClockTable):
    first_year: Count | None = None


class NationTable(Strength):
    nation: Country
    briefing: NotRequired[Passage]
    group: NotRequired[house.Sort]


class FurtherTeam(house.TeamTable):
    kind: TeamKind = "team"  # type: ignore[assignment]


def _sort_of_team(table: Any) -> str:
    is_further = isinstance(table, dict) and "nation" not in table and {"id", "name"} & set(table)
    return "[further]" if is_further else "[nation]"


AnyTeam = Annotated[
    Annotated[NationTable, Tag("[nation]")] | Annotated[FurtherTeam, Tag("[further]")],
    Discriminator(_sort_of_team),
]


class TechnologyTable(Model):
    id: Key
    name: Label
    level: Annotated[Whole, Field(ge=1, le=20)]
    requires: Annotated[list[Key], Short] = Field(default_factory=list)
    upgrades: Annotated[Literal["interceptor", "squad"], AnyCase] | None = None
    copies: Pieces = 1
    on_grey_market: Pieces = 0
    text: Passage | None = None


class CrisisTable(house.CrisisTable):
    country: Country
    paranoia: Count | None = None


class Scenario(house.HouseTables):
    clock: CalendarTable
    public: PublicTable
    rules: RulesTable
    paranoia: Annotated[ParanoiaTable, AfterValidator(_starts_on_the_gauge)]
    council: Annotated[CouncilTable, AfterValidator(_fifteen_different_members)]
    team_defaults: Strength
    areas: Annotated[dict[Country, Annotated[Area, BeforeValidator(_upper)]], Short]
    teams: Annotated[list[AnyTeam], Field(max_length=limits.TEAMS + len(OWN_TEAMS))]  # type: ignore[assignment]
    technologies: Annotated[list[TechnologyTable], Short]
    crises: Annotated[list[CrisisTable], Short]  # type: ignore[assignment]

    @property
    def nations(self) -> list[NationTable]:
        return [team for team in self.teams if not isinstance(team, FurtherTeam)]

    @property
    def further(self) -> list[tuple[int, FurtherTeam]]:
        """Each with its number in the list."""
        return [(n, team) for n, team in enumerate(self.teams, 1) if isinstance(team, FurtherTeam)]


def checked(tables: dict[str, Any]) -> Scenario:
    """A scenario need only say how it differs from the built-in one. Lists replace whole lists."""
    merged = files.read(BUILT_IN)
    del merged["game"], merged["title"]
    for name, table in tables.items():
        both_tables = isinstance(table, dict) and isinstance(merged.get(name), dict)
        merged[name] = merged[name] | table if both_tables else table
    scenario = Scenario(**merged)
    codes = [None if isinstance(team, FurtherTeam) else team["nation"] for team in scenario.teams]
    _once_each(codes, "teams.{}.nation")
    _check_technologies(scenario.technologies)
    return scenario


def _check_technologies(technologies: list[TechnologyTable]) -> None:
    _once_each([technology.id for technology in technologies], "technologies.{}.id")
    needs = {technology.id: technology.requires for technology in technologies}
    places = {name: f"technologies.{n}.requires" for n, name in enumerate(needs, 1)}
    for name, required in needs.items():
        unknown = [other for other in required if other not in needs]
        check(not unknown, places[name], "skies.invalid.requires", name=name, unknown=unknown)
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        circle = error.args[1]
        check(False, places[circle[0]], "skies.invalid.circle", names=circle)


def _once_each(names: list[Any], place: str) -> None:
    for n, name in enumerate(names):
        again = name and name in names[:n]
        check(not again, place.format(n + 1), "skies.invalid.twice", names=[name])
