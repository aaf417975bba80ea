"""The shape of the house rules in a game's state."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal, NotRequired, Protocol, TypeVar

from typing_extensions import ReadOnly, TypedDict

from megakit.core.actions import Action, BaseState, Dial, Fact
from megakit.core.books import Books
from megakit.core.clock import Clock
from ..view import Point, Sent, Told, Words


class Break(TypedDict):
    after: int
    name: Words
    minutes: float


class Timetable(TypedDict):
    turns: int
    start: str | None
    phases: list[float]
    """In minutes."""
    names: list[Words]
    minutes: dict[str, list[float]]
    """By turn, where it has other lengths."""
    breaks: list[Break]
    planned: float | None
    """The day's length in seconds as it was first planned, once it has been changed under way."""


class HouseSettings(TypedDict):
    clock: ReadOnly[Timetable]


class Member(TypedDict):
    name: str
    role: str


class Team(TypedDict):
    name: Words
    kind: str
    hidden: bool
    active: bool
    briefing: Words | None
    players: list[Member]


Band = TypedDict("Band", {"from": int, "name": Words})
SeenBy = Literal["room", "team", "control"]
NARROWEST_FIRST = ("control", "team", "room")


class SeenPoint(Point):
    seen_by: SeenBy


class Track(TypedDict):
    name: Words
    per: Literal["world", "team"]
    start: int | dict[str, int]
    low: int | None
    high: int | None
    seen_by: SeenBy
    bands: list[Band]
    each_turn: int | dict[str, int]
    values: dict[str, int]
    past: list[SeenPoint]
    """What someone besides Control saw as each turn ended. It is only ever added to."""


class Bonus(TypedDict):
    id: str
    name: Words
    amount: int


Result = TypedDict(
    "Result", {"id": str, "name": Words, "from": int | None, "changes": dict[str, int]}
)


class RollRule(TypedDict):
    name: Words
    dice: str
    success: int | None
    modifiers: list[Bonus]
    results: list[Result]


class Standing(TypedDict):
    """A modifier that is added to every roll of a kind."""

    roll: str
    team: str | None
    amount: int
    label: str
    entry: int
    until: int | None


class Reminder(TypedDict):
    turn: int
    text: Words
    secret: bool


class Scheduled(TypedDict):
    """A crisis. It is secret while it is only planned."""

    title: Words
    turn: int
    status: Literal["planned", "open", "resolved"]
    resolved_in: NotRequired[int]


class Asked(Sent):
    team: str
    answered: NotRequired[int]
    """The entry that did so. It counts secrets, so only their order is shown."""
    enters: dict[str, Any] | list[dict[str, Any]] | None
    """`asks`, with the ids of the state in place of the team's own."""


class Addressed(Told):
    team: str


class HouseState(BaseState):
    """The keys of any megagame's state. A game adds its own."""

    scenario: ReadOnly[HouseSettings]
    clock: Clock
    teams: dict[str, Team]
    tracks: dict[str, Track]
    rolls: dict[str, RollRule]
    modifiers: dict[str, Standing]
    reminders: dict[str, Reminder]
    crises: ReadOnly[Mapping[str, Scheduled]]
    requests: dict[str, Asked]
    results: list[Addressed]
    """How each team's own actions came out, as far as it may know."""
    statements: list[Addressed]
    press_unedited: bool
    bylines: dict[str, str]
    """By a story's id, the team that filed it."""


H = TypeVar("H", bound=HouseState)
HouseBooks = Books[HouseState]
HouseAction = Action[HouseState]


class WholeHouse(Protocol):
    """What an action may ask of all its game's concepts together. `house.game.House` is one."""

    own_rolls: tuple[str, ...]
    own_teams: tuple[str, ...]
    crisis_told: str

    @property
    def asks(self) -> Mapping[str, Sequence[Any]]: ...
    def dials(self, state: Any) -> dict[str, Dial]: ...
    def facts(self, state: Any) -> dict[str, Fact]: ...
    def chores(self, state: Any) -> list[Any]: ...
    def pass_turn(self, books: Books[Any]) -> None: ...


class Housed:
    """For an action that needs that. Each game gets its own copy of the class."""

    house: ClassVar[WholeHouse]


PRESS = "press"
NATION = "nation"


def playing(state: HouseState) -> dict[str, Team]:
    """By id, the teams that have not been dropped. Some may be hidden from the room."""
    return {key: team for key, team in state["teams"].items() if team["active"]}


def holders(state: HouseState) -> dict[str, Team]:
    """The teams that have tracks."""
    return {key: team for key, team in playing(state).items() if team["kind"] != PRESS}
