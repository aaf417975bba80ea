"""The shape of a Watch the Skies game, and the questions that every chapter asks of it."""

from typing import Any, Literal, NotRequired, TypedDict, get_args

from megakit.core import countries
from megakit.core.actions import Action, Roll
from megakit.core.books import Books, require
from megakit.core.text import Message, msg
from megakit.house.rules.state import HouseState, Scheduled, Team, playing
from ..view import Laser, Resolution
from .settings import Settings

Area = Literal["NA", "SA", "EU", "AF", "AS", "OC", "AN"]
Box = Literal[
    "upkeep", "operations", "media", "diplomacy", "council",
    "research", "grey_market", "upgrades", "repairs", "building",
]  # fmt: skip
UnitKind = Literal["interceptor", "squad", "agent", "infantry", "troops", "fleet"]

BOXES: tuple[Box, ...] = get_args(Box)
MEGA = ("interceptor", "squad")
ROLLS = ("opinion", "diplomacy", "research", "upgrade", "grey_market")
ALIENS = "aliens"
OWN_TEAMS = (ALIENS, "gnn")
"""The handbook's aliens and press."""


class Base(TypedDict):
    country: str
    place: str
    detected_by: list[str]
    defence: int


class Nation(TypedDict):
    opinion: int
    """0 once the government has fallen."""
    income: int
    incomes: dict[str, int]
    temporary: int
    nukes: int
    laboratories: int
    workshops: int
    factories: int
    base: Base
    reports: list[str]
    last_allocation: dict[str, int]
    units_numbered: dict[str, int]


class Unit(TypedDict):
    nation: str
    kind: str
    number: int
    ultra: bool
    hits: int
    place: str | None
    """A country, or an area for a fleet. None is at home: at the base, in barracks or in port."""


class Purse(TypedDict):
    """One nation's tokens this turn. `tokens.py` keeps them in balance."""

    allocated: dict[str, int] | None
    entry: int | None
    spent: dict[str, int]
    temporary: int
    topped_up: int
    overdraft: int


class Mission(TypedDict):
    kind: Literal["abduction", "terror_raid", "infiltration", "decoy"]
    country: str
    entry: int
    status: Literal["open", "stopped", "succeeded", "decoy"]
    tried: list[str]
    wreck: bool
    team: NotRequired[str]
    """Of the aliens, if it is not their first."""


class Victory(TypedDict):
    nation: str
    entry: int


class Thrown(TypedDict):
    """A nation's opinion roll, with what Control gave for it and the total of its modifiers."""

    entry: int
    die: int
    media: int | None
    control: int
    modifiers: dict[str, int]
    total: int


class Turn(TypedDict):
    """What is forgotten when the turn ends."""

    purses: dict[str, Purse]
    paid: dict[str, int]
    """Tokens paid this turn for a unit, a building project or a UN deployment."""
    used: dict[str, int]
    """How often each once-a-turn thing has been done, such as `lab-USA`."""
    repairs: list[str]
    missions: dict[str, Mission]
    victories: list[Victory]
    opinion_changes: dict[str, int]
    rolls: dict[str, Thrown]
    pledges: dict[str, dict[str, int]]
    unrest: dict[str, int]
    """Paranoia that is due but not yet on the public gauge, by its cause."""


class Technology(TypedDict):
    name: dict[str, str]
    text: dict[str, str] | None
    level: int
    requires: list[str]
    upgrades: str | None
    copies: int


class TechnologyCard(TypedDict):
    technology: str
    holder: str | None
    """None is the grey market's pile."""
    researched: bool


class Project(TypedDict):
    nation: str
    kind: str
    turns_paid: int
    paused: bool


class Disclosure(TypedDict):
    turn: int
    entry: int
    owed: Literal["first", "later"] | None
    paranoia: int


class Seat(TypedDict):
    ends: int | None
    """The last turn of the term. None is a permanent seat."""
    successor: str | None


class Vote(TypedDict):
    entry: int
    title: str
    matter: str
    concerns_permanent: bool
    crisis: str | None
    votes: dict[str, str]


class ClosedVote(Vote):
    turn: int
    outcome: str
    vetoed_by: list[str]
    absent: list[str]
    resolution: int | None


class Crisis(Scheduled):
    country: str
    paranoia: int


class Aid(TypedDict):
    kind: str
    country: str
    sponsor: str | None
    until: int | None


