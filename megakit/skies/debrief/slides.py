"""The plenary of Watch the Skies: what really happened."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from megakit.core.text import Translator
from megakit.house.debrief import slides as house
from megakit.parts.debrief.record import Record
from megakit.parts.debrief.slides import Cues, Slide, from_chapter, lines_over_time, over_time
from megakit.ui import charts, maps
from megakit.ui.nodes import h
from ..board import paranoia_chart
from ..rules.diplomacy import allies_of
from ..rules.state import State, nations_in, units_of
from . import hidden, tables

_FATES = {
    "succeeded": (charts.RED, "x", (0, 0)),
    "stopped": (charts.GREEN, "circle", (5, 3)),
    "decoy": (charts.SLATE, "square", (-5, 3)),
    "open": (charts.AMBER, "triangle-up", (0, -5)),
}


def slides(record: Record[State], cues: Cues, t: Translator) -> Iterator[Slide]:
    paranoia = paranoia_chart(record.views[-1] | {"turns": record.state["turn"]})
    yield from over_time("paranoia", t("skies.paranoia"), paranoia, cues.stars, t)
    opinion, income = defaultdict[str, dict[int, int]](dict), defaultdict[str, dict[int, int]](dict)
    for row in tables.turns(record):
        opinion[t.country(row.nation)][row.turn] = row.opinion
        income[t.country(row.nation)] |= {row.turn: row.income} if row.turn else {}
    yield from lines_over_time("opinion", t("report.skies.opinion"), opinion, [], t)
    yield from lines_over_time("income", t("skies.slide.resources"), income, [], t)
    missions = tables.missions(record)
    for turn, state in list(enumerate(record.closings))[1:]:
        yield _secret_map(state, turn, [m for m in missions if m.turn == turn], t)
    yield from house.of_tracks(record, [], t)
    yield from cues.teams
    yield from from_chapter("lasers", hidden.lasers(record, t))
    yield from from_chapter("luck", hidden.luck(record, t))
    yield from house.of_luck(record, t)


def _secret_map(state: State, turn: int, missions: list[tables.MissionRow], t: Translator) -> Slide:
    def places(codes: Iterable[str]) -> dict[str, str]:
        return {code: t.country(code) for code in codes}

    playing = nations_in(state)
    allies = {ally for nation in playing for ally in allies_of(state, nation)} - set(playing)
    agents = (unit["place"] for unit in units_of(state, None, "agent").values() if unit["place"])
    bases = (state["nations"][nation]["base"]["country"] for nation in playing)
    layers = [
        maps.shaded(t("skies.map.teams"), places(playing), "#2b8f86"),
        maps.shaded(t("skies.map.allies"), places(sorted(allies)), "#3a69a8"),
        maps.shaded(t("skies.map.infiltrated"), places(state["infiltrated"]), charts.VIOLET),
        maps.marked(t("skies.form.base"), places(bases), "#eef4fb", "star", (-5, -3)),
        maps.marked(t("option.agent"), places(agents), charts.PINK, "diamond", (5, -3)),
    ]
    words = []
    for status, look in _FATES.items():
        found, name = [m for m in missions if m.status == status], t(f"replay.missions.{status}")
        layers.append(maps.marked(name, places(m.country for m in found), *look))
        names = [t("skies.mission_name", kind=m.kind, country=m.country) for m in found]
        words += [h("h3", name), h("p", "; ".join(names))] if found else []
    if state["infiltrated"]:
        infiltrated = t.say(list(state["infiltrated"]), "country")
        words += [h("h3", t("skies.map.infiltrated")), h("p", infiltrated)]
    title = t("skies.slide.map", turn=turn)
    picture = charts.chart(maps.world(layers, legend=True), title, "map")
    return Slide(f"map-{turn}", title, picture, words)
