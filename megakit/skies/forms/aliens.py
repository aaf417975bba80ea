"""Phase 3: the aliens' missions, interception from the card, and wrecks."""

from megakit.ui.form import Card, item, notice, section
from megakit.ui.nodes import Child, Node, h
from ..rules import interception
from ..rules.forces import advanced_units_out, may_enter
from ..rules.missions import idle_agents, mission_name, open_missions
from ..rules.state import Mission, unit_name, units_of
from .common import (
    SkiesForm,
    let_succeed,
    short_name,
    team_options,
    technology_options,
    two_lines,
    unit_options,
    words,
)

KINDS = ("abduction", "terror_raid", "infiltration", "decoy")
OFFERED = 6
NEW = "new"


def draw(form: SkiesForm) -> Child:
    t, missions = form.t, form.state["now"]["missions"]
    waiting = [
        (
            key,
            two_lines(
                t.country(m["country"]),
                t("skies.status.wreck" if m["wreck"] else f"option.{m['kind']}"),
            ),
        )
        for key, m in missions.items()
        if m["status"] == "open" or m["wreck"]
    ]
    key, tabs = form.tabs("mission", [*waiting, (NEW, t("skies.form.another"))])
    if key == NEW:
        card = _new_mission(form)
    else:
        card = _recovery(form, key) if missions[key]["wreck"] else _interception(form, key)
    return [tabs if waiting else None, h(".columns.two", card, _this_turn(form))]


def homecoming(form: SkiesForm) -> Node | None:
    """The one tap of phase 5, when there is anything for it to do."""
    state = form.state
    wrecks = any(mission["wreck"] for mission in state["now"]["missions"].values())
    if not (wrecks or open_missions(state) or advanced_units_out(state)):
        return None
    label = two_lines(form.t("action.end_operations"), form.t("skies.form.homecoming"))
    return let_succeed(form, label, "end_operations")


def _new_mission(form: SkiesForm) -> Node:
    t, card = form.t, form.card("alien_mission")
    card.after = {"view/mission": NEW}  # the aliens place several in a row
    card.choice("kind", words(form, KINDS))
    card.country(shortcuts=team_options(form)[:12])
    done = card.button(t("skies.form.already_done"), succeeded=True)
    card.add(h(".row.fill", done, card.button(t("skies.form.place"), "primary")))
    return card.node(t("skies.form.new_mission"))


def _interception(form: SkiesForm, key: str) -> Node:
    t, mission = form.t, form.state["now"]["missions"][key]
    card, ways = form.card("intercept", mission=key), interception.attempts_left(mission)
    if mission["country"] in form.state["defended"]:
        card.add(h("p.notice.good", t("skies.form.is_defended", country=mission["country"])))
    if ways:
        way = (
            card.choice("way", [(way, t(f"skies.form.{way}")) for way in ways], ways[0])
            if len(ways) > 1
            else ways[0]
        )
        card.values.pop("way", None)
        card.scope += f" {way}"  # a unit chosen for the air is no choice for the ground
        kinds = ("interceptor",) if way == "air" else ("squad", "infantry")
        if _choose_unit(form, card, mission, kinds):
            _read_the_card(form, card, mission, in_the_air=way == "air")
    else:
        here = [unit for unit in idle_agents(form.state) if unit["place"] == mission["country"]]
        card.add(
            [notice(t("skies.chore.agent", unit=unit_name(u), country=u["place"])) for u in here],
            h("p.hint", t("skies.rule.infiltration_needs_agent")),
            form.link(t("form.agents"), "agents"),
        )
    outcomes = [
        form.enter(t("skies.form.let_it_succeed"), "settle_mission", mission=key),
        form.enter(t("skies.form.rule_it_stopped"), "settle_mission", mission=key, stopped=True),
    ]
    card.add(h("h3", t("skies.form.without_interception")), h(".row.fill", outcomes))
    return card.node(t.say(mission_name(mission)))


def _choose_unit(
    form: SkiesForm, card: Card, mission: Mission, kinds: tuple[str, ...]
) -> str | None:
    """Each nation's best-placed unit, in order of priority, and a menu for any other."""
    t, state, country = form.t, form.state, mission["country"]
    best: dict[tuple[str, str, bool], str] = {}
    for key in interception.by_priority(state, country, *kinds):
        unit = state["units"][key]
        best.setdefault((unit["nation"], unit["kind"], unit["ultra"]), key)
    offered = []
    for key in list(best.values())[:OFFERED]:
        unit = state["units"][key]
        barred = unit["kind"] == "squad" and not may_enter(state, unit["nation"], country)
        nearness = "no_permission" if barred else interception.nearness(state, unit, country)
        why = t(f"skies.form.{nearness}")
        offered.append(
            (key, two_lines(t.country(unit["nation"]), f"{short_name(form, unit)} · {why}"))
        )
    everything = unit_options(form, units_of(state, None, *kinds))
    first = offered[0][0] if offered else None
    chosen: str | None = card.menu(
        "unit", everything, first, t("skies.form.by_priority"), shortcuts=offered
    )
    card.about(chosen)
    return chosen


def _read_the_card(form: SkiesForm, card: Card, mission: Mission, *, in_the_air: bool) -> None:
    t = form.t
    if in_the_air or mission["kind"] == "terror_raid":
        card.toggle("damaged")
    if not in_the_air:
        _add_haul(form, card)
    card.outlook(results=False, intercepted=False)
    buttons = [
        card.button(t("skies.form.card_no"), "primary", intercepted=False),
        card.button(t("skies.form.card_yes"), "primary", intercepted=True),
        card.button(t("skies.form.card_shot_down"), "primary", intercepted=True, shot_down=True)
        if in_the_air
        else None,
    ]
    card.add(h(".field", h("span", t("skies.form.card_says")), h(".row.fill", buttons)))


def _add_haul(form: SkiesForm, card: Card) -> None:
    t = form.t
    extra = card.toggle("extra_card")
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
    if _choose_unit(form, card, mission, ("squad",)):
        _add_haul(form, card)
        card.outlook(results=False)
        card.submit(t("skies.form.recover"))
    return card.node(t("skies.form.wreck_in", country=mission["country"]))


def _this_turn(form: SkiesForm) -> Child:
    t = form.t
    lines = [
        item(t.say(mission_name(mission)), h("span.tag", t(f"skies.status.{mission['status']}")))
        for mission in form.state["now"]["missions"].values()
    ]
    rest = (
        let_succeed(form, t("skies.form.rest_succeed"), "settle_missions")
        if open_missions(form.state)
        else None
    )
    return section(t("skies.form.missions"), lines, rest, homecoming(form)) if lines else None
