"""The jobs that any megagame can hand to a trusted helper."""

from typing import Any

from megakit.parts.forms import Job
from megakit.ui import news
from ..rules.state import HouseState
from .clock import ClockForm


def part_of(state: Any, *keys: str) -> dict[str, Any]:
    return {key: state[key] for key in ("game", "title", "turn", "over", *keys)}


def _timetable(state: HouseState) -> dict[str, Any]:
    return part_of(state, "clock") | {"scenario": {"clock": state["scenario"]["clock"]}}


CLOCK = Job(
    ClockForm(may_end=False).controls,
    _timetable,
    ("start_clock", "pause_clock", "next_phase", "previous_phase", "add_time"),
    ("house.",),
)
MEDIA = Job(news.news_card, lambda state: part_of(state, "news"), ("news", "retract_news"), ())
