"""Lists of choices and bits of wording that several Watch the Skies forms share."""

from collections.abc import Iterable

from megakit.ui.form import Card, Form
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, Node, h
from ..rules import forces, missions, tokens
from ..rules.state import Box, State, TechnologyCard, Unit, nations_in, unit_name
from ..team_sheet import place_name, unit_label

SkiesForm = Form[State]

UNPAID = ("skies.told.went_home", "skies.told.unpaid")


def let_succeed(form: SkiesForm, label: Child, code: str, covered: Iterable[str] = ()) -> Node:
    """A button that settles every open mission. It asks first if an agent could stop one.

    In the countries of `covered` missions, any one might be an infiltration.
    """
    if not (agents := missions.idle_agents(form.state, covered)):
        return form.enter(label, code)
    names = [form.t("skies.chore.agent", unit=unit_name(u), country=u["place"]) for u in agents]
    question = [
        [h("p", name) for name in dict.fromkeys(names)],
        form.link(form.t("form.agents"), "agents"),
    ]
    return form.confirm(label, f"ask {code}", question, lambda f: f.enter(label, code, "primary"))


def countries(form: SkiesForm, codes: Iterable[str]) -> Options:
    return [(code, form.t.country(code)) for code in codes]


def team_options(form: SkiesForm, but: str = "") -> Options:
    return countries(form, (code for code in nations_in(form.state) if code != but))


def words(form: SkiesForm, values: Iterable[str]) -> Options:
    return [(value, form.t(f"option.{value}")) for value in values]


def unit_options(form: SkiesForm, keys: Iterable[str]) -> Options:
    return [(key, form.t.say(unit_name(form.state["units"][key]))) for key in keys]


def technology_options(form: SkiesForm, keys: Iterable[str] | None = None) -> Options:
    known = form.state["technologies"]
    return [(key, form.t.say(known[key]["name"])) for key in (known if keys is None else keys)]


def short_name(form: SkiesForm, unit: Unit) -> str:
    return unit_label(unit_name(unit), form.t)


def condition(form: SkiesForm, key: str) -> str:
    """Where a unit is, and what is wrong with it."""
    t, state = form.t, form.state
    unit = state["units"][key]
    facts = [place_name(unit["kind"], unit["place"], t)]
    if unit["hits"]:
        facts.append(t("skies.form.hits", hits=unit["hits"], most=forces.MOST_HITS[unit["kind"]]))
    if key in state["now"]["repairs"]:
        facts.append(t("skies.form.in_repair"))
    return " · ".join(facts)


def two_lines(first: Child, second: Child) -> Child:
    return [first, h("small.under", second)]


def box_line(form: SkiesForm, nation: str, *boxes: Box) -> Child:
    """What is left in some boxes, or of the income if the nation has no allocation."""
    t, state = form.t, form.state
    if tokens.left_in(state, nation, boxes[0]) is None:
        return h(
            "p.hint",
            t("skies.form.no_allocation", tokens=tokens.available(state, nation, boxes[0])),
        )
    left = [t("skies.in_box", box=box, tokens=tokens.left_in(state, nation, box)) for box in boxes]
    return h("p.hint", t("skies.form.left_in_boxes", boxes=left))


def add_tokens(form: SkiesForm, card: Card, nation: str, box: Box) -> int:
    """The tokens behind a roll: those of its box, or 1 to start from if there is no allocation."""
    left = tokens.left_in(form.state, nation, box)
    return card.stepper("tokens", 1 if left is None else left)


def card_name(form: SkiesForm, card: TechnologyCard) -> str:
    technology = form.state["technologies"][card["technology"]]
    return form.t("skies.form.card_name", name=technology["name"], level=technology["level"])
