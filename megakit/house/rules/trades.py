"""Gifts and trades. Neither side learns more of the other's stock than the answer must tell."""

from contextlib import suppress
from typing import Any

from megakit.core import limits
from megakit.core.books import require
from megakit.core.errors import MegakitError
from megakit.core.events import several
from megakit.core.fields import Name, shorten
from megakit.core.text import Message, msg
from ..view import OwnOffer, Stock
from . import effects, requests, things, tracks
from .asking import Ask, RealIds
from .effects import THING, Effect
from .naming import Named, at, find, match, require_free
from .reckoning import Scope
from .results import inform, name_for_others, tell_of_gift
from .sight import other_teams, team_gauges
from .state import HouseAction, HouseBooks, HouseState, Proposal
from .tables import ByName
from .tracks import Transfer


def tradable(state: HouseState, team: str) -> dict[str, Stock]:
    """The tracks that a team has and sees, and the things that it holds."""
    found = {
        key: Stock(name=track["name"], amount=track["values"][team])
        for key, track in state["tracks"].items()
        if track["tradable"] and track["per"] == "team" and effects.knows(state, team, key)
    }
    for key, count in Scope(state).held(team).items():
        if (thing := state["things"][key])["seen_by"] != "control":
            found.setdefault(key, Stock(name=thing["name"], amount=count))
    return found


def _side(state: HouseState, written: Any, known: Named, field: str) -> dict[str, int]:
    """By the ids of `known`."""
    found: dict[str, int] = {}
    with at(field):
        for name, amount in effects.table_in(written, known).items():
            with at(name):
                require_free(found, key := find(known, name, "track"))
                require(isinstance(amount, int), "invalid.whole", value=shorten(amount))
                require(int(amount) >= 0, "invalid.ge", value=amount, limit=0)
            found[key] = int(amount)
    return {key: amount for key, amount in found.items() if amount}


def _require_something(give: dict[str, int], take: dict[str, int]) -> None:
    require(give or take, "house.error.empty_trade")
    require(not give.keys() & take.keys(), "house.error.both_ways")


def _costs(state: HouseState, team: str, side: dict[str, int]) -> list[Effect]:
    return [Effect(k if k in state["tracks"] else THING + k, team, n) for k, n in side.items()]


def said(state: HouseState, side: dict[str, int], reader: str = "") -> list[Message] | Message:
    """A reader is not told the name of a track that it does not see."""
    lines = []
    for one in _costs(state, reader, side):
        if one.what in state["tracks"]:
            is_known = not reader or effects.knows(state, reader, one.what)
        else:
            thing = state["things"].get(effects.bare(one.what))
            is_known = not reader or bool(thing and thing["seen_by"] != "control")
        name = effects.name_of(state, one.what) if is_known else msg("house.something")
        if one.what in state["tracks"]:
            lines.append(msg("house.amount_of", amount=one.amount, track=name))
        else:
            lines.append(
                msg("house.times", name=name, times=one.amount) if one.amount > 1 else name
            )
    return lines or msg("house.nothing")


def exchange(books: HouseBooks, deal: Proposal) -> None:
    state = books.state
    sides = ((deal["team"], deal["to"], deal["give"]), (deal["to"], deal["team"], deal["take"]))
    for giver, taker, side in sides:
        for key in side.keys() - state["things"].keys():
            for team in (giver, taker):
                tracks.owner_of(state, state["tracks"][find(state["tracks"], key, "track")], team)
        if short := effects.shortfall(state, _costs(state, tracks.holder(state, giver), side)):
            require(False, "house.told.asks", team=state["teams"][giver]["name"], said=short)
    names = {"team": state["teams"][deal["team"]]["name"], "to": state["teams"][deal["to"]]["name"]}
    books.tell(
        "house.told.trade", **names, give=said(state, deal["give"]), take=said(state, deal["take"])
    )
    for giver, taker, side in sides:
        for key, amount in side.items():
            if key in state["tracks"]:
                tracks.move_by_hand(books, key, giver, -amount, "trade")
                tracks.move_by_hand(books, key, taker, amount, "trade")
            else:
                things.hand_over(books, giver, taker, key, amount)
    for team in (deal["team"], deal["to"]):
        inform(books, team, "house.own.traded", said=terms(state, deal, team))


