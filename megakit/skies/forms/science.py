"""The science desk, which goes from table to table: laboratory, market, workshop and building."""

from megakit.ui.form import Card, item, section
from megakit.ui.generated import generated
from megakit.ui.nodes import Child, Node, h
from megakit.ui.rolls import add_dice
from ..rules import building, science, tokens
from ..rules.state import MEGA, Box, State, units_of
from .common import (
    SkiesForm,
    add_tokens,
    box_line,
    card_name,
    condition,
    short_name,
    team_options,
    technology_options,
)
from .orders import plans

BOXES: tuple[Box, ...] = ("research", "grey_market", "upgrades", "repairs", "building")


def draw(form: SkiesForm) -> Child:
    state = form.state
    labels = [
        (code, [name, " ●" if any(tokens.left_in(state, code, box) for box in BOXES) else None])
        for code, name in team_options(form)
    ]
    nation, tabs = form.tabs("nation", labels)
    jobs = {"research": _laboratory, "grey_market": _grey_market, "upgrades": _upgrade}
    funded = [box for box in jobs if _is_due(state, nation, box)]
    options = [(box, [form.t(f"option.{box}"), " ●" if box in funded else ""]) for box in jobs]
    job, kinds = form.tabs(f"science {nation}", options, next(iter(funded), None))
    card = jobs[job](form, nation)
    first = h(".stack", h(".compact", kinds), card, box_line(form, nation, *BOXES))
    second = h(".stack", _workshop(form, nation), _building(form, nation))
    return [h(".compact", tabs), h(".columns", first, second, _cards(form, nation))]


def _is_due(state: State, nation: str, box: str) -> bool:
    """Whether there are tokens for that roll, and something to spend them on."""
    held = science.cards_of(state, nation).values()
    possible = {
        "research": any(not card["researched"] for card in held),
        "grey_market": bool(science.cards_of(state, None)),
    }
    return bool(tokens.left_in(state, nation, box)) and possible.get(box, True)


def _roll_card(form: SkiesForm, code: str, nation: str, /, **fixed: str) -> Card:
    """Once it is in, the nation's next roll comes up."""
    card = form.card(code, **fixed)
    card.scope += "" if fixed else f" {nation}"
    card.after = {f"view/science {nation}": None}
    return card


def _laboratory(form: SkiesForm, nation: str) -> Node:
    t, state = form.t, form.state
    card = _roll_card(form, "research", nation)
    options, ready = [], []
    for key, held in science.cards_of(state, nation).items():
        if held["researched"] or held["technology"] in state["nations"][nation]["reports"]:
            continue
        missing = [
            science.name_of(state, other)
            for other in science.missing_for(state, nation, held["technology"])
        ]
        name = card_name(form, held)
        options.append(
            (key, f"{name} · {t('skies.form.needs', missing=missing)}" if missing else name)
        )
        ready += [] if missing else [key]
    if options:
        card.choice("card", options, next(iter(ready), None), most=2)
        add_tokens(form, card, nation, "research")
        add_dice(card)
    else:
        card.add(h("p.hint", t("skies.form.nothing_to_research")))
    used = state["now"]["used"].get(f"lab-{nation}", 0)
    count = state["nations"][nation]["laboratories"]
    return card.node(t("skies.form.laboratories", used=used, count=count))


def _grey_market(form: SkiesForm, nation: str) -> Node:
    t, pile = form.t, science.cards_of(form.state, None)
    card = _roll_card(form, "grey_market", nation, nation=nation)
    add_tokens(form, card, nation, "grey_market")
    names = [(key, card_name(form, held)) for key, held in pile.items()]
    card.menu("card", names, label=t("skies.form.card_drawn"), blank=t("skies.form.draw_for_me"))
    add_dice(card)
    return card.node(t("skies.form.market", count=len(pile)))


def _upgrade(form: SkiesForm, nation: str) -> Node:
    card, units = _roll_card(form, "upgrade", nation), units_of(form.state, nation, *MEGA)
    plain = {key: unit for key, unit in units.items() if not unit["ultra"]}
    ready = (key for key, unit in plain.items() if building.knows_upgrade(form.state, unit))
    names = [(key, short_name(form, unit)) for key, unit in plain.items()]
    card.choice("unit", names, next(ready, None), most=2)
    add_tokens(form, card, nation, "upgrades")
    add_dice(card)
    return card.node(form.t("action.upgrade"))


def _workshop(form: SkiesForm, nation: str) -> Node:
    t, state = form.t, form.state
    units = units_of(state, nation)
    repairs = [
        item(
            [short_name(form, unit), h("p.hint", condition(form, key))],
            None
            if key in state["now"]["repairs"]
            else form.enter(
                t("skies.form.repair", cost=building.repair_cost(state, unit)), "repair", unit=key
            ),
        )
        for key, unit in units.items()
        if unit["hits"]
    ]
    used = state["now"]["used"].get(f"workshop-{nation}", 0)
    count = state["nations"][nation]["workshops"]
    return section(
        t("skies.form.workshops", used=used, count=count),
        repairs or h("p.hint", t("skies.form.no_repairs")),
    )


def _building(form: SkiesForm, nation: str) -> Node:
    t, state = form.t, form.state
    projects = building.projects_of(state, nation)
    names = [(key, t.say(building.progress(project))) for key, project in projects.items()]
    lines = []
    for key, name in names:
        waiting = "option.paused" if projects[key]["paused"] else "skies.form.unpaid"
        status = t("skies.form.paid" if key in state["now"]["paid"] else waiting)
        lines.append(item(name, h("span.tag", status)))
    return section(
        t("option.building"),
        h("p.hint", t("skies.form.factories", count=state["nations"][nation]["factories"])),
        lines,
        generated(form, "start_building", {"nation": nation}, kind=plans(t)),
        generated(form, "change_project", project=names) if names else None,
    )


def _cards(form: SkiesForm, nation: str) -> Node:
    t, state = form.t, form.state
    held, reports = science.cards_of(state, nation), state["nations"][nation]["reports"]
    lines = []
    for key, card in held.items():
        done = h("p.good", t("skies.form.researched")) if card["researched"] else None
        sell = t("skies.form.sell", tokens=science.price_of(state, card))
        text = state["technologies"][card["technology"]]["text"]
        about = [card_name(form, card), text and h("p.hint.written", t.say(text)), done]
        lines.append(item(about, form.enter(sell, "sell_card", card=key)))
    others, known = team_options(form, but=nation), technology_options(form, reports)
    cards = [(key, card_name(form, card)) for key, card in held.items()]
    return section(
        t("skies.form.cards"),
        h("p", t("skies.form.reports", names=[name for _, name in known] or None)),
        lines,
        generated(form, "share_report", {"nation": nation}, technology=known, to=others),
        generated(form, "move_card", card=cards, to=others),
        generated(form, "give_card", {"to": nation}),
        generated(form, "add_technology"),
    )
