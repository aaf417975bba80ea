"""Pearl Divers, a tiny game for megakit. docs/own-game.md walks through it.

Three boats dive at three sites. Only Control knows at which of them the shark is waiting.
"""

from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from megakit import kit

Boat = Literal["gull", "heron", "tern"]
Site = Literal["reef", "wreck", "trench"]

NEEDS = {"reef": 3, "wreck": 4, "trench": 5}
"""The least that a dive must roll at each site."""
PEARLS = {"reef": 1, "wreck": 2, "trench": 4}
SHARK = -2


class State(kit.BaseState):
    """All that is known, secrets included."""

    turns: int
    shark: str
    dived: list[str]
    pearls: dict[str, int]
    history: list[dict[str, int]]


class View(kit.BaseView):
    """What the room may know. The shark is not here, so no public page can give it away."""

    turns: int
    pearls: dict[str, int]
    history: list[dict[str, int]]


class Scenario(kit.Model):
    """The keys of a scenario file, after `game` and `title`."""

    turns: Annotated[int, Field(ge=1, le=50)] = 5
    shark: Site = "wreck"


def set_up(tables: dict[str, Any], options: dict[str, Any]) -> dict[str, Any]:
    scenario = Scenario(**tables | options)
    pearls = dict.fromkeys(get_args(Boat), 0)
    return {**scenario.model_dump(), "dived": [], "pearls": pearls, "history": [dict(pearls)]}


def public(state: State) -> View:
    return View(
        **kit.base_view(state),
        turns=state["turns"],
        pearls=state["pearls"],
        history=[*state["history"], state["pearls"]],
    )


class MoveShark(kit.Action[State]):
    """Control moves the shark, in secret."""

    code = "move_shark"
    site: Site

    def decide(self, books: kit.Books[State]) -> None:
        kit.require(self.site != books.state["shark"], "tiny.error.already_there", site=self.site)
        books.set("shark", self.site)
        books.tell("tiny.told.shark", site=self.site)


class Dive(kit.Roll[State]):
    """A boat dives once a turn. Deeper sites are harder, and pay more."""

    code = "dive"
    boat: Boat
    site: Site

    def decide(self, books: kit.Books[State]) -> None:
        books.rule(self.boat not in books.state["dived"], "tiny.rule.one_dive", boat=self.boat)
        books.append("dived", self.boat)

        def outcome_of(die: int, modifier: int) -> str:
            return "success" if die + modifier >= NEEDS[self.site] else "failure"

        shark = kit.Modifier("shark", SHARK if self.site == books.state["shark"] else 0)
        outcome = books.roll(self, "dive", self.boat, outcome_of, [shark], good=["success"])
        found = PEARLS[self.site] if outcome == "success" else 0
        books.add(f"pearls.{self.boat}", found, "dive")
        books.tell("tiny.told.dive", boat=self.boat, site=self.site, found=found)


class EndTurn(kit.BaseEndTurn[State]):
    """The boats go home. After the last turn, the game is over."""

    def close_turn(self, books: kit.Books[State]) -> None:
        if books.state["turn"] == books.state["turns"]:
            books.set("over", True)
            return
        books.append("history", books.state["pearls"])
        books.set("dived", [])


def draw(view: View, t: kit.Translator, join: kit.Node | None) -> kit.Node:
    """The board: each boat's pearls, and a chart of them by turn."""
    turns = range(len(view["history"]))
    lines = [
        kit.line(turns, [past[boat] for past in view["history"]], colour, name=t(f"option.{boat}"))
        for boat, colour in zip(view["pearls"], kit.PALETTE, strict=False)
    ]
    figure = kit.figure(
        lines,
        showlegend=True,
        xaxis={"dtick": 1, "range": [0, view["turns"] + 0.2]},
        yaxis={"rangemode": "tozero", "tickformat": "d", "dtick": 2},
    )
    by_turn = kit.panel("", t("field.history"), kit.chart(figure, t("field.history")))
    return kit.plain_board(view, t, join, kit.value_panel("pearls", view["pearls"], t), by_turn)


GAME = kit.Game(
    name="tiny",
    folder=Path(__file__).parent,
    actions=[Dive, MoveShark, EndTurn],
    set_up=set_up,
    public=public,
    subject_fields=["boat"],
    board=lambda: kit.Board(draw=draw),
)
