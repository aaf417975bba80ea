"""What the nations and the aliens may ask for. A check reads only what that team may know."""

import random

from megakit.core.books import Books, look_up, require
from megakit.core.dice import Dice
from megakit.core.errors import MegakitError
from megakit.core.text import Message, msg
from megakit.house.rules import asking
from megakit.house.rules.asking import Ask, RealIds
from megakit.house.rules.state import NATION
from . import holdings, science, tokens
from .allocation import Allocate, TradeTemporary, listed
from .messages import SendLaser
from .missions import AlienMission
from .state import ALIENS, BOXES, SkiesAction, SkiesBooks, State, team


def _allocation(books: SkiesBooks, nation: str, asked: Allocate) -> None:
    """By trying the rule itself, which reads nothing of any other team."""
    state = books.state
    trial = Books(state, books.entry_id, books.now, Dice(random.Random(0)), lenient=True)
    try:
        asked.decide(trial)
        left = state["nations"][nation]["income"] - tokens.committed(tokens.purse_of(state, nation))
    finally:
        trial.roll_back()
    if trial.breaches:
        raise MegakitError("house.error.against_a_rule", rule=trial.breaches[0])
    if left >= 0:
        books.tell("skies.form.left", tokens=left)
    told = [event.value for event in trial.events if event.op == "tell"]
    for line in told:
        if line["msg"] in (
            "skies.told.temporary_used",
            "skies.told.went_home",
            "skies.told.unpaid",
        ):
            books.tell("told.text", text=line)


def _require_another(state: State, nation: str, to: str | None) -> None:
    require(to, "invalid.field", field="to", problem=msg("invalid.missing"))
    team(state, to or "")
    require(to != nation, "skies.error.same_country")


def _trade(books: SkiesBooks, nation: str, asked: TradeTemporary) -> None:
    _require_another(books.state, nation, asked.to)
    held = books.state["nations"][nation]["temporary"]
    require(asked.tokens <= held, "skies.error.too_few_temporary", nation=nation, held=held)


def _share(books: SkiesBooks, nation: str, asked: science.ShareReport) -> RealIds:
    _require_another(books.state, nation, asked.to)
    return {"technology": look_up(holdings.reports(books.state, nation), asked.technology)}


def _card(books: SkiesBooks, nation: str, asked: science.MoveCard | science.SellCard) -> RealIds:
    key = look_up(holdings.cards(books.state, nation), asked.card)
    if isinstance(asked, science.MoveCard):
        _require_another(books.state, nation, asked.to)
    return {"card": key}


def _still_held(state: State, nation: str, asked: science.MoveCard | science.SellCard) -> None:
    held = asked.card in science.cards_of(state, nation)
    require(held, "skies.error.card_gone", nation=nation)


def _laser(books: SkiesBooks, sender: str, asked: SendLaser) -> None:
    team(books.state, asked.nation)


def _say(state: State, reader: str, asked: SkiesAction) -> Message:
    match asked:
        case Allocate():
            return msg("skies.asked.allocate", boxes=listed(asked.boxes))
        case TradeTemporary():
            return msg("skies.asked.trade", tokens=asked.tokens, to=asked.to)
        case science.ShareReport():
            name = science.name_of(state, asked.technology)
            return msg("skies.asked.share", technology=name, to=asked.to)
        case science.MoveCard() | science.SellCard():
            name = science.name_of(state, state["cards"][asked.card]["technology"])
            if isinstance(asked, science.SellCard):
                return msg("skies.asked.sell", technology=name)
            return msg("skies.asked.give", technology=name, to=asked.to)
        case SendLaser():
            return msg(f"skies.told.laser_{asked.direction}", nation=asked.nation, text=asked.text)
    assert isinstance(asked, AlienMission)
    return msg("skies.mission_name", kind=asked.kind, country=asked.country)


ASKS: asking.Asks = {
    NATION: (
        Ask(Allocate, BOXES, _say, _allocation, "nation"),
        Ask(TradeTemporary, ("to", "tokens"), _say, _trade, "nation"),
        Ask(science.ShareReport, ("technology", "to"), _say, _share, "nation"),
        Ask(science.MoveCard, ("card", "to"), _say, _card, again=_still_held),
        Ask(science.SellCard, ("card",), _say, _card, again=_still_held),
        Ask(SendLaser, ("text",), _say, _laser, "nation", {"direction": "to_aliens"}),
    ),
    ALIENS: (
        Ask(AlienMission, ("kind", "country"), _say, asker="team"),
        Ask(SendLaser, ("nation", "text"), _say, _laser, "team", {"direction": "from_aliens"}),
    ),
}
