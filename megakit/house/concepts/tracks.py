"""Numbers that the world has, or each team."""

from collections.abc import Iterator, Sequence
from typing import Any

from megakit.core.actions import Dial
from megakit.core.events import Entry, Event
from megakit.core.text import Message, Translator
from megakit.core.upgrades import all_of, each_event, new_fields
from megakit.house.rules import listing
from megakit.reading.workbook import Worksheet
from megakit.ui.form import Draw
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, Node, table
from megakit.ui.panels import evenly
from .. import paper
from ..concept import Concept
from ..forms import inventing
from ..forms.common import HouseForm, named, seen_by
from ..forms.teams import alone
from ..forms.tracks import draw
from ..rules import sight, track_rules, tracks
from ..rules.state import (
    NARROWEST_FIRST,
    HouseBooks,
    HouseState,
    Track,
    holders,
)
from ..rules.tables import HouseTables
from ..view import WORLD

TRACKS_ACROSS = 8


def _points_say_who_saw(entry: Entry, event: Event) -> Iterator[Event]:
    match event.op, event.path.split("."):
        case "set", ["tracks", *key] if len(key) < 2:
            for track in [event.value] if key else event.value.values():
                for point in track["past"]:
                    point["seen_by"] = track["seen_by"]
        case "set" | "append", ["tracks", key, "past"]:
            for place in range(len(event.value)) if event.op == "set" else [-1]:
                yield Event("copy", f"tracks.{key}.past.{place}.seen_by", f"tracks.{key}.seen_by")


class Tracks(Concept[HouseState]):
    actions = (
        track_rules.AddTrack,
        track_rules.EditTrack,
        track_rules.RemoveTrack,
        tracks.ChangeTrack,
        tracks.Transfer,
    )
    worksheets = (
        Worksheet(
            "tracks",
            "tracks",
            "list",
            {
                "id": "text",
                "name": "names",
                "per": ("world", "team"),
                "start": "amounts",
                "low": "number",
                "high": "number",
                "seen_by": ("room", "team", "control"),
                "each_turn": "formula",
                "for": "words",
                "tradable": "flag",
            },
            known_by_name=True,
        ),
        Worksheet(
            "bands", "tracks.*.bands", "list", {"track": "text", "from": "number", "name": "names"}
        ),
    )
    upgrades = {
        2: all_of(
            each_event(_points_say_who_saw), new_fields("tracks.*", {"for": None, "tradable": True})
        )
    }

    def start(self, tables: HouseTables, state: HouseState) -> dict[str, Any]:
        found = listing.filled(state, "tracks", tables.tracks, track_rules.new)
        for track in found["tracks"].values():
            track["past"] = tracks.seen_now(state, track, 0)
        return found

    def close_turn(self, books: HouseBooks) -> None:
        tracks.remember(books)

    def public(self, state: HouseState) -> dict[str, Any]:
        teams = sight.known_teams(state)
        gauges = {
            key: sight.gauge(state, track, teams)
            for key, track in state["tracks"].items()
            if sight.is_public(state, track)
        }
        return {"tracks": sight.numbers(gauges), "gauges": gauges}

    def private(self, state: HouseState, team: str) -> dict[str, Any]:
        gauges = sight.team_gauges(state, team)
        return {"tracks": sight.numbers(gauges), "gauges": gauges}

    def withheld(self, then: HouseState, latest: HouseState) -> Iterator[dict[str, Any]]:
        for key, track in then["tracks"].items():
            viewer = latest["tracks"][key]["seen_by"]
            if NARROWEST_FIRST.index(viewer) < NARROWEST_FIRST.index(track["seen_by"]):
                viewer = viewer if track["per"] == "team" else "control"
                yield {"action": "edit_track", "id": key, "seen_by": viewer}

    def dials(self, state: HouseState) -> dict[str, Dial]:
        return tracks.dials(state)

    def forms(self) -> dict[str, Draw[HouseState]]:
        return {"tracks": draw}

    def inventing(self, form: HouseForm) -> Child:
        return inventing.new_track(form)

    def in_use(self, state: HouseState) -> bool:
        return bool(state["tracks"])

    def cards(self) -> dict[str, Draw[HouseState]]:
        adding = alone("add_track", inventing.add_track)
        return {"add_track": adding, "change_track": draw, "edit_track": draw}

    def choices(self, form: HouseForm, code: str) -> dict[str, Options]:
        return {"track": named(form, form.state["tracks"])}

    def audiences(self, state: HouseState) -> dict[str, tuple[int, Message]]:
        return {f"track {k}": seen_by(t["seen_by"], t["name"]) for k, t in state["tracks"].items()}

    def sheet(self, state: HouseState, t: Translator) -> dict[str, Sequence[Child]]:
        rules = (
            (t.say(k["name"]), paper.track_line(state, k, t)) for k in state["tracks"].values()
        )
        return {"house.tracks": [*_values(state, t), *paper.lines(rules)]}

    def understood(self, state: HouseState, t: Translator) -> paper.Facts:
        found = state["tracks"].values()
        return [(t.say(k["name"]), paper.track_line(state, k, t, start=True)) for k in found]


def _values(state: HouseState, t: Translator) -> list[Node]:
    def shown(track: Track, owner: str) -> str:
        if owner != WORLD and not tracks.has(state, track, owner):
            return ""
        band = tracks.band_at(track, value := track["values"][owner])
        return f"{value} ({t.say(band)})" if band else str(value)

    world = [track for track in state["tracks"].values() if track["per"] == "world"]
    each = [track for track in state["tracks"].values() if track["per"] == "team"]
    rows = [[t.say(track["name"]), shown(track, WORLD)] for track in world]
    found = [table([], rows)] if rows else []
    for columns in evenly(each, TRACKS_ACROSS):
        rows = [
            [t.say(team["name"]), *(shown(track, key) for track in columns)]
            for key, team in holders(state).items()
            if any(tracks.has(state, track, key) for track in columns)
        ]
        found.append(table(["", *(t.say(track["name"]) for track in columns)], rows))
    return found
