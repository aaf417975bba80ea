"""Three Harbours: megakit's house rules, and one rule that a workbook cannot hold.

As each turn begins, the team with the most fish gives a tithe to the team with the least.
"""

from pathlib import Path
from typing import Any

from megakit import kit


class State(kit.HouseState):
    tithe: int


class Tables(kit.Model):
    tithe: kit.Count = 1


class SetTithe(kit.Action[State]):
    """The harbour council has voted for another amount."""

    code = "set_tithe"
    amount: kit.Count

    def decide(self, books: kit.Books[State]) -> None:
        books.set("tithe", self.amount)
        books.tell("tiny-megagame.told.tithe", amount=self.amount)


def change_the_tithe(form: kit.Form[State]) -> kit.Node:
    card = form.card("set_tithe")
    card.stepper("amount", form.state["tithe"])
    card.finish()
    return card.node(form.t("action.set_tithe"))


class Tithe(kit.Concept[State]):
    actions = (SetTithe,)
    tables = Tables

    def start(self, tables: Tables, state: State) -> dict[str, int]:
        return {"tithe": tables.tithe}

    def public(self, state: State) -> dict[str, int]:
        return {"tithe": state["tithe"]}

    def forms(self) -> dict[str, Any]:
        return {"tithe": change_the_tithe}

    def open_turn(self, books: kit.Books[State]) -> None:
        state = books.state
        if "fish" not in state["tracks"]:  # Control can remove any track
            return
        values = state["tracks"]["fish"]["values"]
        fish = {team: values[team] for team in kit.holders(state) if team in values}
        if len(set(fish.values())) < 2:
            return
        poorest, *_, richest = sorted(fish, key=fish.__getitem__)
        given = min(state["tithe"], fish[richest])
        books.tell("tiny-megagame.told.paid", amount=given)
        kit.move_track(books, "fish", richest, -given, "tithe")
        kit.move_track(books, "fish", poorest, given, "tithe")


GAME = kit.megagame("tiny-megagame", Path(__file__).parent, Tithe)
