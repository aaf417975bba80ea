"""Which teams, and which of the tracks' values, a viewer may know."""

from collections.abc import Collection

from ..view import WORLD, Gauge, Point
from . import tracks
from .state import HouseState, Team, Track, holders, playing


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
