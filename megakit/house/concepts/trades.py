"""Gifts and trades between teams. Control's card is on the form of the tracks."""

from collections.abc import Iterator, Sequence
from typing import Any

from megakit.core import limits
from megakit.core.text import Translator
from megakit.core.upgrades import new_fields
from megakit.reading.workbook import Worksheet
from megakit.ui.form import Card, Draw, Form, item, section
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, Node, h
from megakit.ui.panels import turn_tag
from .. import paper
from ..concept import Concept
from ..forms.common import HouseForm, amounts, named
from ..forms.team_page import others, send
from ..rules import trades
from ..rules.state import HouseState, holders
from ..rules.tables import HouseTables
from ..view import TeamView


def _stock(card: Card) -> Options:
    own = card.form.state["tradable"].items()
    return [(key, f"{card.t.say(one['name'])} · {one['amount']}") for key, one in own]


def _gift(card: Card) -> None:
    tracks = [option for option in _stock(card) if option[0] in card.form.state["gauges"]]
    card.one_of("track", tracks)
    card.choice("to", others(card.form))
    card.stepper("amount", 1, 1, limits.TRACK_NUMBER)
    send(card)


def _offer(card: Card) -> None:
    view: TeamView = card.form.state
    to = card.choice("to", others(card.form))
    theirs = {copy["id"]: copy for copy in view["things"] if to and copy["holder"] == to}
    wanted = {key: one for key, one in view["tradable"].items() if key in view["gauges"]}
    card.values["give"] = amounts(card, "give", _stock(card), {}, plain=True)
    card.values["take"] = amounts(
        card, "take", named(card.form, {**wanted, **theirs}), {}, plain=True
    )
    if card.values["give"] or card.values["take"]:
        send(card, card.t("house.own.make_offer"))


class Trades(Concept[HouseState]):
    has_tab = False
    actions = (trades.Trade, trades.AnswerTrade, trades.TrustTrades)
    worksheets = (Worksheet("trades", "", "one row", {"trades_wait": "flag"}),)
    upgrades = {2: new_fields("", {"offers": {}, "trades_wait": True})}
    asks = {"team": [trades.Gift(), trades.Offering(), trades.Haggling()]}
    team_cards = {"trade": _offer, "transfer": _gift}

    def start(self, tables: HouseTables, state: HouseState) -> dict[str, Any]:
        return {"offers": {}, "trades_wait": tables.trades_wait}

    def private(self, state: HouseState, team: str) -> dict[str, Any]:
        return {
            "tradable": trades.tradable(state, team),
            "offers": trades.offers(state, team, "to"),
            "offers_made": trades.offers(state, team, "team"),
        }

    def cards(self) -> dict[str, Draw[HouseState]]:
        return dict.fromkeys(("trade", "answer_trade"), _alone)

    def sheet(self, state: HouseState, t: Translator) -> dict[str, Sequence[Child]]:
        offers = (
            (
                t.say(state["teams"][deal["team"]]["name"]),
                t.say(trades.terms(state, deal, deal["team"])),
            )
            for deal in state["offers"].values()
        )
        return {"house.offers": paper.lines(offers)}

    def understood(self, state: HouseState, t: Translator) -> paper.Facts:
        return [] if state["trades_wait"] else [(t("house.trades"), t("house.told.trades_free"))]

    def for_the_team(self, form: Form[TeamView]) -> Child:
        t, view = form.t, form.state
        lines: list[Child] = []
        for found in view["offers"]:
            card = form.card("answer_trade", offer=found["id"])
            card.add(h("p", turn_tag(found["turn"], t), t.say(found["said"])))
            if found["agreed"]:
                card.add(h("p.warn", t("house.own.agreed")))
            else:
                card.outlook(results=False, accept=True)
                no = card.button(t("house.inbox.decline"), accept=False)
                card.add(
                    h(".row.fill", no, card.button(t("house.inbox.accept"), "primary", accept=True))
                )
            lines.append(card.node())
        for found in view["offers_made"]:
            back = form.enter(t("news.withdraw"), "answer_trade", offer=found["id"], accept=False)
            status = t("house.own.agreed" if found["agreed"] else "house.own.unanswered")
            lines.append(item([t.say(found["said"]), h("p.hint", status)], back))
        return section(t("house.offers"), lines) if lines else None


def for_control(form: HouseForm) -> list[Node | None]:
    t, state = form.t, form.state
    each = {key: track for key, track in state["tracks"].items() if track["per"] == "team"}
    options, teams = named(form, {**each, **state["things"]}), named(form, holders(state))

    def fill(card: Card) -> None:
        card.choice("team", teams, most=0)
        card.values["give"] = amounts(card, "give", options, {}, plain=True)
        card.choice("to", teams, most=0)
        card.values["take"] = amounts(card, "take", options, {}, plain=True)
        if card.values["give"] or card.values["take"]:
            card.finish()

    def offers() -> Iterator[Node]:
        for key, deal in state["offers"].items():
            answer = form.card("answer_trade", team=deal["to"], offer=key)
            said = t(
                "house.told.asks",
                team=state["teams"][deal["team"]]["name"],
                said=trades.terms(state, deal, deal["team"]),
            )
            no = answer.button(t("house.inbox.decline"), accept=False)
            yield item(said, h(".stack", answer.button(t("house.inbox.accept"), accept=True), no))

    return [
        form.folded("trade", fill) if options and teams[1:] else None,
        form.fold("offers", t("house.offers"), offers) if state["offers"] else None,
    ]


def _alone(form: HouseForm) -> Child:
    parts = for_control(form)
    return parts if any(parts) else h("p.hint", form.t("house.form.nothing_to_trade"))
