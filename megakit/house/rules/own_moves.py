"""A team's moves as it knows them, and its request to make one."""

from collections.abc import Iterator

from megakit.core.books import require
from megakit.core.errors import MegakitError
from megakit.core.text import Message, msg
from ..view import MoveButton, Pick, Told
from . import effects, moves
from .asking import Ask, RealIds
from .effects import Effect
from .meanings import TARGET, reads
from .moves import MakeMove
from .naming import find, match
from .reckoning import Scope
from .sight import other_teams
from .state import PRESS, Amounts, Bonus, HouseBooks, HouseState, MoveRule


def open_to(state: HouseState, team: str) -> dict[str, MoveRule]:
    scope = Scope(state, team)
    listed = {} if state["teams"][team]["kind"] == PRESS else state["moves"]
    return {
        key: move
        for key, move in listed.items()
        if moves.is_open(scope, move) and not effects.unseen_in(state, move["cost"])
    }


def _choices(scope: Scope, move: MoveRule) -> list[Bonus]:
    bonuses = scope.state["rolls"][move["roll"]]["modifiers"] if move["roll"] else []
    return [
        bonus
        for bonus in bonuses
        if bonus["choice"] and effects.can_pay_with(scope, bonus["cost"])
        if not effects.unseen_in(scope.state, bonus["cost"])
    ]


def _sure_costs(state: HouseState, move: MoveRule, for_control: bool) -> list[Amounts]:
    bonuses = state["rolls"][move["roll"]]["modifiers"] if move["roll"] else []
    costs = [move["cost"], *(bonus["cost"] for bonus in bonuses if bonus["always"])]
    return [cost for cost in costs if for_control or not effects.unseen_in(state, cost)]


def _is_aimed(formula: int | str) -> bool:
    return any(read.whose == TARGET for read in reads(formula))


def priced(scope: Scope, table: Amounts, sign: int, for_control: bool) -> Iterator[Message]:
    for key, formula in table.items():
        what, is_known = effects.split(key)[1], for_control or scope.is_seen(formula)
        if for_control or effects.knows(scope.state, scope.team or "", what):
            amount = scope.value(formula) if is_known and not _is_aimed(formula) else None
            amount = amount and (amount if sign > 0 else -max(0, amount))
            amount = amount if abs(amount or 0) < 10**12 else None
            if amount != 0 or sign > 0:
                name = effects.name_of(scope.state, what)
                yield effects.for_whom(key, effects.change(name, amount))


def _obstacle(scope: Scope, costs: list[Amounts]) -> Message | None:
    known = [{key: n for key, n in cost.items() if not _is_aimed(n)} for cost in costs]
    try:
        return effects.shortfall(scope.state, effects.cost_of(scope, known))
    except MegakitError as error:
        return error.message


def button(scope: Scope, key: str, for_control: bool = False) -> MoveButton:
    state, move, team = scope.state, scope.state["moves"][key], scope.team or ""
    costs, choices = _sure_costs(state, move, for_control), dict[str, list[Pick]]()
    lines = [line for cost in costs for line in priced(scope, cost, -1, for_control)]
    lines += priced(scope, move["gain"], 1, for_control)
    lines += [msg("house.after_turns", count=move["delay"])] if move["delay"] else []
    lines += [msg("house.with_dice")] if move["roll"] else []
    for bonus in _choices(scope, move):
        is_known = scope.is_seen(bonus["amount"]) and not _is_aimed(bonus["amount"])
        amount = max(-(10**12), min(10**12, scope.value(bonus["amount"]))) if is_known else None
        said = [effects.change(bonus["name"], amount), *priced(scope, bonus["cost"], -1, False)]
        obstacle = _obstacle(scope, [*costs, bonus["cost"]])
        pick = Pick(id=bonus["id"], said=msg("told.text", text=said), obstacle=obstacle)
        choices.setdefault(bonus["choice"] or "", []).append(pick)
    return MoveButton(
        id=key,
        name=move["name"],
        text=move["text"],
        said=msg("told.text", text=lines),
        obstacle=_too_often(state, move, team) or _obstacle(scope, costs),
        has_target=TARGET in moves.needs(state, move),
        repeats=not move["roll"] and move["per_turn"] != 1,
        choices=choices,
    )


def _too_often(state: HouseState, move: MoveRule, team: str) -> Message | None:
    rule = state["rolls"][move["roll"]] if move["roll"] else None
    if rule and rule["made"].get(team):
        return msg("house.rule.rolled", roll=rule["name"], team=state["teams"][team]["name"])
    return moves.too_often(state, move, team)


def on_the_way(state: HouseState, team: str) -> list[Told]:
    found = []
    for sent in (sent for sent in state["on_the_way"].values() if sent["team"] == team):
        gains = (Effect(g["what"], g["owner"], g["amount"], (), g["seen"]) for g in sent["gains"])
        lines = effects.said_to_its_team(state, team, gains) or None
        said = msg("house.on_the_way", name=sent["name"], turn=sent["turn"], lines=lines)
        found.append(Told(turn=sent["turn"], text=said))
    return found


class MoveAsked(Ask[HouseState, MakeMove]):
    action, job = MakeMove, "moves"
    fields, subject = ("times", "target"), ("move", "apply")

    def is_open(self, state: HouseState, team: str) -> bool:
        return bool(state["moves"] and open_to(state, team))

    def real_ids(self, state: HouseState, team: str, asked: MakeMove) -> RealIds:
        move = state["moves"][key := find(open_to(state, team), asked.move, "move")]
        choices = {bonus["id"]: bonus for bonus in _choices(Scope(state, team), move)}
        found: RealIds = {"move": key, "apply": [find(choices, b, "choice") for b in asked.apply]}
        if asked.target:
            found["target"] = find(other_teams(state, team), asked.target, "team")
        return found

    def foresee(self, trial: HouseBooks, team: str, asked: MakeMove) -> None:
        state, move = trial.state, trial.state["moves"][asked.move]
        scope = asked.scope(state, team, moves.needs(state, move), move["name"])
        seen = (cost for cost in asked.costs(state, move) if not effects.unseen_in(state, cost))
        costs = effects.cost_of(scope, seen, asked.times)
        sure = {
            key: formula
            for key, formula in move["gain"].items()
            if key in state["tracks"] and effects.knows(state, team, key) and scope.is_seen(formula)
        }
        gains = [] if move["delay"] else effects.worked_out(scope, sure, asked.times)
        if breach := _too_often(state, move, team):
            require(False, breach["msg"], **breach)
        before = len(trial.events)
        asked.count(trial, asked.move, team)
        effects.pay(trial, costs, "cost")
        effects.apply(trial, gains, "move")
        del trial.events[before:]

    def say(self, state: HouseState, reader: str, asked: MakeMove) -> Message:
        move = state["moves"][find(state["moves"], asked.move, "move")]
        name, times = move["name"], asked.times
        parts = [msg("house.times", name=name, times=times) if times > 1 else name]
        parts += [b["name"] for b in _choices(Scope(state, reader), move) if b["id"] in asked.apply]
        if target := match(known := other_teams(state, reader), asked.target or ""):
            parts.append(msg("house.against", team=known[target]["name"]))
        return msg("told.text", text=parts)

    def at_once(self, state: HouseState, team: str, asked: MakeMove) -> bool:
        return asked.move in state["moves"] and not state["moves"][asked.move]["approval"]
