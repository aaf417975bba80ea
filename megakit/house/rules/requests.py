"""A team asks, and Control decides."""

from typing import Annotated, Any

from pydantic import Field

from megakit.core import limits
from megakit.core.books import look_up, require
from megakit.core.fields import Fields, Model, Name, OptionalText, Short, shorten
from megakit.core.text import msg
from . import asking
from .naming import find, match
from .results import inform
from .state import PRESS, Asked, HouseAction, HouseBooks, Housed, HouseState, playing


def waiting(state: HouseState) -> dict[str, Asked]:
    return {key: r for key, r in state["requests"].items() if r["status"] == "waiting"}


def made_by(state: HouseState, team: str) -> list[Asked]:
    return [found for found in state["requests"].values() if found["team"] == team]


def _withdraw(books: HouseBooks, team: str, key: str) -> None:
    found = waiting(books.state).get(key)
    require(found and found["team"] == team, "house.error.not_waiting")
    books.set(f"requests.{key}.status", "withdrawn")


class _AboutRequests(Housed, HouseAction):
    @classmethod
    def ask_for(cls, found: Asked) -> asking.Ask:
        entered = found["enters"] or {}
        allowed: asking.Asks = cls.house.asks
        return next(
            ask
            for asks in allowed.values()
            for ask in asks
            if {"action": ask.action.code, **ask.fixed}.items() <= entered.items()
        )

    def enter(self, books: HouseBooks, found: Asked, changes: dict[str, Any]) -> None:
        """What was asked goes into this same entry, so undoing it puts the request back."""
        state, key, team = books.state, found["id"], found["team"]
        books.set(f"requests.{key}.status", "accepted")
        if not found["enters"]:
            require(not changes, "house.error.only_words")
            books.tell("told.text", text=found["said"])
            return
        ask, fields = self.ask_for(found), found["enters"] | changes
        code = fields.pop("action")
        require(code == ask.action.code, "house.error.other_action")
        action = ask.action(**fields)
        entered = {"action": code, **action.model_dump(mode="json", include=set(fields))}
        action = ask.action(**fields | (ask.again(state, team, action) or {}))
        if entered != found["enters"]:
            books.set(f"requests.{key}.enters", entered)
            books.set(f"requests.{key}.edited", True)
            books.set(f"requests.{key}.said", ask.say(state, team, action))
        receiver = match(playing(state), entered.get("to") or "")
        if receiver and asking.may_hear(state, receiver, action):
            giver, said = state["teams"][team], ask.say(state, receiver, action)
            name = msg("house.someone") if giver["hidden"] else giver["name"]
            inform(books, receiver, "house.own.received", team=name, said=said)
        action.decide(books)
        ask.then(books, team)


class Request(_AboutRequests):
    """A team's order in `text`, or the action that it `asks` for. It waits for Control."""

    code = "request"
    after_the_end = aside = True  # the end is refused in `decide`, in words that a team can act on
    team: Name
    text: OptionalText = ""
    asks: Fields | None = None
    replaces: Name | None = None
    """One of its requests that is still waiting, to withdraw."""

    def decide(self, books: HouseBooks) -> None:
        state, stored = books.state, books.recall("requests.*")
        # Once made, it stands whatever is undone: accepting it checks it again.
        team = stored["team"] if stored else find(playing(state), self.team, "team")
        require(team in playing(state), "house.error.team_left", team=self.team)
        require(not state["over"], "house.error.too_late")
        require(self.text or self.asks, "house.error.empty_request")
        if self.replaces:
            _withdraw(books, team, self.replaces)
        key = (found := stored or self._checked(books, team))["id"]
        require(key not in state["requests"], "house.error.twice", value=key)
        books.set(f"requests.{key}", found)
        books.copy(f"requests.{key}.turn", "turn")
        books.tell("house.told.asks", team=state["teams"][team]["name"], said=found["said"])
        if self.asks and state["press_unedited"] and state["teams"][team]["kind"] == PRESS:
            self.enter(books, found, {})

    def _checked(self, books: HouseBooks, team: str) -> Asked:
        state, key = books.state, books.new_id(team)
        _require_room(made_by(state, team), state["turn"])
        found = Asked(
            id=key,
            first=state["requests"][self.replaces]["first"] if self.replaces else key,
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
        return found

    def _check(self, books: HouseBooks, found: Asked, given: dict[str, Any]) -> None:
        team, code = found["team"], shorten(given.pop("action", ""))
        asks = asking.open_to(books.state, team, self.house.asks)
        require(code in asks, "house.error.cannot_ask", value=code, choices=list(asks))
        ask = asks[code]
        action = asking.parsed(books.state, team, ask, given)
        real_ids = ask.check(books, team, action) or {}
        written = {"action": code, **action.model_dump(mode="json", exclude_unset=True)}
        found["asks"], found["enters"] = written, written | real_ids
        found["said"] = ask.say(books.state, team, action.model_copy(update=real_ids))


def _require_room(earlier: list[Asked], turn: int) -> None:
    unanswered, most = sum(r["status"] == "waiting" for r in earlier), limits.WAITING_REQUESTS
    require(unanswered < most, "house.error.too_many_waiting", limit=most)
    this_turn, most = sum(r["turn"] == turn for r in earlier), limits.REQUESTS_A_TURN
    require(this_turn < most, "house.error.too_many_requests", limit=most)


class WithdrawRequest(HouseAction):
    """A team takes back a request that is still waiting."""

    code = "withdraw_request"
    after_the_end = aside = True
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


class Amendment(Model):
    """What Control adds to an answer."""

    reply: OptionalText = ""
    changes: Fields = {}
    """Fields to enter in place of those that were asked."""

    def send_reply(self, books: HouseBooks, key: str) -> None:
        if self.reply:
            books.set(f"requests.{key}.reply", self.reply)
            books.tell("house.told.reply", text=self.reply)


class AnswerRequest(Amendment, _AboutRequests):
    """Accept a request, which checks and enters what was asked, or decline it."""

    code = "answer_request"
    after_the_end = True  # it can still be declined
    request: Name
    accept: bool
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
        self.send_reply(books, self.request)


class AcceptRequests(_AboutRequests):
    """Accept several of this turn's requests: all of them, or none."""

    code = "accept_requests"
    requests: Annotated[list[Name], Field(min_length=1, max_length=limits.LIST_LENGTH)]
    answers: Annotated[dict[Name, Amendment], Short] = {}
    """By request, a `reply` and `changes` as `answer_request` takes them."""

    def decide(self, books: HouseBooks) -> None:
        for key in self.answers:
            look_up(dict.fromkeys(self.requests), key)
        for key in self.requests:
            answer = self.answers.get(key) or Amendment()
            self.enter(books, _to_answer(books, key, accepting=True, late=False), answer.changes)
            answer.send_reply(books, key)
