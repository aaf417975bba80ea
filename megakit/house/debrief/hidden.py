"""What the room did not know of the house rules: for the secret report, plenary and replay."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from megakit.core import describe
from megakit.core.events import Entry
from megakit.core.text import Translator
from megakit.parts.debrief import rows
from megakit.parts.debrief.chapters import chapter, decimal
from megakit.parts.debrief.dealings import transfers
from megakit.parts.debrief.luck import Luck, luck_by, luck_table
from megakit.parts.debrief.record import Record
from megakit.parts.debrief.slides import Cues, Slide, StarredMoment, from_chapter, lines_over_time
from megakit.ui.nodes import Child, Node, h, table
from .. import paper
from ..board import team_names
from ..rules import groups, tracks
from ..rules.state import HouseState
from ..view import WORLD
from . import tables
from .story import NOBODY, Course, courses, in_words, track_chapter


def secret_values(state: HouseState) -> Iterator[tuple[str, str, int]]:
    """Each track, owner and value that the room does not see."""
    for key, track in state["tracks"].items():
        seen = tracks.values_seen(state, track) if track["seen_by"] == "room" else {}
        in_play = tracks.values_in_play(state, track).items()
        yield from ((key, owner, value) for owner, value in in_play if owner not in seen)


def true_courses(record: Record[HouseState]) -> dict[str, Course]:
    return courses(
        {
            key: {**track, "values": tracks.values_in_play(state, track)}
            for key, track in state["tracks"].items()
        }
        for state in record.closings
    )


def _unseen(record: Record[HouseState]) -> dict[str, Course]:
    """The lines of which the public report lacks any part."""
    seen = courses(view["gauges"] for view in record.views)
    found = {}
    for key, course in true_courses(record).items():
        public = seen[key].lines if key in seen else {}
        if lines := {who: line for who, line in course.lines.items() if public.get(who) != line}:
            found[key] = course._replace(lines=lines)
    return found


def chapters(record: Record[HouseState], t: Translator) -> list[Node | None]:
    names, unseen, last = team_names(record.state["teams"], t), _unseen(record), _last(record)
    secret = (
        track_chapter(t.say(course.name), course.labelled(names, t), last, t)
        for key, course in true_courses(record).items()
        if key in unseen
    )
    told = [*_dealings(record, names, t), orders(record, names, t)]
    return [hidden_teams(record, t), *secret, *told, luck(record, names, t)]


def orders(record: Record[HouseState], names: Mapping[str, str], t: Translator) -> Node | None:
    """What the teams wrote to Control, and what it answered."""
    written: list[list[Child]] = [
        [
            asked["turn"],
            names[asked["team"]],
            h("p.written", asked["text"]),
            [t(f"house.status.{asked['status']}"), h("p.written", asked["reply"])],
        ]
        for asked in record.state["requests"].values()
        if asked["text"] and asked["status"] != "withdrawn"
    ]
    return _tabled("house.report.orders", "turn team text reply", written, t)


def _tabled(key: str, fields: str, found: list[list[Child]], t: Translator) -> Node | None:
    headings = [t(f"field.{name}") for name in fields.split()]
    return chapter(key, t, table(headings, found) if found else None)


def _counted(found: Counter[str]) -> str:
    return ", ".join(f"{name} ×{count}" for name, count in found.items())


def _last(record: Record[HouseState]) -> int:
    return len(record.closings) - 1


def _ever_hidden(record: Record[HouseState]) -> set[str]:
    return {k for state in record.closings for k, team in state["teams"].items() if team["hidden"]}


def hidden_teams(record: Record[HouseState], t: Translator) -> Node | None:
    ever = _ever_hidden(record)
    told = [
        [
            h("h3", t.say(team["name"])),
            h("p.hint", paper.team_line(record.state, team, t)) if team["part_of"] else None,
            h("p.briefing", t.say(team["briefing"])) if team["briefing"] else None,
        ]
        for key, team in record.state["teams"].items()
        if key in ever
    ]
    return chapter("house.report.hidden", t, h("", told) if told else None)


def _luck(record: Record[HouseState]) -> dict[str, Luck]:
    made = {entry.id for entry in record.standing if _has(record, entry, "house_roll", "make_move")}
    return luck_by([roll for roll in rows.rolls(record) if roll.id in made], lambda r: r.subject)


def _has(record: Record[HouseState], entry: Entry, *codes: str) -> bool:
    return any(action["action"] in codes for action in record.went_in(entry))


def luck(record: Record[HouseState], names: Mapping[str, str], t: Translator) -> Node | None:
    """Of the teams in `names`, and of the rolls that were no team's."""
    names = {WORLD: t("house.no_team"), **names}
    found = {names[team]: score for team, score in _luck(record).items() if team in names}
    return chapter("house.report.luck", t, luck_table(found, t))


