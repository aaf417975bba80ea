"""The jobs of Watch the Skies that a trusted helper can be given."""

from typing import Any

from megakit.house.concepts import polls, press
from megakit.parts.forms import Job
from megakit.ui import news
from megakit.ui.nodes import Child, h
from ..rules.crises import open_crises
from ..rules.state import ClosedVote, Seat, State, Vote, nations_in
from ..view import Resolution
from . import council, media
from .common import SkiesForm


class _Chamber(polls.Ballots):
    seats: dict[str, Seat]
    vote: Vote | None
    adjourned: list[Vote | None]
    votes: list[ClosedVote]
    resolutions: dict[str, Resolution]
    crises: dict[str, dict[str, Any]]


class _Newsroom(press.Newsroom):
    nations: dict[str, None]
    teams: dict[str, dict[str, bool]]


def _chamber(state: State) -> _Chamber:
    """Pledges, deployments and the crises still to come stay with Control."""
    return {
        **polls.ballots(state),
        "seats": state["seats"],
        "vote": state["vote"],
        "adjourned": state["adjourned"],
        "votes": state["votes"],
        "resolutions": state["resolutions"],
        "crises": {
            key: {"title": crisis["title"], "country": crisis["country"], "status": "open"}
            for key, crisis in open_crises(state).items()
        },
    }


def _newsroom(state: State) -> _Newsroom:
    codes = nations_in(state)
    teams = {code: {"active": True} for code in codes}
    return {**press.newsroom(state), "nations": dict.fromkeys(codes), "teams": teams}


def _media(form: SkiesForm) -> Child:
    return h(".columns.two", news.news_card(form), media.radio(form))


_VOTING = ("open_vote", "cast_vote", "cast_rest", "close_vote", "withdraw_vote")
_SAID_ALOUD = ("ballot", "vote", "seat", "elected", "another_round")

JOBS = {
    "council": Job(
        lambda form: [council.in_public(form), polls.for_a_helper(form, folded=True)],
        _chamber,
        (*_VOTING, "write_resolution", "elect", "change_seat", *polls.COUNCIL.actions),
        (
            *(f"skies.told.{line}" for line in _SAID_ALOUD),
            "skies.resolution_name",
            "house.told.crisis_resolved",
            *polls.COUNCIL.told,
        ),
        polls.COUNCIL.undoes,
    ),
    "media": Job(
        _media, _newsroom, (*press.MEDIA.actions, "radio_broadcast"), ("skies.told.broadcast",)
    ),
}
