"""What the room knows: the shape of the public view, and the numbers that everyone has in print."""

from typing import TypedDict

from megakit.core.actions import Item
from megakit.core.text import Message
from megakit.house.view import Announced, HouseView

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
