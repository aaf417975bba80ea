"""Gifts and trades between teams. Control's card is on the form of the tracks."""

from collections.abc import Sequence
from typing import Any

from megakit.core.text import Translator
from megakit.core.upgrades import new_fields
from megakit.reading.workbook import Worksheet
from megakit.ui.form import Draw, Form
from megakit.ui.nodes import Child
from .. import paper
from ..concept import Concept
from ..forms import trades as cards
from ..rules import trades
from ..rules.state import HouseState
from ..rules.tables import HouseTables


class Trades(Concept[HouseState]):
    has_tab = False
    actions = (trades.Trade, trades.AnswerTrade, trades.TrustTrades)
    worksheets = (Worksheet("trades", "", "one row", {"trades_wait": "flag"}),)
    upgrades = {2: new_fields("", {"offers": {}, "trades_wait": True})}
    asks = {"team": [trades.Gift(), trades.Offering(), trades.Haggling()]}
    team_cards = {"trade": cards.offer, "transfer": cards.gift}

    def start(self, tables: HouseTables, state: HouseState) -> dict[str, Any]:
        return {"offers": {}, "trades_wait": tables.trades_wait}

    def private(self, state: HouseState, team: str) -> dict[str, Any]:
        return {
            "tradable": trades.tradable(state, team),
            "offers": trades.offers(state, team, "to"),
            "offers_made": trades.offers(state, team, "team"),
        }

    def for_the_team(self, form: Form[Any]) -> Child:
        return cards.for_the_team(form)

    def cards(self) -> dict[str, Draw[HouseState]]:
        return dict.fromkeys(("trade", "answer_trade"), cards.alone)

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
