"""Standing modifiers: how Control records that a technology or an event has changed a rule."""

from megakit.core.books import look_up
from megakit.core.dice import Modifier
from megakit.core.fields import Amount, Id, Name, Positive
from megakit.core.text import Message, msg
from ..view import Words
from .naming import Named, find
from .state import HouseAction, HouseBooks, Housed, HouseState, Standing, playing


def standing(state: HouseState, roll: str, team: str | None) -> list[Modifier]:
    return [
        Modifier(key, line["amount"], (line["entry"],), line["label"])
        for key, line in state["modifiers"].items()
        if line["roll"] == roll and line["team"] in (None, team)
    ]


def roll_name(state: HouseState, roll: str) -> Words:
    return state["rolls"][roll]["name"] if roll in state["rolls"] else msg(f"option.{roll}")


def described(state: HouseState, line: Standing) -> Message:
    whose = state["teams"][line["team"]]["name"] if line["team"] else msg("house.every_team")
    until = msg("house.until", turn=line["until"]) if line["until"] else msg("house.for_good")
    return msg(
        "house.modifier_line",
        label=line["label"],
        amount=line["amount"],
        roll=roll_name(state, line["roll"]),
        whose=whose,
        until=until,
    )


def end(books: HouseBooks, key: str) -> None:
    books.tell("house.told.modifier_ended", label=books.state["modifiers"][key]["label"])
    books.remove(f"modifiers.{key}")


def expire(books: HouseBooks) -> None:
    lines, turn = books.state["modifiers"], books.state["turn"]
    for key in [key for key, line in lines.items() if (line["until"] or turn + 1) <= turn]:
        end(books, key)


class AddModifier(Housed, HouseAction):
    """Added to every such roll, for one team or for all. `turns` counts this one."""

    code = "add_modifier"
    label: Name
    roll: Name
    amount: Amount
    team: Name | None = None
    turns: Positive | None = None

    def decide(self, books: HouseBooks) -> None:
        state = books.state
        own: Named = {key: {"name": {}} for key in self.house.own_rolls}
        line = Standing(
            roll=find({**own, **state["rolls"]}, self.roll, "roll"),
            team=find(playing(state), self.team, "team") if self.team else None,
            amount=self.amount,
            label=self.label,
            entry=books.entry_id,
            until=state["turn"] + self.turns - 1 if self.turns else None,
        )
        books.set(f"modifiers.{books.new_id('standing')}", line)
        books.tell("told.text", text=described(state, line))


class RemoveModifier(HouseAction):
    """End a standing modifier."""

    code = "remove_modifier"
    modifier: Id

    def decide(self, books: HouseBooks) -> None:
        look_up(books.state["modifiers"], self.modifier)
        end(books, self.modifier)
