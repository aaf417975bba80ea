"""The house rules' part of a plenary."""

from collections.abc import Iterator

from megakit.core.text import Translator
from megakit.debrief.record import Record
from megakit.debrief.slides import Cues, Slide, from_chapter, lines_over_time
from ..rules.state import HouseState
from . import hidden


def slides(record: Record[HouseState], cues: Cues, t: Translator) -> Iterator[Slide]:
    yield from of_tracks(record, cues, t)
    yield from cues.teams
    yield from from_chapter("house-luck", hidden.luck(record, t))


def of_tracks(record: Record[HouseState], cues: Cues, t: Translator) -> Iterator[Slide]:
    """The hidden teams, and then every track, secret or not."""
    yield from from_chapter("hidden-teams", hidden.hidden_teams(record, t))
    for key, track in record.state["tracks"].items():
        lines = hidden.track_lines(record, key, t)
        stars = cues.stars if track["per"] == "world" else []
        yield from lines_over_time(f"track-{key}", t.say(track["name"]), lines, stars, t)
