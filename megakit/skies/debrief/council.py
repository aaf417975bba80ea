"""The Security Council's part of the story, from public views."""

from collections import Counter
from collections.abc import Iterator

from megakit.core.text import Translator, percent
from megakit.parts.debrief.chapters import Moment, chapter, grid, listing
from megakit.ui.nodes import Node, table
from ..view import PERMANENT, PublicVote, View

LONG_CRISIS = 2
"""Turns. Ending a crisis that has lasted this long is a moment."""


def moments(views: list[View], t: Translator) -> Iterator[Moment]:
    now = views[-1]
    vetoed = [vote for vote in now["votes"] if vote["outcome"] == "vetoed"]
    for order, vote in enumerate(vetoed):
        text = t("report.skies.moment.veto", nations=vote["vetoed_by"], title=vote["title"])
        yield Moment(vote["turn"], 28 if order else 60, text)
    for order, adopted in enumerate(now["resolutions"]):
        text = t("report.skies.moment.resolution", **adopted)
        yield Moment(adopted["turn"], 10 if order else 36, text)
    for crisis in now["resolved_crises"]:
        if (lasted := crisis["until"] - crisis["since"]) >= LONG_CRISIS:
            text = t("report.skies.moment.crisis_over", **crisis)
            yield Moment(crisis["until"], 20 + lasted, text)
        else:
            yield Moment(crisis["until"], 5, t("house.told.crisis_resolved", **crisis))


def chapters(views: list[View], t: Translator) -> list[Node | None]:
    now = views[-1]
    rows = [(vote["turn"], vote["title"], t.say(vote["explanation"])) for vote in now["votes"]]
    headings = [t("field.turn"), t("report.skies.draft"), t("report.skies.result")]
    unresolved = [t("report.skies.crisis_since", **crisis) for crisis in now["crises"]]
    voters = {member for vote in now["votes"] for member in vote["votes"]}
    members = [code for code in dict.fromkeys([*PERMANENT, *now["nations"]]) if code in voters]
    agreed = {t.country(code): _agreement(now["votes"], code, members) for code in members}
    columns = {code: t.country(code) for code in members}
    return [
        chapter("report.skies.council", t, table(headings, rows) if rows else None),
        chapter("report.skies.agreement", t, grid(agreed, columns, percent)),
        chapter("report.skies.unresolved", t, listing(unresolved)),
    ]


def _agreement(votes: list[PublicVote], member: str, others: list[str]) -> dict[str, float]:
    """With each other member: the share of equal ballots, in the votes where both were present."""
    shares = {}
    for other in others:
        ballots = [[vote["votes"].get(m, "absent") for m in (member, other)] for vote in votes]
        both = [mine == theirs for mine, theirs in ballots if "absent" not in (mine, theirs)]
        if both and other != member:
            shares[other] = sum(both) / len(both)
    return shares


def record_of(code: str, now: View, t: Translator) -> list[str]:
    cast = Counter(vote["votes"][code] for vote in now["votes"] if code in vote["votes"])
    counts = {ballot: cast[ballot] for ballot in ("yes", "no", "abstain")}
    vetoes = [vote for vote in now["votes"] if code in vote["vetoed_by"]]
    return [
        *([t("report.skies.team.votes", **counts)] if cast else []),
        *(t("report.skies.team.veto", turn=vote["turn"], title=vote["title"]) for vote in vetoes),
    ]
