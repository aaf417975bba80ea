"""Each track's change as a turn ends."""

from collections.abc import Iterator, Sequence
from typing import Any

from megakit.core.text import Translator, msg
from megakit.ui.nodes import Child
from .. import paper
from ..concept import Concept
from ..rules import groups, timetable, track_rules, upkeep
from ..rules.naming import at
from ..rules.state import HouseBooks, HouseState
from ..rules.tables import HouseTables
from ..rules.turn import Chore

MOST_SHOWN = 20


class Upkeep(Concept[HouseState]):
    def start(self, tables: HouseTables, state: HouseState) -> dict[str, Any]:
        """Its formulas can read any track or thing, so they come after all of those."""
        for number, (table, track) in enumerate(
            zip(tables.tracks, state["tracks"].values(), strict=True), 1
        ):
            with at("tracks", number):
                track["each_turn"] = track_rules.each_turn(state, table.each_turn, table.per)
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
