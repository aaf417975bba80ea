"""A team asks, and Control decides."""

from contextlib import suppress
from typing import Annotated, Any, ClassVar

from pydantic import Field

from megakit.core import limits
from megakit.core.books import Books, look_up, require
from megakit.core.errors import MegakitError
from megakit.core.fields import Name, OptionalText, shorten
from megakit.core.text import Message, msg
from . import asking
from .naming import find
from .results import inform
from .state import PRESS, Asked, HouseAction, HouseBooks, HouseState, playing

Fields = Annotated[dict[Name, Any], Field(max_length=30)]


def waiting(state: HouseState) -> dict[str, Asked]:
    return {key: r for key, r in state["requests"].items() if r["status"] == "waiting"}


def made_by(state: HouseState, team: str) -> list[Asked]:
    return [found for found in state["requests"].values() if found["team"] == team]


def _withdraw(books: HouseBooks, team: str, key: str) -> None:
    found = waiting(books.state).get(key)
    require(found and found["team"] == team, "house.error.not_waiting")
    books.set(f"requests.{key}.status", "withdrawn")


class _AboutRequests(HouseAction):
    allowed: ClassVar[asking.Asks] = asking.ASKS

    @classmethod
    def ask_for(cls, found: Asked) -> asking.Ask:
        entered = found["enters"] or {}
        return next(
            ask
            for asks in cls.allowed.values()
            for ask in asks
            if {"action": ask.action.code, **ask.fixed}.items() <= entered.items()
        )

    def enter(self, books: HouseBooks, found: Asked, changes: dict[str, Any]) -> None:
        """What was asked goes into this same entry, so undoing it puts the request back."""
        key = found["id"]
        books.set(f"requests.{key}.status", "accepted")
        if not found["enters"]:
            require(not changes, "house.error.only_words")
            books.tell("told.text", text=found["said"])
            return
        ask, fields = self.ask_for(found), found["enters"] | changes
        code = fields.pop("action")
        require(code == ask.action.code, "house.error.other_action")
        ask.again(books.state, found["team"], action := ask.action(**fields))
        entered = {"action": code, **action.model_dump(mode="json", include=set(fields))}
        said: Message | None = found["said"]
        if entered != found["enters"]:
            said = _said_again(books, found, ask, changes)
            books.set(f"requests.{key}.enters", entered)
            books.set(f"requests.{key}.edited", True)
            books.set(f"requests.{key}.said", said or found["said"])
        action.decide(books)
        if said and (receiver := entered.get("to")) in books.state["teams"]:
            giver = books.state["teams"][found["team"]]
            name = msg("house.someone") if giver["hidden"] else giver["name"]
            inform(books, str(receiver), "house.own.received", team=name, said=said)


def _said_again(
    books: HouseBooks, found: Asked, ask: asking.Ask, changes: dict[str, Any]
) -> Message | None:
    """The edited request in words, unless it is now one that the team could not have made."""
    fields = {k: v for k, v in ((found["asks"] or {}) | changes).items() if k != "action"}
    aside = Books(books.state, books.entry_id, books.now, books.dice, lenient=True)
    with suppress(MegakitError):
        return ask.check(aside, found["team"], ask.action(**fields))[0]
    return None


