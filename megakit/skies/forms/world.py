"""Control's map of the world, secrets included."""

from collections import defaultdict

from megakit.ui import charts, maps
from megakit.ui.nodes import Node
from ..rules.crises import open_crises
from ..rules.diplomacy import allies_of
from ..rules.missions import mission_name
from ..rules.state import nations_in, unit_name, units_of
from .common import SkiesForm


def world_map(form: SkiesForm) -> Node:
    t, state = form.t, form.state
    playing = nations_in(state)
    notes: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for nation in playing:
        notes["teams"][nation] = []
        for ally in allies_of(state, nation).keys() - set(playing):
            notes["allies"][ally].append(t.country(nation))
    for unit in units_of(state).values():
        if unit["place"] and unit["kind"] != "fleet":
            notes["units"][unit["place"]].append(t.say(unit_name(unit)))
    for mission in state["now"]["missions"].values():
        status = t(f"skies.status.{mission['status']}")
        notes["missions"][mission["country"]].append(f"{t.say(mission_name(mission))}: {status}")
    for crisis in open_crises(state).values():
        notes["crisis"][crisis["country"]].append(t.say(crisis["title"]))
    notes["defended"] |= {code: [] for code in state["defended"]}
    notes["infiltrated"] |= {code: [] for code in state["infiltrated"]}

    def layer(name: str) -> tuple[str, dict[str, str]]:
        label = t(f"skies.map.{name}")
        hover = {
            code: "<br>".join(map(charts.plain, [f"{t.country(code)} · {label}", *lines]))
            for code, lines in sorted(notes[name].items())
        }
        return label, hover

    layers = [
        maps.shaded(*layer("teams"), "#2b8f86"),
        maps.shaded(*layer("allies"), "#3a69a8"),
        maps.marked(*layer("defended"), charts.GREEN, "square", (-4, -3)),
        maps.marked(*layer("infiltrated"), charts.VIOLET, "diamond", (4, -3)),
        maps.marked(*layer("crisis"), charts.AMBER, "triangle-up"),
        maps.marked(*layer("units"), "#eef4fb", "circle", (-4, 3)),
        maps.marked(*layer("missions"), charts.RED, "x", (4, 3)),
    ]
    return charts.chart(maps.world(layers, legend=True), t("skies.board.map"), "map")
