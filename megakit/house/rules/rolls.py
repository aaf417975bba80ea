"""Rolls of the organiser's own: sums and pools, with results that change tracks."""

from collections.abc import Collection
from typing import Annotated

from pydantic import Field

from megakit.core import limits
from megakit.core.books import require
from megakit.core.dice import Modifier, hoped_for
from megakit.core.fields import Amount, Name
from megakit.core.text import Message, msg
from ..view import WORLD
from . import chances, modifiers, tracks
from .naming import Named, at, check, check_order, find, identity, require_free, require_own_name
from .results import inform
from .state import Bonus, HouseAction, HouseBooks, Housed, HouseState, Result, RollRule, playing
from .tables import DiceCount, RollTable, handful


def built(state: HouseState, table: RollTable, others: Named) -> tuple[str, RollRule]:
    """A new roll and its id, once the table is found to hang together."""
    key, name = identity(table.id, table.name, others)
    check(table.dice, "dice", "invalid.missing")
    check(table.results, "results", "house.invalid.no_results")
    dice, sides, plus = handful(table.dice or "")
    check((table.success or 0) <= sides, "success", "invalid.le", value=table.success, limit=sides)
    bonuses: dict[str, Bonus] = {}
    for n, line in enumerate(table.modifiers, 1):
        with at("modifiers", n):
            code, words = identity(line.get("id"), line.get("name"), bonuses)
            with at("id" if "id" in line else "name"):
                require_free(bonuses, code)
        bonuses[code] = Bonus(id=code, name=words, amount=line["amount"])
    results: dict[str, Result] = {}
    before = None
    for n, row in enumerate(table.results, 1):
        with at("results", n):
            code, words = identity(row.get("id"), row.get("name"), results)
            with at("id" if "id" in row else "name"):
                require_free(results, code)
            least = row.get("from")
            if n > 1:
                check(least is not None, "from", "house.invalid.no_from")
                check_order(row["from"], before, "from")
            lowest = (0 if table.success else dice) + plus
            check(n > 1 or (least or 0) <= max(0, lowest), "from", "house.invalid.gap", value=least)
            changes, before = _changes(state, row.get("changes", {})), least
        results[code] = {"id": code, "name": words, "from": least, "changes": changes}
    rule = RollRule(
        name=name,
        dice=table.dice or "",
        success=table.success,
        modifiers=list(bonuses.values()),
        results=list(results.values()),
    )
    return key, rule


def _changes(state: HouseState, written: dict[str, int]) -> dict[str, int]:
    found: dict[str, int] = {}
    for name, amount in written.items():
        with at("changes", name):
            require_free(found, key := find(state["tracks"], name, "track"))
        found[key] = amount
    return found


def needs_a_team(state: HouseState, rule: RollRule) -> bool:
    changed = {key for result in rule["results"] for key in result["changes"]}
    return any(state["tracks"][key]["per"] == "team" for key in changed)


def dice_name(rule: RollRule) -> Message:
    if rule["success"] is None:
        return msg("told.text", text=rule["dice"])
    return msg("house.pool", dice=rule["dice"], success=rule["success"])


def effects(state: HouseState, result: Result) -> list[Message]:
    return [
        msg("house.change", track=state["tracks"][key]["name"], amount=amount)
        for key, amount in result["changes"].items()
    ]


