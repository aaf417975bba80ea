"""Plotly figures as plain dicts: importing plotly would cost every kernel time and memory."""

import math
from collections.abc import Mapping, Sequence
from html import escape
from itertools import count
from typing import Any

from megakit.core import countries
from megakit.core.direction import isolated
from megakit.ui.nodes import Node, h

Figure = dict[str, Any]

# Mid tones, so that each can be read on the dark projector and on white paper.
TEAL, AMBER, RED, BLUE, VIOLET = "#1fb8a6", "#e0a020", "#f0564e", "#4a9bf0", "#a67cf0"
GREEN, PINK, SLATE = "#63b33c", "#e86bb4", "#7d8ea3"
PALETTE = (TEAL, AMBER, BLUE, RED, VIOLET, GREEN, PINK, SLATE)
MOST_LABELLED = 10
DASHES = ("solid", "14px,5px", "5px,4px")
GRID = "rgba(125,142,163,0.25)"
Trace = dict[str, Any]


def plain(text: str) -> str:
    """Plotly reads tags and `%{...}` in labels. Pass anything that a user typed through this."""
    return escape(isolated(text), quote=False).replace("%{", "%\u200b{")


def figure(traces: Sequence[Mapping[str, Any]], **layout: Any) -> Figure:
    """A transparent figure. The page supplies its font size and colour."""
    axis = {"gridcolor": GRID, "zeroline": False, "fixedrange": True, "automargin": True}
    base = {
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "margin": {"l": 4, "r": 8, "t": 6, "b": 4},
        "minreducedheight": 12,  # or a low chart keeps its plot and loses its labels
        "showlegend": False,
        "colorway": list(PALETTE),
        "xaxis": axis | layout.pop("xaxis", {}),
        "yaxis": axis | layout.pop("yaxis", {}),
    }
    return {"data": list(traces), "layout": base | layout}


def line(x: Sequence[Any], y: Sequence[Any], colour: str, **more: Any) -> dict[str, Any]:
    """A trace for `figure`: a line with a marker at each point."""
    style = {"line": {"color": colour, "width": 3}, "marker": {"size": 7}}
    return {"type": "scatter", "mode": "lines+markers", "x": list(x), "y": list(y)} | style | more


def over_turns(points: Mapping[int, float], colour: str, **more: Any) -> dict[str, Any]:
    """A line by turn. It breaks where a turn has no figure."""
    turns = range(min(points), max(points) + 1) if points else ()
    return line(turns, [points.get(turn) for turn in turns], colour, **more)


def whole_day(turns: int, most_ticks: int) -> dict[str, Any]:
    """An x axis that has room for every turn from the start."""
    step = math.ceil(turns / most_ticks)
    return {"range": [0, turns + 0.3], "dtick": step, "showgrid": False, "tickangle": 0}


def distinct(names: Mapping[str, str]) -> dict[str, str]:
    """Labels by id. Where two are the same, the second gets a number, and keeps its own line."""
    found: dict[str, str] = {}
    for key, name in names.items():
        labels = (f"{name} ({n})" if n > 1 else name for n in count(1))
        found[key] = next(label for label in labels if label not in found.values())
    return found


def chart(drawn: Figure, description: str, css: str = "") -> Node:
    """A Plotly figure on a page. `description` is for those who cannot see it."""
    return h(f".chart.{css}", data_figure=drawn, role="img", aria_label=description)


