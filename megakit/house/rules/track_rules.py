"""Making a track from its table, and correcting or removing one."""

from typing import Any

from megakit.core import limits
from megakit.core.books import require
from megakit.core.events import clone, only
from megakit.core.fields import Name, shorten
from megakit.core.text import Message, msg
from megakit.reading.values import amounts
from ..view import WORLD
from . import groups, listing, meanings, uses
from .groups import share
from .naming import Named, at, check, check_order, find, match, require_free
from .state import PRESS, Formula, HouseAction, HouseBooks, HouseState, Track
from .tables import TrackTable
from .tracks import has, move_track, seat, within


def built(state: HouseState, table: TrackTable, others: Named) -> tuple[str, Track]:
    """A new track and its id. Its `each_turn` may read it, so that is added afterwards."""
    key, name = listing.new_identity(table.id, table.name, others)
    low, high, per_team = table.low, table.high, table.per == "team"
    in_order = low is None or high is None or low <= high
    check(in_order, "high", "house.invalid.bounds", low=low, high=high)
    check(per_team or table.seen_by != "team", "seen_by", "house.invalid.world_by_team")
    check(per_team or not table.for_, "for", "house.invalid.world_for")
    for n, (before, band) in enumerate(zip(table.bands, table.bands[1:], strict=False), 2):
        check_order(band["name"], band["from"], before, f"bands.{n}.from")
    with at("for"):
        chosen = groups.listed(state["teams"], table.for_)
    written = table.model_dump() | {"name": name, "for": chosen, "start": _start(state, table)}
    track: Track = only(Track, written, each_turn=0, values={}, past=[])
    if table.start is None:
        track["start"] = within(track, 0)
    owners = [team for team in state["teams"] if has(state, track, team)] if per_team else [WORLD]
    track["values"] = {owner: share(state, track["start"], owner) for owner in owners}
    starts = track["values"] if isinstance(track["start"], dict) else {WORLD: track["start"]}
    for owner, value in starts.items():
        whose = state["teams"][owner]["name"] if isinstance(track["start"], dict) else None
        said = msg("house.track_of", track=value, team=whose) if whose else value
        fits = within(track, value) == value
        check(fits, "start", "house.invalid.start", value=said, bound=within(track, value))
    return key, track


def _start(state: HouseState, table: TrackTable) -> Any:
    start = _by_team(state, table.start or 0, table.per, "start")
    for value in start.values() if isinstance(start, dict) else [start]:
        check(isinstance(value, int), "start", "invalid.whole", value=shorten(value))
    return start


def each_turn(state: HouseState, written: Any, per: str) -> Formula | dict[str, Formula]:
    found = _by_team(state, written, per, "each_turn")
    has = [meanings.TEAM] if per == "team" else []
    with at("each_turn"):
        if isinstance(found, dict):
            return {key: meanings.resolved(state, formula, has) for key, formula in found.items()}
        return meanings.resolved(state, found, has)


def _by_team(
    state: HouseState, given: Formula | dict[str, Formula], per: str, field: str
) -> Formula | dict[str, Formula]:
    teams = state["teams"]
    if isinstance(given, str):
        names = [name for team in teams.values() for name in team["name"].values()]
        known = [*teams, *names, *groups.names(teams), *groups.OTHERS] if per == "team" else []
        with at(field):
            given = amounts(given, known, lambda name: _is_read(state, name))
        given = given[""] if list(given) == [""] else given
    if not isinstance(given, dict):
        return given
    check(per == "team", field, "house.invalid.world_each")
    found: dict[str, Formula] = {}
    for written, amount in given.items():
        with at(field, written):
            is_the_rest = written.lower() in ("", groups.REST, *groups.OTHERS)
            if is_the_rest and not match({**groups.names(teams), **teams}, written):
                key = groups.REST
            elif (key := groups.team_or_group(teams, written)) in teams:
                require(teams[key]["kind"] != PRESS, "house.error.press", team=teams[key]["name"])
            require_free(found, key)
            within_limit = isinstance(amount, str) or abs(amount) <= limits.TRACK_NUMBER
            require(within_limit, "invalid.le", value=amount, limit=limits.TRACK_NUMBER)
        found[key] = amount
    return found


