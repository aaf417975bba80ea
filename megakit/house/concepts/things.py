"""Cards, items, units and places."""

import difflib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from megakit.core import limits
from megakit.core.rules import actions_in
from megakit.core.text import Translator
from megakit.core.upgrades import new_field
from megakit.reading.workbook import sheet_of
from megakit.ui.form import Card, Form, columns, section
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, Node, h
from .. import paper
from ..forms.common import (
    MOST_BUTTONS,
    HouseForm,
    growing,
    named,
    picker,
    setting,
    side_by_side,
    words,
)
from ..forms.team_page import others, send
from ..rules import handling, listing, sight, things
from ..rules.naming import at, check
from ..rules.state import NARROWEST_FIRST, HouseState, playing
from ..rules.tables import HouseTables, ThingTable
from ..view import TeamView
from .listed import Listed

NOBODY = "nobody here"
"""No id has a space."""


class Things(Listed):
    what = "thing"
    on_its_tab = ("draw", "move_thing", "discard", "edit_thing")
    heading = "house.things"
    actions = actions_in(handling)
    worksheets = (sheet_of(ThingTable, "things", known_by_name=True),)
    upgrades = {2: new_field("things", {})}
    asks = {"team": [handling.Moving(), handling.Discarding()]}

    def start(self, tables: HouseTables, state: HouseState) -> dict[str, Any]:
        fits = sum(written.copies for written in tables.things) <= limits.THINGS
        check(fits, "things", "house.error.too_many", what="thing", limit=limits.THINGS)
        state["things"] = listing.filled(state, "things", tables.things, handling.new)["things"]
        for number, thing in enumerate(state["things"].values(), 1):
            with at("things", number):
                handling.lay(state, thing, tables.things[number - 1].at)
                with at("at"):
                    handling.require_outside(state, thing)
        return {"things": state["things"]}

    def public(self, state: HouseState) -> dict[str, Any]:
        return {"things": things.seen_by(state, set())}

    def private(self, state: HouseState, team: str) -> dict[str, Any]:
        return {"things": things.seen_by(state, sight.own_teams(state, team))}

    def team_sheet(self, view: TeamView, t: Translator) -> dict[str, Sequence[Child]]:
        seen = {copy["id"]: copy for copy in view["things"]}
        held = Counter((c["id"], c["at"]) for c in view["things"] if c["holder"] == view["team"])

        def line(key: str, place: str | None, count: int) -> Node:
            facts = [f"×{count}"] if count > 1 else []
            facts += [t("house.at", place=seen[place]["name"])] if place else []
            facts += [f"{name} {number}" for name, number in seen[key]["numbers"].items()]
            text = seen[key]["text"] and h("p.hint.written", t.say(seen[key]["text"]))
            return h("", h("p", h("b", t.say(seen[key]["name"])), " ", ", ".join(facts)), text)

        return {"house.own.hand": [line(*where, count) for where, count in held.items()]}

    def choices(self, form: HouseForm, code: str) -> dict[str, Options]:
        listed = (
            named(form, form.state["things"]) if code in ("draw", "move_thing", "discard") else None
        )
        return {} if listed is None else dict.fromkeys(("thing", "at", "origin"), listed)

    def understood(self, state: HouseState, t: Translator) -> paper.Facts:
        found = state["things"].values()
        return [(t.say(thing["name"]), paper.thing_line(state, thing, t)) for thing in found]

    def oddities(self, state: HouseState, t: Translator) -> Iterator[str]:
        """Slips of the pen, which would leave a thing out of a sum."""
        yield from super().oddities(state, t)
        kinds = Counter(thing["kind"] for thing in state["things"].values())
        for kind in [kind for kind, count in kinds.items() if count == 1][: limits.PARTS]:
            for near in difflib.get_close_matches(kind, kinds.keys() - {kind}, 1, cutoff=0.8):
                yield t("house.like_kind", kind=kind, near=near)
        numbers = defaultdict[str, set[str]](set)
        for thing in state["things"].values():
            numbers[thing["kind"]] |= thing["numbers"].keys()
        for kind, names in numbers.items():
            for name in sorted(names):
                others = (other for other in names if other < name)
                for near in difflib.get_close_matches(name, others, 1, cutoff=0.8):
                    yield t("house.like_number", kind=kind, number=name, near=near)

    def for_the_team(self, form: Form[TeamView]) -> Child:
        t, view = form.t, form.state
        seen = {copy["id"]: copy for copy in view["things"]}
        held = Counter(
            (c["id"], c["at"] or "") for c in view["things"] if c["holder"] == view["team"]
        )

        def choices(key: str, place: str) -> Child:
            copy: dict[str, Any] = {"thing": key, "origin": place or None}
            card = form.card("move_thing", **copy)
            card.after = {f"view/open {card.scope}": None}
            in_play = {one["id"]: one for one in view["things"] if not one["discarded"]}
            places = _places(in_play, key, {one["at"] for one in view["things"]})
            for name, options in (("to", others(form)), ("at", named(form, places))):
                label = t("house.form.give_to" if name == "to" else "house.form.move_to")
                if options:
                    card.optional(name, t("house.form.none"), options, label, most=0)
            if card.values.get("to") or card.values.get("at"):
                send(card)
            return [card.node(), form.enter(t("house.own.discard"), "discard", **copy)]

        def one(key: str, place: str, count: int) -> Node:
            text = seen[key]["text"] and h("small.written", t.say(seen[key]["text"]))
            label = [
                h("b", _label(form, seen[key]["name"], place and seen[place]["name"], count)),
                text,
            ]
            name = form.card("move_thing", thing=key, origin=place or None).scope
            return form.fold(name, label, partial(choices, key, place))

        hand = [one(key, place, count) for (key, place), count in held.items()]
        return section(t("house.own.hand"), h(".moves", hand)) if hand else None

    def draw(self, form: HouseForm) -> Child:
        t, state = form.t, form.state
        holding = {c["holder"] for one in state["things"].values() for c in one["copies"].values()}
        teams = {
            key: team for key, team in state["teams"].items() if team["active"] or key in holding
        }
        owner, tabs = picker(form, "holder", [*named(form, teams), (NOBODY, t("house.no_team"))])
        team = None if owner == NOBODY else owner
        held = Counter(
            (key, copy["at"] or "")
            for key, thing in state["things"].items()
            for copy in thing["copies"].values()
            if copy["holder"] == team and (team or copy["at"])
        )
        hand = [_held(form, team, key, place, count) for (key, place), count in held.items()]
        name = t.say(state["teams"][team]["name"]) if team else t("house.no_team")
        first = section(
            name, _drawing(form, team), hand or h("p.hint", t("house.form.holds_nothing"))
        )
        return [h(".compact", tabs), columns(first, self.changing(form))]

    def fields(self, card: Card, before: Any) -> None:
        t = card.t
        card.text("kind", before.get("kind", t("house.form.usual_kind")), t("house.form.its_kind"))
        card.values["text"] = words(card, "text", before.get("text"), t("house.form.its_text"), 2)
        card.stepper("copies", len(before.get("copies", [1])), 1, limits.THINGS)
        setting(card, "seen_by", NARROWEST_FIRST, before, "team")

        def number(n: str, was: Any) -> tuple[str, str] | None:
            name, value = was or ("", 1)
            with side_by_side(card) as part:
                name = part.text(f"number {n}", name, t("house.form.its_number")).strip()
                value = part.text(f"value {n}", str(value), t("field.amount"))
            return (name, value) if name or not (was or value in ("1", "")) else None

        numbers = list(before.get("numbers", {}).items())
        card.values["numbers"] = dict(growing(card, "number", numbers, limits.PARTS, number))
        if not before:
            state, nobody = card.form.state, t("house.form.none")
            holder = card.optional("holder", nobody, named(card.form, playing(state)), most=0)
            card.after["view/holder"] = holder
            if state["things"]:
                card.optional("at", nobody, named(card.form, state["things"]), most=0)


