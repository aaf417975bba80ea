"""The jobs of Watch the Skies that a trusted helper can be given."""

from typing import Any

from megakit.house.forms import jobs as house
from megakit.parts.forms import Job
from megakit.ui import news
from megakit.ui.nodes import Child, h
from ..rules.crises import open_crises
from ..rules.state import State
from . import council, media
from .common import SkiesForm


def _chamber(state: State) -> dict[str, Any]:
    """Pledges, deployments and the crises still to come stay with Control."""
    crises = {
        key: {"title": crisis["title"], "country": crisis["country"], "status": "open"}
        for key, crisis in open_crises(state).items()
    }
    return house.part_of(state, "seats", "vote", "adjourned", "votes", "resolutions") | {
        "crises": crises
    }


def _newsroom(state: State) -> dict[str, Any]:
    nations = {code: {"active": nation["active"]} for code, nation in state["nations"].items()}
    return house.part_of(state, "news") | {"nations": nations}


def _media(form: SkiesForm) -> Child:
    return h(".columns.two", news.news_card(form), media.radio(form))


_VOTING = ("open_vote", "cast_vote", "cast_rest", "close_vote", "withdraw_vote")
_SAID_ALOUD = ("ballot", "vote", "seat", "elected", "another_round")

JOBS = {
    "council": Job(
        council.in_public,
        _chamber,
        (*_VOTING, "write_resolution", "elect", "change_seat"),
        (
            *(f"skies.told.{line}" for line in _SAID_ALOUD),
            "skies.resolution_name",
            "house.told.crisis_resolved",
        ),
    ),
    "media": Job(
        _media, _newsroom, (*house.MEDIA.actions, "radio_broadcast"), ("skies.told.broadcast",)
    ),
    "clock": house.CLOCK,
}
