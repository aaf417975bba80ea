"""Numbers that the world has, or each team, and their change as a turn ends."""

from collections.abc import Iterator, Sequence
from typing import Any

from megakit.core import limits
from megakit.core.actions import Dial
from megakit.core.events import Entry, Event
from megakit.core.rules import actions_in
from megakit.core.text import Translator, msg
from megakit.core.upgrades import all_of, each_event, new_fields
from megakit.reading.workbook import sheet_of
from megakit.ui.form import Card, columns
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, Node, h, table
from megakit.ui.panels import evenly
from .. import paper
from ..concept import Concept
from ..forms.common import (
    MOST_BUTTONS,
    HouseForm,
    amounts,
    formula,
    growing,
    lowest_first,
    named,
    picker,
    setting,
    side_by_side,
    some_teams,
    with_groups,
    words,
)
from ..paper import track_line
from ..rules import groups, listing, sight, timetable, track_rules, tracks, upkeep
from ..rules.naming import at
from ..rules.state import HouseBooks, HouseState, Track, holders
from ..rules.tables import BandTable, HouseTables, TrackTable
from ..rules.tracks import band_at, owners
from ..rules.turn import Chore
from ..view import WORLD
from .listed import Listed
from .trades import for_control

TRACKS_ACROSS = 8
QUICK = (1, 2, 3, 4, 5, 10)
MOST_SHOWN = 20


def _points_say_who_saw(entry: Entry, event: Event) -> Iterator[Event]:
    match event.op, event.path.split("."):
        case "set", ["tracks", *key] if len(key) < 2:
            for track in [event.value] if key else event.value.values():
                for point in track["past"]:
                    point["seen_by"] = track["seen_by"]
        case "set" | "append", ["tracks", key, "past"]:
            for place in range(len(event.value)) if event.op == "set" else [-1]:
                yield Event("copy", f"tracks.{key}.past.{place}.seen_by", f"tracks.{key}.seen_by")


