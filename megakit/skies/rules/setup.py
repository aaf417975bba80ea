"""From a scenario and a roster to the first state."""

from typing import Any

from megakit.core import clock
from megakit.core.books import require
from megakit.core.fields import shorten
from ..view import PERMANENT
from . import roster
from .scenario import Scenario, checked
from .settings import Strength
from .state import Accounts, Base, Crisis, Nation, Seat, TechnologyCard, Unit, fresh_turn


def set_up(tables: dict[str, Any], options: dict[str, Any]) -> dict[str, Any]:
    for name in options:
        require(name == "roster", "skies.error.option", name=shorten(name))
    scenario = checked(tables)
    strengths = _strengths(scenario, options.get("roster"))
    nations = {code: new_nation(code, strength) for code, strength in strengths.items()}
    start = {
        code: Accounts(
            opinion=nation["opinion"], income=0, temporary=0, overdraft=0, spent={}, wasted=0
        )
        for code, nation in nations.items()
    }
    seats = {code: Seat(ends=None, successor=None) for code in PERMANENT}
    for term in scenario.council["elected"]:
        seats |= {code: Seat(ends=term["ends"], successor=None) for code in term["members"]}
    return {
        "scenario": scenario.model_dump(exclude={"teams", "technologies", "crises"}),
        "clock": clock.fresh([minutes * 60 for minutes in scenario.clock["phases"]]),
        "paranoia": scenario.paranoia["start"],
        "nations": nations,
        "units": {k: u for code in nations for k, u in new_units(code, strengths[code]).items()},
        "technologies": {
            t.id: t.model_dump(exclude={"id", "on_grey_market"}) for t in scenario.technologies
        },
        "cards": {
            f"{technology.id[:50]}-{position}-{n}": TechnologyCard(
                technology=technology.id, holder=None, researched=False
            )
            for position, technology in enumerate(scenario.technologies)
            for n in range(technology.on_grey_market)
        },
        "seats": seats,
        "crises": _crises(scenario),
        "projects": {},
        "gone_public": {},
        "alliances": {},
        "hostilities": {},
        "defended": {},
        "infiltrated": {},
        "modifiers": {},
        "retired": {},
        "resolutions": {},
        "aid": {},
        "vote": None,
        "votes": [],
        "messages": [],
        "now": fresh_turn(list(nations)),
        "history": [{"turn": 0, "paranoia": scenario.paranoia["start"], "nations": start}],
    }


def _strengths(scenario: Scenario, table: Any) -> dict[str, Strength]:
    """A roster's cell wins over the scenario's team of that country, and that over the defaults."""
    defaults = scenario.team_defaults
    known: dict[str, Any] = {team["nation"]: {**defaults, **team} for team in scenario.teams}
    if table is None:
        return known
    strengths = {}
    for row in roster.read(table).teams:
        strength = known.get(row["nation"], defaults) | row
        strength["income"] = [
            row.get(f"income_{n}", usual) for n, usual in enumerate(strength["income"], 1)
        ]
        strengths[row["nation"]] = strength
    return strengths


def new_nation(code: str, strength: Strength) -> Nation:
    return Nation(
        active=True,
        opinion=strength["opinion"],
        income=strength["income"][strength["opinion"] - 1],
        incomes={str(level): amount for level, amount in enumerate(strength["income"], 1)},
        temporary=0,
        nukes=strength["nukes"],
        laboratories=1,
        workshops=1,
        factories=0,
        base=Base(country=code, place="", detected_by=[], defence=strength["base_defence"]),
        reports=[],
        last_allocation={},
        units_numbered=_counts(strength),
    )


def _counts(strength: Strength) -> dict[str, int]:
    return {
        "interceptor": strength["interceptors"],
        "squad": strength["squads"],
        "agent": strength["agents"],
        "infantry": strength["infantry"],
        "troops": strength["troops"],
        "fleet": strength["fleets"],
    }


def new_units(code: str, strength: Strength) -> dict[str, Unit]:
    return {
        f"{code}-{kind}-{number}": Unit(
            nation=code, kind=kind, number=number, ultra=False, hits=0, place=None
        )
        for kind, count in _counts(strength).items()
        for number in range(1, count + 1)
    }


def _crises(scenario: Scenario) -> dict[str, Crisis]:
    return {
        f"crisis-{number}": Crisis(
            title=crisis.title,
            country=crisis.country,
            paranoia=scenario.paranoia["crisis"] if crisis.paranoia is None else crisis.paranoia,
            turn=crisis.turn,
            status="planned",
        )
        for number, crisis in enumerate(scenario.crises, 1)
    }
