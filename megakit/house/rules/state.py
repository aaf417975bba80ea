"""The shape of the house rules in a game's state."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal, NotRequired, Protocol, TypeVar

from typing_extensions import ReadOnly, TypedDict

from megakit.core.actions import Action, BaseState, Dial, Fact
from megakit.core.books import Books
from megakit.core.clock import Clock
from megakit.core.text import Message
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
    group: str | None
    part_of: str | None
    """For a role, which is one player's own: their team."""


Band = TypedDict("Band", {"from": int, "name": Words})
SeenBy = Literal["room", "team", "control"]
NARROWEST_FIRST = ("control", "team", "room")


class SeenPoint(Point):
    seen_by: SeenBy


Formula = int | str
"""As text, each name in it is an id in brackets."""
Amounts = dict[str, Formula]
"""By track or thing. See `effects`."""
Limited = TypedDict("Limited", {"for": list[str] | None})
"""To some teams and groups. Without any, it is for every team but the roles."""


class Track(Limited):
    name: Words
    per: Literal["world", "team"]
    start: int | dict[str, int]
    """By team or group, and for the rest under `groups.REST`."""
    low: int | None
    high: int | None
    seen_by: SeenBy
    bands: list[Band]
    each_turn: Formula | dict[str, Formula]
    tradable: bool
    values: dict[str, int]
    past: list[SeenPoint]
    """What someone besides Control saw as each turn ended. It is only ever added to."""


class Bonus(TypedDict):
    id: str
    name: Words
    amount: Formula
    always: bool
    choice: str | None
    cost: Amounts


Result = TypedDict("Result", {"id": str, "name": Words, "from": int | None, "changes": Amounts})


class RollRule(Limited):
    name: Words
    dice: str
    success: int | None
    modifiers: list[Bonus]
    results: list[Result]
    due: bool
    made: dict[str, int]
    """By team, how often in this turn, if it is `due`."""


class MoveRule(Limited):
    name: Words
    text: Words | None
    cost: Amounts
    gain: Amounts
    per_turn: int | None
    delay: int
    roll: str | None
    approval: bool
    made: dict[str, int]
    """By team, how often in this turn."""


class Due(TypedDict):
    what: str
    owner: str
    amount: int
    seen: bool
    """Whether the team that made the move may know the amount."""


class Delivery(TypedDict):
    name: Words
    team: str
    turn: int
    """It arrives as this turn begins."""
    gains: list[Due]


class Proposal(TypedDict):
    team: str
    to: str
    give: dict[str, int]
    take: dict[str, int]
    turn: int


class Letter(TypedDict):
    """A message of Control's."""

    to: list[str]
    turn: int
    text: str


class Lookout(TypedDict):
    """A reminder that comes up each time its formula becomes true."""

    when: Formula
    text: Words
    secret: bool
    holds: dict[str, bool]


class Copy(TypedDict):
    """With no holder and no place, it is in its deck or among the discards."""

    holder: str | None
    at: str | None
    discarded: bool


class Thing(TypedDict):
    name: Words
    kind: str
    text: Words | None
    seen_by: SeenBy
    numbers: dict[str, int]
    copies: dict[str, Copy]


class Question(TypedDict):
    question: Words
    options: list[Words]
    """Without any, answers are free text."""
    voters: list[str] | None
    weight: Formula
    needs: str | None
    secret: bool


class Tally(TypedDict):
    option: Words
    weight: int
    teams: list[str]


class Counted(TypedDict):
    tallies: list[Tally]
    whole: int
    """The weight of all the voters."""
    winner: Words | None
    why: Literal["most", "share", "ruled", "tie", "short", "silence"]
    turn: int
    had_hidden: bool
    weighed_secrets: bool


class Poll(Question):
    """Its `voters` are teams."""

    turn: int
    ballots: dict[str, str]
    result: Counted | None
    shown: Literal["nothing", "winner", "totals"]
    """To the room."""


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
    outcome: NotRequired[list[Message]]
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
    moves: dict[str, MoveRule]
    on_the_way: dict[str, Delivery]
    offers: dict[str, Proposal]
    trades_wait: bool
    letters: list[Letter]
    things: dict[str, Thing]
    ready_polls: dict[str, Question]
    polls: dict[str, Poll]
    reminders: dict[str, Reminder]
    watches: dict[str, Lookout]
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
    concepts: list[Any]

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
