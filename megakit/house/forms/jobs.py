"""The jobs that any megagame can hand to a trusted helper."""

from typing import TypedDict

from megakit.core.actions import Item
from megakit.core.clock import Clock
from megakit.parts.forms import Job
from megakit.ui import news
from ..rules.state import HouseSettings, HouseState
from .clock import ClockForm


class Glance(TypedDict):
    """What every helper sees."""

    game: str
    title: dict[str, str]
    turn: int
    over: bool


class Newsroom(Glance):
    news: list[Item]


class _Timekeeping(Glance):
    clock: Clock
    scenario: HouseSettings


def glance(state: HouseState) -> Glance:
    return Glance(game=state["game"], title=state["title"], turn=state["turn"], over=state["over"])


def newsroom(state: HouseState) -> Newsroom:
    return {**glance(state), "news": state["news"]}


def _timekeeping(state: HouseState) -> _Timekeeping:
    plan = HouseSettings(clock=state["scenario"]["clock"])
    return {**glance(state), "clock": state["clock"], "scenario": plan}


CLOCK = Job(
    ClockForm(may_end=False).controls,
    _timekeeping,
    ("start_clock", "pause_clock", "next_phase", "previous_phase", "add_time"),
    ("house.",),
)
MEDIA = Job(news.news_card, newsroom, ("news", "retract_news"), ())
