"""The pieces of a board that show the clock and the tracks."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from megakit.core.clock import Clock
from megakit.core.text import Translator
from megakit.ui import charts
from megakit.ui.nodes import Child, Node, h, table
from megakit.ui.panels import evenly, in_parts, panel, simulated_tag
from megakit.ui.sketch import picture, sketch
from .view import WORLD, Gauge, HouseView, PollResult, Words

MOST_PLOTTED = 8
"""Beyond this many tracks of the world, each gets a sketch and not a chart."""
MOST_SKETCHED = 400
"""Beyond this many values in the teams' table, it has numbers alone."""


def clock_face(clock: Clock, phases: list[Words], rest: Words | None, t: Translator) -> Node:
    """Drawn and ticked by ui/static/clock.js."""
    words = {name: t(f"house.clock.{name}") for name in ("paused", "overtime", "back_at", "ending")}
    words["rest"] = t.say(rest) if rest else t("house.break")
    names = [t.say(name) for name in phases]
    return h(".clock", data_clock={**clock, "names": names, **words}, role="timer")


def status_line(public: HouseView, t: Translator) -> Child:
    if public["over"]:
        return h("b", t("house.over"))
    face = clock_face(public["clock"], public["phases"], public["break_before"], t)
    return [h("b", t("board.turn", turn=public["turn"])), face]


def turn_of(public: HouseView, t: Translator) -> str:
    return t("house.turn_of", turn=public["turn"], turns=public["turns"])


def date_panel(public: HouseView, t: Translator, *more: Child) -> Node:
    voting = h("span.tag.warn", t("house.poll.is_open")) if public["poll_is_open"] else None
    lines = [h("h1", t.say(public["title"])), h("b.turn", turn_of(public, t)), more, voting]
    return h("section.date.panel", lines, simulated_tag(public, t), data_fit="")


def time_panel(public: HouseView, t: Translator) -> Node:
    if public["over"]:
        return h(
            "section.time.panel", h("b.closing", t("house.over")), h("span", t("house.thanks"))
        )
    face = clock_face(public["clock"], public["phases"], public["break_before"], t)
    return h("section.time.panel", face)


def reading(gauge: Gauge, owner: str, t: Translator) -> str:
    band = gauge["bands"].get(owner)
    return f"{gauge['values'][owner]} ({t.say(band)})" if band else str(gauge["values"][owner])


def summary(public: HouseView, t: Translator) -> list[tuple[str, str]]:
    def line(gauge: Gauge) -> str:
        if gauge["per"] == "world":
            return reading(gauge, WORLD, t)
        names = {team: t.say(public["teams"][team]["name"]) for team in gauge["values"]}
        return " · ".join(f"{name} {reading(gauge, team, t)}" for team, name in names.items())

    return [(t.say(gauge["name"]), line(gauge)) for gauge in public["gauges"].values()]


def pinned_clock(public: HouseView, t: Translator) -> Node:
    return h(".house.large-clock", h("b.turn", turn_of(public, t)), time_panel(public, t))


def team_names(teams: Mapping[str, Mapping[str, Any]], t: Translator) -> dict[str, str]:
    return charts.distinct({key: t.say(team["name"]) for key, team in teams.items()})


def charts_of(public: HouseView, t: Translator) -> list[tuple[str, charts.Figure]]:
    """A chart for each track, or several where it has more teams than one can label."""
    found = []
    for gauge in public["gauges"].values():
        names = team_names(public["teams"], t) if gauge["per"] == "team" else {}
        for owners in evenly(list(gauge["values"]), charts.MOST_LABELLED):
            lines = {names.get(o, ""): series(gauge, o, public["turn"]) for o in owners}
            found.append((t.say(gauge["name"]), charts.labelled(lines, scale(gauge))))
    return found


def moments(public: HouseView, t: Translator) -> dict[str, str]:
    """The moments that take the screen."""
    found = {
        f"poll {key}": "\n".join(map(t.say, (poll["asked"], poll["verdict"])))
        for key, poll in public["polls"].items()
    }
    return found | ({"ending": t("house.over")} if public["over"] else {})


def series(gauge: Gauge, owner: str, turn: int) -> dict[int, int]:
    """By turn, as each ended; and the open turn as it stands."""
    past = {p["turn"]: p["values"][owner] for p in gauge["past"] if owner in p["values"]}
    return past | {turn: gauge["values"][owner]}


def scale(gauge: Gauge) -> tuple[int, int]:
    """One for all its teams, so that their lines can be compared."""
    seen = [
        n
        for values in (gauge["values"], *(p["values"] for p in gauge["past"]))
        for n in values.values()
    ]
    bounds = [n for n in (gauge["low"], gauge["high"]) if n is not None]
    low, high = min(0, *seen, *bounds), max(*seen, *bounds, 0)
    return low, max(high, low + 1)


def trend(
    gauge: Gauge, owner: str, public: HouseView, ends: tuple[int, int], axes: bool
) -> charts.Figure:
    values = series(gauge, owner, public["turn"])
    colour = charts.TEAL if gauge["per"] == "world" else charts.BLUE
    line = charts.over_turns(values, colour, cliponaxis=False)
    if ends[0] == 0 and not (axes and None in line["y"]):  # Plotly would shade across a gap
        line |= {"fill": "tozeroy", "fillcolor": f"{colour}33"}
    if not axes:
        return charts.figure([line], xaxis={"range": [0, public["turn"]]}, yaxis={"range": ends})
    return charts.figure(
        [line],
        xaxis=charts.whole_day(public["turns"], 8),
        yaxis={"range": ends, "tickvals": ends, "ticksuffix": " "},
        margin={"l": 4, "r": 8, "t": 12, "b": 4},
    )


