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
        "geo": {"bgcolor": "#131d2a", "showland": True, "landcolor": "#3a4759", "showframe": False},
        "shapedefaults": {"line": {"color": "#a3b4c9"}},
    },
    "data": {"scatter": [{"line": {"width": 4}, "marker": {"size": 9}, "cliponaxis": False}]},
}
"""For `plotly.io.templates`, or a figure's `template`."""

_LINE_OF_A_NAME = 16


def labelled(figure: Any, name: Callable[[Any], Any] = str) -> Any:
    """Print the present value and the name of each line, or each bar, in place of a legend.

    `name` words what the figure calls each, such as a country's code.
    """
    require(hasattr(figure, "update_layout"), "notebook.not_a_figure", kind=type(figure).__name__)
    kinds = {trace.type for trace in figure.data}
    if kinds == {"bar"}:
        return _bars(figure, name)
    return _lines(figure, name) if kinds <= {"scatter", "scattergl"} else figure


def _size(count: int) -> float:
    """Of the values, in ems."""
    return 4 if count == 1 else 2.4 if count <= 4 else 1.9 if count <= 8 else 1.5


def _number(value: object) -> str:
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def _large(value: object, count: int) -> str:
    return f'<span style="font-size:{_size(count):.0%}"><b>{_number(value)}</b></span>'


def _name(text: object) -> str:
    """A long one is smaller, so that it takes no more room than two short lines would."""
    width = max(_LINE_OF_A_NAME, len(str(text)) // 2 + 6)
    lines = "<br>".join(map(charts.plain, textwrap.wrap(str(text), width)))
    shrunk = 0.75 * min(1, 24 / width)
    return f'<span style="font-size:{shrunk:.0%}">{lines}</span>' if "<br>" in lines else lines


def _needs(values: Sequence[float], names: Sequence[str], plots: float) -> dict[str, float]:
    """The page makes the type no larger than lets these many ems fit, down and across.

    The plot is given the width of a value, `plots` times.
    """
    count, digits = len(values), max(len(_number(value)) for value in values)
    words = 0.55 * min(_LINE_OF_A_NAME + 2, max(map(len, names)))
    across = words + max(7, plots * 0.7 * digits * _size(count)) + 2
    return {"labels": count, "ems": 1.3 * _size(count) * count + 3, "across": across}


def _bars(figure: Any, name: Callable[[Any], Any]) -> Any:
    along, beside = "xy" if figure.data[0].orientation == "h" else "yx"
    keys = [key for trace in figure.data for key in trace[beside]]
    values = [float(value) for trace in figure.data for value in trace[along]]
    if not values:
        return figure
    low, high, names = min(0, *values), max(1, *values), [str(name(key)) for key in keys]
    text = _large(f"%{{{along}}}", len(keys))
    figure.update_traces(texttemplate=text, textposition="outside", constraintext="none")
    figure.update_traces(cliponaxis=False)
    ticks: dict[str, Any] = {
        "tickvals": keys,
        "ticktext": [f"{_name(called)} " for called in names],
    }
    ticks |= {"type": "category", "title": None, "tickfont": {"color": "#eef4fb"}}
    scale = {"visible": False, "range": [1.4 * low, high + 0.4 * (high - low)]}
    if along == "y":
        ticks["tickangle"] = -90 if len(keys) > 3 else 0
        needs = _needs(values, [""], len(keys)) | {"ems": 20}
    else:
        needs = _needs(values, names, 3.6)
    axes = {f"{along}axis": scale, f"{beside}axis": ticks}
    return figure.update_layout(**axes, showlegend=False, meta=needs)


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
    step, margin = 1 + int(last - first) // 5, (high - low) / 80
    figure.update_layout(
        xaxis={"tickvals": [*range(int(first), int(last) + 1, step)], "title": None},
        xaxis_range=[first, last + (last - first) / (5 if count > 1 else 50)],
        yaxis={"range": [low - margin, high + margin], "tickvals": [low, high], "title": None},
        showlegend=False,
    )
    lines, names = [line for line, _ in drawn], [line.name and name(line.name) for line, _ in drawn]
    return (_beside if count > 1 else _above)(figure, lines, ends, [str(n or "") for n in names])


# The labels are the ticks of further axes, for which Plotly finds room at any size.
_LABELS = {"showgrid": False, "ticksuffix": "", "ticklabeloverflow": "allow"}


def _coloured(text: str, line: Any) -> str:
    return f'<span style="color:{line.line.color or charts.PALETTE[0]}">{text}</span>'


def _above(figure: Any, lines: list[Any], ends: list[tuple[Any, float]], names: list[str]) -> Any:
    value = ends[0][1]
    label = _coloured(f"{_large(value, 1)} {_name(names[0])}".strip(), lines[0])
    top = {"overlaying": "x", "side": "top", "range": [0, 2], "tickvals": [1], "ticktext": [label]}
    figure.add_scatter(x=[None], y=[None], xaxis="x2")
    return figure.update_layout(xaxis2=top | _LABELS, meta=_needs([value], names, 1) | {"ems": 11})


def _beside(figure: Any, lines: list[Any], ends: list[tuple[Any, float]], names: list[str]) -> Any:
    (low, high), edge = figure.layout.yaxis.range, figure.layout.xaxis.range[1]
    values, gap = [value for _, value in ends], (high - low) / max(len(lines), 5)
    heights = charts.apart(values, low + gap / 2, high - gap / 2, gap)
    leaders = []
    for n, (line, (turn, value), height) in enumerate(zip(lines, ends, heights, strict=True)):
        line.line.dash = charts.DASHES[n % len(charts.DASHES)]  # so that one does not hide another
        leader = {"type": "line", "x0": turn, "y0": value, "x1": edge, "y1": height}
        leaders.append(leader | {"opacity": 0.6, "line": {"color": line.line.color, "width": 1}})
    beside = {"overlaying": "y", "side": "right", "anchor": "free", "autoshift": True}
    beside |= _LABELS | {"range": [low, high], "tickvals": heights}
    large = (f"{_large(value, len(lines))} " for value in values)
    figure.add_traces([{"type": "scatter", "y": [None], "yaxis": axis} for axis in ("y2", "y3")])
    needs = _needs(values, names, 1)
    return figure.update_layout(
        yaxis2=beside | {"ticktext": list(map(_coloured, large, lines))},
        yaxis3=beside | {"ticktext": list(map(_coloured, map(_name, names), lines))},
        shapes=[*figure.layout.shapes, *leaders],
        meta=needs | {"across": needs["across"] + 3},
    )


def _points(line: Any) -> list[tuple[Any, float]]:
    """Without its gaps: None, and NaN, which is unequal to itself."""
    return [(x, float(y)) for x, y in zip(line.x, line.y, strict=True) if y is not None and y == y]


def _span(values: Sequence[float], from_zero: bool) -> tuple[float, float]:
    low = min(0, *values) if from_zero else min(values)
    return low, max(low + 1, *values)
