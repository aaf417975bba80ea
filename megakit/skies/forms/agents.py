"""Phase 4: agents against infiltration. The handbook gives no roll, so Control judges."""

from megakit.house.forms.common import told
from megakit.ui.form import columns, item, notice, section
from megakit.ui.generated import generated
from megakit.ui.nodes import Child, Node, h
from ..rules.missions import open_missions
from ..rules.state import has_fought, unit_name, units_of
from .common import SkiesForm, condition, countries, unit_options


def draw(form: SkiesForm) -> Child:
    t, state = form.t, form.state
    under_way = {
        m["country"]: key for key, m in open_missions(state).items() if m["kind"] == "infiltration"
    }
    cases = [
        _case(form, country, under_way.get(country))
        for country in {**under_way, **state["infiltrated"]}
    ]
    quiet = section(t("why.infiltration"), h("p.hint", t("skies.form.no_infiltration")))
    return columns(cases or quiet, [_postings(form), generated(form, "mark_country")])


def _case(form: SkiesForm, country: str, mission: str | None) -> Node:
    t, state = form.t, form.state
    card = form.card("counter_infiltration", country=country)
    card.add(
        h("p.warn", t("skies.form.infiltration_under_way" if mission else "option.infiltrated"))
    )
    if country in state["defended"]:
        card.add(h("p.notice.good", t("skies.form.is_defended", country=country)))
    present = [
        key for key, agent in units_of(state, None, "agent").items() if agent["place"] == country
    ]
    if present:
        fresh = [key for key in present if not has_fought(state, key)]
        likely = (fresh or present)[0]
        card.about(card.choice("unit", unit_options(form, present), likely, t("option.agent")))
        card.outlook(results=False, succeeded=True)
        card.add(map(notice, told(form, card.action(succeeded=True), "skies.told.agent_late")))
        card.toggle("agent_lost")
        results = [
            card.button(t("skies.form.agent_fails"), "primary", succeeded=False),
            card.button(t("skies.form.agent_wins"), "primary", succeeded=True),
        ]
        card.add(h(".row.fill", results))
    else:
        card.add(h("p.hint", t("skies.form.no_agent_there")))
    if mission:
        card.add(form.enter(t("skies.form.let_it_succeed"), "settle_mission", mission=mission))
    return card.node(t.country(country))


def _postings(form: SkiesForm) -> Node:
    t, agents = form.t, units_of(form.state, None, "agent")
    lines = [
        item(
            [t.say(unit_name(agent)), h("p.hint", condition(form, key))],
            form.enter(t("action.recall"), "recall", unit=key),
        )
        for key, agent in agents.items()
        if agent["place"]
    ]
    card = form.card("deploy")
    card.menu("unit", unit_options(form, agents), label=t("option.agent"))
    card.country(shortcuts=countries(form, list(form.state["infiltrated"])[:8]))
    card.outlook()
    card.submit(t("skies.form.deploy"))
    return section(t("skies.form.agents_on_duty"), card.node(), lines)
