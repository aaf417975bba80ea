"""Moves: a cost, a gain and perhaps a roll, which go in whole or not at all."""

from megakit.core import limits
from megakit.core.books import require
from megakit.core.events import only
from megakit.core.fields import Name, Positive
from megakit.core.text import Message, msg
from . import effects, groups, listing, rolls, tracks
from .effects import Effect
from .meanings import TARGET, TEAM
from .naming import Named, at, find
from .reckoning import Scope
from .results import inform
from .state import Amounts, Delivery, Due, HouseAction, HouseBooks, HouseState, MoveRule
from .tables import MoveTable
from .throwing import Throwing, applied, require_for, tell_target


def built(state: HouseState, table: MoveTable, others: Named) -> tuple[str, MoveRule]:
    key, name = listing.new_identity(table.id, table.name, others)
    with at("for"):
        chosen = groups.listed(state["teams"], table.for_)
    with at("cost"):
        cost = effects.resolved_cost(state, table.cost)
    with at("gain"):
        gain = effects.resolved(state, table.gain, (TEAM, TARGET))
    with at("roll"):
        roll = find(state["rolls"], table.roll, "roll") if table.roll else None
    written = table.model_dump() | {"for": chosen}
    return key, only(MoveRule, written, name=name, cost=cost, gain=gain, roll=roll, made={})


def new(state: HouseState, table: MoveTable) -> tuple[str, MoveRule]:
    return built(state, table, state["moves"])


def needs(state: HouseState, move: MoveRule) -> set[str]:
    tables = [move["cost"], move["gain"]]
    own = effects.whose(state, tables, (formula for one in tables for formula in one.values()))
    return own | (rolls.needs(state, state["rolls"][move["roll"]]) if move["roll"] else set())


def is_open(scope: Scope, move: MoveRule) -> bool:
    """To the team of that scope."""
    team = scope.state["teams"][scope.team or ""]
    rules = [move, scope.state["rolls"][move["roll"]]] if move["roll"] else [move]
    is_for_it = all(groups.is_among(rule["for"], scope.team or "", team) for rule in rules)
    return is_for_it and effects.can_pay_with(scope, move["cost"])


def too_often(state: HouseState, move: MoveRule, team: str, times: int = 1) -> Message | None:
    if move["per_turn"] and move["made"].get(team, 0) + times > move["per_turn"]:
        return msg("house.rule.per_turn", name=move["name"], count=move["per_turn"])
    return None


def said(state: HouseState, move: MoveRule) -> Message:
    """The rule itself, for Control."""
    parts = [*effects.as_written(state, move["cost"], -1), *effects.as_written(state, move["gain"])]
    parts += [msg("house.after_turns", count=move["delay"])] if move["delay"] else []
    if move["roll"]:
        parts.append(msg("house.with_roll", roll=state["rolls"][move["roll"]]["name"]))
    parts += [msg("house.per_turn", count=move["per_turn"])] if move["per_turn"] else []
    parts += [msg("house.only_for", teams=groups.said(state, move["for"]))] if move["for"] else []
    parts.append(msg("house.waits" if move["approval"] else "house.at_once"))
    return msg("told.text", text=parts)


class MakeMove(Throwing):
    """A team pays a move's cost and has its gain. `faces`, `apply` and `control` are its roll's."""

    code = "make_move"
    move: Name
    team: Name
    times: Positive = 1

    def costs(self, state: HouseState, move: MoveRule) -> list[Amounts]:
        if not move["roll"]:
            require(not (self.apply or self.faces or self.control), "house.error.no_roll")
            return [move["cost"]]
        require(self.times == 1, "house.error.one_at_a_time", name=move["name"])
        return [
            move["cost"],
            *(b["cost"] for b in applied(state["rolls"][move["roll"]], self.apply)),
        ]

    def count(self, books: HouseBooks, key: str, team: str) -> None:
        if breach := too_often(books.state, books.state["moves"][key], team, self.times):
            books.rule(False, breach["msg"], **breach)
        books.add(f"moves.{key}.made.{team}", self.times, "move")

    def decide(self, books: HouseBooks) -> None:
        state = books.state
        move = state["moves"][key := find(state["moves"], self.move, "move")]
        team, name = tracks.holder(state, self.team), move["name"]
        for rule in [move, state["rolls"][move["roll"]]] if move["roll"] else [move]:
            require_for(state, rule, name, team)
        scope = self.scope(state, team, needs(state, move), name)
        costs = effects.cost_of(scope, self.costs(state, move), self.times)
        effects.require_paid(state, costs)
        gains = effects.worked_out(scope, move["gain"], self.times)
        name = msg("house.times", name=name, times=self.times) if self.times > 1 else name
        self.count(books, key, team)
        books.tell("house.track_of", track=name, team=state["teams"][team]["name"])
        rolled = self.throw(books, move["roll"], scope) if move["roll"] else None
        now = [*(rolled.changes if rolled else ()), *(() if move["delay"] else gains)]
        effects.pay(books, costs, "cost")
        first_change = len(books.events)
        effects.apply(books, now, "move", must=not rolled)  # the dice never decide a refusal
        tell_target(books, scope.target, first_change)
        if move["delay"] and gains:
            _send(books, name, team, state["turn"] + move["delay"], gains)
        paid = (cost._replace(amount=-cost.amount) for cost in costs)
        own = effects.said_to_its_team(state, team, [*paid, *now])
        inform(
            books,
            team,
            "house.own.made",
            name=name,
            lines=[rolled.said, *own] if rolled else own or None,
        )


def _send(books: HouseBooks, name: Message, team: str, turn: int, gains: list[Effect]) -> None:
    due = [Due(what=g.what, owner=g.owner, amount=g.amount, seen=g.seen) for g in gains]
    books.set(
        f"on_the_way.{books.new_id('sent')}", Delivery(name=name, team=team, turn=turn, gains=due)
    )
    lines = [effects.change(effects.name_of(books.state, g.what), g.amount) for g in gains]
    books.tell("house.on_the_way", name=name, turn=turn, lines=lines[: limits.PARTS])
    if working := [line for gain in gains[: limits.PARTS] for line in gain.working]:
        books.tell("house.told.read", working=working)


class AddMove(MoveTable, HouseAction):
    """Invent a move. It takes the keys of `[[moves]]`."""

    code = "add_move"

    def decide(self, books: HouseBooks) -> None:
        key, move = new(state := books.state, self)
        listing.add(books, "moves", key, move, limits.MOVES)
        books.tell("house.roll_line", name=move["name"], dice=said(state, move))


class EditMove(MoveTable, HouseAction):
    """Correct the move `id`. What was made before stands, and what is on its way arrives."""

    code = "edit_move"
    id: Name

    def decide(self, books: HouseBooks) -> None:
        state = books.state
        move = state["moves"][key := find(state["moves"], self.id, "move")]
        given = listing.given_in(self)
        _, edited = built(state, MoveTable(**{"name": move["name"], **given}), {})
        listing.amend(books, "moves", key, edited, given)
        books.tell("house.roll_line", name=move["name"], dice=said(state, move))


class RemoveMove(HouseAction):
    """Take a move out of the game. What is on its way still arrives."""

    code = "remove_move"
    move: Name

    def decide(self, books: HouseBooks) -> None:
        key = find(books.state["moves"], self.move, "move")
        books.tell("told.text", text=books.state["moves"][key]["name"])
        books.remove(f"moves.{key}")
