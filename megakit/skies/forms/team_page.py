"""What a nation or the aliens can ask for from their own page. These are only given their view."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from megakit.core.errors import MegakitError
from megakit.house.forms import team_page as house
from megakit.house.forms.team_page import send
from megakit.ui.form import Card, Draw, Form, notice
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, h
from .. import board, team_sheet
from ..view import OwnNation, SkiesTeamView
from . import orders
from .aliens import KINDS, MOST_SHORTCUTS
from .boxes import add_boxes, caveats, changed

TeamForm = Form[SkiesTeamView]


def _foremost(form: TeamForm) -> Child:
    view, nation = form.state, form.state["nation"]
    incoming = "from_aliens" if nation else "to_aliens"
    lasers = [
        h("p.notice.written", form.t(f"skies.told.laser_{incoming}", **message))
        for message in view["messages"]
        if (message["turn"], message["direction"]) == (view["turn"], incoming)
    ]
    mission = _mission(form) if "alien_mission" in view["may_ask"] else None
    return [orders.ballot(form), reversed(lasers), _allocation(form, nation) if nation else mission]


def _allocation(form: TeamForm, nation: OwnNation) -> Child:
    t, card = form.t, form.card("allocate")
    if nation["allocation"] is not None:
        return [notice(t("skies.own.allocated"), "good"), _too_late(card, nation)]
    waiting = house.waiting_for(form.state, "allocate")
    sent = house.fields_of(waiting or house.declined(form.state, "allocate"))
    start = {box: sent.get(box, 0) if sent else n for box, n in nation["suggested"].items()}
    funds = "skies.form.funds" if nation["temporary"] else "skies.tokens"
    held = t(funds, tokens=nation["income"], temporary=nation["temporary"])
    card.add(h(".heading", h("h2", t("ask.allocate")), h("b", held)))
    add_boxes(card, start, nation["income"])
    card.add(caveats(card, start, [] if sent else nation["cuts"]))
    card.values["replaces"] = waiting["id"] if waiting else None
    books = form.preview(card.action())
    if isinstance(books, MegakitError):
        outlook: Child = card.obstacle(books)
    else:
        outlook = [h("p", h("b", t.say(line))) for line in books.told]
    card.add(h(".stack.reserved", outlook))
    card.submit(t("skies.own.send_again" if waiting else "house.own.send"))
    if not waiting:
        return card.node()
    card.after = {"view/open allocate": False}
    again = form.fold("allocate", t("skies.own.change_allocation"), card.node)
    return [notice(t("skies.own.allocation_waits")), again]


def _too_late(card: Card, nation: OwnNation) -> Child:
    """Boxes that were being changed as Control accepted the allocation."""
    t, form = card.t, card.form
    if not (boxes := changed(card, nation["suggested"])):
        return None
    order = form.card("request")
    order.scope, order.values = card.scope, {"text": t("skies.own.wanted", boxes=boxes)}
    send = order.named_button(t("skies.own.ask_for_it"), "ask to allocate again", "primary")
    buttons = h(".row.fill", form.discard(t("card.discard"), card.scope), send)
    return h("section.card", notice(t("skies.own.unsent", boxes=boxes)), buttons)


def _mission(form: TeamForm) -> Child:
    t, card = form.t, form.card("alien_mission")
    card.usual = house.fields_of(house.declined(form.state, "alien_mission"))
    card.country(shortcuts=_nations(card)[:MOST_SHORTCUTS])
    kinds = (card.button(t(f"option.{kind}"), "primary", kind=kind) for kind in KINDS)
    card.add(h(".field", h("span", t("skies.own.send_mission")), h(".picks.two", kinds)))
    return card.node(t("skies.form.new_mission"))


def _nations(card: Card) -> Options:
    view: SkiesTeamView = card.form.state
    return [(code, card.t.country(code)) for code in view["nations"] if code != view["team"]]


def _give(name: str, among: str, card: Card) -> None:
    things = card.form.state["nation"][among]
    card.one_of(name, [(thing["id"], card.t.say(thing["name"])) for thing in things])
    card.choice("to", _nations(card))
    send(card)


def _trade(card: Card) -> None:
    card.choice("to", _nations(card))
    card.stepper("tokens", 1, 1)
    send(card)


def _sell_card(card: Card) -> None:
    t = card.t
    priced = [
        (own["id"], f"{t.say(own['name'])} · {t('skies.tokens', tokens=own['price'])}")
        for own in card.form.state["nation"]["cards"]
    ]
    card.choice("card", priced)
    send(card)


def _laser(card: Card) -> None:
    if not card.form.state["nation"]:
        card.choice("nation", _nations(card), label=card.t("field.to"))
    house.in_words(card)


def _has_any(view: SkiesTeamView, code: str) -> bool:
    """A card is offered only when the nation has something to put on it."""
    if not (nation := view["nation"]):
        return True
    needed = {
        "trade_temporary": nation["temporary"],
        "share_report": nation["reports"],
        "move_card": nation["cards"],
        "sell_card": nation["cards"],
        "deploy": nation["units"],
        "research": any(card["can_research"] for card in nation["cards"]),
        "upgrade": any(unit["can_upgrade"] for unit in nation["units"]),
        "repair": any(unit["repair"] is not None for unit in nation["units"]),
        "pledge": nation["crises"],
    }
    return bool(needed.get(code, True))


CARDS: dict[str, house.Fill] = {
    "deploy": orders.deployment,
    "diplomacy": orders.diplomacy,
    "pledge": orders.pledge,
    "research": orders.research,
    "grey_market": orders.grey_market,
    "upgrade": orders.upgrade,
    "repair": orders.repair,
    "start_building": orders.building,
    "trade_temporary": _trade,
    "share_report": partial(_give, "technology", "reports"),
    "move_card": partial(_give, "card", "cards"),
    "sell_card": _sell_card,
    "laser_message": _laser,
}


def items(view: SkiesTeamView) -> dict[str, Sequence[object]]:
    """See `Forms.team_items`."""
    found, incoming = house.items(view), "from_aliens" if view["nation"] else "to_aliens"
    lasers = [message for message in view["messages"] if message["direction"] == incoming]
    vote = [view["vote"]["title"]] if view["vote"] and "cast_vote" in view["may_ask"] else []
    found["ours"] = [*found["ours"][-house.LATEST :], *lasers[-house.LATEST // 2 :]]
    return found | {"ask": [*found["ask"], *vote]}


def forms(
    cards: Mapping[str, house.Fill], house_rules: Draw[Any], sections: house.Facts
) -> dict[str, Draw[Any]]:
    return house.team_forms(
        lambda view, t: [team_sheet.facts(view, t), sections(view, t)],
        CARDS | dict(cards),
        lambda form: [_foremost(form), house_rules(form)],
        _has_any,
        board.headline,
    )
