"""What the room knows of the house rules, and what a team knows."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired, TypedDict

from typing_extensions import ReadOnly

from megakit.core.actions import BaseView
from megakit.core.clock import Clock
from megakit.core.text import Message

WORLD = "world"
"""Whose the one value is, of a track that is not per team."""

LATEST_NEWS = 200

Words = dict[str, Any]
"""A name by language, or a message. `Translator.say` words either."""


class PublicTeam(TypedDict):
    name: Words
    kind: str


class Point(TypedDict):
    """A track as a turn ended."""

    turn: int
    values: dict[str, int]


class Gauge(TypedDict):
    """All that a viewer knows of a track."""

    name: Words
    per: str
    low: int | None
    high: int | None
    values: dict[str, int]
    bands: dict[str, Words]
    """The band that each value is in. Those not yet reached stay a surprise."""
    past: list[Point]
    """Only the turns that the viewer saw."""


class Announced(TypedDict):
    title: Words
    since: int


class Resolved(Announced):
    until: int


class SeenCopy(TypedDict):
    """A `holder` or an `at` that the viewer may not know is None."""

    id: str
    name: Words
    text: Words | None
    kind: str
    holder: str | None
    at: str | None
    discarded: bool
    numbers: dict[str, int]


class PollResult(TypedDict):
    question: str
    asked: Words
    """The question, by language."""
    turn: int
    totals: dict[str, int] | None
    chosen_by: dict[str, list[str]] | None
    labels: dict[str, Words]
    """Of the options in `totals`."""
    winner: str | None
    verdict: Message


class HouseView(BaseView):
    turns: int
    clock: Clock
    phases: list[Words]
    break_before: Words | None
    """The name of the break that leads into this turn."""
    teams: dict[str, PublicTeam]
    tracks: dict[str, int | dict[str, int]]
    gauges: dict[str, Gauge]
    crises: ReadOnly[Sequence[Announced]]
    resolved_crises: list[Resolved]
    things: list[SeenCopy]
    polls: dict[str, PollResult]
    poll_is_open: bool


class Sent(TypedDict):
    id: str
    first: str
    """The id of the request that it began as, before the team changed it. Else its own."""
    turn: int
    text: str
    asks: dict[str, Any] | list[dict[str, Any]] | None
    """As the team wrote it."""
    said: Message
    status: Literal["waiting", "accepted", "declined", "withdrawn"]
    edited: bool
    reply: str


class OwnRequest(Sent):
    kind: str
    """The card that it is built on. An order in words is a `request`."""
    outcome: list[Message]


class Told(TypedDict):
    turn: int
    text: Message


class Pick(TypedDict):
    id: str
    said: Message
    obstacle: Message | None


class MoveButton(TypedDict):
    id: str
    name: Words
    text: Words | None
    said: Message
    """Its cost and its gain."""
    obstacle: Message | None
    has_target: bool
    repeats: bool
    choices: dict[str, list[Pick]]


class Stock(TypedDict):
    name: Words
    amount: int


class OwnOffer(TypedDict):
    id: str
    turn: int
    said: Message
    agreed: bool
    """It has been accepted, and waits for Control."""


class OwnMessage(TypedDict):
    turn: int
    direction: str
    text: str


class OwnBallot(TypedDict):
    id: str
    question: Words
    options: list[Words]
    secret: bool
    choice: str | None


class Private(TypedDict):
    """What one team alone may know."""

    team: str
    name: Words
    kind: str
    briefing: Words | None
    tracks: dict[str, int | dict[str, int]]
    gauges: dict[str, Gauge]
    part_of: str | None
    crew: NotRequired[dict[str, Any]]
    """For a role, what its team alone may know."""
    moves: list[str]
    move_buttons: list[MoveButton]
    on_the_way: list[Told]
    tradable: dict[str, Stock]
    """What it can give, with how much it has."""
    offers: list[OwnOffer]
    offers_made: list[OwnOffer]
    messages: ReadOnly[Sequence[OwnMessage]]
    things: list[SeenCopy]
    ballots: list[OwnBallot]
    may_ask: list[str]
    requests: list[OwnRequest]
    last_answered: str | None
    results: list[Told]
    statements: list[Told]
    stories: list[str]
    """Those of a press team that are on the board."""
    story_ids: list[str]
    unedited: bool
    """Whether its stories go straight to the board."""


class TeamView(HouseView, Private):
    """All that a team knows. Its page and its turn sheet are drawn from this alone."""