def team_secrets(record: Record[HouseState], t: Translator) -> dict[str, list[str]]:
    found, ever, made = defaultdict(list), _ever_hidden(record), _moves_made(record, t)
    for key, team in record.state["teams"].items():
        if crew := team["part_of"]:
            players = [member["name"] for member in team["players"]]
            said = t("house.role_in", team=record.state["teams"][crew]["name"])
            found[key].append(" · ".join([said, *players]))
        elif key in ever:
            found[key].append(t("house.report.was_hidden"))
        if own := made.get(key) if team["hidden"] else None:
            found[key].append(_counted(own))
        if team["briefing"]:
            found[key].append(f"{t('house.briefing')}: {t.say(team['briefing'])}")
    return found


def team_figures(record: Record[HouseState], t: Translator) -> dict[str, dict[str, list[str]]]:
    """A hidden team is on no slide but its own, so that one has its luck too."""
    teams, last = record.state["teams"], _last(record)
    found = {
        f"track-{key}": {
            team: [in_words(course.name, line, last, t)]
            for team, line in course.lines.items()
            if team in teams
        }
        for key, course in _unseen(record).items()
        if key in record.state["tracks"]
    }
    found["house-luck"] = {
        team: [
            t("house.report.own_luck", **score._asdict() | {"expected": decimal(score.expected, t)})
        ]
        for team, score in _luck(record).items()
        if team in teams and teams[team]["hidden"]
    }
    return found


def turn_secrets(record: Record[HouseState], turn: int, t: Translator) -> dict[str, list[str]]:
    state = record.closings[turn]

    def receipts(*codes: str) -> list[str]:
        made = (e for e in record.standing if e.turn == turn and _has(record, e, *codes))
        return [" · ".join(describe.details(entry, t)) for entry in made]

    values = [
        f"{t.say(tracks.label(state, k, owner))}: {n}" for k, owner, n in secret_values(state)
    ]
    return {
        t("house.tracks"): values,
        t("house.rolls"): receipts("house_roll"),
        t("house.report.changes"): receipts("change_track", "transfer", "answer_trade", "trade"),
        t("form.moves"): receipts("make_move"),
        t("house.things"): receipts("draw", "move_thing", "discard"),
        t("form.polls"): receipts("close_poll"),
        t("house.letters"): receipts("message"),
    }


def slides(record: Record[HouseState], cues: Cues, t: Translator) -> Iterator[Slide]:
    yield from of_tracks(record, cues.stars, t)
    yield from cues.teams
    yield from of_luck(record, t)


def of_tracks(
    record: Record[HouseState], untold: list[StarredMoment], t: Translator
) -> Iterator[Slide]:
    """Every track, secret or not. `untold` are the stars that no slide has had."""
    names = _known(record, t)
    for key, course in true_courses(record).items():
        if key in record.state["tracks"]:
            of_world = list(course.lines) == [NOBODY]
            lines = {"": course.lines[NOBODY]} if of_world else course.labelled(names, t)
            stars, untold = (untold, []) if of_world else ([], untold)  # on the first alone
            yield from lines_over_time(f"track-{key}", t.say(course.name), lines, stars, t)


def of_luck(record: Record[HouseState], t: Translator) -> list[Slide]:
    return from_chapter("house-luck", luck(record, _known(record, t), t))


def _known(record: Record[HouseState], t: Translator) -> dict[str, str]:
    teams = record.state["teams"]
    names = team_names({key: team for key, team in teams.items() if not team["hidden"]}, t)
    return {
        k: n if teams[k]["active"] else t("house.report.gone", team=n) for k, n in names.items()
    }


def _moves_made(record: Record[HouseState], t: Translator) -> dict[str, Counter[str]]:
    called = {k: t.say(move["name"]) for s in record.closings for k, move in s["moves"].items()}
    made = dict[str, Counter[str]]()
    for row in tables.moves(record):
        made.setdefault(row.team, Counter())[called.get(row.move, row.move)] += row.times
    return made


def _dealings(
    record: Record[HouseState], names: Mapping[str, str], t: Translator
) -> list[Node | None]:
    state = record.state
    known = {
        k: t.say(one["name"])
        for s in record.closings
        for part in (s["things"], s["tracks"])
        for k, one in part.items()
    }
    made: list[list[Child]] = [[names[k], _counted(n)] for k, n in _moves_made(record, t).items()]
    given = defaultdict[tuple[str, str], Counter[str]](Counter)
    for gift in (gift for gift in transfers(record) if gift.what in known):
        given[names[gift.team], names[gift.to]][known[gift.what]] += gift.amount
    traded: list[list[Child]] = [[*pair, _counted(own)] for pair, own in given.items()]
    letters: list[list[Child]] = [
        [m["turn"], t.say(groups.said(state, m["to"])), h("p.written", m["text"])]
        for m in state["letters"]
    ]
    things = [
        (t.say(one["name"]), paper.thing_line(state, one, t)) for one in state["things"].values()
    ]
    polls = [
        [h("h3", t.say(poll["question"])), paper.tallies(state, poll, poll["result"], t)]
        for poll in state["polls"].values()
        if poll["result"]
    ]
    return [
        _tabled("form.moves", "team move", made, t),
        _tabled("house.trades", "team to amount", traded, t),
        _tabled("house.letters", "turn to text", letters, t),
        chapter("house.report.things", t, h("", paper.lines(things)) if things else None),
        chapter("house.report.polls", t, h("", polls) if polls else None),
    ]
