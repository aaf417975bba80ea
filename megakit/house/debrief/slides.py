"""The house rules' part of a plenary. A hidden team is named on no slide but its own."""

from collections.abc import Iterator

from megakit.core.text import Translator
from megakit.parts.debrief.record import Record
from megakit.parts.debrief.slides import Cues, Slide, StarredMoment, from_chapter, lines_over_time
from ..board import team_names
from ..rules.state import HouseState
from . import hidden
from .story import NOBODY


def slides(record: Record[HouseState], cues: Cues, t: Translator) -> Iterator[Slide]:
    yield from of_tracks(record, cues.stars, t)
    yield from cues.teams
    yield from of_luck(record, t)


def of_tracks(
    record: Record[HouseState], untold: list[StarredMoment], t: Translator
) -> Iterator[Slide]:
    """Every track, secret or not. `untold` are the stars that no slide has had."""
    names = _known(record, t)
    for key, course in hidden.true_courses(record).items():
        if key in record.state["tracks"]:
            of_world = list(course.lines) == [NOBODY]
            lines = {"": course.lines[NOBODY]} if of_world else course.labelled(names, t)
            stars, untold = (untold, []) if of_world else ([], untold)  # on the first alone
            yield from lines_over_time(f"track-{key}", t.say(course.name), lines, stars, t)


def of_luck(record: Record[HouseState], t: Translator) -> list[Slide]:
    return from_chapter("house-luck", hidden.luck(record, _known(record, t), t))


def _known(record: Record[HouseState], t: Translator) -> dict[str, str]:
    teams = record.state["teams"]
    names = team_names({key: team for key, team in teams.items() if not team["hidden"]}, t)
    return {
        k: n if teams[k]["active"] else t("house.report.gone", team=n) for k, n in names.items()
    }
