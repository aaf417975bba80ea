"""A team asks, and Control decides."""

from contextlib import suppress
from typing import Annotated, Any

from pydantic import Field

from megakit.core import limits
from megakit.core.books import look_up, require
from megakit.core.errors import MegakitError
from megakit.core.events import several
from megakit.core.fields import Model, Name, OneOrMore, OptionalText, Short
from megakit.core.text import msg
from . import asking
from .asking import Ask
from .naming import find
from .state import Asked, HouseAction, HouseBooks, Housed, HouseState, playing

Changes = dict[str, Any] | list[dict[str, Any]]
_UNKNOWN = ("house.error.unknown", "house.error.none_yet")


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
    def asks_of(cls, found: Asked) -> list[Ask[Any, Any]]:
        return [asking.ask_for(entered, cls.house.asks) for entered in several(found["enters"])]

    def enter(self, books: HouseBooks, found: Asked, changes: Changes) -> None:
        """What was asked goes into this same entry, so undoing it puts the request back."""
        key, team, wanted = found["id"], found["team"], several(found["enters"])
        books.set(f"requests.{key}.status", "accepted")
        if not wanted:
            require(not changes, "house.error.only_words")
            books.tell("told.text", text=found["said"])
            return
        each = several(changes) or [{}] * len(wanted)
        require(len(each) == len(wanted), "house.error.as_many", count=len(wanted))
        entered, said, told = [], [], len(books.state["results"])
        for ask, one, changed in zip(self.asks_of(found), wanted, each, strict=True):
            fields = one | changed
            require(fields.pop("action") == ask.action.code, "house.error.other_action")
            action = ask.action(**fields)
            entered.append(one | action.model_dump(mode="json", include=set(fields)))
            action = ask.action(**fields | ask.again(books.state, team, action))
            said.append(ask.say(books.state, team, action))
            ask.enter(books, team, action)
        if own := [line["text"] for line in books.state["results"][told:] if line["team"] == team]:
            books.set(f"requests.{key}.outcome", own)
        if entered != wanted:
            books.set(f"requests.{key}.enters", _shaped_like(found["enters"], entered))
        if entered != wanted and asking.together(said) != found["said"]:  # a die is no edit
            books.set(f"requests.{key}.edited", True)
            books.set(f"requests.{key}.said", asking.together(said))


def _shaped_like(given: object, actions: list[dict[str, Any]]) -> Changes:
    return actions if isinstance(given, list) else actions[0]


class Request(_AboutRequests):
    """A team's order in `text`, or what it `asks` for. Most wait for Control."""

    code = "request"
    after_the_end = aside = True  # the end is refused in `decide`, in words that a team can act on
    team: Name
    text: OptionalText = ""
    asks: OneOrMore | None = None
    """A list is checked in order, and goes in whole or not at all."""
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
        if self._goes_in_at_once(books, found):
            self.enter(books, found, {})
            books.set(f"requests.{key}.answered", books.entry_id)

    def _goes_in_at_once(self, books: HouseBooks, found: Asked) -> bool:
        """One that would be refused waits instead, since the reason may be a secret."""
        asks, wanted = self.asks_of(found), several(found["enters"])
        actions = (a.action.model_construct(**one) for a, one in zip(asks, wanted, strict=True))
        free = (
            a.at_once(books.state, found["team"], b) for a, b in zip(asks, actions, strict=True)
        )
        if not (asks and all(free)):
            return False
        with books.trial() as trial, suppress(MegakitError):
            self.enter(trial, found, {})
            return not trial.breaches
        return False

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
            each = asking.checked(books, team, several(self.asks), self.house.asks)
            found["asks"] = _shaped_like(self.asks, [one.written for one in each])
            found["enters"] = _shaped_like(self.asks, [one.enters for one in each])
            found["said"] = asking.together([one.said for one in each])
        return found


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
    changes: OneOrMore = {}
    """Fields to enter in place of those that were asked, or a die. For a list, a list."""

    def send_reply(self, books: HouseBooks, key: str) -> None:
        books.set(f"requests.{key}.answered", books.entry_id)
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
            try:
                self.enter(books, found, self.changes)
            except MegakitError as error:  # its names were right when it was made
                require(error.code not in _UNKNOWN or self.changes, "house.inbox.gone")
                raise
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
