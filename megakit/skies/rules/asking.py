"""What the nations and the aliens may ask for. A check reads only what that team may know."""

from collections.abc import Sequence
from typing import Any

from megakit.core import limits
from megakit.core.actions import Roll
from megakit.core.books import look_up, require
from megakit.core.text import Message, msg
from megakit.house.rules.asking import Ask, Asks, RealIds
from megakit.house.rules.results import tell_of_gift
from megakit.house.rules.state import NATION
from . import building, forces, holdings, science, tokens
from .allocation import Allocate, TradeTemporary, listed
from .building import StartBuilding
from .crises import Pledge, open_crises
from .diplomacy import Diplomacy
from .messages import SendLaser
from .missions import AlienMission
from .state import ALIENS, BOXES, SkiesBooks, State, team, unit_name, units_of
from .votes import CastVote

_ITS_OWN_AFFAIRS = tuple(
    f"skies.told.{line}"
    for line in ("temporary_used", "went_home", "unpaid", "deployed", "sailed", "repairing")
)


class _Tried(Ask[State, Any]):
    """Its rule refuses nothing for a reason that the nation may not know, so it is simply tried."""

    asker = "nation"

    def foresee(self, trial: SkiesBooks, nation: str, asked: Any) -> None:
        # A roll fails, or a secret modifier could decide what may come after it.
        failing = {"die": 1, "control": limits.AMOUNT**2} if isinstance(asked, Roll) else {}
        before = len(trial.events)
        asked.model_copy(update=failing).decide(trial)
        told = (event for event in trial.events[before:] if event.op == "tell")
        trial.events[before:] = [event for event in told if event.value["msg"] in _ITS_OWN_AFFAIRS]


class _Allocation(_Tried):
    action, job, fields = Allocate, "resources", BOXES
    latest_wins = True

    def foresee(self, trial: SkiesBooks, nation: str, asked: Allocate) -> None:
        super().foresee(trial, nation, asked)
        committed = tokens.committed(tokens.purse_of(trial.state, nation))
        if (left := trial.state["nations"][nation]["income"] - committed) >= 0:
            trial.tell("skies.form.left", tokens=left)

    def say(self, state: State, reader: str, asked: Allocate) -> Message:
        return msg("skies.asked.allocate", boxes=listed(asked.boxes))


class _Gift(_Tried):
    job = "science"

    def real_ids(self, state: State, nation: str, asked: Any) -> RealIds:
        require(asked.to, "invalid.field", field="to", problem=msg("invalid.missing"))
        team(state, asked.to)
        require(asked.to != nation, "skies.error.same_country")
        return {}

    def what(self, state: State, asked: Any) -> Message:
        raise NotImplementedError

    def say(self, state: State, reader: str, asked: Any) -> Message:
        return msg("skies.asked.gift", what=self.what(state, asked), to=asked.to)

    def enter(self, books: SkiesBooks, nation: str, asked: Any) -> None:
        what = self.what(books.state, asked)
        asked.decide(books)
        tell_of_gift(books, nation, asked.to, what)


class _Tokens(_Gift):
    action, job, fields = TradeTemporary, "resources", ("to", "tokens")

    def what(self, state: State, asked: TradeTemporary) -> Message:
        return msg("skies.gift.tokens", tokens=asked.tokens)


class _Report(_Gift):
    action, fields = science.ShareReport, ("technology", "to")

    def real_ids(self, state: State, nation: str, asked: science.ShareReport) -> RealIds:
        super().real_ids(state, nation, asked)
        return {"technology": look_up(holdings.reports(state, nation), asked.technology)}

    def foresee(self, trial: SkiesBooks, nation: str, asked: science.ShareReport) -> None:
        """Whether the other has it already is a secret."""

    def what(self, state: State, asked: science.ShareReport) -> Message:
        return msg("skies.gift.report", technology=science.name_of(state, asked.technology))


class _WithACard(_Tried):
    job = "science"
    fields: Sequence[str] = ("card",)

    def real_ids(self, state: State, nation: str, asked: Any) -> RealIds:
        super().real_ids(state, nation, asked)
        return {"card": look_up(holdings.cards(state, nation), asked.card)}

    def again(self, state: State, nation: str, asked: Any) -> RealIds:
        held = asked.card in science.cards_of(state, nation)
        require(held, "skies.error.card_gone", nation=nation)
        return {}

    def foresee(self, trial: SkiesBooks, nation: str, asked: Any) -> None:
        self.again(trial.state, nation, asked)
        super().foresee(trial, nation, asked)


def _on_the_card(state: State, key: str) -> dict[str, str]:
    return science.name_of(state, state["cards"][key]["technology"])


class _Card(_WithACard, _Gift):
    action, fields = science.MoveCard, ("card", "to")

    def what(self, state: State, asked: science.MoveCard) -> Message:
        return msg("skies.gift.card", technology=_on_the_card(state, asked.card))


class _Sale(_WithACard):
    action = science.SellCard

    def say(self, state: State, reader: str, asked: science.SellCard) -> Message:
        return msg("skies.asked.sell", technology=_on_the_card(state, asked.card))


def _staked(said: Message, asked: Any) -> Message:
    key = "skies.asked.whole_box" if asked.tokens is None else "skies.asked.staked"
    return msg(key, said=said, tokens=asked.tokens)


