"""The board's look for any Plotly figure, and labels that are read from the back of a hall."""

import textwrap
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any

from megakit.core.books import require
from megakit.ui import charts

_PALE = ("#9fe8de", "#ffe29a", "#b4d6ff", "#ffb3ad", "#d9c6ff", "#b9e69f", "#ffc2e3", "#eef4fb")
_AXIS = {"gridcolor": charts.GRID, "zeroline": False, "automargin": True, "tickangle": 0}
TEMPLATE = {
    "layout": {
        "colorway": [*charts.PALETTE, *_PALE],
        "font": {"color": "#eef4fb"},
        "paper_bgcolor": "#131d2a",
        "plot_bgcolor": "#131d2a",
        "margin": {"l": 4, "r": 4, "t": 10, "b": 4},
        "minreducedheight": 12,
        "xaxis": _AXIS
        | {"showgrid": False, "ticklabelstandoff": 6, "tickfont": {"color": "#a3b4c9"}},
        "yaxis": _AXIS | {"ticksuffix": " ", "tickfont": {"color": "#a3b4c9"}},
        "shapedefaults": {"line": {"color": "#a3b4c9"}},
    },
    "data": {"scatter": [{"line": {"width": 4}, "marker": {"size": 9}, "cliponaxis": False}]},
}
"""For `px.defaults.template`."""

_LINE_OF_A_NAME = 16


def labelled(figure: Any, name: Callable[[Any], Any] = str) -> Any:
    """Print the present value and the name of each line, or each lying bar, in place of a legend.

    `name` words what the figure calls each, such as a country's code.
    """
    require(hasattr(figure, "update_layout"), "notebook.not_a_figure", kind=type(figure).__name__)
    if any(trace.type == "bar" for trace in figure.data):
        return _bars(figure, name)
    return _lines(figure, name)


def _size(count: int) -> float:
    """Of the values, in ems."""
    return 4 if count == 1 else 2.4 if count <= 4 else 1.9 if count <= 8 else 1.5


def _large(value: object, count: int) -> str:
    number = f"{value:.10g}" if isinstance(value, float) else value
    return f'<span style="font-size:{_size(count):.0%}"><b>{number}</b></span>'


def _name(text: object) -> str:
    """A long one is smaller, so that it takes no more room than two short lines would."""
    width = max(_LINE_OF_A_NAME, len(str(text)) // 2 + 6)
    lines = "<br>".join(map(charts.plain, textwrap.wrap(str(text), width)))
    shrunk = 0.75 * min(1, 24 / width)
    return f'<span style="font-size:{shrunk:.0%}">{lines}</span>' if "<br>" in lines else lines


def _needs(count: int) -> dict[str, float]:
    """The page makes the type no larger than lets this many ems fit the chart's height."""
    return {"labels": count, "ems": 1.3 * _size(count) * count + 3}


def _bars(figure: Any, name: Callable[[Any], Any]) -> Any:
    keys = [key for trace in figure.data for key in trace.y]
    values = [float(value) for trace in figure.data for value in trace.x]
    low, high = min(0, *values), max(1, *values)
    text = _large("%{x}", len(keys))
    figure.update_traces(texttemplate=text, textposition="outside", constraintext="none")
    figure.update_traces(cliponaxis=False)
    names = {"tickvals": keys, "ticktext": [f"{_name(name(key))} " for key in keys]}
    return figure.update_layout(
        xaxis={"visible": False, "range": [1.4 * low, high + 0.4 * (high - low)]},
        yaxis=names | {"type": "category", "title": None, "tickfont": {"color": "#eef4fb"}},
        showlegend=False,
        meta=_needs(len(keys)),
    )


def _lines(figure: Any, name: Callable[[Any], Any]) -> Any:
    points = [(line, _points(line)) for line in figure.data]
    drawn = [(line, known) for line, known in points if known]
    if not drawn:
        return figure
    turns, seen = zip(*(point for _, known in drawn for point in known), strict=True)
    require(all(isinstance(turn, Real) for turn in turns), "notebook.turns_along")
    count, ends = len(drawn), [known[-1] for _, known in drawn]
    low, high = figure.layout.yaxis.range or _span(seen, from_zero=count == 1)
    first, last = figure.layout.xaxis.range or (min(turns), max(min(turns) + 1, *turns))
    gap = (high - low) / (max(count, 5) if count > 1 else 2.5)
    heights = charts.apart([value for _, value in ends], low + gap / 2, high - gap / 2, gap)
    edge = last + (last - first) / (5 if count > 1 else 50)
    values, names, leaders = list[str](), [], []
    for (line, _), (turn, value), height in zip(drawn, ends, heights, strict=True):
        colour = line.line.color or charts.PALETTE[len(values) % len(charts.PALETTE)]
        values.append(f'<span style="color:{colour}">{_large(value, count)} </span>')
        called = _name(name(line.name)) if line.name else ""
        names.append(f'<span style="color:{colour}">{called}</span>')
        leader = {"x0": turn, "y0": value, "x1": edge, "y1": height, "opacity": 0.6}
        leaders.append({"type": "line", "line": {"color": colour, "width": 1}, **leader})
    for n, (line, _) in enumerate(drawn[1:], 1):  # so that one does not hide another
        line.line.dash = charts.DASHES[n % len(charts.DASHES)]
    scale = {"range": [low - gap / 20, high + gap / 20], "title": None}
    # The labels are the ticks of further axes, for which Plotly finds room at any size.
    beside = {"overlaying": "y", "side": "right", "showgrid": False, "ticksuffix": ""}
    beside |= scale | {"tickvals": heights, "anchor": "free", "autoshift": True}
    beside["ticklabeloverflow"] = "allow"
    figure.add_scatter(x=[None], y=[None], yaxis="y2")
    if any(line.name for line, _ in drawn):
        figure.add_scatter(x=[None], y=[None], yaxis="y3")
    step = 1 + int(last - first) // 5
    return figure.update_layout(
        xaxis={"range": [first, edge], "tickvals": [*range(int(first), int(last) + 1, step)]},
        xaxis_title=None,
        yaxis=scale | {"tickvals": [low, high]},
        yaxis2=beside | {"ticktext": values},
        yaxis3=beside | {"ticktext": names},
        shapes=[*figure.layout.shapes, *leaders[: count if count > 1 else 0]],
        showlegend=False,
        meta=_needs(count),
    )


def _points(line: Any) -> list[tuple[Any, float]]:
    """Without its gaps: None, and NaN, which is unequal to itself."""
    return [(x, float(y)) for x, y in zip(line.x, line.y, strict=True) if y is not None and y == y]


def _span(values: Sequence[float], from_zero: bool) -> tuple[float, float]:
    low = min(0, *values) if from_zero else min(values)
    return low, max(low + 1, *values)
