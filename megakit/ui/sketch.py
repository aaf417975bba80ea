"""A figure of lines and bars as a small picture, for a page that should not load plotly.js."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import quote

from megakit.ui.charts import GRID, Figure
from megakit.ui.nodes import Node, h

_Range = Sequence[float]
_LABELS = "font-family='sans-serif' font-size='12' fill='#a3b4c9'"


def sketch(figure: Figure, description: str) -> Node:
    """It stretches to any size. Each axis must have a `range`; `tickvals` are labelled."""
    layout = figure["layout"]
    across = layout["xaxis"]["range"]
    shapes = "".join(
        _trace(trace, across, layout["yaxis2" if trace.get("yaxis") == "y2" else "yaxis"])
        for trace in figure["data"]
        if trace["x"]
    )
    svg = (
        "<svg xmlns='http://www.w3.org/2000/svg'>"
        "<style>path{vector-effect:non-scaling-stroke;stroke-linecap:round;stroke-linejoin:round}"
        f"</style>{''.join(_ticks(layout))}"
        f"<svg viewBox='0 0 100 100' preserveAspectRatio='none'>{shapes}</svg></svg>"
    )
    return h("img.sketch", src="data:image/svg+xml," + quote(svg, " '=/:;,<>{}()"), alt=description)


def _x(value: float, across: _Range) -> float:
    return round(3 + 94 * (value - across[0]) / (across[1] - across[0] or 1), 1)


def _y(value: float, axis: Mapping[str, Any]) -> float:
    (low, high), (bottom, top) = axis["range"], axis.get("domain", (0, 1))
    height: float = bottom + (top - bottom) * (value - low) / (high - low or 1)
    return round(92 - 84 * height, 1)


def _trace(trace: Mapping[str, Any], across: _Range, axis: Mapping[str, Any]) -> str:
    points = [(_x(x, across), _y(y, axis)) for x, y in zip(trace["x"], trace["y"], strict=True)]
    floor = _y(axis["range"][0], axis)
    if trace["type"] == "bar":
        half = round(0.4 * (_x(1, across) - _x(0, across)), 1)
        bars = "".join(f"M{x - half:g} {floor:g}V{y:g}h{2 * half:g}V{floor:g}" for x, y in points)
        return f"<path d='{bars}' fill='{trace['marker']['color']}'/>"
    line, colour = "M" + "L".join(f"{x:g} {y:g}" for x, y in points), trace["line"]["color"]
    area = f"<path d='{line}V{floor:g}H{points[0][0]:g}' fill='{trace.get('fillcolor')}'/>"
    return (
        (area if trace.get("fill") else "")
        + f"<path d='{line}' fill='none' stroke='{colour}' stroke-width='3'/>"
        + f"<path d='M{points[-1][0]:g} {points[-1][1]:g}h.01' stroke='{colour}' stroke-width='8'/>"
    )


def _ticks(layout: Mapping[str, Any]) -> Iterator[str]:
    across, axis = layout["xaxis"], layout["yaxis"]
    for value in axis.get("tickvals", ()):
        y = _y(value, axis)
        yield f"<line x2='100%' y1='{y:g}%' y2='{y:g}%' stroke='{GRID}'/>"
        if axis.get("showticklabels", True):
            yield f"<text y='{y:g}%' dy='{12 if y < 50 else -3}' {_LABELS}>{value}</text>"
    first, last = across["range"]
    for turn in range(across["dtick"], int(last) + 1, across["dtick"]) if "dtick" in across else ():
        x = _x(turn, (first, last))
        yield f"<text x='{x:g}%' y='100%' text-anchor='middle' {_LABELS}>{turn}</text>"
