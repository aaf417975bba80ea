"""The one exit from the state to the room. Each field is copied by name, never a whole table."""

from typing import Any, TypedDict

from megakit.core.clock import Clock
from megakit.core.text import Message
from megakit.skies import paranoia, votes
from megakit.skies.crises import open_crises
from megakit.skies.state import State, Vote, income_at, teams, year_and_quarter

LATEST_NEWS = 200


class PublicNation(TypedDict):
    """`opinion` and the incomes are None where the scenario hides them."""

    opinion: int | None
    income: int | None
    next_income: int | None
    gone_public: bool
    fallen: bool


class PublicTurn(TypedDict):
    """A turn's income, and the opinion and paranoia at its end (or now, for the open turn)."""

    turn: int
    paranoia: int
    opinion: dict[str, int]
    income: dict[str, int]


class PublicVote(TypedDict):
    title: str
    matter: str
    turn: int
    votes: dict[str, str]
    outcome: str | None
    vetoed_by: list[str]
    explanation: Message
    resolution: int | None


class PublicView(TypedDict):
    game: str
    title: dict[str, str]
    simulated: bool
    turn: int
    turns: int
    year: int
    quarter: int
    over: bool
    clock: Clock
    paranoia: int
    panic_at: int
    panic: bool
    nations: dict[str, PublicNation]
    history: list[PublicTurn]
    seats: dict[str, int | None]
    crises: list[dict[str, Any]]
    vote: PublicVote | None
    votes: list[PublicVote]
    resolutions: list[dict[str, Any]]
    news: list[dict[str, Any]]


def public(state: State) -> PublicView:
    year, quarter = year_and_quarter(state)
    clock = state["clock"]
    return PublicView(
        game=state["game"],
        title=dict(state["title"]),
        simulated=state["simulated"],
        turn=state["turn"],
        turns=state["scenario"]["clock"]["turns"],
        year=year,
        quarter=quarter,
        over=state["over"],
        clock=Clock(
            lengths=list(clock["lengths"]),
            elapsed=clock["elapsed"],
            since=clock["since"],
            day_began=clock["day_began"],
        ),
        paranoia=state["paranoia"],
        panic_at=paranoia.step(state, "panic"),
        panic=paranoia.in_panic(state),
        nations={code: _nation(state, code) for code in teams(state)},
        history=_history(state),
        seats={member: seat["ends"] for member, seat in state["seats"].items()},
        crises=[
            {"title": dict(c["title"]), "country": c["country"], "since": c["turn"]}
            for c in open_crises(state).values()
        ],
        vote=_open_vote(state, state["vote"]) if state["vote"] else None,
        votes=[
            PublicVote(
                title=vote["title"],
                matter=vote["matter"],
                turn=vote["turn"],
                votes=vote["votes"] | dict.fromkeys(vote["absent"], "absent"),
                outcome=vote["outcome"],
                vetoed_by=list(vote["vetoed_by"]),
                explanation=votes.verdict(vote),
                resolution=vote["resolution"],
            )
            for vote in state["votes"]
        ],
        resolutions=[
            {
                "number": r["number"],
                "year": r["year"],
                "turn": r["turn"],
                "title": r["title"],
                "country": r["country"],
                "clauses": dict(r["clauses"]),
                "mandate_until": r["mandate_until"],
            }
            for r in state["resolutions"].values()
        ],
        news=[
            {"turn": item["turn"], "text": item["text"], "radio": item.get("radio")}
            for item in state["news"][-LATEST_NEWS:]
        ],
    )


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
    present = {code: state["nations"][code] for code in teams(state)}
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
    return PublicVote(
        title=vote["title"],
        matter=vote["matter"],
        turn=state["turn"],
        votes={member: vote["votes"].get(member, "pending") for member in state["seats"]},
        outcome=None,
        vetoed_by=[],
        explanation=votes.outlook(state, vote),
        resolution=None,
    )
