"""What is printed to hand out: briefings, badges and cards."""

from collections.abc import Callable
from random import Random

from megakit.core.text import Translator
from megakit.parts.paper import Sheets, TeamSheet
from megakit.ui.nodes import Child, Node, h, table
from .paper import lines, timetable_facts
from .rules import effects, own_moves
from .rules.reckoning import Scope
from .rules.state import H, HouseState, Member, Team, playing

LONG_NAME = 28
SPARE_SHEETS = 3


def of(
    sheets: Callable[[H, Translator], list[TeamSheet]],
) -> dict[str, Callable[[H, Translator], Sheets]]:
    def briefings(state: H, t: Translator) -> Sheets:
        day = h("section", h("h2", t("house.timetable")), lines(timetable_facts(state, t)))
        return [
            own._replace(body=[_briefing(state["teams"][own.team], t), own.body, day])
            for own in sheets(state, t)
        ] + _folded(state, t)

    return {"briefings": briefings, "badges": _badges, "cards": _cards}


def is_offered(state: HouseState, name: str) -> bool:
    teams = playing(state).values()
    if name == "briefings":
        return any(team["players"] or team["briefing"] or team["part_of"] for team in teams)
    return bool(state["things"] if name == "cards" else _cast(state))


def _cast(state: HouseState) -> list[tuple[Member, Team]]:
    """A role's player is in it as one of their team."""
    teams = (team for team in playing(state).values() if not team["part_of"])
    return [(member, team) for team in teams for member in team["players"]]


def _briefing(team: Team, t: Translator) -> Child:
    cast = [[member["role"], member["name"]] for member in team["players"]]
    return [
        h("p.bad", h("b", t("house.paper.hidden"))) if team["hidden"] else None,
        h("section.briefing", t.say(team["briefing"])) if team["briefing"] else None,
        h("section", table([t("house.role"), t("house.player")], cast)) if cast else None,
    ]


def _badges(state: HouseState, t: Translator) -> Sheets:
    """A hidden team's players get the badge of their other team, or their name alone."""

    def badge(name: str, role: str = "", team: str = "") -> Node:
        large = h("b.long" if len(name) > LONG_NAME else "b", name)
        return h(".badge", h("small", t.say(state["title"])), large, h("p", role), h("h2", team))

    cast = _cast(state)
    known = [(member, team) for member, team in cast if not team["hidden"]]
    unknown = {member["name"] for member, _ in cast} - {m["name"] for m, _ in known} - {""}
    badges = [badge(m["name"], m["role"], t.say(team["name"])) for m, team in known]
    return [("", h("section.badges", badges, map(badge, sorted(unknown))))] if cast else []


def _folded(state: HouseState, t: Translator) -> list[TeamSheet]:
    """If anyone has a role, everyone gets a sheet, and folded they all look the same.

    Where nobody is named, each team gets as many, for Control to deal.
    """
    roles = {key: team for key, team in playing(state).items() if team["part_of"]}
    crews = {k: team for k, team in state["teams"].items() if roles and not team["part_of"]}
    waiting = {crew: [k for k, role in roles.items() if role["part_of"] == crew] for crew in crews}
    named = {key: role["players"][0]["name"] for key, role in roles.items() if role["players"]}
    most = max((len(set(own) - set(named)) for own in waiting.values()), default=0)
    found, pile = [], Random(repr(roles))  # no player can work it out, and a reprint is the same
    for crew, team in crews.items():
        if not waiting[crew] and (team["hidden"] or not team["active"]):
            continue
        players = {m["name"] for m in team["players"]} | {named.get(k, "") for k in waiting[crew]}
        dealt = [
            (p, [k for k in waiting[crew] if named.get(k) == p]) for p in sorted(players - {""})
        ]
        unnamed = [key for key in waiting[crew] if key not in named]
        blanks = most + SPARE_SHEETS if most else 0
        dealt += (("", unnamed[n : n + 1]) for n in pile.sample(range(blanks), blanks))
        for player, own in dealt:
            outside = [h("h2", t.say(team["name"])), h("h1", player), h("p", t("house.paper.fold"))]
            found += [
                TeamSheet("", _inside(state, outside, key, t), key or crew) for key in own or [""]
            ]
    return found


def _inside(state: HouseState, outside: Child, role: str, t: Translator) -> Node:
    words = _of_a_role(state, role, t) if role else h("p", t("house.paper.no_role"))
    return h(".folded", h(".outside", outside), h(".inside", words))


def _of_a_role(state: HouseState, role: str, t: Translator) -> Child:
    own, scope = state["teams"][role], Scope(state, role)
    stock = [
        f"{t.say(track['name'])} {track['values'][role]}"
        for key, track in state["tracks"].items()
        if track["per"] == "team" and effects.knows(state, role, key)
    ]
    held = (state["things"][key] for key in scope.held(role))
    stock += [t.say(thing["name"]) for thing in held if thing["seen_by"] != "control"]
    moves = (own_moves.button(scope, key) for key in own_moves.open_to(state, role))
    facts = [(t.say(move["name"]), t.say(move["said"]) or "–") for move in moves]
    return [
        h("h2", t.say(own["name"])),
        own["briefing"] and h("p.briefing", t.say(own["briefing"])),
        lines([(t("house.own.hand"), ", ".join(stock)), *facts]),
    ]


def _cards(state: HouseState, t: Translator) -> Sheets:
    cards = [
        h(
            ".playing-card",
            h("small", thing["kind"]),
            h("h2", t.say(thing["name"])),
            h("p.written", t.say(thing["text"] or "")),
            h("b", t.say([f"{name} {number}" for name, number in thing["numbers"].items()])),
        )
        for thing in state["things"].values()
        for _ in thing["copies"]
    ]
    return [("", h("section.playing-cards", cards))] if cards else []