def _is_read(state: HouseState, name: str) -> bool:
    """Whether `name = …` is a comparison."""
    words = name.strip(" []")
    is_known = words.lower() in meanings.KEYWORDS or match(state["tracks"], words)
    return bool(is_known or "-" in name or words.isdecimal())


def new(state: HouseState, table: TrackTable) -> tuple[str, Track]:
    return built(state, table, {**state.get("things", {}), **state["tracks"]})


def described(track: Track) -> Message:
    per = msg(f"house.per.{track['per']}")
    seen = msg(f"house.seen_by.{track['seen_by']}")
    return msg("house.track_line", name=track["name"], per=per, seen=seen)


class AddTrack(TrackTable, HouseAction):
    """Invent a track. It takes the keys of `[[tracks]]`."""

    code = "add_track"

    def decide(self, books: HouseBooks) -> None:
        key, track = new(books.state, self)
        with_it = books.state | {"tracks": books.state["tracks"] | {key: track}}
        track["each_turn"] = each_turn(with_it, self.each_turn, self.per)
        listing.add(books, "tracks", key, track, limits.TRACKS)
        books.tell("told.text", text=described(track))


class EditTrack(TrackTable, HouseAction):
    """Correct the track `id`. A new `start` moves its values as far; a new `per` resets them."""

    code = "edit_track"
    id: Name

    def decide(self, books: HouseBooks) -> None:
        state = books.state
        key = find(state["tracks"], self.id, "track")
        before: Track = clone(state["tracks"][key])
        given = listing.given_in(self)
        if self.start is None:
            given.pop("start", None)
        # The old start has been used already, so new bounds need not hold it.
        kept = {name: dict(before)[name] for name in ("name", "per", "low", "high", "seen_by")}
        kept["for"] = before["for"] if given.get("per", before["per"]) == "team" else None
        _, edited = built(state, TrackTable(**kept | given), {})
        edited["each_turn"] = each_turn(state, self.each_turn, edited["per"])
        listing.amend(books, "tracks", key, edited, given)
        track = state["tracks"][key]
        books.tell("told.text", text=described(track))
        for user in uses.costs_unseen(state) if "seen_by" in given else ():
            books.rule(False, "house.rule.cost_unseen", name=user)
        if track["per"] != before["per"]:
            _start_afresh(books, key, before, edited)
            return
        for team in state["teams"] if "for" in given else ():
            seat(books, team, key)
        for owner, value in before["values"].items():
            more = share(state, track["start"], owner) - share(state, before["start"], owner)
            if amount := within(track, value + more) - value:
                move_track(books, key, owner, amount, "adjustment")


def _start_afresh(books: HouseBooks, key: str, before: Track, edited: Track) -> None:
    """It has passed from the world to the teams, or back."""
    state, track = books.state, books.state["tracks"][key]
    users = uses.reading(state, key)
    require(not users, "house.error.in_use", track=track["name"], rules=users)
    moved = any(n != share(state, before["start"], owner) for owner, n in before["values"].items())
    books.rule(not moved, "house.rule.wipes", track=track["name"])
    for name in ("start", "each_turn"):
        if track["per"] == "world" and isinstance(dict(track)[name], dict):
            books.set(f"tracks.{key}.{name}", dict(edited)[name], "adjustment")
    if track["per"] == "world" and track["for"]:
        books.set(f"tracks.{key}.for", None, "adjustment")
    values = {
        owner: within(track, share(state, track["start"], owner)) for owner in edited["values"]
    }
    books.set(f"tracks.{key}.values", values, "adjustment")
    books.tell("house.told.afresh", values=sorted(set(values.values())) or None)


class RemoveTrack(HouseAction):
    """Take a track out of the game. Its entries stay in the log."""

    code = "remove_track"
    track: Name

    def decide(self, books: HouseBooks) -> None:
        key = find(books.state["tracks"], self.track, "track")
        name, users = books.state["tracks"][key]["name"], uses.needing(books.state, key)
        require(not users, "house.error.in_use", track=name, rules=users)
        books.remove(f"tracks.{key}")
        books.tell("told.text", text=name)