def world_pages(public: HouseView, t: Translator, most: int, shape: float) -> list[Node]:
    """A tile for each track of the world. `shape` is about how many go across for each one down."""
    gauges = [(key, gauge) for key, gauge in public["gauges"].items() if gauge["per"] == "world"]
    draw = charts.chart if len(gauges) <= MOST_PLOTTED else sketch

    def tile(key: str, gauge: Gauge) -> Node:
        name, band = t.say(gauge["name"]), gauge["bands"].get(WORLD)
        top = h("span", f" / {gauge['high']}") if gauge["high"] is not None else None
        number = h("p.reading", h("b", gauge["values"][WORLD]), top, band and h("em", t.say(band)))
        figure = trend(gauge, WORLD, public, scale(gauge), axes=True)
        drawn = panel("tile", name, number, draw(figure, t("house.by_turn", track=name)))
        return drawn.having(data_card=key, data_fit="")

    def page(shown: Sequence[tuple[str, Gauge]]) -> Node:
        columns = max(1, min(len(shown), round(math.sqrt(len(shown) * shape))))
        style = f"--across: {columns}; --down: {math.ceil(len(shown) / columns)}"
        return h(".tiles", (tile(*item) for item in shown), style=style)

    return [page(shown) for shown in evenly(gauges, most)]


def team_pages(public: HouseView, t: Translator, most_teams: int, most_tracks: int) -> list[Node]:
    """A row for each team, and a column for each track."""
    gauges = [g for g in public["gauges"].values() if g["per"] == "team" and g["values"]]
    listed = {team for gauge in gauges for team in gauge["values"]}
    teams = {key: t.say(team["name"]) for key, team in public["teams"].items() if key in listed}
    sketched = len(gauges) * len(teams) <= MOST_SKETCHED
    return [
        _standings(public, {team: teams[team] for team in rows}, columns, sketched, t)
        for columns in evenly(gauges, most_tracks)
        for rows in evenly([k for k in teams if any(k in g["values"] for g in columns)], most_teams)
    ]


def _standings(
    public: HouseView,
    teams: Mapping[str, str],
    gauges: Sequence[Gauge],
    sketched: bool,
    t: Translator,
) -> Node:
    scales = [scale(gauge) if sketched else (0, 0) for gauge in gauges]

    def cell(team: str, gauge: Gauge, ends: tuple[int, int]) -> Node:
        if team not in gauge["values"]:
            return h("td")
        value, band = str(gauge["values"][team]), gauge["bands"].get(team)
        if not (sketched or band):
            return Node("td", {}, [value])  # there may be six thousand of these
        line = picture(trend(gauge, team, public, ends, axes=False)) if sketched else None
        return h("td", h(".cell", h("b", value, band and h("small", t.say(band))), line))

    head = h("tr", h("td"), (h("th", h("span", t.say(g["name"])), scope="col") for g in gauges))
    rows = [
        h(
            "tr",
            h("th", name, scope="row"),
            (cell(team, *c) for c in zip(gauges, scales, strict=True)),
        )
        for team, name in teams.items()
    ]
    table = h("table.many" if len(gauges) > 2 else "table", h("thead", head), h("tbody", rows))
    return h("section.standings.panel", table, style=f"--down: {len(teams)}", data_fit="")


MOST_VOTERS_NAMED = 20
"""For each option. Nobody could read more."""


def poll_table(poll: PollResult, teams: Mapping[str, Any], t: Translator) -> Child:
    def who(option: str) -> str:
        voters = (poll["chosen_by"] or {}).get(option, [])
        names = [teams[key]["name"] for key in voters if key in teams]
        return t.say(names) if len(names) <= MOST_VOTERS_NAMED else ""

    totals = poll["totals"] or {}
    rows: list[list[Child]] = [
        [t.say(poll["labels"][o]), h("b", n), h("small", who(o))] for o, n in totals.items()
    ]
    return [h("p.verdict", t.say(poll["verdict"])), table([], rows) if rows else None]


def latest_poll(public: HouseView) -> list[PollResult]:
    """The last result, until its turn has ended."""
    return [poll for poll in public["polls"].values() if poll["turn"] == public["turn"]][-1:]


def poll_pages(public: HouseView, t: Translator) -> list[Node]:
    return [
        panel("poll", t.say(poll["asked"]), in_parts(poll_table(poll, public["teams"], t)))
        for poll in latest_poll(public)
    ]


def things_in_play(public: HouseView, t: Translator) -> list[list[Child]]:
    """A row for each place, and for each team's things that are at none, and nobody's."""
    names = {copy["id"]: t.say(copy["name"]) for copy in public["things"]}
    teams = {key: t.say(team["name"]) for key, team in public["teams"].items()}
    places = {copy["at"] for copy in public["things"]}
    rows: dict[str, Counter[str]] = {}
    labels = {}
    for copy in public["things"]:
        if copy["id"] in places:
            whose = teams.get(copy["holder"] or "")
            labels[copy["id"]] = f"{names[copy['id']]} · {whose}" if whose else names[copy["id"]]
    for copy in public["things"]:
        name, whose = names[copy["id"]], teams.get(copy["holder"] or "")
        if copy["at"]:
            rows.setdefault(labels[copy["at"]], Counter())[
                f"{name} ({whose})" if whose else name
            ] += 1
        elif whose or not (copy["id"] in places or copy["discarded"]):
            rows.setdefault(whose or t("house.no_team"), Counter())[name] += 1
    return [
        [h("b", label), ", ".join(f"{name} ×{n}" if n > 1 else name for name, n in there.items())]
        for label, there in rows.items()
    ]


def thing_pages(public: HouseView, t: Translator, most: int) -> list[Node]:
    pages = evenly(things_in_play(public, t), most)
    return [panel("things", t("house.things"), in_parts(table([], rows))) for rows in pages]
