"""Plotly figures as plain dicts: importing plotly would cost every kernel time and memory."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from megakit.core.direction import isolated
from megakit.ui.nodes import Node, h

Figure = dict[str, Any]

# Mid tones, so that each can be read on the dark projector and on white paper.
TEAL, AMBER, RED, BLUE, VIOLET = "#1fb8a6", "#e0a020", "#f0564e", "#4a9bf0", "#a67cf0"
GREEN, PINK, SLATE = "#63b33c", "#e86bb4", "#7d8ea3"
PALETTE = (TEAL, AMBER, BLUE, RED, VIOLET, GREEN, PINK, SLATE)
GRID = "rgba(125,142,163,0.25)"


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


def chart(drawn: Figure, description: str, css: str = "") -> Node:
    """A Plotly figure on a page. `description` is for those who cannot see it."""
    return h(f".chart.{css}", data_figure=drawn, role="img", aria_label=description)
