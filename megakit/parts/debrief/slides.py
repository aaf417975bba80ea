"""What the plenary's slides are made of."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from megakit.core import describe
from megakit.core.events import Entry, clone
from megakit.core.text import Translator
from megakit.parts.debrief import plots
from megakit.parts.debrief.record import Record
from megakit.ui import charts
from megakit.ui.nodes import Child, Node, h, text_in
from megakit.ui.panels import evenly

MOST_STARS = 8
"""On one slide. A chart with more is shown again with the next."""


class Slide(NamedTuple):
    id: str
    """It lasts, so that Control's order does as the game goes on."""
    title: str
    picture: Child = None
    """A chart, a map or a table."""
    words: Child = None


class StarredMoment(NamedTuple):
    turn: int
    text: str


class Cues(NamedTuple):
    """What every game's plenary has, for it to place among its own slides."""

    stars: list[StarredMoment]
    teams: list[Slide]


def starred(record: Record[Any], t: Translator) -> list[StarredMoment]:
    """For Control's eyes, in the order in which they happened. A receipt stands for a caption."""
    return [
        StarredMoment(
            entry.turn, caption or " ".join(describe.details(entry, t)) or describe.title(entry, t)
        )
        for entry, caption in _captions(record)
    ]


def captioned(record: Record[Any]) -> list[StarredMoment]:
    """For the room, which is told only what Control has written for it."""
    return [StarredMoment(entry.turn, caption) for entry, caption in _captions(record) if caption]


def _captions(record: Record[Any]) -> list[tuple[Entry, str]]:
    stars = record.state["plenary"]["stars"]
    return [(e, stars[str(e.id)]["caption"]) for e in record.standing if str(e.id) in stars]


def over_time(
    key: str, title: str, figure: charts.Figure, stars: Sequence[StarredMoment], t: Translator
) -> Iterator[Slide]:
    """A chart by turn, with the starred moments numbered on it and told beside it."""
    (low, high), told = figure["layout"]["yaxis"]["range"], 0
    line, *others = figure["data"]
    # Among several lines, a moment is no one line's: it floats, clear of the scale's top label.
    heights = dict.fromkeys((star.turn for star in stars), low + 0.9 * (high - low))
    heights |= (
        {} if others else {x: y for x, y in zip(line["x"], line["y"], strict=True) if y is not None}
    )
    for page, shown in enumerate(evenly(stars, MOST_STARS) or [[]]):
        turns = [star.turn for star in shown]
        marked = plots.with_marks(clone(figure), turns, heights, told + 1)
        lines = [
            h("li", h("b", t("board.turn_short", turn=star.turn)), " ", star.text) for star in shown
        ]
        words = h("ol.stars", lines, start=told + 1) if lines else None
        yield Slide(f"{key}-{page + 1}" if page else key, title, charts.chart(marked, title), words)
        told += len(shown)


def lines_over_time(
    key: str,
    title: str,
    series: Mapping[str, Mapping[int, int]],
    stars: Sequence[StarredMoment],
    t: Translator,
) -> Iterator[Slide]:
    for part, names in enumerate(
        evenly([name for name in series if series[name]], charts.MOST_LABELLED)
    ):
        figure = charts.labelled({name: series[name] for name in names})
        yield from over_time(f"{key}.{part + 1}" if part else key, title, figure, stars, t)


def from_chapter(key: str, chapter: Node | None) -> list[Slide]:
    """A section of the report, if it has anything in it."""
    if chapter is None:
        return []
    heading, *contents = chapter.children
    return [Slide(key, text_in(heading), contents)]
