"""What each game's story is made of, and the pieces of page that show it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from megakit.core.text import Translator, percent
from megakit.parts.debrief import estimates
from megakit.ui import charts
from megakit.ui.charts import Figure
from megakit.ui.nodes import Child, Node, h

K = TypeVar("K")

TURNING_POINTS = 7
LETTERS_ACROSS = 75
"""Headings with more than this between them are turned upright, to fit a printed page."""


class Moment(NamedTuple):
    """Something that happened. The weightiest ones are the turning points."""

    turn: int
    weight: int
    text: str


class Portrait(NamedTuple):
    """One team's or player's section of a report."""

    name: str
    facts: list[str]
    figure: Figure | None = None


class Story(NamedTuple):
    """The public part of a report."""

    lead: str
    numbers: list[tuple[int | str, str]]
    moments: list[Moment]
    chapters: list[Node | None]
    teams: dict[str, Portrait]
    teams_heading: str


class Line(NamedTuple):
    """One answer from a rehearsal."""

    label: str
    value: str
    interval: str


class Findings(NamedTuple):
    """What a rehearsal says of all its games."""

    lines: list[Line]
    remarks: list[str]
    chapters: list[Node | None]


def turning_points(moments: list[Moment]) -> list[Moment]:
    weightiest = sorted(moments, key=lambda moment: -moment.weight)[:TURNING_POINTS]
    return sorted(weightiest, key=lambda moment: (moment.turn, moments.index(moment)))


def chapter(key: str, t: Translator, *contents: Figure | Node | None) -> Node | None:
    """A titled section, explained by `<key>_about` if there is one. Without contents, nothing."""
    drawn = [charts.chart(item, t(key)) if isinstance(item, dict) else item for item in contents]
    if not any(drawn):
        return None
    about = h("p.hint", t(f"{key}_about")) if t.has(f"{key}_about") else None
    return h("section", h("h2", t(key)), about, drawn)


def pair(*sections: Node | None) -> Node | None:
    """Side by side where there is room."""
    return h(".pair", sections) if any(sections) else None


def listing(items: Iterable[Child]) -> Node | None:
    found = [h("li", item) for item in items]
    return h("ul", found) if found else None


def grid(
    cells: Mapping[str, Mapping[K, float]],
    columns: Mapping[K, str],
    show: Callable[[float], str] = str,
) -> Node | None:
    """A table of numbers, the largest shaded most: teal above zero and red below."""
    sizes = [abs(value) for row in cells.values() for value in row.values()]
    least, most = min(sizes, default=0), max(sizes, default=0)

    def cell(value: float | None) -> Node:
        if value is None:
            return h("td")
        strength = round(15 + 150 * (abs(value) - least) / (most - least or 1))
        colour = charts.RED if value < 0 else charts.TEAL
        return h("td", show(value), style=f"background:{colour}{strength:02x}")

    if not sizes:
        return None
    width = f"width:{80 / len(columns):.1f}%"
    crowded = sum(max(map(len, label.split(" "))) for label in columns.values()) > LETTERS_ACROSS
    css = "upright" if crowded else ""
    headings = (h("th", h("span", label), scope="col", style=width) for label in columns.values())
    head = h("tr", h("td"), headings)
    body = (
        h("tr", h("th", name, scope="row"), (cell(row.get(column)) for column in columns))
        for name, row in cells.items()
    )
    return h(".scrolls", h(f"table.grid.{css}", h("thead", head), h("tbody", body)))


def totals(rows: Iterable[tuple[str, K, int]]) -> dict[str, Counter[K]]:
    """Amounts added up by two keys, such as cause and turn."""
    found: dict[str, Counter[K]] = defaultdict(Counter)
    for name, key, amount in rows:
        found[name][key] += amount
    return dict(found)


def spans(turns: Sequence[int]) -> list[str]:
    """Runs of consecutive turns, each as its first and last."""
    starts = sorted({turn for turn in turns if turn - 1 not in turns})
    ends = sorted({turn for turn in turns if turn + 1 not in turns})
    return [f"{a}–{b}" if a < b else str(a) for a, b in zip(starts, ends, strict=True)]


def decimal(value: float, t: Translator, sign: str = "") -> str:
    return f"{value:{sign}.1f}".replace(".", t("report.decimal_mark"))


def share_line(name: str, hits: int, games: int, t: Translator) -> Line:
    value, low, high = map(percent, estimates.share(hits, games))
    return Line(t(f"rehearsal.line.{name}"), value, t("rehearsal.sure", low=low, high=high))


def count_line(label: str, values: Sequence[float], t: Translator) -> Line:
    mean, *ends = estimates.typical(values)
    low, high = (end if isinstance(end, int) else decimal(end, t) for end in ends)
    interval = t("rehearsal.usual", low=low, high=high)
    return Line(label, decimal(mean, t), interval)
