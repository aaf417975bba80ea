"""What the room knows of the house rules."""

from collections.abc import Sequence
from typing import Any

from typing_extensions import ReadOnly, TypedDict

from megakit.core.actions import BaseView
from megakit.core.clock import Clock

WORLD = "world"
"""Whose the one value is, of a track that is not per team."""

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


class Announced(TypedDict):
    title: Words
    since: int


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