def labelled(
    series: Mapping[str, Mapping[int, int]],
    ends: tuple[int, int] | None = None,
    colours: Sequence[str] = PALETTE,
    last_turn: int = 1,
) -> Figure:
    """Lines by turn, each with its name and last value beside its end, and a dash of its own."""
    values = [value for points in series.values() for value in points.values()]
    low, high = ends or (min(0, *values), max(1, *values))
    turns = [turn for points in series.values() for turn in points]
    last, margin = max(last_turn, *turns), (high - low) / 20
    traces = [
        over_turns(points, colours[n % len(colours)], mode="lines")
        for n, points in enumerate(series.values())
    ]
    for n, trace in enumerate(traces):  # so that a line still shows where another runs on it
        trace["line"]["dash"] = DASHES[n % len(DASHES)]
        if len(trace["x"]) == 1 or None in trace["y"]:
            trace["mode"] += "+markers"
    latest = [trace["y"][-1] for trace in traces]
    labels = [
        (height, f"{value} {name}", trace["line"]["color"])
        for height, value, name, trace in zip(
            apart(latest, low, high, (high - low) / max(9, len(latest))),
            latest,
            series,
            traces,
            strict=True,
        )
    ]
    scale: dict[str, Any] = {"range": [low - margin, high + margin]}
    # The labels are the ticks of a second axis, for which Plotly finds room at any size.
    beside = scale | {"overlaying": "y", "side": "right", "automargin": True}
    beside |= {"showgrid": False, "zeroline": False, "tickvals": [label[0] for label in labels]}
    beside["ticktext"] = [f'<span style="color:{c}"> {plain(text)}</span>' for _, text, c in labels]
    traces[-1]["yaxis"] = "y2"
    across = {"range": [min(turns), last + 0.2], "dtick": 1 + last // 9, "showgrid": False}
    ticks = list(dict.fromkeys([low, (low + high) // 2, high]))
    return figure(
        traces,
        xaxis=across | {"tickangle": 0},
        yaxis=scale | {"tickvals": ticks, "ticksuffix": " "},
        yaxis2=beside,
        meta={"labels": [[height, plain(text), colour] for height, text, colour in labels]},
    )


def apart(values: Sequence[float], low: float, high: float, gap: float) -> list[float]:
    """A height for each label, nudged apart where lines end close together."""
    heights, floor = [0.0] * len(values), float(low)
    for rank, place in enumerate(sorted(range(len(values)), key=values.__getitem__)):
        ceiling = high - gap * (len(values) - 1 - rank)
        heights[place] = round(min(max(values[place], floor), ceiling), 4)
        floor = heights[place] + gap
    return heights


def world(layers: Sequence[Trace], *, legend: bool = False) -> Figure:
    geo = {
        "projection": {"type": "equirectangular"},
        "lataxis": {"range": [-57, 80]},
        "lonaxis": {"range": [-168, 180]},
        "bgcolor": "rgba(0,0,0,0)",
        "showframe": False,
        "showcoastlines": False,
        "showland": True,
        "landcolor": "rgba(125,142,163,0.3)",
    }
    # An empty trace of the right type, or a map with no layers would be drawn as bare axes.
    traces = [{"type": "scattergeo", "showlegend": False}, *(layer for layer in layers if layer)]
    key = {"orientation": "h", "x": 0, "y": 0, "yanchor": "top"}
    margin = {"l": 0, "r": 0, "t": 0, "b": 0}
    return figure(traces, geo=geo, margin=margin, dragmode=False, showlegend=legend, legend=key)


def shaded(name: str, notes: Mapping[str, str], colour: str) -> Trace:
    """Countries in one colour, each with the text that hovering over it shows."""
    if not notes:
        return {}
    return {
        "type": "choropleth",
        "name": name,
        "locations": list(notes),
        "z": [1] * len(notes),
        "text": list(notes.values()),
        "hoverinfo": "text",
        "colorscale": [[0, colour], [1, colour]],
        "showscale": False,
        "showlegend": True,
        "marker": {"line": {"width": 0.4, "color": "#0a1018"}},
    }


def marked(
    name: str,
    notes: Mapping[str, str],
    colour: str,
    symbol: str,
    shift: tuple[float, float] = (0, 0),
) -> Trace:
    """A symbol on each country. `shift`, in degrees, keeps two layers from covering each other."""
    if not notes:
        return {}
    places = [countries.world()[code] for code in notes]
    return {
        "type": "scattergeo",
        "name": name,
        "lon": [place.lon + shift[0] for place in places],
        "lat": [place.lat + shift[1] for place in places],
        "text": list(notes.values()),
        "hoverinfo": "text",
        "marker": {
            "symbol": symbol,
            "color": colour,
            "size": 11,
            "line": {"width": 1, "color": "#0a1018"},
        },
    }