def _drawing(form: HouseForm, team: str | None) -> Child:
    t, state = form.t, form.state
    spare = {key: thing for key, thing in state["things"].items() if things.spare(state, key)}
    kinds = Counter(state["things"][key]["kind"] for key in spare for _ in things.spare(state, key))

    def by_name() -> Node:
        card = form.card("draw", team=team) if team else form.card("move_thing")
        card.scope += " by name"
        if team and len(spare) <= MOST_BUTTONS:
            card.add(h(".row.fill", (card.button(n, thing=key) for key, n in named(form, spare))))
            return card.node()
        card.choice("thing", named(form, spare), most=MOST_BUTTONS)
        if not team:
            card.choice("at", named(form, state["things"]))
        card.finish()
        return card.node()

    decks = (
        form.enter(t("house.form.draw", kind=kind, count=count), "draw", team=team, kind=kind)
        for kind, count in kinds.items()
    )
    label = t("house.form.drawn_by_hand" if team else "house.form.put_out")
    return [
        h(".row.fill", decks) if team else None,
        form.fold("by name", label, by_name) if spare else None,
    ]


def _label(form: Form[Any], name: object, place: object, count: int) -> str:
    t = form.t
    parts = [
        t.say(name),
        f"×{count}" if count > 1 else "",
        t("house.at", place=place) if place else "",
    ]
    return " ".join(filter(None, parts))


def _places(known: Mapping[str, Any], key: str, used: set[str | None]) -> dict[str, Any]:
    """Those of the kinds that something is at already come first, and its own kind last."""
    kinds = {known[place]["kind"] for place in used if place and place in known}
    ranks = {
        k: (one["kind"] not in kinds, one["kind"] == known[key]["kind"]) for k, one in known.items()
    }
    return {k: known[k] for k in sorted(known, key=ranks.__getitem__) if k != key}


def _in_one_tap(card: Card, name: str, options: Options, label: str) -> Child:
    """A button for each, or a menu and then one."""
    if len(options) <= MOST_BUTTONS:
        buttons = (card.button(text, **{name: value}) for value, text in options)
        return h(".field", h("span", label), h(".row.fill", buttons)) if options else None
    part = card.part()
    chosen = part.choice(name, options, label=label)
    return [
        part.node(css="bare"),
        None if chosen is None else card.button(label, "primary", **{name: chosen}),
    ]


def _held(form: HouseForm, team: str | None, key: str, place: str, count: int) -> Node:
    t, state, thing = form.t, form.state, form.state["things"][key]
    copy: dict[str, Any] = {"thing": key, "team": team, "origin": place}

    def choices() -> Child:
        card = form.card("move_thing", **copy)
        card.after = {f"view/open {card.scope}": None}
        used = {c["at"] for one in state["things"].values() for c in one["copies"].values()}
        places = [o for o in named(form, _places(state["things"], key, used)) if o[0] != place]
        teams = named(form, {k: one for k, one in playing(state).items() if k != team})
        return [
            h("p.hint.written", t.say(thing["text"])) if thing["text"] else None,
            form.enter(t("action.discard"), "discard", **copy),
            h(
                ".compact.stack",
                _in_one_tap(card, "to", teams, t("house.form.give_to")),
                _in_one_tap(
                    card,
                    "at",
                    [*places, *([("", t("house.nowhere"))] if place else [])],
                    t("house.form.move_to"),
                ),
            ),
        ]

    label = _label(form, thing["name"], place and state["things"][place]["name"], count)
    return form.fold(form.card("move_thing", **copy).scope, label, choices)
