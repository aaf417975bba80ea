"""The house rules on paper. Control's overview shows the same tables."""

from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from typing import TypeVar

from megakit.core.text import Translator
from megakit.parts.paper import Sheets, TeamSheet
from megakit.ui.nodes import Child, Node, h, table
from megakit.ui.panels import evenly
from .board import reading
from .rules import crises, modifiers, requests, rolls, timetable, tracks
from .rules.state import NATION, Asked, HouseState, Member, RollRule, Team, Track, holders, playing
from .view import WORLD, Gauge, TeamView

H = TypeVar("H", bound=HouseState)
V = TypeVar("V", bound=TeamView)
Facts = list[tuple[str, str]]

TRACKS_ACROSS = 8
LONG_NAME = 28


def lines(facts: Iterable[tuple[str, str]]) -> list[Node]:
    return [h("p", h("b", label, ": "), text) for label, text in facts if text]


def control_sheet(state: HouseState, t: Translator) -> list[Node]:
    """A section for each thing that the game uses."""
    plain = [team for team in playing(state).values() if team["kind"] != NATION or team["players"]]
    parts = {
        "house.tracks": [values_tables(state, t), lines(track_facts(state, t))],
        "house.rolls": [lines(roll_facts(state, t))],
        "house.teams": [lines((t.say(team["name"]), team_line(team, t)) for team in plain)],
        "house.reminders": [lines(reminder_facts(state, t))],
        "form.inbox": [
            lines(
                (t.say(state["teams"][found["team"]]["name"]), _asked(found, t))
                for found in requests.waiting(state).values()
            )
        ],
        "house.modifiers": [
            [h("p", t.say(modifiers.described(state, m))) for m in state["modifiers"].values()]
        ],
        "house.timetable": [lines(timetable_facts(state, t))],
    }
    return [h("section", h("h2", t(key)), found) for key, found in parts.items() if any(found)]


def _asked(found: Asked, t: Translator) -> str:
    words = [found["text"]] if found["asks"] else []
    return " ".join([t("house.reminder_line", turn=found["turn"], text=found["said"]), *words])


def values_tables(state: HouseState, t: Translator) -> list[Node]:
    def shown(track: Track, owner: str) -> str:
        band = tracks.band_at(track, value := track["values"][owner])
        return f"{value} ({t.say(band)})" if band else str(value)

    world = [track for track in state["tracks"].values() if track["per"] == "world"]
    each = [track for track in state["tracks"].values() if track["per"] == "team"]
    found = [table([], [[t.say(track["name"]), shown(track, WORLD)] for track in world])] * bool(
        world
    )
    for columns in evenly(each, TRACKS_ACROSS):
        rows = [
            [t.say(team["name"]), *(shown(track, key) for track in columns)]
            for key, team in holders(state).items()
        ]
        found.append(table(["", *(t.say(track["name"]) for track in columns)], rows))
    return found


def track_facts(state: HouseState, t: Translator) -> Facts:
    return [
        (t.say(track["name"]), track_line(state, track, t)) for track in state["tracks"].values()
    ]


def track_line(state: HouseState, track: Track, t: Translator, start: bool = False) -> str:
    def by_team(amounts: int | Mapping[str, int], spec: str) -> str:
        if isinstance(amounts, int):
            return format(amounts, spec)
        named = ((t.say(state["teams"][key]["name"]), n) for key, n in amounts.items())
        return ", ".join(f"{name} {n:{spec}}" for name, n in named)

    facts = [t(f"house.per.{track['per']}"), t(f"house.seen_by.{track['seen_by']}")]
    facts += [t("house.starts", value=by_team(track["start"], "d"))] * start
    facts += [t("house.at_least", value=track["low"])] * (track["low"] is not None)
    facts += [t("house.at_most", value=track["high"])] * (track["high"] is not None)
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


def roll_facts(state: HouseState, t: Translator) -> Facts:
    def line(rule: RollRule) -> str:
        results = [
            f"{span}: {t.say(result['name'])}"
            + (f" ({t.say(rolls.effects(state, result))})" if result["changes"] else "")
            for span, result in zip(spans(rule), rule["results"], strict=True)
        ]
        bonuses = [f"{t.say(bonus['name'])} {bonus['amount']:+d}" for bonus in rule["modifiers"]]
        return "; ".join([t.say(rolls.dice_name(rule)), *results, *bonuses])

    return [(t.say(rule["name"]), line(rule)) for rule in state["rolls"].values()]


def team_line(team: Team, t: Translator) -> str:
    facts = [t(f"house.kind.{team['kind']}"), *[t("house.hidden")] * team["hidden"]]
    return "; ".join([*facts, *map(_cast_as, team["players"])])


def _cast_as(member: Member) -> str:
    name, role = member["name"], member["role"]
    return f"{name} ({role})" if name and role else name or role


def reminder_facts(state: HouseState, t: Translator) -> Facts:
    return [
        (
            t("board.turn", turn=found["turn"]),
            t.say(found["text"]) + f" ({t('house.secret')})" * found["secret"],
        )
        for found in sorted(state["reminders"].values(), key=lambda found: found["turn"])
    ]


def crisis_facts(state: HouseState, t: Translator) -> Facts:
    planned = crises.due(state["crises"], timetable.of(state)["turns"]).values()
    return [
        (
            t("house.crises"),
            "; ".join(t.say(c["title"]) for c in crises.still_open(state["crises"]).values()),
        ),
        (
            t("house.crises_planned"),
            "; ".join(t("house.reminder_line", turn=c["turn"], text=c["title"]) for c in planned),
        ),
    ]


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


def own_numbers(view: TeamView, t: Translator) -> Node | None:
    """A team's own values and the world's, with the other teams' where it may know them."""

    def row(gauge: Gauge) -> list[Child]:
        own = WORLD if gauge["per"] == "world" else view["team"]
        others = [
            f"{t.say(view['teams'][o]['name'])} {n}" for o, n in gauge["values"].items() if o != own
        ]
        value = reading(gauge, own, t) if own in gauge["values"] else ""
        more = h("p.hint", t("house.other_teams", teams=others)) if others else None
        return [[t.say(gauge["name"]), more], h("b", value)]

    return table([], map(row, view["gauges"].values())) if view["gauges"] else None


def turn_sheets(
    view_of: Callable[[H, str], V], draw: Callable[[V, Translator], Child]
) -> Callable[[H, Translator], list[TeamSheet]]:
    """`draw` is given each team's view, and so has nothing else to print."""

    def sheets(state: H, t: Translator) -> list[TeamSheet]:
        teams = sorted(playing(state).items(), key=lambda item: item[1]["kind"] != NATION)
        return [TeamSheet(t.say(v["name"]), draw(view_of(state, k), t), k) for k, v in teams]

    return sheets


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
