"""The day as the room saw it. This module is only ever given public views."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from megakit.core.text import Translator
from megakit.parts.debrief import plots
from megakit.parts.debrief.chapters import Moment, Portrait, Story, chapter, grid, pair, spans
from megakit.ui import charts
from megakit.ui.nodes import Node, h, table
from megakit.ui.panels import turn_tag
from ..board import poll_table, team_names, things_in_play
from ..view import WORLD, HouseView, PublicTeam, Words

NOBODY = ""
"""Whose the line is, of a track of the world."""

ByTurn = dict[int, int]
"""A value as each turn closed. It has only the turns that its reader may know."""


class Course(NamedTuple):
    """One track through the day, under its latest name."""

    name: Words
    lines: dict[str, ByTurn]

    def labelled(self, teams: Mapping[str, str], t: Translator) -> dict[str, ByTurn]:
        names = {**teams, NOBODY: t.say(self.name)}
        labels = charts.distinct({key: names[key] for key in self.lines if key in names})
        return {label: self.lines[key] for key, label in labels.items()}


def courses(turns: Iterable[Mapping[str, Mapping[str, Any]]]) -> dict[str, Course]:
    """From each turn's tracks, each with its `name`, `per` and `values`."""
    found: dict[str, Course] = {}
    for turn, tracks in enumerate(turns):
        for key, track in tracks.items():
            found[key] = Course(track["name"], lines := found[key].lines if key in found else {})
            for owner, value in track["values"].items():
                lines.setdefault(owner if track["per"] == "team" else NOBODY, {})[turn] = value
    return {key: course for key, course in found.items() if course.lines}


def teams_seen(views: Sequence[HouseView]) -> dict[str, PublicTeam]:
    """Those that left too."""
    return {key: team for view in views for key, team in view["teams"].items()}


def in_words(name: object, line: ByTurn, last_turn: int, t: Translator) -> str:
    """It says from when, until when, and which turns it lacks."""
    first, last = min(line), max(line)
    ends = {"track": name, "first": line[first], "last": line[last]}
    if (first, last) == (0, last_turn):
        said = t(f"house.report.{'stayed' if line[0] == line[last] else 'went'}", **ends)
    elif first == last:
        said = t("house.report.once", when=_when(first, t), **ends)
    else:
        said = t("house.report.between", since=_when(first, t), until=_when(last, t), **ends)
    gaps = [turn for turn in range(first, last) if turn not in line]
    return f"{said} {t('house.report.gaps', turns=spans(gaps))}" if gaps else said


def _when(turn: int, t: Translator) -> str:
    return t("house.report.in_turn", turn=turn) if turn else t("house.report.at_first")


def track_chapter(name: str, lines: Mapping[str, ByTurn], last_turn: int, t: Translator) -> Node:
    """More teams than there are colours go in a shaded table."""
    partial: dict[tuple[str, ...], list[str]] = {}
    for label, line in lines.items():
        if len(line) <= last_turn:
            partial.setdefault(tuple(spans([max(1, turn) for turn in line])), []).append(label)
    notes = [
        h("p.hint", t("house.report.only_turns", names=labels, turns=list(turns)))
        for turns, labels in partial.items()
    ]
    if len(lines) <= len(charts.PALETTE):
        return h("section", h("h2", name), charts.chart(plots.lines(lines, t), name), notes)
    turns = sorted({turn for line in lines.values() for turn in line})
    columns = {n: t("board.turn_short", turn=n) if n else t("report.start") for n in turns}
    return h("section", h("h2", name), grid(lines, columns), notes)


def chapters(views: Sequence[HouseView], t: Translator) -> list[Node | None]:
    world, each, names = list[Node](), list[Node](), team_names(teams_seen(views), t)
    for course in courses(view["gauges"] for view in views).values():
        drawn = track_chapter(t.say(course.name), course.labelled(names, t), len(views) - 1, t)
        (world if list(course.lines) == [NOBODY] else each).append(drawn)
    now, teams = views[-1], teams_seen(views)
    polls = [
        [h("h3", turn_tag(poll["turn"], t), t.say(poll["asked"])), poll_table(poll, teams, t)]
        for poll in now["polls"].values()
    ]
    things = things_in_play(now, t)
    return [
        pair(*world),
        *each,
        chapter("form.polls", t, h("", polls) if polls else None),
        chapter("house.things", t, table([], things) if things else None),
    ]


def moments(views: Sequence[HouseView], t: Translator) -> Iterator[Moment]:
    """Each time that a track had come into another band as a turn ended."""
    for turn, (before, after) in enumerate(pairwise(views), 1):
        for key, gauge in after["gauges"].items():
            earlier = before["gauges"].get(key, gauge)
            for owner, band in gauge["bands"].items():
                if owner not in earlier["values"] or earlier["bands"].get(owner) == band:
                    continue
                name, of_world = t.say(gauge["name"]), gauge["per"] == "world"
                if not of_world:
                    name = t("house.track_of", track=name, team=after["teams"][owner]["name"])
                yield Moment(
                    turn, 30 if of_world else 10, t("house.told.band", track=name, band=band)
                )


def team_facts(views: Sequence[HouseView], t: Translator) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {team: [] for team in teams_seen(views)}
    for course in courses(view["gauges"] for view in views).values():
        for team in found.keys() & course.lines.keys():
            found[team].append(in_words(course.name, course.lines[team], len(views) - 1, t))
    for team in found.keys() - views[-1]["teams"].keys():
        found[team].append(t("house.report.left"))
    return found


MOST_NUMBERS = 6


def tell(views: list[HouseView], glimpses: Iterable[HouseView], t: Translator) -> Story:
    now = views[-1]
    world = [gauge for gauge in now["gauges"].values() if gauge["per"] == "world"]
    numbers: list[tuple[int | str, str]] = [
        (gauge["values"][WORLD], t.say(gauge["name"])) for gauge in world[:MOST_NUMBERS]
    ]
    facts = team_facts(views, t)
    teams = {
        key: Portrait(t.say(team["name"]), facts[key])
        for key, team in teams_seen(views).items()
        if team["kind"] != "press"
    }
    lead = t("house.report.lead", teams=len(teams), turn=now["turn"], turns=now["turns"])
    happened = [*_crises(now, t), *moments(views, t)]
    return Story(lead, numbers, happened, chapters(views, t), teams, t("house.teams"))


def _crises(now: HouseView, t: Translator) -> Iterator[Moment]:
    for crisis in (*now["resolved_crises"], *now["crises"]):
        yield Moment(crisis["since"], 20, t("house.told.crisis", **crisis))
    for crisis in now["resolved_crises"]:
        yield Moment(crisis["until"], 15, t("house.told.crisis_resolved", **crisis))
