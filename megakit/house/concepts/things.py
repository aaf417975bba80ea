"""Cards, items, units and places."""

import difflib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from megakit.core import limits
from megakit.core.text import Message, Translator
from megakit.core.upgrades import new_field
from megakit.house.rules import listing
from megakit.reading.workbook import Worksheet
from megakit.ui.form import Draw, Form
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, Node, h
from .. import paper
from ..concept import Concept
from ..forms import things as cards
from ..forms.common import HouseForm, named, seen_by
from ..forms.teams import alone
from ..rules import handling, sight, things
from ..rules.naming import at, check
from ..rules.state import NARROWEST_FIRST, HouseState
from ..rules.tables import HouseTables
from ..view import TeamView


class Things(Concept[HouseState]):
    heading = "house.things"
    actions = (
        handling.AddThing,
        handling.EditThing,
        handling.DrawThings,
        handling.MoveThing,
        handling.Discard,
    )
    worksheets = (
        Worksheet(
            "things",
            "things",
            "list",
            {
                "id": "text",
                "name": "names",
                "kind": "text",
                "copies": "number",
                "holder": "text",
                "at": "text",
                "seen_by": ("room", "team", "control"),
                "numbers": "amounts",
                "text": "passage",
            },
            known_by_name=True,
        ),
    )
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

    def withheld(self, then: HouseState, latest: HouseState) -> Iterator[dict[str, Any]]:
        for key, thing in then["things"].items():
            viewer = latest["things"][key]["seen_by"]
            if NARROWEST_FIRST.index(viewer) < NARROWEST_FIRST.index(thing["seen_by"]):
                yield {"action": "edit_thing", "id": key, "seen_by": viewer}

    def audiences(self, state: HouseState) -> dict[str, tuple[int, Message]]:
        return {f"thing {k}": seen_by(t["seen_by"], t["name"]) for k, t in state["things"].items()}

    def forms(self) -> dict[str, Draw[HouseState]]:
        return {"things": cards.draw}

    def in_use(self, state: HouseState) -> bool:
        return bool(state["things"])

    def inventing(self, form: HouseForm) -> Child:
        return cards.new_thing(form)

    def for_the_team(self, form: Form[Any]) -> Child:
        return cards.for_the_team(form)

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

    def cards(self) -> dict[str, Draw[HouseState]]:
        own = dict.fromkeys(("draw", "move_thing", "discard", "edit_thing"), cards.draw)
        return {"add_thing": alone("add_thing", cards.add_thing), **own}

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
