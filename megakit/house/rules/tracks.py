"""Tracks: any number that matters, for the world or for each team."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from megakit.core import limits
from megakit.core.actions import Dial
from megakit.core.books import require
from megakit.core.events import clone
from megakit.core.fields import Name, OptionalText
from megakit.core.text import Message, msg
from ..view import WORLD, Words
from .naming import Named, at, check, check_order, find, identity, require_free, require_own_name
from .state import (
    PRESS,
    HouseAction,
    HouseBooks,
    HouseState,
    SeenPoint,
    Team,
    Track,
    holders,
    playing,
)
from .tables import Number, TrackTable


def owners(state: HouseState, track: Track) -> list[str]:
    """Whose values are in play."""
    return [WORLD] if track["per"] == "world" else list(holders(state))


def within(track: Track, value: int) -> int:
    low, high = track["low"], track["high"]
    value = value if low is None else max(low, value)
    return value if high is None else min(high, value)


def band_at(track: Track, value: int) -> Words | None:
    return next((b["name"] for b in reversed(track["bands"]) if value >= b["from"]), None)


def share(amounts: int | Mapping[str, int], owner: str) -> int:
    return amounts if isinstance(amounts, int) else amounts.get(owner, 0)


def label(state: HouseState, key: str, owner: str) -> Words:
    track = state["tracks"][key]
    if track["per"] == "world":
        return track["name"]
    return msg("house.track_of", track=track["name"], team=state["teams"][owner]["name"])


def holder(state: HouseState, written: str) -> str:
    """The id of a team that can have tracks."""
    key = find(playing(state), written, "team")
    require(key in holders(state), "house.error.press", team=state["teams"][key]["name"])
    return key


def _owner(state: HouseState, track: Track, team: str | None) -> str:
    if track["per"] == "world":
        require(team is None, "house.error.not_per_team", track=track["name"])
        return WORLD
    require(team, "house.error.whose", name=track["name"])
    return holder(state, team or "")


def move(books: HouseBooks, key: str, owner: str, amount: int, why: str) -> int:
    """Stops at the bounds. Returns how far it moved."""
    track = books.state["tracks"][key]
    value = track["values"][owner]
    books.add(f"tracks.{key}.values.{owner}", within(track, value + amount) - value, why)
    return track["values"][owner] - value


def move_track(books: HouseBooks, key: str, owner: str, amount: int, why: str) -> None:
    """`owner` is a team, or `world`. It stops at the bounds, and the receipt says what it did."""
    track = books.state["tracks"][key]
    was_in = band_at(track, track["values"][owner])
    moved, name = move(books, key, owner, amount, why), label(books.state, key, owner)
    value = track["values"][owner]
    if moved == amount:
        books.tell("house.told.track", track=name, amount=moved, value=value)
    else:
        books.tell("house.told.stopped", track=name, amount=moved, value=value, asked=amount)
    if (band := band_at(track, value)) and band != was_in:
        books.tell("house.told.band", track=name, band=band)


def _move_by_hand(books: HouseBooks, key: str, owner: str, amount: int, why: str) -> None:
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


def add_each_turn(books: HouseBooks) -> None:
    for key, track in books.state["tracks"].items():
        amounts = {o: n for o in owners(books.state, track) if (n := share(track["each_turn"], o))}
        if len(amounts) == 1:
            move_track(books, key, *amounts.popitem(), "each_turn")
        elif moved := [move(books, key, owner, n, "each_turn") for owner, n in amounts.items()]:
            books.tell("house.told.each_turn", track=track["name"], total=sum(moved))


def seat(books: HouseBooks, team: str) -> None:
    """Give a team a place on each track that it has none on."""
    for key, track in books.state["tracks"].items():
        if track["per"] == "team" and team not in track["values"]:
            value = within(track, share(track["start"], team))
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


def built(state: HouseState, table: TrackTable, others: Named) -> tuple[str, Track]:
    """A new track and its id, once the table is found to hang together."""
    key, name = identity(table.id, table.name, others)
    low, high, per_team = table.low, table.high, table.per == "team"
    in_order = low is None or high is None or low <= high
    check(in_order, "high", "house.invalid.bounds", low=low, high=high)
    check(per_team or table.seen_by != "team", "seen_by", "house.invalid.world_by_team")
    for n, (before, band) in enumerate(zip(table.bands, table.bands[1:], strict=False), 2):
        check_order(band["from"], before["from"], f"bands.{n}.from")
    teams = {k: team for k, team in state["teams"].items() if team["kind"] != PRESS}
    track = Track(
        name=name,
        per=table.per,
        start=_by_team(state, table, "start"),
        low=low,
        high=high,
        seen_by=table.seen_by,
        bands=clone(table.bands),
        each_turn=_by_team(state, table, "each_turn"),
        values={},
        past=[],
    )
    if table.start is None:
        track["start"] = within(track, 0)
    track["values"] = {o: share(track["start"], o) for o in (teams if per_team else [WORLD])}
    starts = track["values"] if isinstance(track["start"], dict) else {WORLD: track["start"]}
    for owner, value in starts.items():
        whose = teams[owner]["name"] if isinstance(track["start"], dict) else None
        said = msg("house.track_of", track=value, team=whose) if whose else value
        fits = within(track, value) == value
        check(fits, "start", "house.invalid.start", value=said, bound=within(track, value))
    return key, track


def _by_team(state: HouseState, table: TrackTable, field: str) -> int | dict[str, int]:
    amounts: int | dict[str, int] = getattr(table, field) or 0
    if isinstance(amounts, int):
        return amounts
    check(table.per == "team", field, "house.invalid.world_each")
    found: dict[str, int] = {}
    teams: Mapping[str, Team] = state["teams"]
    for written, amount in amounts.items():
        with at(field, written):
            key = find(teams, written, "team")
            require(teams[key]["kind"] != PRESS, "house.error.press", team=teams[key]["name"])
            require_free(found, key)
        found[key] = amount
    return found


def require_new(state: HouseState, key: str, table: TrackTable) -> None:
    with at("id" if table.id else "name"):
        require_free(state["tracks"], key)


def described(track: Track) -> Message:
    per = msg(f"house.per.{track['per']}")
    seen = msg(f"house.seen_by.{track['seen_by']}")
    return msg("house.track_line", name=track["name"], per=per, seen=seen)


def rolls_that_change(state: HouseState, key: str) -> list[Words]:
    return [
        roll["name"]
        for roll in state["rolls"].values()
        if any(key in result["changes"] for result in roll["results"])
    ]


class ChangeTrack(HouseAction):
    """Add to a track, or take from it. The reason stays secret."""

    code = "change_track"
    track: Name
    team: Name | None = None
    amount: Number
    reason: OptionalText = ""

    def decide(self, books: HouseBooks) -> None:
        key = find(books.state["tracks"], self.track, "track")
        owner = _owner(books.state, books.state["tracks"][key], self.team)
        _move_by_hand(books, key, owner, self.amount, "control")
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
        giver, taker = (_owner(state, state["tracks"][key], team) for team in (self.team, self.to))
        require(giver != taker, "house.error.same_team")
        _move_by_hand(books, key, giver, -self.amount, "transfer")
        _move_by_hand(books, key, taker, self.amount, "transfer")


class AddTrack(TrackTable, HouseAction):
    """Invent a track. It takes the keys of `[[tracks]]`."""

    code = "add_track"

    def decide(self, books: HouseBooks) -> None:
        key, track = built(books.state, self, books.state["tracks"])
        require_new(books.state, key, self)
        require_own_name(books.state["tracks"], key, track["name"])
        room = len(books.state["tracks"]) < limits.TRACKS
        require(room, "house.error.too_many", what="track", limit=limits.TRACKS)
        books.set(f"tracks.{key}", track, "start")
        books.tell("told.text", text=described(track))


class EditTrack(TrackTable, HouseAction):
    """Correct the track `id`. A new `start` moves its values as far; a new `per` resets them."""

    code = "edit_track"
    id: Name

    def decide(self, books: HouseBooks) -> None:
        state = books.state
        key = find(state["tracks"], self.id, "track")
        before: Track = clone(state["tracks"][key])
        given = self.model_dump(exclude_unset=True, exclude={"id", "override"})
        if self.start is None:
            given.pop("start", None)
        # The old start has been used already, so new bounds need not hold it.
        kept = {name: dict(before)[name] for name in ("name", "per", "low", "high", "seen_by")}
        _, edited = built(state, TrackTable(**kept | given), {})
        if "name" in given and edited["name"] != before["name"]:
            require_own_name(state["tracks"], key, edited["name"])
        for name in given:
            books.set(f"tracks.{key}.{name}", dict(edited)[name], "adjustment")
        track = state["tracks"][key]
        books.tell("told.text", text=described(track))
        if track["per"] != before["per"]:
            _start_afresh(books, key, before, edited)
            return
        for owner, value in before["values"].items():
            more = share(track["start"], owner) - share(before["start"], owner)
            if amount := within(track, value + more) - value:
                move_track(books, key, owner, amount, "adjustment")


def _start_afresh(books: HouseBooks, key: str, before: Track, edited: Track) -> None:
    """It has passed from the world to the teams, or back."""
    track = books.state["tracks"][key]
    moved = any(n != share(before["start"], owner) for owner, n in before["values"].items())
    books.rule(not moved, "house.rule.wipes", track=track["name"])
    for name in ("start", "each_turn"):
        if track["per"] == "world" and isinstance(dict(track)[name], dict):
            books.set(f"tracks.{key}.{name}", dict(edited)[name], "adjustment")
    values = {owner: within(track, share(track["start"], owner)) for owner in edited["values"]}
    books.set(f"tracks.{key}.values", values, "adjustment")
    books.tell("house.told.afresh", values=sorted(set(values.values())) or None)


class RemoveTrack(HouseAction):
    """Take a track out of the game. Its entries stay in the log."""

    code = "remove_track"
    track: Name

    def decide(self, books: HouseBooks) -> None:
        key = find(books.state["tracks"], self.track, "track")
        name, rolls = books.state["tracks"][key]["name"], rolls_that_change(books.state, key)
        require(not rolls, "house.error.track_in_use", track=name, rolls=rolls)
        books.remove(f"tracks.{key}")
        books.tell("told.text", text=name)
