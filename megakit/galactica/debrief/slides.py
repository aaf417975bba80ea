"""Galactica's plenary: the voyage, and who the Cylons were."""

from collections.abc import Iterator

from megakit.core.text import Translator
from megakit.parts.debrief.record import Record
from megakit.parts.debrief.slides import Cues, Slide, from_chapter, over_time
from ..board import resource_chart
from ..rules.state import State
from . import hidden


def slides(record: Record[State], cues: Cues, t: Translator) -> Iterator[Slide]:
    resources = resource_chart(record.views[-1], t)
    yield from over_time("resources", t("report.galactica.resources"), resources, cues.stars, t)
    sides, causes, luck = hidden.secret_chapters(record, t)
    yield from from_chapter("causes", causes)
    yield from from_chapter("cylons", sides)
    yield from cues.teams
    yield from from_chapter("luck", luck)
