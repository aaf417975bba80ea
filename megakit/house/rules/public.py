"""The exit from the house rules to the room. Each field is copied by name, never a whole table."""

from collections.abc import Collection, Iterator
from typing import Any

from megakit.core.actions import Item
from megakit.core.clock import Clock
from ..view import WORLD, Announced, Gauge, HouseView, Point, PublicTeam, Resolved
from . import crises, timetable, timing, tracks
from .state import NARROWEST_FIRST, HouseState, Team, Track, holders, playing

LATEST_NEWS = 200


def public(state: HouseState) -> HouseView:
    clock, plan = state["clock"], timetable.of(state)
    teams = known_teams(state)
    gauges = {
        key: gauge(state, track, teams)
        for key, track in state["tracks"].items()
        if track["seen_by"] == "room"
    }
    return HouseView(
        game=state["game"],
        title=dict(state["title"]),
        simulated=state["simulated"],
        turn=state["turn"],
        turns=plan["turns"],
        over=state["over"],
        clock=Clock(
            lengths=list(clock["lengths"]),
            elapsed=clock["elapsed"],
            since=clock["since"],
            day_began=clock["day_began"],
        ),
        phases=list(plan["names"]),
        break_before=timing.break_name(state),
        teams={key: PublicTeam(name=t["name"], kind=t["kind"]) for key, t in teams.items()},
        tracks=numbers(gauges),
        gauges=gauges,
        crises=[
            Announced(title=crisis["title"], since=crisis["turn"])
            for crisis in crises.still_open(state["crises"]).values()
        ],
        resolved_crises=[
            Resolved(title=crisis["title"], since=crisis["turn"], until=crisis["resolved_in"])
            for crisis in state["crises"].values()
            if crisis["status"] == "resolved"
        ],
        news=[Item(turn=item["turn"], text=item["text"]) for item in state["news"][-LATEST_NEWS:]],
    )


def known_teams(state: HouseState) -> dict[str, Team]:
    return {key: team for key, team in playing(state).items() if not team["hidden"]}


def gauge(state: HouseState, track: Track, teams: Collection[str], own: str = "") -> Gauge:
    """A track for a viewer who may know the values of these teams, and is the team `own`."""
    known = {WORLD} if track["per"] == "world" else set(teams)

    def only_known(values: dict[str, int], known: set[str] = known) -> dict[str, int]:
        return (
            dict(values) if values.keys() <= known else {k: values[k] for k in values if k in known}
        )

    past = [
        Point(turn=point["turn"], values=seen)
        for point in track["past"]
        if (
            seen := only_known(
                point["values"], known if point["seen_by"] == "room" else known & {own}
            )
        )
    ]
    values = only_known(tracks.values_in_play(state, track))
    bands = {o: tracks.band_at(track, value) for o, value in values.items() if track["bands"]}
    return Gauge(
        name=track["name"],
        per=track["per"],
        low=track["low"],
        high=track["high"],
        values=values,
        bands={owner: band for owner, band in bands.items() if band},
        past=past,
    )


def numbers(gauges: dict[str, Gauge]) -> dict[str, int | dict[str, int]]:
    return {
        key: found["values"][WORLD] if found["per"] == "world" else dict(found["values"])
        for key, found in gauges.items()
    }


def team_gauges(state: HouseState, team: str) -> dict[str, Gauge]:
    """What the room sees, and the team's own values of the tracks that teams see."""
    known = {*known_teams(state), team}
    return {
        key: gauge(state, track, known if track["seen_by"] == "room" else [team], team)
        for key, track in state["tracks"].items()
        if track["seen_by"] == "room" or (track["seen_by"] == "team" and team in holders(state))
    }


def withheld(then: HouseState, latest: HouseState) -> Iterator[dict[str, Any]]:
    for key, track in then["tracks"].items():
        seen_by = latest["tracks"][key]["seen_by"]
        if NARROWEST_FIRST.index(seen_by) < NARROWEST_FIRST.index(track["seen_by"]):
            seen_by = seen_by if track["per"] == "team" else "control"
            yield {"action": "edit_track", "id": key, "seen_by": seen_by}
    for key in known_teams(then):
        if latest["teams"][key]["hidden"]:
            yield {"action": "edit_team", "id": key, "hidden": True}
    if then["press_unedited"] and not latest["press_unedited"]:
        yield {"action": "trust_press", "unedited": False}
