"""The short list of actions that a team may ask for.

A refusal goes to the team, so a check here reads only what that team may know. The action's own
rule, which reads everything, runs when Control accepts.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from megakit.core.actions import News, RetractNews
from megakit.core.books import Books, require
from megakit.core.fields import shorten
from megakit.core.text import Message, msg
from . import press, tracks
from .naming import find, match
from .public import known_teams, team_gauges
from .state import PRESS, HouseAction, HouseBooks, HouseState

Checked = tuple[Message, dict[str, Any]]
"""What was asked, in words; and the fields whose ids differ in the state."""


class Ask(NamedTuple):
    action: type[HouseAction]
    fields: Sequence[str]
    """Those that the team chooses. Any other keeps its default, unless it is fixed here."""
    check: Callable[[Books[Any], str, Any], Checked]
    asker: str = ""
    """The field that holds the team's own id."""
    fixed: Mapping[str, Any] = {}
    again: Callable[[Any, str, Any], None] = lambda state, team, asked: None
    """Checked on accepting, where the rule itself does not ask whose the thing is."""


Asks = Mapping[str, Sequence[Ask]]
"""By kind of team."""


def open_to(state: HouseState, team: str, asks: Asks) -> dict[str, Ask]:
    has_press = any(found["kind"] == PRESS for found in known_teams(state).values())
    listed = asks[state["teams"][team]["kind"]]
    return {ask.action.code: ask for ask in listed if has_press or ask is not STATEMENT}


def parsed(state: HouseState, team: str, ask: Ask, given: Mapping[str, Any]) -> HouseAction:
    own = {ask.asker: team} if ask.asker else {}
    if own and (written := given.get(ask.asker)) is not None:
        itself = match({team: state["teams"][team]}, str(written)[:200])
        require(itself, "house.error.not_yours")
    for name, field in ask.action.model_fields.items():
        if name in given and name not in (*ask.fields, ask.asker):
            usual = ask.fixed.get(name, field.get_default(call_default_factory=True))
            require(given[name] == usual, "house.error.controls_field", name=shorten(name))
    return ask.action(**{**given, **ask.fixed, **own})


def _transfer(books: HouseBooks, team: str, asked: tracks.Transfer) -> Checked:
    state = books.state
    own = {key: g for key, g in team_gauges(state, team).items() if g["per"] == "team"}
    others = {k: t for k, t in known_teams(state).items() if k != team and t["kind"] != PRESS}
    key, to = find(own, asked.track, "track"), find(others, asked.to, "team")
    name, value, low = own[key]["name"], own[key]["values"][team], own[key]["low"]
    enough = low is None or value - asked.amount >= low
    require(enough, "house.error.too_little", track=name, value=value, low=low)
    said = msg("house.asked.transfer", amount=asked.amount, track=name, to=others[to]["name"])
    return said, {"track": key, "to": to}


def _statement(books: HouseBooks, team: str, asked: press.Statement) -> Checked:
    return msg("house.asked.statement", text=asked.text), {}


def _story(books: HouseBooks, team: str, asked: News | press.EditNews | RetractNews) -> Checked:
    if not isinstance(asked, News):
        require(asked.text in press.stories_of(books.state, team), "house.error.not_your_story")
    return msg(f"house.asked.{asked.code}", text=getattr(asked, "new_text", asked.text)), {}


TRANSFER = Ask(tracks.Transfer, ("track", "to", "amount"), _transfer, "team")
STATEMENT = Ask(press.Statement, ("text",), _statement, "team")
ASKS: Asks = {
    "team": (TRANSFER, STATEMENT),
    PRESS: (
        Ask(News, ("text",), _story),
        Ask(press.EditNews, ("text", "new_text"), _story),
        Ask(RetractNews, ("text",), _story),
    ),
}
