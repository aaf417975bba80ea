"""The voyage as the table saw it. This module is only ever given public views."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from megakit.core.text import Translator
from megakit.parts.debrief import plots
from megakit.parts.debrief.chapters import Moment, Portrait, Story, chapter, spans, turning_points
from megakit.ui import charts
from megakit.ui.nodes import Node, table
from ..view import KOBOL, RED_ZONE, RESOURCES, SLEEPER_DISTANCE, Check, Leg, PublicPlayer, View


def tell(views: list[View], glimpses: Iterable[View], t: Translator) -> Story:
    now, checks = views[-1], _checks(glimpses)
    moments = [*_crew_moments(views, t), *_ship_moments(views, t), *_resource_moments(views, t)]
    if now["winner"]:
        moments.append(Moment(now["turn"], 100, t("galactica.told.ended", **now)))
    numbers: list[tuple[int | str, str]] = [
        (now["distance"], t("report.galactica.distance_of", kobol=KOBOL)),
        *((now["resources"][name], t(f"galactica.resource.{name}")) for name in RESOURCES),
    ]
    chapters = [
        chapter("report.galactica.resources", t, _resource_chart(views, moments, t)),
        chapter("report.galactica.route", t, _route(now, t)),
        chapter("report.galactica.checks", t, _check_chart(checks, t)),
        chapter("report.galactica.harm", t, _harm_chart(views, t)),
    ]
    teams = {
        seat["character"]: Portrait(_name(seat, t), list(_facts(number, views, t)))
        for number, seat in enumerate(now["players"])
    }
    return Story(_lead(now, checks, t), numbers, moments, chapters, teams, t("report.players"))


def _checks(glimpses: Iterable[View]) -> list[Check]:
    """The board shows only the latest check, so they are collected as it changes."""
    found: list[Check] = []
    for view in glimpses:
        if view["last_check"] and found[-1:] != [view["last_check"]]:
            found.append(view["last_check"])
    return found


def _name(seat: PublicPlayer, t: Translator) -> str:
    character = t(f"galactica.character.{seat['character']}")
    return f"{character} ({seat['name']})" if seat["name"] else character


def _lead(now: View, checks: list[Check], t: Translator) -> str:
    sentences = [t("galactica.told.ended", **now) if now["winner"] else t("report.galactica.on")]
    if checks:
        passed = sum(check["outcome"] == "pass" for check in checks)
        sentences.append(t("report.galactica.lead_checks", passed=passed, count=len(checks)))
    if revealed := [_name(seat, t) for seat in now["players"] if seat["revealed"]]:
        sentences.append(t("report.galactica.lead_cylons", names=revealed))
    return " ".join(sentences)


def _crew_moments(views: list[View], t: Translator) -> Iterator[Moment]:
    for before, after in pairwise(views):
        turn = after["turn"]
        for was, seat in zip(before["players"], after["players"], strict=False):
            name = _name(seat, t)
            if seat["revealed"] and not was["revealed"]:
                yield Moment(turn, 90, t("report.galactica.moment.revealed", name=name))
            if seat["location"] == "brig" != was["location"]:
                yield Moment(turn, 44, t("report.galactica.moment.brig", name=name))
            for title, holder in after["titles"].items():
                if holder == seat["character"] and before["titles"][title] != was["character"]:
                    text = t("report.galactica.moment.title", name=name, title=title)
                    yield Moment(turn, 35, text)


def _ship_moments(views: list[View], t: Translator) -> Iterator[Moment]:
    for before, after in pairwise(views):
        turn = after["turn"]
        for leg in after["route"][len(before["route"]) :]:
            text = t("report.galactica.moment.leg", place=_place(leg, t), distance=leg["distance"])
            yield Moment(turn, 40 + leg["distance"], text)
        for key, distance in (("sleeper", SLEEPER_DISTANCE), ("kobol", KOBOL)):
            if before["distance"] < distance <= after["distance"]:
                yield Moment(turn, 60, t(f"report.galactica.moment.{key}"))
        if hit := [place for place in after["damaged"] if place not in before["damaged"]]:
            weight = 20 + 8 * len(after["damaged"])
            yield Moment(turn, weight, t("report.galactica.moment.damaged", places=hit))
        if after["centurions"] and not before["centurions"]:
            yield Moment(turn, 50, t("report.galactica.moment.boarded"))
        if after["nukes"] < before["nukes"]:
            yield Moment(turn, 45, t("report.galactica.moment.nuke"))


def _resource_moments(views: list[View], t: Translator) -> Iterator[Moment]:
    steps = [(b["turn"], a["resources"], b["resources"]) for a, b in pairwise(views)]
    for name, red in RED_ZONE.items():
        for turn, _, after in [s for s in steps if s[2][name] <= red < s[1][name]][:1]:
            yield Moment(turn, 48, t("report.galactica.moment.red", name=name, value=after[name]))
    turn, before, after = max(steps, key=lambda s: sum(s[1].values()) - sum(s[2].values()))
    changes = [
        f"{t(f'galactica.resource.{name}')} {after[name] - before[name]:+d}"
        for name in RESOURCES
        if after[name] != before[name]
    ]
    if sum(after.values()) < sum(before.values()):
        yield Moment(turn, 65, t("report.galactica.moment.worst", changes=changes))


def _place(leg: Leg, t: Translator) -> str:
    return leg["name"] or t(f"galactica.destination.{leg['destination']}")


def _resource_chart(views: list[View], moments: list[Moment], t: Translator) -> charts.Figure:
    dials = dict(enumerate(view["resources"] for view in views))
    series = {
        t(f"galactica.resource.{name}"): {turn: dial[name] for turn, dial in dials.items()}
        for name in RESOURCES
    }
    heights = {turn: max(dial.values()) for turn, dial in dials.items()}
    drawn = plots.lines(series, t, range=[-0.3, max(heights.values()) + 2])
    return plots.with_marks(drawn, [moment.turn for moment in turning_points(moments)], heights)


def _route(now: View, t: Translator) -> Node | None:
    rows = [(leg["turn"], _place(leg, t), f"+{leg['distance']}") for leg in now["route"]]
    headings = [t("field.turn"), t("why.destination"), t("galactica.label.distance")]
    return table(headings, rows) if rows else None


def _check_chart(checks: list[Check], t: Translator) -> charts.Figure | None:
    looks = {
        "pass": (charts.TEAL, "circle"),
        "partial": (charts.AMBER, "diamond"),
        "fail": (charts.RED, "x"),
    }
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": t(f"galactica.result.{outcome}"),
            "x": [check["turn"] for check in found],
            "y": [(check["total"] or 0) - check["difficulty"] for check in found],
            "marker": {"color": colour, "symbol": symbol, "size": 12},
        }
        for outcome, (colour, symbol) in looks.items()
        if (found := [c for c in checks if c["outcome"] == outcome and c["total"] is not None])
    ]
    return plots.by_turn(traces, t, zeroline=True, zerolinecolor=charts.SLATE) if traces else None


def _harm_chart(views: list[View], t: Translator) -> charts.Figure | None:
    counts = {
        t("report.galactica.damaged"): [len(view["damaged"]) for view in views],
        t("galactica.ships.centurion"): [len(view["centurions"]) for view in views],
        t("report.galactica.civilians"): [view["civilians_lost"] for view in views],
    }
    series = {name: dict(enumerate(values)) for name, values in counts.items() if any(values)}
    if not series:
        return None
    drawn = plots.lines(series, t, dtick=1)
    drawn["layout"]["showlegend"] = True
    return drawn


def _facts(number: int, views: list[View], t: Translator) -> Iterator[str]:
    seats = [(view, view["players"][number]) for view in views[1:]]
    played = sum(view["current"] == seat["character"] for view, seat in seats)
    yield t("report.galactica.team.turns", count=played)
    for title in views[-1]["titles"]:
        if held := [v["turn"] for v, seat in seats if v["titles"][title] == seat["character"]]:
            yield t("report.galactica.team.title", title=title, turns=spans(held))
    if jailed := [view["turn"] for view, seat in seats if seat["location"] == "brig"]:
        yield t("report.galactica.team.brig", turns=spans(jailed))
    if revealed := [view["turn"] for view, seat in seats if seat["revealed"]]:
        yield t("report.galactica.team.revealed", turn=revealed[0])
