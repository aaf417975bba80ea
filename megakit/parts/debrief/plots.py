"""The few kinds of chart that reports use. Labels are made plain here, whoever typed them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from megakit.core.text import Translator
from megakit.parts.debrief.estimates import Estimate
from megakit.ui import charts
from megakit.ui.charts import Figure, plain

_LEGEND = {"orientation": "h", "y": 1, "yanchor": "bottom", "x": 0, "traceorder": "normal"}
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "star", "cross", "triangle-down")


def by_turn(traces: Sequence[Mapping[str, Any]], t: Translator, **y_axis: Any) -> Figure:
    turns = [turn for trace in traces for turn in trace["x"]]
    first, last = min(turns), max(turns)
    x_axis = {"title": {"text": t("field.turn")}, "dtick": 1 + last // 16, "showgrid": False}
    return charts.figure(
        traces,
        xaxis=x_axis | {"range": [first - 0.5, last + 0.5]},
        yaxis={"rangemode": "tozero", "ticksuffix": " "} | y_axis,
        showlegend=sum("name" in trace for trace in traces) > 1,
        legend=_LEGEND,
        barmode="relative",
        hovermode="x unified",
    )


def lines(series: Mapping[str, Mapping[int, float]], t: Translator, **y_axis: Any) -> Figure:
    """Each line has its own marker as well as its own colour, for print in grey."""
    traces = [
        charts.over_turns(
            values,
            charts.PALETTE[n % len(charts.PALETTE)],
            name=plain(name),
            cliponaxis=False,
            marker={"size": 7, "symbol": _SYMBOLS[n % len(_SYMBOLS)]},
        )
        for n, (name, values) in enumerate(series.items())
    ]
    return by_turn(traces, t, **y_axis)


def bars(name: str, values: Mapping[int, int], colour: str) -> dict[str, Any]:
    marker = {"color": colour, "line": {"color": "white", "width": 1}}
    trace = {"type": "bar", "x": list(values), "y": list(values.values()), "width": 0.75}
    return trace | {"name": plain(name), "marker": marker}


def stacked(
    series: Mapping[str, Mapping[int, int]], t: Translator, colours: Sequence[str] = charts.PALETTE
) -> Figure | None:
    traces = [
        bars(name, values, colours[n % len(colours)])
        for n, (name, values) in enumerate(series.items())
        if values
    ]
    if not traces:
        return None
    drawn = by_turn(traces, t)
    drawn["layout"]["showlegend"] = True
    return drawn


def ranking(values: Mapping[str, int]) -> Figure | None:
    """Labelled bars, the largest on top."""
    ordered = sorted(values.items(), key=lambda item: item[1])
    if not ordered:
        return None
    trace = {
        "type": "bar",
        "orientation": "h",
        "y": [plain(name) for name, _ in ordered],
        "x": [value for _, value in ordered],
        "marker": {"color": charts.RED},
        "texttemplate": "%{x}",
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    y_axis = {"type": "category", "showgrid": False, "dtick": 1, "ticksuffix": " "}
    x_axis = {"visible": False, "range": [0, 1.2 * ordered[-1][1]]}
    return charts.figure([trace], xaxis=x_axis, yaxis=y_axis)


def histogram(values: Sequence[int], colour: str) -> Figure:
    shares = {value: count / len(values) for value, count in sorted(Counter(values).items())}
    last = max(5, *values)
    trace = {"type": "bar", "x": list(shares), "y": list(shares.values()), "width": 0.8}
    return charts.figure(
        [trace | {"marker": {"color": colour}}],
        xaxis={"dtick": 1 + last // 12, "showgrid": False, "range": [-0.5, last + 0.5]},
        yaxis={"tickformat": ".0%"},
    )


def band(values: Sequence[Estimate], colour: str, t: Translator, **y_axis: Any) -> Figure:
    """A line by turn, from turn 0, inside its shaded interval."""
    turns = list(range(len(values)))
    edge = {"type": "scatter", "mode": "lines", "x": turns, "line": {"width": 0}}
    edge["hoverinfo"] = "skip"
    low = edge | {"y": [round(value.low, 3) for value in values]}
    high = edge | {"y": [round(value.high, 3) for value in values], "fill": "tonexty"}
    middle = charts.line(turns, [round(value.value, 3) for value in values], colour, name="")
    return by_turn([low, high | {"fillcolor": f"{colour}33"}, middle], t, **y_axis)


def with_ceiling(drawn: Figure, level: int, label: str) -> Figure:
    across = {"xref": "paper", "x0": 0, "x1": 1, "y0": level, "y1": level}
    line = {"color": charts.RED, "dash": "dash", "width": 1.5}
    note = {"xref": "paper", "x": 0, "y": level, "yanchor": "bottom", "showarrow": False}
    drawn["layout"]["shapes"] = [{"type": "line", "line": line, **across}]
    drawn["layout"]["annotations"] = [note | {"text": plain(label)}]
    drawn["layout"]["yaxis"]["range"] = [0, level * 1.15]
    return drawn


def with_marks(
    drawn: Figure, turns: Sequence[int], heights: Mapping[int, float], first: int = 1
) -> Figure:
    """Numbers the turning points on a chart. `turns` has the turn of each one, in order."""
    style = {"ax": 0, "ay": -22, "arrowhead": 0, "arrowwidth": 1, "borderpad": 2}
    style_of_text = {"bgcolor": "#14202e", "font": {"color": "white"}}
    for turn in dict.fromkeys(turns):
        text = " · ".join(str(n) for n, at in enumerate(turns, first) if at == turn)
        mark = {"x": turn, "y": heights[turn], "text": text, **style, **style_of_text}
        drawn["layout"].setdefault("annotations", []).append(mark)
    return drawn
