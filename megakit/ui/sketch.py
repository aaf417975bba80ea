"""A Plotly figure drawn without plotly.js: its shapes as a small picture, and its words as text."""

import json
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from html import unescape  # back from `charts.plain`
from itertools import groupby
from typing import Any

from megakit.ui import outline
from megakit.ui.charts import GRID, Figure
from megakit.ui.nodes import Child, Node, h

_Range = Sequence[float]
_Points = list[tuple[float, float]]
_Axis = Mapping[str, Any]
_ON_A_MAP = ("scattergeo", "choropleth")
_GLYPHS = {"triangle-up": "▲", "square": "■", "diamond": "◆", "x": "✕", "star": "★"}


_LATEST: deque[tuple[Node, Node]] = deque(maxlen=12)


def sketched(board: Node) -> Node:
    """The same tree with a sketch for each chart. One of another kind stays Plotly's."""

    def once(part: Node) -> Node:
        """A part that was not drawn again is not gone through again, here or to compare it."""
        done = next((new for old, new in list(_LATEST) if old is part), None) or _sketched(part)
        _LATEST.append((part, done))
        return done

    return board._replace(children=[once(c) if type(c) is Node else c for c in board.children])


def _sketched(node: Node) -> Node:
    named = node.attributes
    if "data-figure" in named:
        return _instead(named["data-figure"], named.get("aria-label", ""), named["class"]) or node
    inside = [_sketched(c) if type(c) is Node else c for c in node.children]
    return Node(node.tag, named, inside)


@lru_cache(maxsize=128)  # most entries change no chart
def _instead(drawn: str, description: str, classes: str) -> Node | None:
    figure = json.loads(drawn)
    return sketch(figure, description, ".".join(classes.split()[1:])) if _can_draw(figure) else None


def sketch(figure: Figure, description: str, css: str = "") -> Node:
    """It fills the room that `charts.chart` would."""
    layout = figure["layout"]
    if "geo" in layout:
        plot, beside = _map(figure), None
    else:
        layout = _with_ranges(figure)
        plot = h(".plot", picture({**figure, "layout": layout}), _ticks(layout), _marks(layout))
        beside = _end_labels(layout)
    legend = _legend(figure) if layout.get("showlegend") else None
    whole = [h(".drawing", plot, beside), legend]
    return h(f".chart.sketched.{css}", whole, role="img", aria_label=description)


def picture(figure: Figure) -> Node:
    """Its lines and bars alone, stretched to any size. Each axis must have a `range`."""
    layout, y_axis = figure["layout"], figure["layout"]["yaxis"]
    across = layout["xaxis"]["range"]
    rules = "".join(f"M0 {_y(value, y_axis):g}H100" for value in y_axis.get("tickvals", ()))
    shapes = [f"<path d='{rules}' stroke='{GRID}'/>"] if rules else []
    shapes += [
        _trace(trace, points, across, axis)
        for trace in sorted(figure["data"], key=lambda trace: trace["type"] != "bar")
        for axis in [layout[f"yaxis{trace.get('yaxis', 'y')[1:]}"]]
        for points in _runs(trace, across, axis)
    ]
    return outline.image("0 0 100 100", "".join(shapes))


def _can_draw(figure: Figure) -> bool:
    traces = figure["data"]
    if "geo" in figure["layout"]:
        return all(trace.get("type") in _ON_A_MAP for trace in traces)
    bars = [t for t in traces if t.get("type") == "bar" and "color" in t.get("marker", ())]
    lines = [t for t in traces if t.get("type") == "scatter" and "color" in t.get("line", ())]
    points = [v for trace in traces for axis in "xy" for v in trace.get(axis, ()) if v is not None]
    numbers = bool(points) and all(isinstance(value, int | float) for value in points)
    return numbers and len(bars) <= 1 and len(bars) + len(lines) == len(traces)


def _with_ranges(figure: Figure) -> dict[str, Any]:
    layout = dict(figure["layout"])
    for axis in "xy":
        values = [value for trace in figure["data"] for value in trace[axis] if value is not None]
        ends = [min(0, *values), max(1, *values)]
        given = layout.get(f"{axis}axis", {})
        layout[f"{axis}axis"] = given if "range" in given else {"range": ends, "tickvals": ends}
    return layout


def _x(value: float, across: _Range) -> float:
    return round(3 + 94 * (value - across[0]) / (across[1] - across[0] or 1), 1)