def terms(state: HouseState, deal: Proposal, reader: str) -> Message:
    """As one of its sides reads it."""
    is_ours = reader == deal["team"]
    ours, theirs = (deal["give"], deal["take"]) if is_ours else (deal["take"], deal["give"])
    other = name_for_others(state, deal["to"] if is_ours else deal["team"])
    sides = {"give": said(state, ours, reader), "take": said(state, theirs, reader)}
    return msg("house.own.terms", team=other, **sides)


def offers(state: HouseState, team: str, side: str) -> list[OwnOffer]:
    """Those in which it is the `team`, or the `to`."""
    asked = (r["enters"] for r in requests.waiting(state).values()) if state["offers"] else ()
    agreed = {one.get("offer") for enters in asked for one in several(enters)}
    return [
        OwnOffer(id=key, turn=deal["turn"], said=terms(state, deal, team), agreed=key in agreed)
        for key, deal in state["offers"].items()
        if dict(deal)[side] == team
        if state["teams"][deal["team"]]["active"] and state["teams"][deal["to"]]["active"]
    ]


class Trade(HouseAction):
    """`team` gives `give` to `to`, and gets `take`: all of it, or none."""

    code = "trade"
    team: Name
    to: Name
    give: ByName = {}
    take: ByName = {}

    def proposal(self, state: HouseState) -> Proposal:
        team, to = tracks.holder(state, self.team), tracks.holder(state, self.to)
        require(team != to, "house.error.same_team")
        known: Named = {**state["things"], **state["tracks"]}
        give, take = _side(state, self.give, known, "give"), _side(state, self.take, known, "take")
        _require_something(give, take)
        return Proposal(team=team, to=to, give=give, take=take, turn=state["turn"])

    def decide(self, books: HouseBooks) -> None:
        exchange(books, self.proposal(books.state))


class AnswerTrade(HouseAction):
    """Accept or decline an offer. The team that made it can only take it back."""

    code = "answer_trade"
    team: Name
    offer: Name
    accept: bool

    def found(self, state: HouseState) -> Proposal:
        team, deal = tracks.holder(state, self.team), state["offers"].get(self.offer)
        sides = (deal["to"], *([] if self.accept else [deal["team"]])) if deal else ()
        require(team in sides, "house.error.no_offer")
        return state["offers"][self.offer]

    def close(self, books: HouseBooks, line: str) -> None:
        deal = self.found(books.state)
        books.remove(f"offers.{self.offer}")
        books.tell(f"house.own.{line}", said=terms(books.state, deal, deal["team"]))
        for team in (deal["team"], deal["to"]):
            inform(books, team, f"house.own.{line}", said=terms(books.state, deal, team))

    def decide(self, books: HouseBooks) -> None:
        if self.accept:
            exchange(books, self.found(books.state))
            books.remove(f"offers.{self.offer}")
        else:
            self.close(books, "no_trade")


class TrustTrades(HouseAction):
    """Choose whether gifts and accepted offers wait for Control."""

    code = "trust_trades"
    wait: bool

    def decide(self, books: HouseBooks) -> None:
        books.set("trades_wait", self.wait)
        books.tell("house.told.trades_wait" if self.wait else "house.told.trades_free")


def _require_tradable(state: HouseState, team: str, written: Any) -> None:
    own = {k: t for k, t in state["tracks"].items() if effects.knows(state, team, k)}
    for key in filter(None, (match(own, name) for name in written)):
        require(own[key]["tradable"], "house.error.untradable", track=own[key]["name"])


