"""The jobs that any megagame can hand to a trusted helper."""

from typing import TypedDict

from megakit.core.actions import Item
from megakit.core.clock import Clock
from megakit.core.events import Entry
from megakit.parts.forms import Job
from megakit.ui import news
from ..rules.polls import unseen_weights, voters_of
from ..rules.state import HouseSettings, HouseState, Poll, Question, Team, Thing, Track
from . import polls
from .clock import ClockForm


class Glance(TypedDict):
    """What every helper sees."""

    game: str
    title: dict[str, str]
    turn: int
    over: bool


class Newsroom(Glance):
    news: list[Item]


class Ballots(Glance):
    """With as much of the state as a poll's weights may read."""

    teams: dict[str, Team]
    tracks: dict[str, Track]
    things: dict[str, Thing]
    polls: dict[str, Poll]
    ready_polls: dict[str, Question]


class _Timekeeping(Glance):
    clock: Clock
    scenario: HouseSettings


def glance(state: HouseState) -> Glance:
    return Glance(game=state["game"], title=state["title"], turn=state["turn"], over=state["over"])


def newsroom(state: HouseState) -> Newsroom:
    return {**glance(state), "news": state["news"]}


def ballots(state: HouseState) -> Ballots:
    """Not a poll with a hidden voter, with a secret weight or in free text."""

    def is_for_a_helper(poll: Question) -> bool:
        is_plain = not any(state["teams"][team]["hidden"] for team in voters_of(state, poll))
        return bool(poll["options"]) and is_plain and not unseen_weights(state, poll)

    return {
        **glance(state),
        "teams": {key: team for key, team in state["teams"].items() if not team["hidden"]},
        "tracks": {k: track for k, track in state["tracks"].items() if track["seen_by"] == "room"},
        "things": {k: thing for k, thing in state["things"].items() if thing["seen_by"] == "room"},
        "polls": {k: poll for k, poll in state["polls"].items() if is_for_a_helper(poll)},
        "ready_polls": {
            k: poll for k, poll in state["ready_polls"].items() if is_for_a_helper(poll)
        },
    }


def _timekeeping(state: HouseState) -> _Timekeeping:
    plan = HouseSettings(clock=state["scenario"]["clock"])
    return {**glance(state), "clock": state["clock"], "scenario": plan}


def _reopens_no_secret(state: HouseState, entry: Entry) -> bool:
    """Two counts of a secret ballot would tell how the latest voter chose."""
    secret = {f"polls.{key}.result" for key, poll in state["polls"].items() if poll["secret"]}
    return secret.isdisjoint(event.path for event in entry.events)


CLOCK = Job(
    ClockForm(may_end=False).controls,
    _timekeeping,
    ("start_clock", "pause_clock", "next_phase", "previous_phase", "add_time"),
    ("house.",),
)
MEDIA = Job(news.news_card, newsroom, ("news", "retract_news"), ())
COUNCIL = Job(
    polls.for_a_helper,
    ballots,
    ("open_poll", "cast_ballot", "cast_others", "close_poll", "reveal_poll"),
    ("house.poll.",),
    _reopens_no_secret,
)