class _Research(_WithACard):
    action, fields = science.Research, ("card", "tokens")

    def say(self, state: State, reader: str, asked: science.Research) -> Message:
        return _staked(
            msg("skies.asked.research", technology=_on_the_card(state, asked.card)), asked
        )


class _GreyMarket(_Tried):
    action, job, fields = science.SearchGreyMarket, "science", ("tokens",)

    def foresee(self, trial: SkiesBooks, nation: str, asked: science.SearchGreyMarket) -> None:
        """Whether the market is empty is a secret."""
        science.visit_market(trial, nation)
        before = len(trial.events)
        tokens.stake(trial, nation, "grey_market", asked.tokens)
        del trial.events[before:]

    def say(self, state: State, reader: str, asked: science.SearchGreyMarket) -> Message:
        return _staked(msg("option.grey_market"), asked)


class _Building(_Tried):
    action, job, fields = StartBuilding, "science", ("kind", "place")

    def say(self, state: State, reader: str, asked: StartBuilding) -> Message:
        key = "skies.asked.build_in" if asked.place else "skies.asked.build"
        return msg(key, kind=asked.kind, place=asked.place)


class _WithAUnit(_Tried):
    job, subject = "science", ("unit",)

    def __init__(self, action: type[Any], *fields: str) -> None:
        self.action, self.fields = action, fields

    def real_ids(self, state: State, team: str, asked: Any) -> RealIds:
        look_up(units_of(state, team), asked.unit)
        return {}

    again = real_ids

    def say(self, state: State, reader: str, asked: Any) -> Message:
        name = unit_name(state["units"][asked.unit])
        where = asked.model_dump(include={"country", "area"})
        return msg(f"skies.asked.{asked.code}", kind=name["kind"], number=name["number"], **where)


class _Upgrade(_WithAUnit):
    def say(self, state: State, reader: str, asked: building.Upgrade) -> Message:
        return _staked(super().say(state, reader, asked), asked)


class _Move(_WithAUnit):
    job, kind = "map", "deploy"


class _Courting(_Tried):
    action, job, fields = Diplomacy, "diplomacy", ("country", "goal", "tokens")

    def foresee(self, trial: SkiesBooks, nation: str, asked: Diplomacy) -> None:
        """Another nation may have had the country defended."""
        if asked.goal == "defend" and asked.country in trial.state["defended"]:
            trial.remove(f"defended.{asked.country}")
        super().foresee(trial, nation, asked)

    def say(self, state: State, reader: str, asked: Diplomacy) -> Message:
        return _staked(msg(f"skies.asked.{asked.goal}", country=asked.country), asked)


class _Pledge(_Tried):
    action, job, fields = Pledge, "council", ("crisis", "tokens")

    def real_ids(self, state: State, nation: str, asked: Pledge) -> RealIds:
        by_alias = holdings.crises(state)
        stored = asked.crisis in open_crises(state)
        return {"crisis": asked.crisis if stored else look_up(by_alias, asked.crisis)}

    def say(self, state: State, reader: str, asked: Pledge) -> Message:
        title = look_up(open_crises(state), asked.crisis)["title"]
        return msg("skies.asked.pledge", tokens=asked.tokens, title=title)


class _Ballot(_Tried):
    action, job, fields, asker = CastVote, "council", ("vote",), "country"

    def is_open(self, state: State, nation: str) -> bool:
        return nation in state["seats"]

    def real_ids(self, state: State, nation: str, asked: CastVote) -> RealIds:
        return {"draft": vote["entry"]} if (vote := state["vote"]) else {}

    def say(self, state: State, reader: str, asked: CastVote) -> Message:
        title = vote["title"] if (vote := state["vote"]) else ""
        return msg("skies.asked.ballot", title=title, vote=asked.vote)

    def at_once(self, state: State, nation: str, asked: CastVote) -> bool:
        return True


class _Laser(Ask[State, SendLaser]):
    action, job = SendLaser, "aliens"

    def __init__(self, direction: str, asker: str, *fields: str) -> None:
        self.fixed, self.asker, self.fields = {"direction": direction}, asker, fields

    def real_ids(self, state: State, sender: str, asked: SendLaser) -> RealIds:
        team(state, asked.nation)
        return {}

    def say(self, state: State, reader: str, asked: SendLaser) -> Message:
        return msg(f"skies.told.laser_{asked.direction}", nation=asked.nation, text=asked.text)


class _Mission(Ask[State, AlienMission]):
    action, job, fields = AlienMission, "aliens", ("country",)
    subject = ("kind",)  # an input for it would uncover it

    def say(self, state: State, reader: str, asked: AlienMission) -> Message:
        return msg("skies.mission_name", kind=asked.kind, country=asked.country)


ASKS: Asks = {
    NATION: (
        *(_Allocation(), _Tokens(), _Report(), _Card(), _Sale()),
        *(_Move(forces.Deploy, "country"), _Move(forces.Sail, "area"), _Move(forces.Recall)),
        *(
            _Research(),
            _GreyMarket(),
            _Upgrade(building.Upgrade, "tokens"),
            _WithAUnit(building.Repair),
            _Building(),
        ),
        *(_Courting(), _Pledge(), _Ballot(), _Laser("to_aliens", "nation", "text")),
    ),
    ALIENS: (_Mission(), _Laser("from_aliens", "team", "nation", "text")),
}