def _y(value: float, axis: _Axis) -> float:
    (low, high), (bottom, top) = axis["range"], axis.get("domain", (0, 1))
    height: float = bottom + (top - bottom) * (value - low) / (high - low or 1)
    return round(92 - 84 * height, 1)


def _runs(trace: Mapping[str, Any], across: _Range, axis: _Axis) -> Iterator[_Points]:
    """The stretches between its gaps."""
    points = zip(trace["x"], trace["y"], strict=True)
    for is_gap, run in groupby(points, lambda point: point[1] is None):
        if not is_gap:
            yield [(_x(x, across), _y(y, axis)) for x, y in run]


def _trace(trace: Mapping[str, Any], points: _Points, across: _Range, axis: _Axis) -> str:
    floor = _y(max(0, axis["range"][0]), axis)
    if trace["type"] == "bar":
        half = round(0.4 * (_x(1, across) - _x(0, across)), 1)
        bars = "".join(f"M{x - half:g} {floor:g}V{y:g}h{2 * half:g}V{floor:g}" for x, y in points)
        return f"<path d='{bars}' fill='{trace['marker']['color']}'/>"
    line, colour = "M" + "L".join(f"{x:g} {y:g}" for x, y in points), trace["line"]["color"]
    area = f"<path d='{line}V{floor:g}H{points[0][0]:g}' fill='{trace.get('fillcolor')}'/>"
    dash = trace["line"].get("dash", "")
    dashed = f" stroke-dasharray='{dash}'" if "px" in dash else ""
    return (
        (area if trace.get("fill") else "")
        + f"<path d='{line}' fill='none' stroke='{colour}' stroke-width='3'{dashed}/>"
        + f"<path d='M{points[-1][0]:g} {points[-1][1]:g}h.01' stroke='{colour}' stroke-width='8'/>"
    )


def _ticks(layout: Mapping[str, Any]) -> Iterator[Node]:
    across, axis = layout["xaxis"], layout["yaxis"]
    for value in axis.get("tickvals", ()) if axis.get("showticklabels", True) else ():
        yield h("i.level", str(value), style=f"top:{_y(value, axis):g}%")
    first, last = across["range"]
    for turn in range(0, int(last) + 1, across["dtick"]) if "dtick" in across else ():
        if turn >= first:
            yield h("i.turn", turn, style=f"left:{_x(turn, (first, last)):g}%")


def _marks(layout: Mapping[str, Any]) -> Iterator[Node]:
    for mark in layout.get("annotations", ()):
        if "xref" not in mark:
            x, y = _x(mark["x"], layout["xaxis"]["range"]), _y(mark["y"], layout["yaxis"])
            yield h("b.mark", unescape(mark["text"]), style=f"left:{x:g}%;top:{y:g}%")


def _end_labels(layout: Mapping[str, Any]) -> Node | None:
    labels = [
        h("b", unescape(text), style=f"top:{_y(height, layout['yaxis']):g}%;color:{colour}")
        for height, text, colour in layout.get("meta", {}).get("labels", ())
    ]
    return h(".ends", labels) if labels else None


def _map(figure: Figure) -> Node:
    shapes = [(outline.land(), "#3a4759")] + [
        (outline.countries(trace["locations"]), trace["colorscale"][0][1])
        for trace in figure["data"]
        if trace["type"] == "choropleth"
    ]
    pins = [
        h("b.pin", _glyph(trace), style=f"{outline.place(lon, lat)};color:{_colour(trace)}")
        for trace in figure["data"]
        for lon, lat in zip(trace.get("lon", ()), trace.get("lat", ()), strict=True)
    ]
    layers = (outline.image(outline.BOX, f"<path d='{d}' fill='{fill}'/>") for d, fill in shapes)
    return h(".plot.globe", layers, pins)


def _legend(figure: Figure) -> Child:
    keys = [
        h(
            "span",
            h("b", _glyph(trace), style=f"color:{_colour(trace)}"),
            " ",
            unescape(trace["name"]),
        )
        for trace in figure["data"]
        if trace.get("name")
    ]
    return h("p.keys", keys)


def _glyph(trace: Mapping[str, Any]) -> str:
    usual = {"bar": "▮", "choropleth": "▰"}.get(trace["type"], "●")
    return _GLYPHS.get(trace.get("marker", {}).get("symbol"), usual)


def _colour(trace: Mapping[str, Any]) -> str:
    fill = trace.get("colorscale", [[0, None]])[0][1]
    return str(fill or trace.get("line", {}).get("color") or trace["marker"]["color"])
