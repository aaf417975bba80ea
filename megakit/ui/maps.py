"""World maps. Their outline ships with megakit (see assets.py)."""

from collections.abc import Mapping, Sequence
from typing import Any

from megakit.core import countries
from megakit.ui.charts import Figure, figure

Trace = dict[str, Any]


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
