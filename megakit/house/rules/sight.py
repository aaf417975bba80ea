"""Which teams, and which of the tracks' values, a viewer may know."""

from collections.abc import Collection

from megakit.core.events import only
from ..view import WORLD, Gauge, Point
from . import tracks
from .state import PRESS, HouseState, Team, Track, playing


def known_teams(state: HouseState) -> dict[str, Team]:
    return {key: team for key, team in playing(state).items() if not team["hidden"]}


def other_teams(state: HouseState, team: str) -> dict[str, Team]:
    """Those that a team can name, and that have tracks."""
    return {
        k: found for k, found in known_teams(state).items() if k != team and found["kind"] != PRESS
    }


def own_teams(state: HouseState, team: str) -> set[str]:
    """Whose secrets it knows: its own and, for a role, its team's."""
    return {team, state["teams"][team]["part_of"] or team}


def is_public(state: HouseState, track: Track) -> bool:
    """One that only hidden teams have would give them away."""
    is_shared = not track["for"] or bool(tracks.values_seen(state, track))
    return track["seen_by"] == "room" and is_shared


def gauge(
    state: HouseState, track: Track, teams: Collection[str], own: Collection[str] = ()
) -> Gauge:
    """A track for a viewer who may know the values of these teams, and of `own` in any turn."""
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
                point["values"], known if point["seen_by"] == "room" else known & set(own)
            )
        )
    ]
    values = only_known(tracks.values_in_play(state, track))
    bands = {o: tracks.band_at(track, value) for o, value in values.items() if track["bands"]}
    bands = {owner: band for owner, band in bands.items() if band}
    return only(Gauge, track, values=values, bands=bands, past=past)


def numbers(gauges: dict[str, Gauge]) -> dict[str, int | dict[str, int]]:
    return {
        key: found["values"][WORLD] if found["per"] == "world" else dict(found["values"])
        for key, found in gauges.items()
    }


def team_gauges(state: HouseState, team: str) -> dict[str, Gauge]:
    """What the room sees, and the team's own values of the tracks that teams see."""
    own, found = own_teams(state, team), {}
    known = own | known_teams(state).keys()
    for key, track in state["tracks"].items():
        if is_public(state, track):
            found[key] = gauge(state, track, known, own)
        elif track["seen_by"] != "control" and any(tracks.has(state, track, k) for k in own):
            found[key] = gauge(state, track, own, own)
    return found
