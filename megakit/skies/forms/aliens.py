"""Phase 3: the aliens' missions, interception from the card, and wrecks."""

from collections.abc import Iterable

from megakit.house.forms.common import told
from megakit.ui.form import Card, columns, item, notice, section
from megakit.ui.nodes import Child, Node, h
from ..rules import interception
from ..rules.forces import advanced_units_out, may_enter
from ..rules.missions import idle_agents, mission_name, open_missions
from ..rules.state import Mission, unit_name, units_of
from . import covering
from .common import (
    SkiesForm,
    let_succeed,
    short_name,
    team_options,
    technology_options,
    two_lines,
    unit_options,
)

KINDS = ("abduction", "terror_raid", "infiltration", "decoy")
OFFERED = 3
MOST_SHORTCUTS = 16
NEW = "new"


def draw(form: SkiesForm) -> Child:
    t, missions = form.t, form.state["now"]["missions"]
    waiting = [key for key, m in missions.items() if m["status"] == "open" or m["wreck"]]
    chosen = form.draft.get("view/mission")
    key = chosen if chosen in (*waiting, NEW) else next(iter(waiting), NEW)
    stage = None if key == NEW else (key, len(missions[key]["tried"]), missions[key]["status"])
    seen = form.overtaken(f"mission {chosen}", stage)

    def tile(own: str, label: Child) -> Node:
        change = {"set": {"view/mission": own}} if own in (*waiting, NEW) else None
        pressed = own == (seen[0] if seen else key) or "false"
        return h("button", label, aria_pressed=pressed, data_change=change, disabled=not change)

    # A settled mission keeps its place, and the list grows away from the card that adds to it.
    tiles = [tile(own, _tile(form, own, mission)) for own, mission in missions.items()]
    grid = h(
        ".mission-tiles", tiles, tile(NEW, t("skies.form.another")), data_pin={"view/mission": key}
    )
    if key == NEW:
        first: Child = [_new_mission(form), grid if tiles else None]
    elif seen:
        first = [grid, form.go_on(_elsewhere(form, missions.get(seen[0])))]
    else:
        first = [grid, (_recovery if missions[key]["wreck"] else _interception)(form, key)]
    return columns(first, _this_turn(form))


def _elsewhere(form: SkiesForm, mission: Mission | None) -> str:
    if mission is None:
        return form.t("skies.form.mission_undone")
    status = "wreck" if mission["wreck"] else mission["status"]
    return form.t("skies.form.mission_elsewhere", mission=mission_name(mission), status=status)


def _tile(form: SkiesForm, key: str, mission: Mission) -> Child:
    status = "wreck" if mission["wreck"] else mission["status"]
    uncovered = status == "open" and not covering.is_covered(form, key)
    said = f"option.{mission['kind']}" if uncovered else f"skies.status.{status}"
    said = "skies.status.missed" if said == "skies.status.open" and mission["tried"] else said
    return [h("span", form.t.country(mission["country"])), h("small", form.t(said))]


def homecoming(form: SkiesForm, covered: Iterable[str] = ()) -> Node | None:
    """The one tap of phase 5, when there is anything for it to do."""
    state = form.state
    wrecks = any(mission["wreck"] for mission in state["now"]["missions"].values())
    if not (wrecks or open_missions(state) or advanced_units_out(state)):
        return None
    label = two_lines(form.t("action.end_operations"), form.t("skies.form.homecoming"))
    return let_succeed(form, label, "end_operations", covered)


def _new_mission(form: SkiesForm) -> Node:
    t, card = form.t, form.card("alien_mission")
    card.after = {"view/mission": NEW}  # the aliens place several in a row
    card.country(shortcuts=team_options(form)[:MOST_SHORTCUTS])
    kinds = [card.button(t(f"option.{kind}"), "primary", kind=kind) for kind in KINDS]
    card.add(h(".field", h("span", t("skies.form.place")), h(".picks.two", kinds)))
    card.values["succeeded"] = card.toggle("succeeded", label=t("skies.form.already_done")) or None
    return card.node(t("skies.form.new_mission"))


def _interception(form: SkiesForm, key: str) -> Node:
    t, mission = form.t, form.state["now"]["missions"][key]
    card, covered = form.card("intercept", mission=key), covering.is_covered(form, key)
    # A terror raid asks for the most.
    seeming: Mission = {**mission, "kind": "terror_raid"} if covered else mission
    if seeming["kind"] != "infiltration" and (ways := interception.attempts_left(mission)):
        _attempt(form, card, seeming, ways)
    else:
        here = [unit for unit in idle_agents(form.state) if unit["place"] == mission["country"]]
        card.add(
            [notice(t("skies.chore.agent", unit=unit_name(u), country=u["place"])) for u in here],
            h("p.hint", t("skies.rule.infiltration_needs_agent", country=mission["country"])),
            None if covered else form.link(t("form.agents"), "agents"),
        )
    outcomes = [
        form.enter(t("skies.form.let_it_succeed"), "settle_mission", mission=key),
        form.enter(t("skies.form.rule_it_stopped"), "settle_mission", mission=key, stopped=True),
    ]
    card.add(covering.button(form, key))
    card.add(h("h3", t("skies.form.without_interception")), h(".row.fill", outcomes))
    defended = mission["country"] in form.state["defended"]
    mark = h("small.good", " · ", t("option.defended")) if defended else None
    return card.node([t.say(mission_name(mission)), mark])