class LaserMessage(Laser):
    team: NotRequired[str]
    """Of the aliens, if it is not their first."""


class Accounts(TypedDict):
    """A nation at a turn's end. income + temporary + overdraft = spent + wasted."""

    opinion: int
    income: int
    temporary: int
    overdraft: int
    spent: dict[str, int]
    wasted: int


class PastTurn(TypedDict):
    turn: int
    paranoia: int
    nations: dict[str, Accounts]


class State(HouseState):
    scenario: Settings
    paranoia: int
    nations: dict[str, Nation]
    units: dict[str, Unit]
    technologies: dict[str, Technology]
    cards: dict[str, TechnologyCard]
    projects: dict[str, Project]
    gone_public: dict[str, Disclosure]
    # These four map a pair of countries ("BRA-USA") or a country to the entry that marked it.
    alliances: dict[str, int]
    hostilities: dict[str, int]
    defended: dict[str, int]
    infiltrated: dict[str, int]
    seats: dict[str, Seat]
    retired: dict[str, int]
    vote: Vote | None
    adjourned: list[Vote | None]
    """What was on the floor as each open vote began. It is a vote if an undo has reopened one."""
    votes: list[ClosedVote]
    resolutions: dict[str, Resolution]
    crises: dict[str, Crisis]
    aid: dict[str, Aid]
    messages: list[LaserMessage]
    now: Turn
    history: list[PastTurn]
    """From turn 0, which is the starting position."""


SkiesBooks = Books[State]
SkiesAction = Action[State]
SkiesRoll = Roll[State]


def empty_purse() -> Purse:
    return Purse(allocated=None, entry=None, spent={}, temporary=0, topped_up=0, overdraft=0)


def fresh_turn(nations: list[str]) -> Turn:
    return Turn(
        purses={nation: empty_purse() for nation in nations},
        paid={},
        used={},
        repairs=[],
        missions={},
        victories=[],
        opinion_changes={},
        rolls={},
        pledges={},
        unrest={},
    )


def nations_in(state: State) -> list[str]:
    return [code for code in state["nations"] if state["teams"][code]["active"]]


def team(state: State, code: str) -> Nation:
    if code not in state["nations"] or not state["teams"][code]["active"]:
        require(False, "skies.error.not_a_team", nation=code, teams=nations_in(state))
    return state["nations"][code]


def alien_teams(state: State) -> dict[str, Team]:
    return {key: found for key, found in playing(state).items() if found["kind"] == ALIENS}


def aliens_behind(state: State, deed: Mission | LaserMessage) -> str | None:
    return deed.get("team") or next(iter(alien_teams(state)), None)


def income_at(nation: Nation, level: int) -> int:
    """A fallen government that nobody has replaced is paid as level 1."""
    return nation["incomes"][str(max(1, level))]


def area_of(state: State, country: str) -> str:
    return state["scenario"]["areas"].get(country) or countries.world()[country].area


def year_and_quarter(state: State) -> tuple[int, int]:
    years, quarter = divmod(state["turn"] - 1, 4)
    return state["scenario"]["clock"]["first_year"] + years, quarter + 1


def units_of(state: State, nation: str | None = None, *kinds: str) -> dict[str, Unit]:
    """The units of one team, or of all teams still playing, of the given kinds or of any."""
    return {
        key: unit
        for key, unit in state["units"].items()
        if (unit["nation"] == nation if nation else state["teams"][unit["nation"]]["active"])
        and (not kinds or unit["kind"] in kinds)
    }


def unit_name(unit: Unit) -> Message:
    kind = f"ultra_{unit['kind']}" if unit["ultra"] else unit["kind"]
    return msg("skies.unit_name", nation=unit["nation"], kind=kind, number=unit["number"])


def whereabouts(state: State, unit: Unit) -> str:
    """The country that a land or air unit is in."""
    home = state["nations"][unit["nation"]]["base"]["country"]
    return unit["place"] or (home if unit["kind"] in MEGA else unit["nation"])


def use_once(books: SkiesBooks, thing: str, most: int, key: str, /, **values: Any) -> None:
    """Count one more use of something that a turn allows only `most` times."""
    books.rule(books.state["now"]["used"].get(thing, 0) < most, key, **values)
    books.add(f"now.used.{thing}", 1, "used")


def has_fought(state: State, unit: str) -> bool:
    return f"fought-{unit}" in state["now"]["used"]
