"""What a team may ask for.

A refusal goes to the team, so a check here reads only what that team may know. The action's own
rule, which reads everything, runs when Control accepts.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from megakit.core.actions import Action
from megakit.core.books import Books, require
from megakit.core.errors import MegakitError
from megakit.core.fields import shorten
from megakit.core.text import Message, msg
from .naming import match
from .state import PRESS, H, HouseBooks, HouseState

A = TypeVar("A", bound=Action[Any])
RealIds = dict[str, Any]
"""Fields with the ids that the state has, in place of what the team wrote."""

JOBS = ("resources", "moves", "map", "aliens", "science", "diplomacy", "council", "press", "orders")
"""The parts of the inbox."""


class Ask(Generic[H, A]):
    """One action, as a team may ask for it."""

    action: type[A]
    job = "orders"
    fields: Sequence[str] = ()
    """Those that the team chooses. Any other keeps its default, unless it is `fixed`."""
    subject: Sequence[str] = ()
    """More that it chooses, which say what it means and so are not for editing."""
    asker = "team"
    """The field that holds the team's own id, if there is one."""
    fixed: Mapping[str, Any] = {}
    latest_wins = False
    """Of two that cannot both be accepted. Otherwise the first does."""

    @property
    def kind(self) -> str:
        """Requests of a kind are built on one card, and accepted together."""
        return self.action.code

    def is_open(self, state: H, team: str) -> bool:
        return True

    def real_ids(self, state: H, team: str, asked: A) -> RealIds:
        """It refuses what the team does not have or know."""
        return {}

    def foresee(self, trial: Books[H], team: str, asked: A) -> None:
        """Do it as far as the team can tell. It reads the refusals, and whatever is told."""

    def say(self, state: H, reader: str, asked: A) -> Message:
        """In words, for a team to read. Control may have changed any of its fields."""
        raise NotImplementedError

    def at_once(self, state: H, team: str, asked: A) -> bool:
        """Whether it goes in without Control, if it breaks no rule."""
        return False

    def again(self, state: H, team: str, asked: A) -> RealIds:
        """On accepting, where the rule itself does not ask whose the thing is."""
        return {}

    def enter(self, books: Books[H], team: str, asked: A) -> None:
        asked.decide(books)


Asks = Mapping[str, Sequence[Ask[Any, Any]]]
"""By kind of team. Those of `team` are open to every kind but the press."""


def open_to(state: HouseState, team: str, asks: Asks) -> dict[str, Ask[Any, Any]]:
    kind = state["teams"][team]["kind"]
    listed = asks[kind] if kind in ("team", PRESS) else [*asks[kind], *asks["team"]]
    return {ask.action.code: ask for ask in listed if ask.is_open(state, team)}


def ask_for(entered: Mapping[str, Any], asks: Asks) -> Ask[Any, Any]:
    return next(
        ask
        for listed in asks.values()
        for ask in listed
        if ask.action.code == entered["action"] and ask.fixed.items() <= entered.items()
    )


class Checked(NamedTuple):
    ask: Ask[Any, Any]
    action: Action[Any]
    written: dict[str, Any]
    enters: dict[str, Any]
    said: Message


def checked(
    books: HouseBooks, team: str, given: Sequence[Mapping[str, Any]], asks: Asks
) -> list[Checked]:
    """Each is tried on top of those before it."""
    allowed = open_to(books.state, team, asks)
    found = [_read(books.state, team, dict(one), allowed) for one in given]
    with books.trial() as trial:
        for one in found:
            try:
                one.ask.foresee(trial, team, one.action)
                for breach in trial.breaches:
                    raise MegakitError("house.error.against_a_rule", rule=breach)
            except MegakitError as error:
                require(not found[1:], "house.error.in_list", said=one.said, problem=error.message)
                raise
    for line in trial.told:
        books.tell("told.text", text=line)
    return found


def _read(
    state: HouseState, team: str, given: dict[str, Any], allowed: Mapping[str, Ask[Any, Any]]
) -> Checked:
    code = shorten(given.pop("action", ""))
    require(code in allowed, "house.error.cannot_ask", value=code, choices=list(allowed))
    action = _parsed(state, team, ask := allowed[code], given)
    real_ids = ask.real_ids(state, team, action)
    written = {"action": code, **action.model_dump(mode="json", exclude_unset=True)}
    action = action.model_copy(update=real_ids)
    return Checked(ask, action, written, written | real_ids, ask.say(state, team, action))


def _parsed(state: HouseState, team: str, ask: Ask[Any, A], given: Mapping[str, Any]) -> A:
    own = {ask.asker: team} if ask.asker in ask.action.model_fields else {}
    if own and (written := given.get(ask.asker)) is not None:
        itself = match({team: state["teams"][team]}, str(written)[:200])
        require(itself, "house.error.not_yours")
    for name, field in ask.action.model_fields.items():
        if name in given and name not in (*ask.fields, *ask.subject, ask.asker):
            usual = ask.fixed.get(name, field.get_default(call_default_factory=True))
            require(given[name] == usual, "house.error.controls_field", name=shorten(name))
    return ask.action(**{**given, **ask.fixed, **own})


def together(said: Sequence[Message]) -> Message:
    return msg("house.asked.several", lines=list(said)) if said[1:] else said[0]