class Gift(Ask[HouseState, Transfer]):
    action, job, fields = Transfer, "resources", ("track", "to", "amount")

    def real_ids(self, state: HouseState, team: str, asked: Transfer) -> RealIds:
        _require_tradable(state, team, [asked.track])
        own = {key: one for key, one in tradable(state, team).items() if key in state["tracks"]}
        to = find(other_teams(state, team), asked.to, "team")
        return {"track": find(own, asked.track, "track"), "to": to}

    def foresee(self, trial: HouseBooks, team: str, asked: Transfer) -> None:
        track = trial.state["tracks"][asked.track]
        value, low = track["values"][team], track["low"]
        low = low if trial.state["trades_wait"] else tracks.floor(track)  # a debt needs Control
        enough = low is None or value - asked.amount >= low
        require(enough, "house.error.too_little", track=track["name"], value=value, low=low)
        trial.add(f"tracks.{asked.track}.values.{team}", -asked.amount)

    def say(self, state: HouseState, reader: str, asked: Transfer) -> Message:
        gauges, teams = team_gauges(state, reader), other_teams(state, reader)
        track, to = match(gauges, asked.track), match(teams, asked.to)
        return msg(
            "house.asked.transfer",
            amount=asked.amount,
            track=gauges[track]["name"] if track else msg("house.something"),
            to=teams[to]["name"] if to else msg("house.another_team"),
        )

    def at_once(self, state: HouseState, team: str, asked: Transfer) -> bool:
        return not state["trades_wait"]

    def enter(self, books: HouseBooks, team: str, asked: Transfer) -> None:
        """A gift of what a team cannot see is not told to it."""
        asked.decide(books)
        state = books.state
        key, to = find(state["tracks"], asked.track, "track"), tracks.holder(state, asked.to)
        if effects.knows(state, to, key):
            name = state["tracks"][key]["name"]
            tell_of_gift(books, team, to, msg("house.amount_of", amount=asked.amount, track=name))


class Offering(Ask[HouseState, Trade]):
    action, job, subject = Trade, "resources", ("to", "give", "take")

    def real_ids(self, state: HouseState, team: str, asked: Trade) -> RealIds:
        own: Named = tradable(state, team)
        public = {
            key: thing for key, thing in state["things"].items() if thing["seen_by"] == "room"
        }
        for side in (asked.give, asked.take):
            _require_tradable(state, team, side if isinstance(side, dict) else [])
        give = _side(state, asked.give, own, "give")
        take = _side(state, asked.take, {**public, **own}, "take")
        _require_something(give, take)
        return {"to": find(other_teams(state, team), asked.to, "team"), "give": give, "take": take}

    def foresee(self, trial: HouseBooks, team: str, asked: Trade) -> None:
        state, most = trial.state, limits.WAITING_REQUESTS
        effects.require_paid(state, _costs(state, team, asked.proposal(state)["give"]))
        require(len(offers(state, team, "team")) < most, "house.error.too_many_waiting", limit=most)

    def say(self, state: HouseState, reader: str, asked: Trade) -> Message:
        return msg("house.asked.trade", said=terms(state, asked.proposal(state), reader))

    def at_once(self, state: HouseState, team: str, asked: Trade) -> bool:
        return True

    def enter(self, books: HouseBooks, team: str, asked: Trade) -> None:
        books.set(f"offers.{books.new_id('offer')}", asked.proposal(books.state))


class Haggling(Ask[HouseState, AnswerTrade]):
    action, job, subject = AnswerTrade, "resources", ("offer", "accept")

    def foresee(self, trial: HouseBooks, team: str, asked: AnswerTrade) -> None:
        state, deal = trial.state, asked.found(trial.state)
        if asked.accept:
            is_known = (
                effects.knows(state, team, k)
                for k in (*deal["give"], *deal["take"])
                if k in state["tracks"]
            )
            require(all(is_known), "house.error.cannot_hold")
            _require_tradable(state, team, [*deal["give"], *deal["take"]])
            effects.require_paid(state, _costs(state, team, deal["take"]))
        trial.remove(f"offers.{asked.offer}")

    def say(self, state: HouseState, reader: str, asked: AnswerTrade) -> Message:
        key = "house.asked.accept_trade" if asked.accept else "house.own.no_trade"
        return msg(key, said=terms(state, asked.found(state), reader))

    def at_once(self, state: HouseState, team: str, asked: AnswerTrade) -> bool:
        return not (asked.accept and state["trades_wait"])

    def enter(self, books: HouseBooks, team: str, asked: AnswerTrade) -> None:
        """With no Control to decline it, one that cannot be made lapses, and no reason is given."""
        can_be_made = books.state["trades_wait"]
        with books.trial() as trial, suppress(MegakitError):
            asked.decide(trial)
            can_be_made = True
        return asked.decide(books) if can_be_made else asked.close(books, "fell_through")