def _attempt(form: SkiesForm, card: Card, mission: Mission, ways: list[str]) -> None:
    """What most attempts need comes first, so that it is on screen above a receipt."""
    t, switches = form.t, card.part()
    on_foot = "air" not in ways or (
        "ground" in ways and switches.toggle("ground", label=t("skies.form.ground"))
    )
    card.scope += f" {'ground' if on_foot else 'air'}"  # a unit for the air is none for the ground
    kinds = ("squad", "infantry") if on_foot else ("interceptor",)
    unit, others = _choose_unit(form, card, mission, kinds)
    hurt, haul = card.part(), card.part()
    if unit and (not on_foot or mission["kind"] == "terror_raid"):
        card.values["damaged"] = hurt.toggle("damaged")
    if unit and on_foot:
        _add_haul(form, haul, unit)
        card.values |= haul.values
    card.add(h(".row.fill.compact", switches.node().children, hurt.node().children))
    if unit:
        answers = [
            card.button(t("skies.form.card_no"), "primary", intercepted=False),
            card.button(t("skies.form.card_yes"), "primary", intercepted=True),
        ]
        if not on_foot:
            label = t("skies.form.card_shot_down")
            answers.append(card.button(label, "primary", intercepted=True, shot_down=True))
        card.add(h(".field", h("span", t("skies.form.card_says")), h(".row.fill", answers)))
        tried = card.action(intercepted=False)
        card.add(h("p.hint", line) for line in told(form, tried, "skies.told.deployed"))
        if books := card.tried(intercepted=False):
            card.add(notice(t.say(b)) for b in books.breaches if "infiltration" not in b["msg"])
    card.add(haul.node().children, others)


def _choose_unit(
    form: SkiesForm, card: Card, mission: Mission, kinds: tuple[str, ...]
) -> tuple[str | None, Node]:
    """Adds the best-placed units, one for each nation. Returns the choice, and a menu of all."""
    t, state, country = form.t, form.state, mission["country"]
    best: dict[tuple[str, str, bool], str] = {}
    for key in interception.by_priority(state, country, *kinds):
        unit = state["units"][key]
        best.setdefault((unit["nation"], unit["kind"], unit["ultra"]), key)
    offered: list[tuple[str, Child]] = []
    for key in list(best.values())[:OFFERED]:
        unit = state["units"][key]
        barred = unit["kind"] == "squad" and not may_enter(state, unit["nation"], country)
        nearness = "no_permission" if barred else interception.nearness(state, unit, country)
        lines = (short_name(form, unit), t(f"skies.form.{nearness}"))
        offered.append(
            (key, [h("span", t.country(unit["nation"])), [h("small", x) for x in lines]])
        )
    everything = unit_options(form, units_of(state, None, *kinds))
    first = offered[0][0] if offered else None
    menu = card.part()
    chosen = card.values["unit"] = menu.menu("unit", everything, first, t("skies.form.any_unit"))
    if chosen and chosen not in dict(offered):
        offered[OFFERED - 1 :] = [(chosen, t.say(unit_name(state["units"][chosen])))]
    card.add(h(".mission-tiles.units", menu.option_buttons("unit", offered)))
    card.about(chosen)
    return chosen, menu.node(css="bare")


def _add_haul(form: SkiesForm, card: Card, unit: str) -> None:
    t = form.t
    extra = form.state["units"][unit]["kind"] == "squad" and card.toggle("extra_card")
    count = extra + card.stepper(
        "cards", form.state["scenario"]["rules"]["cards_per_victory"], high=10
    )
    drawn = [
        card.menu(
            f"drawn {n}",
            technology_options(form),
            label=t("skies.form.card_drawn"),
            blank=t("skies.form.draw_for_me"),
        )
        for n in range(min(count, 4))
    ]
    card.values = {
        name: value for name, value in card.values.items() if not name.startswith("drawn")
    }
    card.values["technologies"] = [technology for technology in drawn if technology] or None


def _recovery(form: SkiesForm, key: str) -> Node:
    t, mission = form.t, form.state["now"]["missions"][key]
    card = form.card("recover", mission=key)
    card.add(h("p.hint", t("skies.form.wreck_hint")))
    unit, others = _choose_unit(form, card, mission, ("squad",))
    card.add(others)
    if unit:
        _add_haul(form, card, unit)
        card.outlook(results=False)
        card.submit(t("skies.form.recover"))
    return card.node(t("skies.form.wreck_in", country=mission["country"]))


def _this_turn(form: SkiesForm) -> Child:
    t, covered = form.t, [mission["country"] for mission in covering.covered(form)]
    lines = [
        item(t.say(mission_name(mission)), h("span.tag", t(f"skies.status.{mission['status']}")))
        for mission in form.state["now"]["missions"].values()
    ]
    rest = (
        let_succeed(form, t("skies.form.rest_succeed"), "settle_missions", covered)
        if open_missions(form.state)
        else None
    )
    return (
        section(t("skies.form.missions"), lines, rest, homecoming(form, covered)) if lines else None
    )