class Request(_AboutRequests):
    """A team's order in `text`, or the action that it `asks` for. It waits for Control."""

    code = "request"
    after_the_end = True  # refused in `decide`, in words that a team can act on
    team: Name
    text: OptionalText = ""
    asks: Fields | None = None
    replaces: Name | None = None
    """One of its requests that is still waiting, to withdraw."""

    def decide(self, books: HouseBooks) -> None:
        state = books.state
        team = find(playing(state), self.team, "team")
        require(not state["over"], "house.error.too_late")
        require(self.text or self.asks, "house.error.empty_request")
        if self.replaces:
            _withdraw(books, team, self.replaces)
        earlier = made_by(state, team)
        _require_room(earlier, state["turn"])
        found = Asked(
            id=f"{team}-r{len(earlier) + 1}",
            team=team,
            turn=state["turn"],
            text=self.text,
            asks=None,
            enters=None,
            said=msg("house.asked.order", text=self.text),
            status="waiting",
            edited=False,
            reply="",
        )
        if self.asks:
            self._check(books, found, dict(self.asks))
        books.set(f"requests.{found['id']}", found)
        books.tell("house.told.asks", team=state["teams"][team]["name"], said=found["said"])
        if self.asks and state["press_unedited"] and state["teams"][team]["kind"] == PRESS:
            self.enter(books, found, {})

    def _check(self, books: HouseBooks, found: Asked, given: dict[str, Any]) -> None:
        team, code = found["team"], shorten(given.pop("action", ""))
        asks = asking.open_to(books.state, team, self.allowed)
        require(code in asks, "house.error.cannot_ask", value=code, choices=list(asks))
        action = asking.parsed(books.state, team, asks[code], given)
        found["said"], real_ids = asks[code].check(books, team, action)
        written = {"action": code, **action.model_dump(mode="json", exclude_unset=True)}
        found["asks"], found["enters"] = written, written | real_ids


def _require_room(earlier: list[Asked], turn: int) -> None:
    unanswered, most = sum(r["status"] == "waiting" for r in earlier), limits.WAITING_REQUESTS
    require(unanswered < most, "house.error.too_many_waiting", limit=most)
    this_turn, most = sum(r["turn"] == turn for r in earlier), limits.REQUESTS_A_TURN
    require(this_turn < most, "house.error.too_many_requests", limit=most)


class WithdrawRequest(HouseAction):
    """A team takes back a request that is still waiting."""

    code = "withdraw_request"
    after_the_end = True
    team: Name
    request: Name

    def decide(self, books: HouseBooks) -> None:
        team = find(playing(books.state), self.team, "team")
        _withdraw(books, team, self.request)
        said = books.state["requests"][self.request]["said"]
        books.tell("house.told.asks", team=books.state["teams"][team]["name"], said=said)


def _to_answer(books: HouseBooks, key: str, accepting: bool, late: bool) -> Asked:
    state = books.state
    if key not in state["requests"]:
        look_up(waiting(state), key)
    found = state["requests"][key]
    require(found["status"] == "waiting", "house.error.answered", status=found["status"])
    if accepting:
        books.rule(not state["over"], "rule.game_over")
        books.rule(late or found["turn"] == state["turn"], "house.rule.late", turn=found["turn"])
        name = state["teams"][found["team"]]["name"]
        require(found["team"] in playing(state), "house.error.team_left", team=name)
    return found


class AnswerRequest(_AboutRequests):
    """Accept a request, which checks and enters what was asked, or decline it."""

    code = "answer_request"
    after_the_end = True  # it can still be declined
    request: Name
    accept: bool
    reply: OptionalText = ""
    changes: Fields = {}
    """Fields to enter in place of those that were asked."""
    late: bool = False
    """Accept it although it was made in an earlier turn."""

    def decide(self, books: HouseBooks) -> None:
        found = _to_answer(books, self.request, self.accept, self.late)
        name = books.state["teams"][found["team"]]["name"]
        if self.accept:
            books.tell("house.told.accepted", team=name)
            self.enter(books, found, self.changes)
        else:
            books.set(f"requests.{self.request}.status", "declined")
            books.tell("house.told.declined", team=name, said=found["said"])
        if self.reply:
            books.set(f"requests.{self.request}.reply", self.reply)
            books.tell("house.told.reply", text=self.reply)


class AcceptRequests(_AboutRequests):
    """Accept several of this turn's requests: all of them, or none."""

    code = "accept_requests"
    requests: Annotated[list[Name], Field(min_length=1, max_length=limits.LIST_LENGTH)]

    def decide(self, books: HouseBooks) -> None:
        for key in self.requests:
            self.enter(books, _to_answer(books, key, accepting=True, late=False), {})
