"""The house rules in words, for sheets and forms; and the briefings and badges."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise

from megakit.core import limits
from megakit.core.text import Translator
from megakit.ui.nodes import Child, Node, h, table
from .board import reading
from .rules import effects, groups, meanings, polls, things, timetable
from .rules.state import (
    Counted,
    Delivery,
    Formula,
    HouseState,
    Member,
    Question,
    RollRule,
    Team,
    Thing,
    Track,
)
from .view import WORLD, MoveButton, TeamView

Facts = list[tuple[str, str]]


def lines(facts: Iterable[tuple[str, Iterable[str]]]) -> list[Node]:
    """Each has one text or several. One with none is left out."""
    joined = ((label, said if isinstance(said, str) else "; ".join(said)) for label, said in facts)
    return [h("p", h("b", label, ": "), text) for label, text in joined if text]


def track_line(state: HouseState, track: Track, t: Translator, start: bool = False) -> str:
    def by_team(amounts: Formula | Mapping[str, Formula], spec: str) -> str:
        if isinstance(amounts, int):
            return format(amounts, spec)
        if isinstance(amounts, str):
            return t.say(meanings.worded(state, amounts))
        named = zip(groups.said(state, amounts), amounts.values(), strict=True)
        return ", ".join(f"{t.say(name)} {by_team(n, spec)}" for name, n in named)

    facts = [t(f"house.per.{track['per']}"), t(f"house.seen_by.{track['seen_by']}")]
    if track["for"]:
        facts.append(t("house.only_for", teams=groups.said(state, track["for"])))
    if not track["tradable"]:
        facts.append(t("house.untradable"))
    if start:
        facts.append(t("house.starts", value=by_team(track["start"], "d")))
    if track["low"] is not None:
        facts.append(t("house.at_least", value=track["low"]))
    if track["high"] is not None:
        facts.append(t("house.at_most", value=track["high"]))
    if track["each_turn"]:
        facts.append(t("house.each_turn", value=by_team(track["each_turn"], "+d")))
    facts += [t("house.band", name=band["name"], value=band["from"]) for band in track["bands"]]
    return "; ".join(facts)


def spans(rule: RollRule) -> list[str]:
    """The totals that give each result."""
    steps = [result["from"] or 0 for result in rule["results"][1:]]
    if not steps:
        return ["…"] * len(rule["results"])
    inner = [str(a) if b == a + 1 else f"{a}–{b - 1}" for a, b in pairwise(steps)]
    return [f"≤ {steps[0] - 1}", *inner, f"≥ {steps[-1]}"]


def team_line(state: HouseState, team: Team, t: Translator) -> str:
    crew = team["part_of"] and t("house.role_in", team=state["teams"][team["part_of"]]["name"])
    facts = [crew or t(f"house.kind.{team['kind']}"), *filter(None, [team["group"]])]
    if team["hidden"]:
        facts.append(t("house.hidden"))
    return "; ".join([*facts, *map(_cast_as, team["players"])])


def _cast_as(member: Member) -> str:
    name, role = member["name"], member["role"]
    return f"{name} ({role})" if name and role else name or role


def timetable_facts(state: HouseState, t: Translator) -> Facts:
    plan = timetable.of(state)
    phases = [
        f"{t.say(name)} {n:g} min" for name, n in zip(plan["names"], plan["phases"], strict=True)
    ]
    other = [
        f"{t('board.turn_short', turn=turn)} {' + '.join(f'{n:.3g}' for n in minutes)} min"
        for turn, minutes in plan["minutes"].items()
    ]
    return [
        (t("field.turns"), str(plan["turns"])),
        (t("house.start_time"), plan["start"] or ""),
        (t("house.phases"), "; ".join(phases)),
        (t("house.other_lengths"), "; ".join(other)),
        (t("house.breaks"), "; ".join(t("house.break_line", **found) for found in plan["breaks"])),
    ]


def own_readings(view: TeamView, t: Translator) -> Facts:
    """A team's own values, and then the world's."""
    return [
        (t.say(gauge["name"]), reading(gauge, owner, t))
        for per, owner in (("team", view["team"]), ("world", WORLD))
        for gauge in view["gauges"].values()
        if gauge["per"] == per and owner in gauge["values"]
    ]


def own_numbers(view: TeamView, t: Translator) -> Node | None:
    rows: list[list[Child]] = [[name, h("b", value)] for name, value in own_readings(view, t)]
    return table([], rows) if rows else None


def others_numbers(view: TeamView, t: Translator) -> Facts:
    """By track, where the team may know them."""
    found = []
    for gauge in (gauge for gauge in view["gauges"].values() if gauge["per"] == "team"):
        others = (
            p for p in gauge["values"].items() if p[0] != view["team"] and p[0] in view["teams"]
        )
        if values := ", ".join(f"{t.say(view['teams'][o]['name'])} {n}" for o, n in others):
            found.append((t.say(gauge["name"]), values))
    return found


def moves_of(view: TeamView, t: Translator) -> Node | None:
    """For its sheet, since its page has them as buttons."""

    def line(move: MoveButton) -> str:
        picks = (
            f"{k}: {' / '.join(t.say(p['said']) for p in picks)}"
            for k, picks in move["choices"].items()
        )
        return "; ".join(filter(None, [t.say(move["said"]), *picks, t.say(move["text"] or "")]))

    found = lines((t.say(move["name"]), line(move) or "–") for move in view["move_buttons"])
    return h("section", h("h2", t("form.moves")), found) if found else None


def delivery(state: HouseState, sent: Delivery, t: Translator) -> str:
    gains = [effects.change(effects.name_of(state, g["what"]), g["amount"]) for g in sent["gains"]]
    return t("house.on_the_way", name=sent["name"], turn=sent["turn"], lines=gains[: limits.PARTS])


def tallies(
    state: HouseState, poll: Question, result: Counted, t: Translator, named: bool = True
) -> Child:
    """The one table of a poll, under its result."""
    rows: list[list[Child]] = [
        [
            h("p.written", t.say(one["option"])),
            h("b", one["weight"]),
            t.say(groups.said(state, one["teams"])) if named else "",
        ]
        for one in result["tallies"]
    ]
    return [h("p", h("b", t.say(polls.verdict(poll, result)))), table([], rows)]


def thing_line(state: HouseState, thing: Thing, t: Translator) -> str:
    where = Counter(t.say(things.whereabouts(state, copy)) for copy in thing["copies"].values())
    facts = [thing["kind"], t(f"house.seen_by.{thing['seen_by']}")]
    facts += [f"{name} {number}" for name, number in thing["numbers"].items()]
    facts += [f"{place} ×{count}" if count > 1 else place for place, count in where.items()]
    return "; ".join([*facts, *([t.say(thing["text"])] if thing["text"] else [])])
