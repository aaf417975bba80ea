"""Tracks: any number that matters, for the world or for each team."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from megakit.core import limits
from megakit.core.actions import Dial
from megakit.core.books import require
from megakit.core.errors import MegakitError
from megakit.core.fields import Name, OptionalText
from megakit.core.text import Message, msg
from ..view import WORLD, Words
from . import groups
from .naming import find, match
from .state import PRESS, HouseAction, HouseBooks, HouseState, SeenPoint, Track, holders, playing
from .tables import Number


def owners(state: HouseState, track: Track) -> list[str]:
    """Whose values are in play."""
    return [WORLD] if track["per"] == "world" else groups.concerned(state, track["for"])


def has(state: HouseState, track: Track, team: str) -> bool:
    """Whether that team has a value of its own on it."""
    found = state["teams"][team]
    is_holder = track["per"] == "team" and found["kind"] != PRESS
    return is_holder and groups.is_among(track["for"], team, found)


def within(track: Track, value: int) -> int:
    low, high = track["low"], track["high"]
    value = value if low is None else max(low, value)
    return value if high is None else min(high, value)


def band_at(track: Track, value: int) -> Words | None:
    return next((b["name"] for b in reversed(track["bands"]) if value >= b["from"]), None)


def label(state: HouseState, key: str, owner: str) -> Words:
    track = state["tracks"][key]
    if track["per"] == "world":
        return track["name"]
    return msg("house.track_of", track=track["name"], team=state["teams"][owner]["name"])


def holder(state: HouseState, written: str) -> str:
    """The id of a team that can have tracks."""
    if (team := state["teams"].get(written)) and not team["active"]:
        raise MegakitError("house.error.team_left", team=team["name"])
    key = find(playing(state), written, "team")
    require(key in holders(state), "house.error.press", team=state["teams"][key]["name"])
    return key


def owner_of(state: HouseState, track: Track, team: str | None) -> str:
    if track["per"] == "world":
        require(team is None, "house.error.not_per_team", track=track["name"])
        return WORLD
    key = holder(state, require(team, "house.error.whose", name=track["name"]))
    about = {"name": track["name"], "team": state["teams"][key]["name"]}
    require(has(state, track, key), "house.error.not_for", **about)
    return key


def move(books: HouseBooks, key: str, owner: str, amount: int, why: str) -> int:
    """Stops at the bounds. Returns how far it moved."""
    track = books.state["tracks"][key]
    value = track["values"][owner]
    books.add(f"tracks.{key}.values.{owner}", within(track, value + amount) - value, why)
    return track["values"][owner] - value


def move_track(
    books: HouseBooks, key: str, owner: str, amount: int, why: str, working: Sequence[Message] = ()
) -> None:
    """`owner` is a team, or `world`. It stops at the bounds, and the receipt says what it did."""
    track = books.state["tracks"][key]
    was_in = band_at(track, track["values"][owner])
    moved, name = move(books, key, owner, amount, why), label(books.state, key, owner)
    value = track["values"][owner]
    about = {"track": name, "amount": moved, "value": value}
    if moved != amount:
        stopped = msg("house.told.stopped", **about, asked=amount)
        line = (
            msg("house.told.stopped_worked", line=stopped, working=working) if working else stopped
        )
        books.tell(line["msg"], **line)
    elif working:
        books.tell("house.told.worked", **about, working=working)
    else:
        books.tell("house.told.track", **about)
    if (band := band_at(track, value)) and band != was_in:
        books.tell("house.told.band", track=name, band=band)


def move_by_hand(books: HouseBooks, key: str, owner: str, amount: int, why: str) -> None:
    track = books.state["tracks"][key]
    value = track["values"][owner]
    bound, name = within(track, value + amount), label(books.state, key, owner)
    fits = bound == value + amount
    require(fits, "house.error.past_bound", track=name, value=value, amount=amount, bound=bound)
    move_track(books, key, owner, amount, why)


def values_in_play(state: HouseState, track: Track) -> dict[str, int]:
    return {owner: track["values"][owner] for owner in owners(state, track)}


def values_seen(state: HouseState, track: Track) -> dict[str, int]:
    """Of a track that the room sees, a hidden team's value is left out."""
    values = values_in_play(state, track)
    if track["seen_by"] != "room" or track["per"] == "world":
        return values
    return {team: value for team, value in values.items() if not state["teams"][team]["hidden"]}


def remember(books: HouseBooks) -> None:
    """As a turn ends, for the charts."""
    state = books.state
    for key, track in state["tracks"].items():
        for point in seen_now(state, track, state["turn"]):
            books.append(f"tracks.{key}.past", point)


def seen_now(state: HouseState, track: Track, turn: int) -> list[SeenPoint]:
    point = SeenPoint(turn=turn, values=values_seen(state, track), seen_by=track["seen_by"])
    return [] if track["seen_by"] == "control" else [point]


def floor(track: Track) -> int:
    """How far down it can be spent."""
    return track["low"] or 0


def seat(books: HouseBooks, team: str, only: str = "") -> None:
    """Give a team a place on each of its tracks that it has none on."""
    state = books.state
    for key, track in state["tracks"].items():
        if only in ("", key) and has(state, track, team) and team not in track["values"]:
            value = within(track, groups.share(state, track["start"], team))
            books.set(f"tracks.{key}.values.{team}", value, "start")


def dials(state: HouseState) -> dict[str, Dial]:
    most = limits.TRACK_NUMBER
    return {
        f"tracks.{key}.values.{owner}": Dial(
            label(state, key, owner), within(track, -most), within(track, most)
        )
        for key, track in state["tracks"].items()
        for owner in owners(state, track)
    }


class ChangeTrack(HouseAction):
    """Add to a track, or take from it. The reason stays secret.

    `team` may be a group or `all`, and then each one's change stops at the bound.
    """

    code = "change_track"
    track: Name
    team: Name | None = None
    amount: Number
    reason: OptionalText = ""

    def decide(self, books: HouseBooks) -> None:
        key = find(books.state["tracks"], self.track, "track")
        track, teams = books.state["tracks"][key], playing(books.state)
        if track["per"] == "team" and self.team and not match(teams, self.team):
            several = [k for k in groups.whom(teams, self.team) if has(books.state, track, k)]
            require(several, "house.error.not_for", name=track["name"], team=self.team)
            for owner in several:
                move_track(books, key, owner, self.amount, "control")
        else:
            move_by_hand(
                books, key, owner_of(books.state, track, self.team), self.amount, "control"
            )
        if self.reason:
            books.tell("told.text", text=self.reason)


class Transfer(HouseAction):
    """Move an amount of a track from one team to another."""

    code = "transfer"
    track: Name
    team: Name
    to: Name
    amount: Annotated[Number, Field(ge=1)]

    def decide(self, books: HouseBooks) -> None:
        state = books.state
        key = find(state["tracks"], self.track, "track")
        giver, taker = (
            owner_of(state, state["tracks"][key], team) for team in (self.team, self.to)
        )
        require(giver != taker, "house.error.same_team")
        move_by_hand(books, key, giver, -self.amount, "transfer")
        move_by_hand(books, key, taker, self.amount, "transfer")
