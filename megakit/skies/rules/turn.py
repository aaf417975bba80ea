"""Ending a turn, and what is still to do before that."""

from pydantic import Field

from megakit.core.actions import BaseEndTurn
from megakit.core.books import require
from megakit.core.fields import Amount
from megakit.core.text import msg
from megakit.house.rules.state import Housed
from megakit.house.rules.turn import Chore, finish
from . import allocation, building, crises, paranoia, relief, seats, tokens
from .building import finish_repairs
from .interception import end_operations
from .missions import idle_agents, open_missions
from .state import (
    PastTurn,
    SkiesAction,
    SkiesBooks,
    State,
    fresh_turn,
    income_at,
    nations_in,
    unit_name,
)


def still_to_do(state: State) -> list[Chore]:
    """Reminders only: none of them blocks the end of the turn."""
    if state["over"]:
        return []
    now, playing, nations = state["now"], nations_in(state), state["nations"]

    def holding(*boxes: str) -> list[str]:
        return [code for code in playing if any(tokens.left_in(state, code, box) for box in boxes)]

    waiting = {
        ("resources", "allocations"): [c for c in playing if now["purses"][c]["allocated"] is None],
        ("aliens", "missions"): [mission["country"] for mission in open_missions(state).values()],
        ("aliens", "wrecks"): [m["country"] for m in now["missions"].values() if m["wreck"]],
        ("diplomacy", "diplomacy"): holding("diplomacy"),
        ("science", "science"): holding("research", "grey_market", "upgrades", "repairs"),
        ("council", "crises_due"): [c["country"] for c in crises.crises_due(state).values()],
        ("council", "crises_open"): [c["country"] for c in crises.open_crises(state).values()],
        ("council", "elections"): seats.seats_to_fill(state),
        ("opinion", "opinion"): [c for c in playing if c not in now["opinion_changes"]],
        ("opinion", "governments"): [c for c in playing if nations[c]["opinion"] == 0],
    }
    chores = [
        Chore(form, msg(f"skies.chore.{name}", countries=found))
        for (form, name), found in waiting.items()
        if found
    ]
    chores += [
        Chore("agents", msg("skies.chore.agent", unit=unit_name(agent), country=agent["place"]))
        for agent in idle_agents(state)
    ]
    if state["vote"]:
        chores.append(Chore("council", msg("skies.chore.vote", title=state["vote"]["title"])))
    if now["unrest"]:
        chores.append(Chore("paranoia", msg("skies.chore.unrest")))
    return chores


def _close_accounts(books: SkiesBooks, *, post_paranoia: bool, edits: dict[str, int]) -> None:
    state = books.state
    end_operations(books)
    for code in nations_in(state):
        allocation.pay_running_costs(books, code)
    finish_repairs(books)
    building.finish_projects(books)
    relief.end_mandates(books)
    if post_paranoia:
        due = state["now"]["unrest"]
        paranoia.post(books, {cause: max(0, due.get(cause, 0) + by) for cause, by in edits.items()})
    crises.carry_over(books)
    seats.rotate(books, state["turn"])
    nations = {code: tokens.accounts(state, code) for code in state["now"]["purses"]}
    books.append(
        "history", PastTurn(turn=state["turn"], paranoia=state["paranoia"], nations=nations)
    )
    books.set(
        "now", {**fresh_turn(nations_in(state)), "unrest": state["now"]["unrest"]}, "end_turn"
    )


class EndTurn(Housed, BaseEndTurn[State]):
    """End the open turn: close its accounts, and set each nation's next income."""

    post_paranoia: bool = False
    """Put the paranoia that is due on the gauge, as the form does. Otherwise it stays due."""
    paranoia_edits: dict[paranoia.SecretCause, Amount] = Field(default_factory=dict)
    """By cause, how much more or less than is due to post."""

    def close_turn(self, books: SkiesBooks) -> None:
        state = books.state
        _close_accounts(
            books,
            post_paranoia=self.post_paranoia,
            edits={str(c): n for c, n in self.paranoia_edits.items()},
        )
        self.house.pass_turn(books)
        if state["over"]:
            return
        for code, nation in state["nations"].items():  # dropped teams too, in case they return
            books.add(
                f"nations.{code}.income",
                income_at(nation, nation["opinion"]) - nation["income"],
                "income",
            )


class EndGame(SkiesAction):
    """End the day early, as after Global Panic. The open turn is closed as usual."""

    code = "end_game"

    def decide(self, books: SkiesBooks) -> None:
        require(not books.state["over"], "error.game_ended")
        _close_accounts(books, post_paranoia=True, edits={})
        finish(books)
