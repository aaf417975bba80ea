"""What the room knows, what a team knows, and the numbers that everyone has in print."""

from typing import Any, TypedDict

from megakit.core.actions import Item
from megakit.core.text import Message
from megakit.house.view import Announced, HouseView, OwnMessage, Private, TeamView, Words

TOP_LEVEL = 9
PERMANENT = ("USA", "GBR", "FRA", "CHN", "RUS")


class NewsItem(Item):
    radio: str | None
    """The nation whose broadcast this is."""


class PublicCrisis(Announced):
    country: str


class Resolution(TypedDict):
    number: int
    year: int
    turn: int
    title: str
    country: str | None
    clauses: dict[str, str]
    mandate_until: int | None


class PublicNation(TypedDict):
    """`opinion` and the incomes are None where the scenario hides them."""

    opinion: int | None
    income: int | None
    next_income: int | None
    gone_public: bool
    fallen: bool


class PublicTurn(TypedDict):
    """A turn's income, and the opinion and paranoia at its end (or now, for the open turn)."""

    turn: int
    paranoia: int
    opinion: dict[str, int]
    income: dict[str, int]


class PublicVote(TypedDict):
    title: str
    matter: str
    concerns_permanent: bool
    turn: int
    votes: dict[str, str]
    outcome: str | None
    vetoed_by: list[str]
    explanation: Message
    resolution: int | None


class View(HouseView):
    year: int
    quarter: int
    paranoia: int
    panic_at: int
    panic: bool
    nations: dict[str, PublicNation]
    history: list[PublicTurn]
    seats: dict[str, int | None]
    crises: list[PublicCrisis]
    vote: PublicVote | None
    votes: list[PublicVote]
    resolutions: list[Resolution]


class Glimpse(TypedDict):
    """What can come and go within a turn."""

    turn: int
    fallen: list[str]
    panic: int | None
    """The turn in which it began, while it lasts."""


class OwnUnit(TypedDict):
    id: str
    kind: str
    number: int
    hits: int
    place: str | None
    costs: dict[str, int] | int
    """Of sending it to each place that is open to it; or one cost, if any country is."""
    repair: int | None
    """Its cost, if it has a hit that is not being repaired."""
    can_upgrade: bool


class OwnReport(TypedDict):
    id: str
    name: Words
    text: Words | None


class OwnCard(OwnReport):
    """Its id is an alias, since the stored one counts the log's entries."""

    level: int
    researched: bool
    can_research: bool
    price: int


class OwnNation(TypedDict):
    opinion: int
    income: int
    incomes: dict[str, int]
    temporary: int
    allocation: dict[str, int] | None
    spent: dict[str, int]
    funds: dict[str, int]
    """What each box can still pay."""
    crises: dict[str, Words]
    """The open ones, by the ids with which it pledges."""
    suggested: dict[str, int]
    cuts: list[Message]
    units: list[OwnUnit]
    base: dict[str, Any]
    facilities: dict[str, int]
    cards: list[OwnCard]
    reports: list[OwnReport]
    projects: list[Message]
    allies: list[str]


class OwnMission(TypedDict):
    kind: str
    country: str
    status: str


class Laser(OwnMessage):
    nation: str


class Secrets(Private):
    nation: OwnNation | None
    missions: list[OwnMission]


class SkiesTeamView(View, Secrets, TeamView):
    """All that a team of Watch the Skies knows."""