class HouseRoll(HouseAction):
    """Make a roll. `faces` are the dice as thrown; without them, megakit rolls."""

    code = "house_roll"
    roll: Name
    team: Name | None = None
    faces: Annotated[list[Amount], Field(min_length=1, max_length=limits.DICE)] | None = None
    apply: Annotated[list[Name], Field(max_length=limits.PARTS)] = []
    """Which of the roll's own modifiers count this time."""
    control: Amount = 0
    count: DiceCount | None = None
    """Another number of dice."""
    inform_team: bool = False
    """Show the result's name on that team's own page."""

    def decide(self, books: HouseBooks) -> None:
        state = books.state
        key = find(state["rolls"], self.roll, "roll")
        rule, team = state["rolls"][key], self._team(state, state["rolls"][key])
        dice, sides, plus = handful(rule["dice"])
        dice, success, results = self.count or dice, rule["success"], rule["results"]
        lines = [
            Modifier("dice", plus),
            *self._applied(rule),
            *modifiers.standing(state, key, team),
            Modifier("control", self.control),
        ]
        bonus = sum(line.amount for line in lines)
        steps = [(result["from"] or 0) - bonus for result in results[1:]]
        odds = chances.between(dice, sides, success, steps)
        faces = self._thrown(books, dice, sides)
        score = sum(faces) if success is None else sum(face >= success for face in faces)
        result = results[sum(score >= step for step in steps)]
        possible = {r["id"]: str(chance) for r, chance in zip(results, odds, strict=True) if chance}
        name = rule["name"]
        if team:
            name = msg("house.track_of", track=name, team=state["teams"][team]["name"])
        books.tell("told.text", text=name)
        books.record_roll(
            key,
            lines,
            subject=team or WORLD,
            die=score,
            dice=faces,
            sides=sides,
            outcome=result["id"],
            odds=possible,
            good=hoped_for(results[-1]["id"], list(possible)),
        )
        books.tell("house.told.result", total=score + bonus, result=result["name"])
        if team and self.inform_team:
            inform(books, team, "house.own_roll", roll=rule["name"], result=result["name"])
        for track, amount in result["changes"].items():
            owner = team if state["tracks"][track]["per"] == "team" else WORLD
            tracks.move_track(books, track, owner or WORLD, amount, "roll")

    def _team(self, state: HouseState, rule: RollRule) -> str | None:
        if needs_a_team(state, rule):
            require(self.team, "house.error.whose", name=rule["name"])
            return tracks.holder(state, self.team or "")
        return find(playing(state), self.team, "team") if self.team else None

    def _applied(self, rule: RollRule) -> list[Modifier]:
        known = {line["id"]: line for line in rule["modifiers"]}
        chosen = {find(known, written, "modifier") for written in self.apply}
        return [
            Modifier(key, line["amount"], label=line["name"])
            for key, line in known.items()
            if key in chosen
        ]

    def _thrown(self, books: HouseBooks, dice: int, sides: int) -> list[int]:
        if self.faces is None:
            return [books.dice.draw(sides) for _ in range(dice)]
        require(len(self.faces) == dice, "house.error.faces", found=len(self.faces), dice=dice)
        for face in self.faces:
            require(1 <= face <= sides, "error.die", die=face, sides=sides)
        return self.faces


def require_new(state: HouseState, key: str, table: RollTable, taken: Collection[str]) -> None:
    with at("id" if table.id else "name"):
        require(key not in taken, "house.error.own_roll", value=key)
        require_free(state["rolls"], key)


class AddRoll(Housed, RollTable, HouseAction):
    """Invent a roll. It takes the keys of `[[rolls]]`."""

    code = "add_roll"

    def decide(self, books: HouseBooks) -> None:
        key, rule = built(books.state, self, books.state["rolls"])
        require_new(books.state, key, self, self.house.own_rolls)
        require_own_name(books.state["rolls"], key, rule["name"])
        room = len(books.state["rolls"]) < limits.ROLLS
        require(room, "house.error.too_many", what="roll", limit=limits.ROLLS)
        books.set(f"rolls.{key}", rule, "start")
        books.tell("house.roll_line", name=rule["name"], dice=dice_name(rule))


class EditRoll(RollTable, HouseAction):
    """Correct the roll `id`. What was rolled before stands."""

    code = "edit_roll"
    id: Name

    def decide(self, books: HouseBooks) -> None:
        key = find(books.state["rolls"], self.id, "roll")
        before = books.state["rolls"][key]
        results = [{k: v for k, v in row.items() if v is not None} for row in before["results"]]
        given = self.model_dump(exclude_unset=True, exclude={"id", "override"})
        _, rule = built(books.state, RollTable(**{**before, "results": results, **given}), {})
        if rule["name"] != before["name"]:
            require_own_name(books.state["rolls"], key, rule["name"])
        for name in given:
            books.set(f"rolls.{key}.{name}", dict(rule)[name], "adjustment")
        books.tell("house.roll_line", name=rule["name"], dice=dice_name(rule))


class RemoveRoll(HouseAction):
    """Take a roll out of the game, with its standing modifiers."""

    code = "remove_roll"
    roll: Name

    def decide(self, books: HouseBooks) -> None:
        key = find(books.state["rolls"], self.roll, "roll")
        books.tell("told.text", text=books.state["rolls"][key]["name"])
        books.remove(f"rolls.{key}")
        for name in [
            name for name, line in books.state["modifiers"].items() if line["roll"] == key
        ]:
            modifiers.end(books, name)
