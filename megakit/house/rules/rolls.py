"""Rolls of the organiser's own: making one from its table, and correcting or removing it."""

from collections.abc import Collection
from typing import Any

from megakit.core import limits
from megakit.core.books import require
from megakit.core.events import only
from megakit.core.fields import Name
from megakit.core.text import Message, msg
from . import effects, groups, listing, meanings, modifiers, uses
from .formulas import parse_dice, written
from .meanings import TARGET, TEAM, TOTAL
from .naming import Named, at, check, check_order, find
from .state import Bonus, HouseAction, HouseBooks, Housed, HouseState, Result, RollRule
from .tables import BonusTable, RollTable


def built(state: HouseState, table: RollTable, others: Named) -> tuple[str, RollRule]:
    """A new roll and its id, once the table is found to hang together."""
    key, name = listing.new_identity(table.id, table.name, others)
    check(table.dice, "dice", "invalid.missing")
    with at("dice"):
        dice = _dice(state, table.dice or "")
    sides = max(term.sides for term in parse_dice(dice))
    check((table.success or 0) <= sides, "success", "invalid.le", value=table.success, limit=sides)
    with at("for"):
        chosen = groups.listed(state["teams"], table.for_)
    bonuses: dict[str, Bonus] = {}
    for n, line in enumerate(table.modifiers, 1):
        with at("modifiers", n):
            bonus = _bonus(state, line, bonuses)
        bonuses[bonus["id"]] = bonus
    results: dict[str, Result] = {}
    for n, row in enumerate(table.results, 1):
        with at("results", n):
            result = _result(state, row, results, max(0, _lowest(dice, table.success)))
        results[result["id"]] = result
    written = table.model_dump() | {"name": name, "for": chosen, "dice": dice, "made": {}}
    lines, steps = list(bonuses.values()), list(results.values())
    return key, only(RollRule, written, modifiers=lines, results=steps)


def _dice(state: HouseState, text: str) -> str:
    terms = parse_dice(text)
    dice = [term for term in terms if term.sides]
    require(dice, "house.invalid.dice", value=text[:40])
    counted = [term for term in dice if isinstance(term.number, int)]
    fit = all(2 <= term.sides <= limits.SIDES for term in dice) and all(t.number for t in counted)
    fit = fit and sum(int(term.number) for term in counted) <= limits.DICE
    require(fit, "house.invalid.dice_size", value=text[:40], dice=limits.DICE, sides=limits.SIDES)
    for term in counted:
        fit = not term.keep or abs(term.keep) <= int(term.number) <= limits.DICE_KEPT_FROM
        require(fit, "house.invalid.kept", value=text[:40], limit=limits.DICE_KEPT_FROM)
    named = (t._replace(number=meanings.resolved(state, t.number, (TEAM, TARGET))) for t in terms)
    return written(tuple(named))


def _lowest(dice: str, success: int | None) -> int:
    """A total that its dice may well come down to."""
    least = 0
    for term in (term for term in parse_dice(dice) if isinstance(term.number, int)):
        count = 11 if term.as_digits and not success else abs(term.keep) or int(term.number)
        ends = (1, 1) if not term.sides else (0, 1) if success else (1, term.sides)
        least += term.sign * count * ends[term.sign < 0]
    return least


def highest(rule: RollRule) -> int | None:
    """With all its modifiers. None if a formula has a part in it."""
    terms, amounts = parse_dice(rule["dice"]), [bonus["amount"] for bonus in rule["modifiers"]]
    if any(isinstance(part, str) for part in (*amounts, *uses.counts_of(rule))):
        return None
    opposite = tuple(term._replace(sign=-term.sign) for term in terms)
    return sum(max(0, int(n)) for n in amounts) - _lowest(written(opposite), rule["success"])


