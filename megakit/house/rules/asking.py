"""The short list of actions that a team may ask for.

A refusal goes to the team, so a check here reads only what that team may know. The action's own
rule, which reads everything, runs when Control accepts.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from megakit.core.actions import Action
from megakit.core.books import Books, require
from megakit.core.events import name_of
from megakit.core.fields import shorten
from megakit.core.stories import AboutAStory, EditNews, News, RetractNews
from megakit.core.text import Message, msg
from . import press, tracks
from .naming import find, match
from .sight import known_teams, team_gauges
from .state import PRESS, HouseBooks, HouseState

RealIds = dict[str, Any]
"""Fields with the ids that the state has, in place of what the team wrote."""


class Ask(NamedTuple):
    action: type[Action[Any]]
    fields: Sequence[str]
    """Those that the team chooses. Any other keeps its default, unless it is fixed here."""
    say: Callable[[Any, str, Any], Message]
    """The action in words, for a team to read. Control may have changed any of its fields."""
    check: Callable[[Books[Any], str, Any], RealIds | None] = lambda books, team, asked: None
    asker: str = ""
    """The field that holds the team's own id."""
    fixed: Mapping[str, Any] = {}
    again: Callable[[Any, str, Any], RealIds | None] = lambda state, team, asked: None
    """Checked on accepting, where the rule itself does not ask whose the thing is."""
    then: Callable[[Books[Any], str], None] = lambda books, team: None
    """Written once the action has gone in."""
    subject: Sequence[str] = ()
    """More fields that the team chooses, which say what it means and so are not for editing."""


Asks = Mapping[str, Sequence[Ask]]
"""By kind of team. Those of `team` are open to every kind but the press."""


def open_to(state: HouseState, team: str, asks: Asks) -> dict[str, Ask]:
    has_press = any(found["kind"] == PRESS for found in known_teams(state).values())
    kind = state["teams"][team]["kind"]
    listed = asks[kind] if kind in ("team", PRESS) else [*asks[kind], *asks["team"]]
    return {ask.action.code: ask for ask in listed if has_press or ask is not STATEMENT}


def parsed(state: HouseState, team: str, ask: Ask, given: Mapping[str, Any]) -> Action[Any]:
    own = {ask.asker: team} if ask.asker else {}
    if own and (written := given.get(ask.asker)) is not None:
        itself = match({team: state["teams"][team]}, str(written)[:200])
        require(itself, "house.error.not_yours")
    for name, field in ask.action.model_fields.items():
        if name in given and name not in (*ask.fields, *ask.subject, ask.asker):
            usual = ask.fixed.get(name, field.get_default(call_default_factory=True))
            require(given[name] == usual, "house.error.controls_field", name=shorten(name))
    return ask.action(**{**given, **ask.fixed, **own})


def may_hear(state: HouseState, team: str, action: Action[Any]) -> bool:
    """A gift of what a team cannot see is not told to it."""
    if isinstance(action, tracks.Transfer):
        return bool(match(team_gauges(state, team), action.track))
    return True


def _transfer(books: HouseBooks, team: str, asked: tracks.Transfer) -> RealIds:
    state = books.state
    own = {key: g for key, g in team_gauges(state, team).items() if g["per"] == "team"}
    others = {k: t for k, t in known_teams(state).items() if k != team and t["kind"] != PRESS}
    key, to = find(own, asked.track, "track"), find(others, asked.to, "team")
    name, value, low = own[key]["name"], own[key]["values"][team], own[key]["low"]
    enough = low is None or value - asked.amount >= low
    require(enough, "house.error.too_little", track=name, value=value, low=low)
    return {"track": key, "to": to}


def _say_transfer(state: HouseState, team: str, asked: tracks.Transfer) -> Message:
    gauges, teams = team_gauges(state, team), known_teams(state) | {team: state["teams"][team]}
    track, to = match(gauges, asked.track), match(teams, asked.to)
    return msg(
        "house.asked.transfer",
        amount=asked.amount,
        track=gauges[track]["name"] if track else msg("house.something"),
        to=teams[to]["name"] if to else msg("house.another_team"),
    )


def _say_words(state: HouseState, team: str, asked: Any) -> Message:
    return msg(f"house.asked.{asked.code}", text=getattr(asked, "new_text", asked.text))


def _own_story(state: HouseState, team: str, asked: AboutAStory) -> RealIds:
    story = asked.among(press.stories_of(state, team))
    require(story, "house.error.not_your_story")
    assert story is not None
    return {"story": name_of(story), "text": story["text"]}


def _byline(books: HouseBooks, team: str) -> None:
    books.set(f"bylines.{name_of(books.state['news'][-1])}", team)


def _about_a_story(action: type[AboutAStory], *fields: str) -> Ask:
    return Ask(
        action,
        fields,
        _say_words,
        lambda books, team, asked: _own_story(books.state, team, asked),
        again=_own_story,
        subject=("text", "story"),
    )


TRANSFER = Ask(tracks.Transfer, ("track", "to", "amount"), _say_transfer, _transfer, "team")
STATEMENT = Ask(press.Statement, ("text",), _say_words, asker="team")
STORIES = (
    Ask(News, ("text",), _say_words, then=_byline),
    _about_a_story(EditNews, "new_text"),
    _about_a_story(RetractNews),
)
