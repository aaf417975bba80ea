"""The tracks as the room saw them. This module is only ever given public views."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from megakit.core.text import Translator
from megakit.debrief import plots
from megakit.debrief.chapters import Moment, grid, pair
from megakit.ui import charts
from megakit.ui.nodes import Node, h
from ..board import series
from ..view import WORLD, HouseView


def track_chapter(name: str, lines: Mapping[str, Mapping[int, int]], t: Translator) -> Node:
    """More teams than there are colours go in a shaded table."""
    if len(lines) <= len(charts.PALETTE):
        return h("section", h("h2", name), charts.chart(plots.lines(lines, t), name))
    turns = sorted({turn for line in lines.values() for turn in line})
    columns = {n: t("board.turn_short", turn=n) if n else t("report.start") for n in turns}
    return h("section", h("h2", name), grid(lines, columns))


def chapters(now: HouseView, t: Translator) -> list[Node | None]:
    world, each = [], []
    for gauge in now["gauges"].values():
        name = t.say(gauge["name"])
        if gauge["per"] == "world":
            world.append(track_chapter(name, {name: series(gauge, WORLD, now["turn"])}, t))
        elif teams := {team: t.say(now["teams"][team]["name"]) for team in gauge["values"]}:
            lines = {label: series(gauge, team, now["turn"]) for team, label in teams.items()}
            each.append(track_chapter(name, lines, t))
    return [pair(*world), *each]


def moments(views: Sequence[HouseView], t: Translator) -> Iterator[Moment]:
    """Each time that a track had come into another band as a turn ended."""
    for turn, (before, after) in enumerate(pairwise(views), 1):
        for key, gauge in after["gauges"].items():
            earlier = before["gauges"][key]["bands"] if key in before["gauges"] else gauge["bands"]
            for owner, band in gauge["bands"].items():
                if earlier.get(owner) == band:
                    continue
                name, of_world = t.say(gauge["name"]), gauge["per"] == "world"
                if not of_world:
                    name = t("house.track_of", track=name, team=after["teams"][owner]["name"])
                yield Moment(
                    turn, 30 if of_world else 10, t("house.told.band", track=name, band=band)
                )


def team_facts(now: HouseView, team: str, t: Translator) -> list[str]:
    lines = {
        t.say(gauge["name"]): list(series(gauge, team, now["turn"]).values())
        for gauge in now["gauges"].values()
        if gauge["per"] == "team" and team in gauge["values"]
    }
    return [
        t(
            f"house.report.{'stayed' if v[0] == v[-1] else 'went'}",
            track=name,
            first=v[0],
            last=v[-1],
        )
        for name, v in lines.items()
    ]
