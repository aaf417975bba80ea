"""The house rules in words, for sheets and forms; and the briefings and badges."""

from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise

from megakit.core.text import Translator
from megakit.parts.paper import Sheets, TeamSheet
from megakit.ui.nodes import Child, Node, h, table
from .board import reading
from .rules import timetable
from .rules.state import (
    H,
    HouseState,
    Member,
    RollRule,
    Team,
    Track,
    playing,
)
from .view import WORLD, TeamView

Facts = list[tuple[str, str]]

LONG_NAME = 28


def lines(facts: Iterable[tuple[str, str]]) -> list[Node]:
    return [h("p", h("b", label, ": "), text) for label, text in facts if text]


def track_line(state: HouseState, track: Track, t: Translator, start: bool = False) -> str:
    def by_team(amounts: int | Mapping[str, int], spec: str) -> str:
        if isinstance(amounts, int):
            return format(amounts, spec)
        named = ((t.say(state["teams"][key]["name"]), n) for key, n in amounts.items())
        return ", ".join(f"{name} {n:{spec}}" for name, n in named)

    facts = [t(f"house.per.{track['per']}"), t(f"house.seen_by.{track['seen_by']}")]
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
        return ["…"]
    inner = [str(a) if b == a + 1 else f"{a}–{b - 1}" for a, b in pairwise(steps)]
    return [f"≤ {steps[0] - 1}", *inner, f"≥ {steps[-1]}"]


def team_line(team: Team, t: Translator) -> str:
    facts = [t(f"house.kind.{team['kind']}")]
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
        others = (pair for pair in gauge["values"].items() if pair[0] != view["team"])
        if values := ", ".join(f"{t.say(view['teams'][o]['name'])} {n}" for o, n in others):
            found.append((t.say(gauge["name"]), values))
    return found


def handouts(
    sheets: Callable[[H, Translator], list[TeamSheet]],
) -> dict[str, Callable[[H, Translator], Sheets]]:
    def briefings(state: H, t: Translator) -> Sheets:
        return [
            own._replace(body=[_briefing(state["teams"][own.team], t), own.body, _day(state, t)])
            for own in sheets(state, t)
        ]

    return {"briefings": briefings, "badges": _badges}


def has_handout(state: HouseState, name: str) -> bool:
    teams = playing(state).values()
    return any(team["players"] or (name == "briefings" and team["briefing"]) for team in teams)


def _briefing(team: Team, t: Translator) -> Child:
    cast = [[member["role"], member["name"]] for member in team["players"]]
    return [
        h("p.bad", h("b", t("house.paper.hidden"))) if team["hidden"] else None,
        h("section.briefing", t.say(team["briefing"])) if team["briefing"] else None,
        h("section", table([t("house.role"), t("house.player")], cast)) if cast else None,
    ]


def _day(state: HouseState, t: Translator) -> Node:
    return h("section", h("h2", t("house.timetable")), lines(timetable_facts(state, t)))


def _badges(state: HouseState, t: Translator) -> Sheets:
    """A hidden team's players get the badge of their other team, or their name alone."""

    def badge(name: str, role: str = "", team: str = "") -> Node:
        large = h("b.long" if len(name) > LONG_NAME else "b", name)
        return h(".badge", h("small", t.say(state["title"])), large, h("p", role), h("h2", team))

    cast = [(member, team) for team in playing(state).values() for member in team["players"]]
    known = [(member, team) for member, team in cast if not team["hidden"]]
    unknown = {member["name"] for member, _ in cast} - {m["name"] for m, _ in known} - {""}
    badges = [badge(m["name"], m["role"], t.say(team["name"])) for m, team in known]
    return [("", h("section.badges", badges, map(badge, sorted(unknown))))] if cast else []
