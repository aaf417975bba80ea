"""The day as the room saw it. This module is only ever given public views."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal

from megakit.core.text import Translator, percent
from megakit.house.debrief import story as house
from megakit.parts.debrief import plots
from megakit.parts.debrief.chapters import (
    Moment,
    Portrait,
    Story,
    chapter,
    grid,
    listing,
    spans,
    turning_points,
)
from megakit.ui import charts
from megakit.ui.nodes import Node, table
from ..view import PERMANENT, TOP_LEVEL, Glimpse, PublicVote, View

Series = dict[str, dict[int, int]]
"""By nation, then by turn."""
LONG_CRISIS = 2
"""Turns. Ending a crisis that has lasted this long is a moment."""


def tell(views: list[View], glimpses: Iterable[Glimpse], t: Translator) -> Story:
    now = views[-1]
    falls, panic = _upheavals(glimpses)
    opinion, income = _by_nation(now, "opinion"), _by_nation(now, "income")
    moments = [
        *_disclosures(views, t),
        *_council_moments(views, t),
        *_opinion_moments(opinion, falls, t),
        *_paranoia_moments(now, panic, t),
        *house.moments(views, t),
    ]
    numbers: list[tuple[int | str, str]] = [
        (now["paranoia"], t("report.skies.paranoia_of", panic=now["panic_at"])),
        (len(falls), t("report.skies.falls")),
        (sum(n["gone_public"] for n in now["nations"].values()), t("report.skies.disclosures")),
        (len(now["resolutions"]), t("report.skies.resolutions")),
        (sum(vote["outcome"] == "vetoed" for vote in now["votes"]), t("report.skies.vetoed")),
    ]
    chapters = [
        chapter("report.skies.paranoia", t, _paranoia_chart(now, moments, t)),
        chapter("report.skies.opinion", t, _shaded(opinion, t)),
        chapter("report.skies.income", t, _shaded(income, t)),
        *_council_chapters(views, t),
        *house.chapters(views, t),
    ]
    playing = dict.fromkeys(code for view in views for code in view["nations"])
    teams = {
        code: _team(code, views, opinion.get(code, {}), income.get(code, {}), falls, t)
        for code in sorted(playing, key=t.country)
    }
    on_tracks = house.team_facts(views, t)
    for code, portrait in teams.items():
        portrait.facts.extend(
            on_tracks[code] or ([] if portrait.facts else [t("report.nothing_yet")])
        )
    lead = _lead(now, opinion, panic, t)
    return Story(lead, numbers, moments, chapters, teams, t("report.teams"))


def _upheavals(glimpses: Iterable[Glimpse]) -> tuple[list[tuple[int, str]], int | None]:
    """Each fall of a government, and the turn of Global Panic. Both can pass within a turn."""
    falls: list[tuple[int, str]] = []
    fallen: list[str] = []
    panic = None
    for view in glimpses:
        before, fallen = fallen, view["fallen"]
        falls += [(view["turn"], code) for code in fallen if code not in before]
        panic = panic or view["panic"]
    return falls, panic


def _by_nation(now: View, measure: Literal["opinion", "income"]) -> Series:
    found: Series = {}
    for past in now["history"]:
        for code, value in past[measure].items():
            found.setdefault(code, {})[past["turn"]] = value
    return found


def _lead(now: View, opinion: Series, panic: int | None, t: Translator) -> str:
    gauge = {"paranoia": now["paranoia"], "panic": now["panic_at"]}
    if panic:
        sentences = [t("report.skies.lead_panic", turn=panic)]
    else:
        sentences = [t(f"report.skies.lead_{'held' if now['over'] else 'so_far'}", **gauge)]
    levels = {code: opinion[code][now["turn"]] for code in opinion if code in now["nations"]}
    if len(set(levels.values())) > 1:
        for key, level in (("best", max(levels.values())), ("worst", min(levels.values()))):
            nations = [code for code in levels if levels[code] == level]
            sentences.append(t(f"report.skies.lead_{key}", nations=nations, level=level))
    return " ".join(sentences)


def _went_public(views: list[View]) -> dict[str, int]:
    found: dict[str, int] = {}
    for turn, view in enumerate(views):
        for code, nation in view["nations"].items():
            if nation["gone_public"]:
                found.setdefault(code, turn)
    return found


def _disclosures(views: list[View], t: Translator) -> Iterator[Moment]:
    when = _went_public(views)
    for order, turn in enumerate(dict.fromkeys(when.values())):
        nations = [code for code in when if when[code] == turn]
        key, weight = ("later_public", 30) if order else ("first_public", 90)
        yield Moment(turn, weight, t(f"report.skies.moment.{key}", nations=nations))


def _opinion_moments(
    opinion: Series, falls: list[tuple[int, str]], t: Translator
) -> Iterator[Moment]:
    for order, (turn, code) in enumerate(falls):
        yield Moment(turn, max(20, 80 - 14 * order), t("report.skies.moment.fell", nation=code))
    topped: dict[str, int] = {}
    for code, levels in opinion.items():
        for turn, level in levels.items():
            before = levels.get(turn - 1, level)
            if before - level >= 2 and (turn, code) not in falls:
                text = t("report.skies.moment.slump", nation=code, before=before, level=level)
                yield Moment(turn, 33, text)
            elif before < level == TOP_LEVEL:
                topped.setdefault(code, turn)
    for order, turn in enumerate(sorted(set(topped.values()))):
        nations = [code for code in topped if topped[code] == turn]
        text = t("report.skies.moment.top", nations=nations, level=TOP_LEVEL)
        yield Moment(turn, 15 if order else 42, text)


def _paranoia_moments(now: View, panic: int | None, t: Translator) -> Iterator[Moment]:
    steps = [(b["turn"], a["paranoia"], b["paranoia"]) for a, b in pairwise(now["history"])]
    steepest, before, level = max(steps, key=lambda step: step[2] - step[1])
    if level > before:
        yield Moment(steepest, 70, t("report.skies.moment.surge", before=before, level=level))
    turn, before, level = min(steps, key=lambda step: step[2] - step[1])
    if level < before:
        yield Moment(turn, 55, t("report.skies.moment.calm", before=before, level=level))
    halfway = [turn for turn, before, level in steps if before < now["panic_at"] / 2 <= level]
    if halfway and halfway[0] not in (panic, steepest):
        yield Moment(halfway[0], 40, t("report.skies.moment.halfway"))
    if panic:
        yield Moment(panic, 100, t("report.skies.moment.panic"))


def _paranoia_chart(now: View, moments: list[Moment], t: Translator) -> charts.Figure:
    levels = {past["turn"]: past["paranoia"] for past in now["history"]}
    shading = {"fill": "tozeroy", "fillcolor": f"{charts.RED}22", "name": t("skies.paranoia")}
    trace = charts.line(list(levels), list(levels.values()), charts.RED, **shading)
    drawn = plots.with_ceiling(plots.by_turn([trace], t), now["panic_at"], t("report.skies.panic"))
    return plots.with_marks(drawn, [moment.turn for moment in turning_points(moments)], levels)


def _shaded(series: Series, t: Translator) -> Node | None:
    turns = sorted({turn for values in series.values() for turn in values})
    columns = {
        turn: t("board.turn_short", turn=turn) if turn else t("report.start") for turn in turns
    }
    best_first = sorted(series, key=lambda code: -list(series[code].values())[-1])
    return grid({t.country(code): series[code] for code in best_first}, columns)


def _team(
    code: str,
    views: list[View],
    opinion: dict[int, int],
    income: dict[int, int],
    falls: list[tuple[int, str]],
    t: Translator,
) -> Portrait:
    facts, traces, levels = [], [], list(opinion.values())
    if opinion:
        ends = {"first": levels[0], "last": levels[-1], "best": max(levels), "worst": min(levels)}
        facts.append(t("report.skies.team.opinion", **ends))
        if len(opinion) < len(views):
            facts.append(t("report.skies.team.turns", turns=spans([max(1, n) for n in opinion])))
        name = t("option.opinion")
        traces.append(charts.over_turns(opinion, charts.TEAL, name=name))
    if income:
        facts.append(t("report.skies.team.income", tokens=sum(income.values())))
        traces.append(plots.bars(t("report.skies.income"), income, f"{charts.SLATE}66"))
    if turn := _went_public(views).get(code):
        facts.append(t("report.skies.team.public", turn=turn))
    facts += [t("report.skies.team.fell", turn=turn) for turn, fell in falls if fell == code]
    facts += _voting_record(code, views[-1], t)
    return Portrait(t.country(code), facts, plots.by_turn(traces, t) if traces else None)


def _council_moments(views: list[View], t: Translator) -> Iterator[Moment]:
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


def _council_chapters(views: list[View], t: Translator) -> list[Node | None]:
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


def _voting_record(code: str, now: View, t: Translator) -> list[str]:
    cast = Counter(vote["votes"][code] for vote in now["votes"] if code in vote["votes"])
    counts = {ballot: cast[ballot] for ballot in ("yes", "no", "abstain")}
    vetoes = [vote for vote in now["votes"] if code in vote["vetoed_by"]]
    return [
        *([t("report.skies.team.votes", **counts)] if cast else []),
        *(t("report.skies.team.veto", turn=vote["turn"], title=vote["title"]) for vote in vetoes),
    ]
