"""From a scenario and a roster to the first state."""

from typing import Any

from megakit.core import countries
from megakit.core.text import LANGUAGES, Message, msg
from megakit.house.rules import cast as house
from megakit.house.rules import teams
from megakit.house.rules.state import NATION, Team
from megakit.house.rules.tables import TeamTable
from megakit.house.view import Words
from ..view import PERMANENT
from . import roster
from .scenario import Scenario, checked
from .settings import Settings, Strength
from .state import OWN_TEAMS, Accounts, Base, Nation, Seat, TechnologyCard, Unit, fresh_turn

PHASE_NAMES = [msg(f"phase.{number}") for number in range(1, 7)]


def first_state(
    scenario: Scenario, strengths: dict[str, Strength], shared: dict[str, Any]
) -> dict[str, Any]:
    """`shared` is what the house rules start with."""
    calendar = shared["scenario"]["clock"] | {"first_year": scenario.clock.first_year or 0}
    for crisis, table in zip(shared["crises"].values(), scenario.crises, strict=True):
        step = scenario.paranoia["crisis"] if table.paranoia is None else table.paranoia
        crisis |= {"country": table.country, "paranoia": step}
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
        **shared,
        "scenario": scenario.model_dump(include=set(Settings.__annotations__))
        | {"clock": calendar},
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
        "projects": {},
        "gone_public": {},
        "alliances": {},
        "hostilities": {},
        "defended": {},
        "infiltrated": {},
        "retired": {},
        "resolutions": {},
        "aid": {},
        "vote": None,
        "adjourned": [],
        "votes": [],
        "messages": [],
        "now": fresh_turn(list(nations)),
        "history": [{"turn": 0, "paranoia": scenario.paranoia["start"], "nations": start}],
    }


def line_up(
    scenario: Scenario, file: Any
) -> tuple[dict[str, Team], dict[str, Strength], list[Message]]:
    """Every team, what each nation starts with, and the notes on the roster.

    A roster's cell wins over the scenario's team of that country, and that over the defaults.
    """
    usual, defaults = checked({}), scenario.team_defaults
    listed = scenario.nations or usual.nations
    known: dict[str, Any] = {team["nation"]: {**defaults, **team} for team in listed}
    own = dict(teams.built(table, {}) for _, table in usual.further)
    further = own | dict(teams.built(table, {}) for _, table in scenario.further)
    found = roster.read(file, further) if file is not None else roster.Roster({}, {}, [], [])
    strengths = {code: known.get(code, defaults) | row for code, row in found.nations.items()}
    for strength in strengths.values():
        levels = enumerate(strength["income"], 1)
        strength["income"] = [strength.get(f"income_{n}", income) for n, income in levels]
    strengths = strengths or known
    playing: dict[str, Team] = {
        code: nation_team(code, strength.get("briefing"))
        | {"players": found.players.get(code, []), "group": strength.get("group")}
        for code, strength in strengths.items()
    }
    house.add_listed(playing, scenario.further)
    named = {team["kind"] for team in playing.values()}
    playing |= {
        k: team for k, team in own.items() if team["kind"] not in named and k not in playing
    }
    house.add_cast(playing, found.others)
    for key, team in own.items():  # the roster's own aliens or press take their place
        rivals = [k for k in playing if k != key and playing[k]["kind"] == team["kind"]]
        if rivals and playing.get(key) == team and not team["players"]:
            del playing[key]
    house.add_roles(playing)
    teams.require_room(playing, OWN_TEAMS)
    return playing, strengths, found.notes


def nation_team(code: str, briefing: Words | None = None) -> Team:
    name = {lang: countries.name(code, lang) for lang in LANGUAGES}
    _, team = teams.built(TeamTable(id=code, name=name, briefing=briefing), {})
    return team | {"kind": NATION}


def new_nation(code: str, strength: Strength) -> Nation:
    return Nation(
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
