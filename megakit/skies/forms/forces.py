"""Phase 2: units on the map, bases, and nuclear strikes."""

from collections import defaultdict
from typing import get_args

from megakit.ui import charts
from megakit.ui.form import Card, columns, section
from megakit.ui.generated import generated
from megakit.ui.nodes import Child, Node, h
from ..rules import bases, paranoia
from ..rules.crises import open_crises
from ..rules.diplomacy import allies_of
from ..rules.missions import mission_name, open_missions
from ..rules.state import MEGA, Area, nations_in, unit_name, units_of
from .common import (
    SkiesForm,
    box_line,
    condition,
    countries,
    short_name,
    team_options,
    two_lines,
    unit_options,
    words,
)


def draw(form: SkiesForm) -> Child:
    t = form.t
    nation, tabs = form.tabs("nation", team_options(form))
    units = units_of(form.state, nation)
    labels = [
        (key, two_lines(short_name(form, unit), condition(form, key)))
        for key, unit in units.items()
    ]
    key, unit_tabs = form.tabs("unit", labels)
    orders = section(
        t.country(nation), box_line(form, nation, "operations"), h(".picks", unit_tabs.children)
    )
    rare = [
        generated(
            form,
            "hit_unit",
            unit=unit_options(form, (k for k in units if units[k]["kind"] != "agent")),
            attacker=unit_options(form, (k for k in units_of(form.state) if k not in units)),
        ),
        generated(form, "lose_unit", unit=unit_options(form, units)),
        generated(form, "add_unit", {"nation": nation}),
        form.folded("nuclear_strike", _nuclear_strike, nation=nation),
    ]
    chart = form.charts("world", t("skies.board.map"), lambda: world_map(form))
    left = [orders, _move(form, key) if key else None, rare]
    return [tabs, columns(left, [chart, _base(form, nation)])]


def _move(form: SkiesForm, key: str) -> Node:
    t, state = form.t, form.state
    unit = state["units"][key]
    card = form.card("sail" if unit["kind"] == "fleet" else "deploy", unit=key)
    if unit["kind"] == "fleet":
        card.choice("area", words(form, get_args(Area)))
    else:
        missions = [mission["country"] for mission in open_missions(state).values()]
        likely = dict.fromkeys([unit["nation"], *missions, *allies_of(state, unit["nation"])])
        card.country(shortcuts=countries(form, list(likely)[:8]))
    card.outlook()
    recall = form.enter(t("action.recall"), "recall", unit=key) if unit["place"] else None
    card.add(h(".row.fill", recall, card.button(t("skies.form.deploy"), "primary")))
    return card.node(t.say(unit_name(unit)))


def _nuclear_strike(card: Card) -> None:
    nation = card.values["nation"]
    card.add(
        h("p.hint", card.t("skies.form.nukes", count=card.form.state["nations"][nation]["nukes"]))
    )
    card.country()
    card.stepper("paranoia", paranoia.steps(card.form.state)["nuclear_strike"])
    card.finish()


def _base(form: SkiesForm, nation: str) -> Node:
    t, state = form.t, form.state
    base = state["nations"][nation]["base"]
    defenders = [short_name(form, state["units"][key]) for key in bases.defenders(state, nation)]
    out = [short_name(form, state["units"][key]) for key in bases.disabled(state, nation)]
    finders = [bases.finder_name(finder) for finder in base["detected_by"]]
    others, housed = team_options(form, but=nation), len(units_of(state, nation, *MEGA))
    return section(
        t("skies.form.base"),
        h("p", " · ".join(filter(None, (t.country(base["country"]), base["place"])))),
        h("p.hint", t("skies.form.base_holds", count=housed, most=bases.CAPACITY)),
        h("p.hint", t("skies.form.base_defence", defence=base["defence"], units=defenders or None)),
        h("p.warn", t("skies.told.out_of_action", units=out)) if out else None,
        h("p.warn", t("skies.form.base_found", by=finders))
        if finders
        else h("p.good", t("skies.form.base_hidden")),
        generated(form, "place_base", {"nation": nation}),
        generated(form, "detect_base", {"nation": nation}, by=others),
        generated(form, "attack_base", {"nation": nation}, by=others),
    )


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
        charts.shaded(*layer("teams"), "#2b8f86"),
        charts.shaded(*layer("allies"), "#3a69a8"),
        charts.marked(*layer("defended"), charts.GREEN, "square", (-4, -3)),
        charts.marked(*layer("infiltrated"), charts.VIOLET, "diamond", (4, -3)),
        charts.marked(*layer("crisis"), charts.AMBER, "triangle-up"),
        charts.marked(*layer("units"), "#eef4fb", "circle", (-4, 3)),
        charts.marked(*layer("missions"), charts.RED, "x", (4, 3)),
    ]
    return charts.chart(charts.world(layers, legend=True), t("skies.board.map"), "map")