class Tracks(Listed):
    what = "track"
    on_its_tab = ("change_track", "edit_track")
    actions = actions_in(track_rules, tracks)
    worksheets = (
        sheet_of(TrackTable, "tracks", known_by_name=True),
        sheet_of(BandTable, "tracks.*.bands", first="track"),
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

    def dials(self, state: HouseState) -> dict[str, Dial]:
        return tracks.dials(state)

    def sheet(self, state: HouseState, t: Translator) -> dict[str, Sequence[Child]]:
        rules = (
            (t.say(k["name"]), paper.track_line(state, k, t)) for k in state["tracks"].values()
        )
        return {"house.tracks": [*_values(state, t), *paper.lines(rules)]}

    def understood(self, state: HouseState, t: Translator) -> paper.Facts:
        found = state["tracks"].values()
        return [(t.say(k["name"]), paper.track_line(state, k, t, start=True)) for k in found]

    def draw(self, form: HouseForm) -> Child:
        tracks = form.state["tracks"]
        key, tabs = picker(form, "track", named(form, tracks))
        more = [
            h("p.hint", track_line(form.state, tracks[key], form.t)),
            for_control(form),
            self.changing(form, key),
        ]
        return [tabs, columns(_cards(form, key), more)]

    def fields(self, card: Card, before: Any) -> None:
        t = card.t
        per = setting(card, "per", ("world", "team"), before, "world")
        viewers = ("control", "team", "room") if per == "team" else ("control", "room")
        setting(card, "seen_by", viewers, before, "control")
        if per == "team":
            some_teams(card, "for", before.get("for"), holders(card.form.state))
        for name in ("start", "each_turn"):
            _for_each(card, name, before.get(name), per == "team")
        if per == "team":
            card.toggle("tradable", before.get("tradable", True))
        with side_by_side(card) as part:
            for name in ("low", "high"):
                shown = "" if before.get(name) is None else str(before[name])
                card.values[name] = part.text(name, shown).strip().replace("−", "-")

        bands = before.get("bands", [])

        def band(n: str, was: dict[str, Any]) -> dict[str, Any] | None:
            with side_by_side(card) as part:
                name = words(part, f"band {n}", was.get("name"), t("house.form.band"), rows=bands)
                least = part.text(f"band from {n}", str(was.get("from", "")), t("field.from"))
            return {"from": least, "name": name} if name or (least and not was) else None

        card.values["bands"] = lowest_first(growing(card, "band", bands, limits.PARTS, band))


def _values(state: HouseState, t: Translator) -> list[Node]:
    def shown(track: Track, owner: str) -> str:
        has_it = owner == WORLD or tracks.has(state, track, owner)
        return _reading(track, owner, t) if has_it else ""

    world = [track for track in state["tracks"].values() if track["per"] == "world"]
    each = [track for track in state["tracks"].values() if track["per"] == "team"]
    rows = [[t.say(track["name"]), shown(track, WORLD)] for track in world]
    found = [table([], rows)] if rows else []
    for across in evenly(each, TRACKS_ACROSS):
        rows = [
            [t.say(team["name"]), *(shown(track, key) for track in across)]
            for key, team in holders(state).items()
            if any(tracks.has(state, track, key) for track in across)
        ]
        found.append(table(["", *(t.say(track["name"]) for track in across)], rows))
    return found


def _cards(form: HouseForm, key: str) -> Node:
    t, track, card = form.t, form.state["tracks"][key], form.card("change_track", track=key)
    if track["per"] == "world":
        card.add(h("p", h("b.big", _reading(track, WORLD, t))))
        team = None
    else:
        own = {team: form.state["teams"][team] for team in owners(form.state, track)}
        several = [o for o in with_groups(form, own) if o[0] not in own] if len(own) > 1 else []
        team = card.choice("team", [*_teams(form, track), *several], most=MOST_BUTTONS)
        card.about(team)
    signed = [*QUICK, *(-amount for amount in QUICK)]
    card.add(h(".faces.amounts", (card.button(h("b", f"{n:+d}"), amount=n) for n in signed)))
    card.add(form.fold("other amount", t("house.form.other_amount"), lambda: _other(card)))
    if team in track["values"] and len(track["values"]) > 1:
        card.add(_transfer(form, card, track, str(team)))
    return card.node(t.say(track["name"]))


def _other(card: Card) -> Node:
    part = card.part()
    part.stepper("amount", 0, -limits.TRACK_NUMBER, limits.TRACK_NUMBER)
    card.values["reason"] = part.text("reason", label=card.t("house.form.secret_reason")) or None
    part.values |= card.values
    if part.values["amount"]:
        part.outlook()
    part.submit()
    return part.node()


def _transfer(form: HouseForm, change: Card, track: Track, team: str) -> Node:
    """It shares the card's inputs, so that choosing the team is one tap for both."""
    t, card = form.t, change.part()
    card.code, card.values = "transfer", {"track": change.values["track"], "team": team}
    others = [(key, label) for key, label in _teams(form, track) if key != team]
    giver = form.state["teams"][team]["name"]
    if to := card.choice(
        "to", others, label=t("house.form.transfer_to", team=giver), most=MOST_BUTTONS
    ):
        card.add(
            h(".faces.amounts", (card.button(h("b", f"→ {n}"), amount=n, to=to) for n in QUICK))
        )
        part = card.part()
        part.stepper("sum", 0, 0, limits.TRACK_NUMBER, t("house.form.another_sum"))
        card.values["amount"] = part.values["sum"]
        card.add(
            part.node(css="bare"),
            card.button(t("action.transfer"), "primary", to=to) if part.values["sum"] else None,
        )
    return card.node()


def _teams(form: HouseForm, track: Track) -> Options:
    return [
        (key, f"{name} · {_reading(track, key, form.t)}")
        for key, name in named(form, {k: form.state["teams"][k] for k in owners(form.state, track)})
    ]


def _reading(track: Track, owner: str, t: Translator) -> str:
    band = band_at(track, value := track["values"][owner])
    return f"{value} ({t.say(band)})" if band else str(value)


def _for_each(card: Card, name: str, before: Any, per_team: bool) -> None:
    """One for all, and then any team or group that differs."""
    own = dict(before) if isinstance(before, dict) else {groups.REST: before}
    usual = own.pop(groups.REST, 0)
    for_all = formula(card, name, usual)
    options = [o for o in with_groups(card.form, holders(card.form.state)) if o[0] != "all"]
    others = amounts(card, f"except {name}", options, own) if per_team else {}
    card.values[name] = (
        {groups.REST: for_all or 0, **others} if others else None if for_all == "" else for_all
    )


class Upkeep(Concept[HouseState]):
    def start(self, tables: HouseTables, state: HouseState) -> dict[str, Any]:
        """Its formulas can read any track or thing, so they come after all of those."""
        for number, (written, track) in enumerate(
            zip(tables.tracks, state["tracks"].values(), strict=True), 1
        ):
            with at("tracks", number):
                track["each_turn"] = track_rules.each_turn(state, written.each_turn, written.per)
        return {}

    def open_turn(self, books: HouseBooks) -> None:
        upkeep.settle(books)

    def chores(self, state: HouseState) -> list[Chore]:
        if state["turn"] >= timetable.of(state)["turns"]:
            return []
        notices = upkeep.Closing(state, state["turn"], only_floored=True).notices()
        return [Chore("tracks", msg("house.foreseen", line=line)) for line in notices]

    def understood(self, state: HouseState, t: Translator) -> Iterator[tuple[str, str]]:
        closing = upkeep.Closing(state, state["turn"])
        for key in dict.fromkeys(key for key, _ in closing.formulas):
            amounts = list(closing.amounts[key].items())[:MOST_SHOWN]
            names = groups.said(state, (owner for owner, _ in amounts))
            per_team = state["tracks"][key]["per"] == "team"
            each = (
                f"{t.say(name) if per_team else ''} {n:+d}".strip()
                for name, (_, n) in zip(names, amounts, strict=True)
            )
            yield t("house.as_it_stands", name=state["tracks"][key]["name"]), ", ".join(each)

    def sheet(self, state: HouseState, t: Translator) -> dict[str, Sequence[Child]]:
        return {"field.each_turn": paper.lines(self.understood(state, t))}
