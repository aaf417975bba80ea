"""The one exit from the state to the room. Each field is copied by name, never a whole table."""

from typing import Any, cast

from megakit.core.events import only
from megakit.house.view import LATEST_NEWS, HouseView
from ..view import Glimpse, NewsItem, PublicNation, PublicTurn, PublicVote, Resolution, View
from . import paranoia, votes
from .crises import open_crises
from .state import ClosedVote, State, Vote, income_at, nations_in, year_and_quarter


def public(state: State, house: HouseView) -> View:
    year, quarter = year_and_quarter(state)
    return {
        **house,
        "year": year,
        "quarter": quarter,
        "paranoia": state["paranoia"],
        "panic_at": paranoia.steps(state)["panic"],
        "panic": paranoia.in_panic(state),
        "nations": {code: _nation(state, code) for code in nations_in(state)},
        "history": _history(state),
        "seats": {member: seat["ends"] for member, seat in state["seats"].items()},
        "crises": [
            {"title": dict(c["title"]), "country": c["country"], "since": c["turn"]}
            for c in open_crises(state).values()
        ],
        "vote": _open_vote(state, state["vote"]) if state["vote"] else None,
        "votes": list(map(_closed_vote, state["votes"])),
        "resolutions": [only(Resolution, written) for written in state["resolutions"].values()],
        "news": [
            NewsItem(turn=item["turn"], text=item["text"], radio=cast(NewsItem, item).get("radio"))
            for item in state["news"][-LATEST_NEWS:]
        ],
    }


def glimpse(state: State) -> Glimpse:
    fallen = [code for code in nations_in(state) if state["nations"][code]["opinion"] == 0]
    top, past = paranoia.steps(state)["panic"], state["history"][1:]
    # A turn's end may have brought the panic, and then it belongs to that turn.
    reached = (p["turn"] for p in past if p["paranoia"] >= top)
    panic = next(reached, state["turn"]) if paranoia.in_panic(state) else None
    return Glimpse(turn=state["turn"], fallen=fallen, panic=panic)


def _nation(state: State, code: str) -> PublicNation:
    nation, shown = state["nations"][code], state["scenario"]["public"]
    return PublicNation(
        opinion=nation["opinion"] if shown["opinion"] else None,
        income=nation["income"] if shown["income"] else None,
        next_income=income_at(nation, nation["opinion"])
        if shown["opinion"] and shown["income"]
        else None,
        gone_public=code in state["gone_public"],
        fallen=nation["opinion"] == 0,
    )


def _history(state: State) -> list[PublicTurn]:
    shown = state["scenario"]["public"]
    turns: list[tuple[int, int, Any]] = [
        (p["turn"], p["paranoia"], p["nations"]) for p in state["history"]
    ]
    present = {code: state["nations"][code] for code in nations_in(state)}
    turns[state["turn"] :] = [(state["turn"], state["paranoia"], present)]
    return [
        PublicTurn(
            turn=turn,
            paranoia=level,
            opinion={code: n["opinion"] for code, n in nations.items() if shown["opinion"]},
            income={code: n["income"] for code, n in nations.items() if shown["income"] and turn},
        )
        for turn, level, nations in turns
    ]


def _open_vote(state: State, vote: Vote) -> PublicVote:
    ballots = {member: vote["votes"].get(member, "pending") for member in state["seats"]}
    undecided = {
        **vote,
        "turn": state["turn"],
        "outcome": None,
        "vetoed_by": [],
        "resolution": None,
    }
    return only(PublicVote, undecided, votes=ballots, explanation=votes.outlook(state, vote))


def _closed_vote(vote: ClosedVote) -> PublicVote:
    ballots = vote["votes"] | dict.fromkeys(vote["absent"], "absent")
    return only(PublicVote, vote, votes=ballots, explanation=votes.verdict(vote))