def _bonus(state: HouseState, line: BonusTable, others: Named) -> Bonus:
    always, choice = line.get("always", False), line.get("choice")
    check("amount" in line or "cost" in line or choice, "amount", "invalid.missing")
    check(not (always and choice), "always", "house.invalid.always_a_choice")
    with at("amount"):
        amount = meanings.resolved(state, line.get("amount", 0), (TEAM, TARGET))
    with at("cost"):
        cost = effects.resolved_cost(state, line.get("cost", {}))
    key, name = listing.new_identity(line.get("id"), line.get("name"), others)
    return Bonus(id=key, name=name, amount=amount, always=always, choice=choice, cost=cost)


def _result(state: HouseState, row: Any, others: dict[str, Result], lowest: int) -> Result:
    key, name = listing.new_identity(row.get("id"), row.get("name"), others)
    least = row.get("from")
    if others:
        first, last = (list(others.values())[n] for n in (0, -1))
        check(least is not None, "from", "house.invalid.no_from", name=name, first=first["name"])
        check_order(name, least, last, "from")
    check(others or (least or 0) <= lowest, "from", "house.invalid.gap", value=least)
    with at("changes"):
        changes = effects.resolved(state, row.get("changes", {}), (TEAM, TARGET, TOTAL))
    return {"id": key, "name": name, "from": least, "changes": changes}


def needs(state: HouseState, rule: RollRule) -> set[str]:
    """Which of the team and the target it cannot do without."""
    tables = [*uses.costs_of(rule), *(result["changes"] for result in rule["results"])]
    found = effects.whose(state, tables, uses.formulas_of(rule))
    return found | {TEAM} if rule["for"] or rule["due"] or TARGET in found else found


def dice_name(state: HouseState, rule: RollRule) -> Message:
    dice = meanings.worded(state, rule["dice"])
    if rule["success"] is None:
        return msg("told.text", text=dice)
    return msg("house.pool", dice=dice, success=rule["success"])


def still_due(state: HouseState, rule: RollRule) -> list[str]:
    teams = groups.concerned(state, rule["for"]) if rule["due"] else []
    return [team for team in teams if not rule["made"].get(team)]


def new(state: HouseState, table: RollTable, taken: Collection[str]) -> tuple[str, RollRule]:
    key, rule = built(state, table, state["rolls"])
    check(key not in taken, "id" if table.id else "name", "house.error.own_roll", value=key)
    return key, rule


class AddRoll(Housed, RollTable, HouseAction):
    """Invent a roll. It takes the keys of `[[rolls]]`."""

    code = "add_roll"

    def decide(self, books: HouseBooks) -> None:
        key, rule = new(books.state, self, self.house.own_rolls)
        listing.add(books, "rolls", key, rule, limits.ROLLS)
        books.tell("house.roll_line", name=rule["name"], dice=dice_name(books.state, rule))


class EditRoll(RollTable, HouseAction):
    """Correct the roll `id`. What was rolled before stands."""

    code = "edit_roll"
    id: Name

    def decide(self, books: HouseBooks) -> None:
        key = find(books.state["rolls"], self.id, "roll")
        before = {name: v for name, v in books.state["rolls"][key].items() if name != "made"}
        rows = books.state["rolls"][key]["results"]
        results = [{k: v for k, v in row.items() if v is not None} for row in rows]
        given = listing.given_in(self)
        _, rule = built(books.state, RollTable(**{**before, "results": results, **given}), {})
        listing.amend(books, "rolls", key, rule, given)
        books.tell("house.roll_line", name=rule["name"], dice=dice_name(books.state, rule))


class RemoveRoll(HouseAction):
    """Take a roll out of the game, with its standing modifiers."""

    code = "remove_roll"
    roll: Name

    def decide(self, books: HouseBooks) -> None:
        key = find(books.state["rolls"], self.roll, "roll")
        name, moves = books.state["rolls"][key]["name"], books.state["moves"].values()
        users = [move["name"] for move in moves if move["roll"] == key]
        require(not users, "house.error.in_use", track=name, rules=users)
        books.tell("told.text", text=name)
        books.remove(f"rolls.{key}")
        for own in [k for k, line in books.state["modifiers"].items() if line["roll"] == key]:
            modifiers.end(books, own)
