"""A nation's deployment, science, diplomacy and ballot, on its own page. It has only its view."""

from typing import Any

from megakit.core import countries
from megakit.core.events import several
from megakit.core.text import Translator
from megakit.house.forms import team_page as house
from megakit.house.forms.team_page import send
from megakit.house.view import OwnRequest
from megakit.ui.form import Card, Form, notice, pressed
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, h
from megakit.ui.panels import fingerprint
from ..rules.building import BLUEPRINTS
from ..team_sheet import place_name, unit_label
from ..view import OwnNation, OwnUnit, SkiesTeamView
from .common import two_lines, words

HOME = "home"


def _nation(card: Card) -> OwnNation:
    nation: OwnNation = card.form.state["nation"]
    return nation


def _place(unit: OwnUnit, place: str, t: Translator) -> str:
    return place_name(unit["kind"], None if place == HOME else place, t)


def _places_in(found: OwnRequest | None) -> dict[str, str]:
    moves = (move for move in several(found["asks"] if found else None) if "unit" in move)
    return {move["unit"]: move.get("country") or move.get("area") or HOME for move in moves}


def _last_turns(view: SkiesTeamView) -> dict[str, str]:
    """Where the advanced units were sent, which have come home since."""
    sent = [r for r in view["requests"] if (r["kind"], r["status"]) == ("deploy", "accepted")]
    if sent and sent[-1]["turn"] == view["turn"]:
        return {}
    latest = (_places_in(found) for found in sent if found["turn"] == view["turn"] - 1)
    return {
        unit: place
        for places in latest
        for unit, place in places.items()
        if unit.split("-")[1] in ("interceptor", "squad")
    }


def deployment(card: Card) -> None:
    t, view, nation = card.t, card.form.state, _nation(card)
    waiting = house.waiting_for(view, "deploy")
    start = _places_in(waiting or house.declined(view, "deploy")) or _last_turns(view)
    funds = "skies.own.operations" if _has_allocated(card) else "skies.form.no_allocation"
    card.add(h("p.hint", t(funds, tokens=_funds(card, "operations"))))
    stuck = [unit for unit in nation["units"] if unit["costs"] == {} and not unit["place"]]
    moves = [_move(card, u, start.get(u["id"])) for u in nation["units"] if u not in stuck]
    if stuck:
        card.add(
            h("p.hint", t("skies.own.stay_home", units=[unit_label(unit, t) for unit in stuck]))
        )
    card.code = "request"
    card.values = {"asks": list(filter(None, moves)), "replaces": waiting and waiting["id"]}
    if not card.values["asks"]:
        card.add(h("p.hint", t("skies.own.nothing_moves")))
        return
    if books := card.tried():
        told = [line["text"] for line in books.told]
        card.add(h("p", h("b", t("skies.own.costs", tokens=sum(n.get("cost", 0) for n in told)))))
        card.add(notice(t.say(line)) for line in told if line["msg"].endswith("temporary_used"))
    card.submit(t("skies.own.send_again" if waiting else "house.own.send"))


def _move(card: Card, unit: OwnUnit, start: str | None) -> dict[str, Any] | None:
    """A menu of where it may go, each with its cost."""
    t, costs, now = card.t, unit["costs"], unit["place"] or HOME
    facts = [unit_label(unit, t), _place(unit, now, t), "✗" * unit["hits"]]
    if isinstance(costs, int):
        facts.append(t("skies.tokens", tokens=costs))
        own = [card.form.state["team"], *_nation(card)["allies"]]
        options = {code: t.country(code) for code in (*own, *countries.alphabetical(t.lang))}
    else:
        price = {to: t("skies.tokens", tokens=cost) for to, cost in costs.items()}
        options = {to: f"{_place(unit, to, t)} · {price[to]}" for to in costs}
    options = {HOME: _place(unit, HOME, t), **options, now: _place(unit, now, t)}
    label = " · ".join(filter(None, facts))
    to = card.menu(unit["id"], list(options.items()), start if start in options else now, label)
    if to in (None, now):
        return None
    if to == HOME:
        return {"action": "recall", "unit": unit["id"]}
    if unit["kind"] == "fleet":
        return {"action": "sail", "unit": unit["id"], "area": to}
    return {"action": "deploy", "unit": unit["id"], "country": to}


def _funds(card: Card, box: str) -> int:
    """By the allocation that is waiting for Control, if there is none yet."""
    nation, sent = _nation(card), house.waiting_for(card.form.state, "allocate")
    if nation["allocation"] is None and sent:
        return int(house.fields_of(sent).get(box, 0))
    return nation["funds"][box]


def _has_allocated(card: Card) -> bool:
    sent = house.waiting_for(card.form.state, "allocate")
    return _nation(card)["allocation"] is not None or bool(sent)


def _stake(card: Card, box: str) -> None:
    funds = _funds(card, box)
    usual = max(1, funds) if _has_allocated(card) else 1
    card.stepper("tokens", usual, 1, label=card.t("skies.own.of", tokens=funds))
    send(card)


def research(card: Card) -> None:
    ready = (own for own in _nation(card)["cards"] if own["can_research"])
    card.one_of("card", [(own["id"], card.t("skies.form.card_name", **own)) for own in ready])
    _stake(card, "research")


def grey_market(card: Card) -> None:
    _stake(card, "grey_market")


def upgrade(card: Card) -> None:
    units = (unit for unit in _nation(card)["units"] if unit["can_upgrade"])
    card.one_of("unit", [(unit["id"], unit_label(unit, card.t)) for unit in units])
    _stake(card, "upgrades")


def repair(card: Card) -> None:
    t, units = card.t, (unit for unit in _nation(card)["units"] if unit["repair"] is not None)
    priced = [
        (u["id"], f"{unit_label(u, t)} · {t('skies.tokens', tokens=u['repair'])}") for u in units
    ]
    card.one_of("unit", priced)
    send(card)


def plans(t: Translator) -> Options:
    return [
        (kind, two_lines(t(f"option.{kind}"), t("skies.form.plan", **blueprint._asdict())))
        for kind, blueprint in BLUEPRINTS.items()
    ]


def building(card: Card) -> None:
    card.choice("kind", plans(card.t))
    send(card)


def diplomacy(card: Card) -> None:
    """It shows no odds, since they would tell of an infiltration or a hostile agent."""
    t, teams = card.t, card.form.state["nations"]
    others = [code for code in countries.alphabetical(t.lang) if code not in teams]
    card.menu("country", [(code, t.country(code)) for code in others])
    card.choice("goal", words(card.form, ("ally", "defend")), "ally")
    _stake(card, "diplomacy")


def pledge(card: Card) -> None:
    card.one_of("crisis", [(k, card.t.say(title)) for k, title in _nation(card)["crises"].items()])
    _stake(card, "council")


def ballot(form: Form[SkiesTeamView]) -> Child:
    """Its buttons name the vote, so that a late tap cannot land on the next."""
    t, view = form.t, form.state
    if not (vote := view["vote"]) or "cast_vote" not in view["may_ask"]:
        return None
    card, buttons = form.card("cast_vote"), []
    card.scope += f" {len(view['votes'])} {fingerprint(vote['title'])}"
    for choice in ("yes", "no", "abstain"):
        button = card.button(t(f"option.{choice}").capitalize(), vote=choice)
        buttons.append(pressed(button, vote["votes"][view["team"]] == choice))
    card.add(h("p.hint", t("skies.own.ballot_hint")), h(".row.fill", buttons))
    return card.node(t("skies.own.ballot", title=vote["title"]))
