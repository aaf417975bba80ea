"""Making a roll of the organiser's own, alone or as part of a move."""

from collections import Counter
from fractions import Fraction
from itertools import islice
from typing import Annotated, NamedTuple

from pydantic import Field

from megakit.core import limits
from megakit.core.books import require
from megakit.core.dice import Modifier, hoped_for
from megakit.core.fields import Amount, Name
from megakit.core.text import Message, msg
from ..view import WORLD
from . import chances, effects, groups, meanings, modifiers, rolls, tracks, uses
from .effects import Effect
from .formulas import Handful, parse_dice, written
from .meanings import TARGET, TEAM
from .naming import find
from .reckoning import Scope
from .results import inform, name_for_others
from .state import Bonus, HouseAction, HouseBooks, HouseState, Limited, RollRule, playing
from .tables import DiceCount

MOST_TOTALS = 200
"""A roll with no results has odds for each total, if it has no more than this."""


class Upshot(NamedTuple):
    changes: list[Effect]
    said: Message
    """For its team."""


def applied(rule: RollRule, chosen: list[str]) -> list[Bonus]:
    known = {bonus["id"]: bonus for bonus in rule["modifiers"]}
    keys = {find(known, written, "modifier") for written in chosen}
    found = [bonus for key, bonus in known.items() if key in keys or bonus["always"]]
    for choice, count in Counter(bonus["choice"] for bonus in found).items():
        names = [bonus["name"] for bonus in found if bonus["choice"] == choice]
        require(count == 1 or not choice, "house.error.one_of_a_choice", names=names)
    return found


def require_for(state: HouseState, rule: Limited, name: object, team: str) -> None:
    is_for_it = groups.is_among(rule["for"], team, found := state["teams"][team])
    require(is_for_it, "house.error.not_for", name=name, team=found["name"])


class Throwing(HouseAction):
    target: Name | None = None
    faces: Annotated[list[Amount], Field(max_length=limits.DICE)] | None = None
    """The dice as thrown, in the order written. Without them, megakit rolls."""
    apply: Annotated[list[Name], Field(max_length=limits.PARTS)] = []
    """Which of the roll's own modifiers count this time."""
    control: Amount = 0

    def scope(self, state: HouseState, team: str | None, needs: set[str], name: object) -> Scope:
        require(self.target or TARGET not in needs, "house.error.no_target", name=name)
        target = tracks.holder(state, self.target) if self.target else None
        require(not target or target != team, "house.error.own_target")
        return Scope(state, team, target)

    def throw(self, books: HouseBooks, key: str, scope: Scope, count: int | None = None) -> Upshot:
        """It changes no track, so that all of the entry's formulas read the same state."""
        state, rule, team = books.state, books.state["rolls"][key], scope.team
        dice, plus = _handfuls(scope, rule, count)
        bonuses = applied(rule, self.apply)
        lines = [
            Modifier("dice", plus),
            *(
                Modifier(b["id"], scope.within_limits(b["amount"]), label=b["name"])
                for b in bonuses
            ),
            *modifiers.standing(state, key, team),
            Modifier("control", self.control),
        ]
        faces, bonus = self._thrown(books, dice), sum(line.amount for line in lines)
        score = chances.score(dice, rule["success"], faces)
        outcome, odds, good = _odds(rule, chances.spread(dice, rule["success"]), bonus, score)
        name = rule["name"]
        if team:
            name = msg("house.track_of", track=name, team=state["teams"][team]["name"])
            _count(books, key, team)
        books.tell("told.text", text=name)
        if dice[1:]:
            books.tell("house.told.handfuls", handfuls=_as_thrown(scope, rule, dice, faces))
        books.record_roll(
            key,
            lines,
            subject=team or WORLD,
            die=score,
            dice=faces,
            sides=max(term.sides for term in dice),
            outcome=outcome,
            odds={code: str(chance) for code, chance in odds.items()},
            good=good,
        )
        formulas = [*uses.counts_of(rule), *(bonus["amount"] for bonus in bonuses)]
        if working := [line for formula in formulas for line in scope.working(formula)]:
            books.tell("house.told.read", working=working)
        return _outcome(
            books, rule, scope.with_total(score + bonus), outcome, scope.is_seen(*formulas)
        )

    def _thrown(self, books: HouseBooks, dice: tuple[Handful, ...]) -> list[int]:
        each = [term.sides for term in dice for _ in range(int(term.number))]
        if self.faces is None:
            return list(map(books.dice.draw, each))
        found = len(self.faces)
        require(found == len(each), "house.error.faces", found=found, dice=len(each))
        for face, sides in zip(self.faces, each, strict=True):
            require(1 <= face <= sides, "error.die", die=face, sides=sides)
        return self.faces


def _handfuls(scope: Scope, rule: RollRule, count: int | None) -> tuple[tuple[Handful, ...], int]:
    """Its dice as they now are, and the number that is added to them."""
    terms = parse_dice(rule["dice"])
    dice = [t._replace(number=max(0, scope.value(t.number))) for t in terms if t.sides]
    if count and not dice[0].as_digits:
        dice[0] = dice[0]._replace(number=count)
    number, most = sum(int(term.number) for term in dice), limits.DICE
    require(number <= most, "house.error.too_many_dice", count=min(number, 10**12), limit=most)
    for number in (int(term.number) for term in dice if term.keep):
        most = limits.DICE_KEPT_FROM
        require(number <= most, "house.error.too_many_dice", count=number, limit=most)
    return tuple(dice), sum(term.sign * int(term.number) for term in terms if not term.sides)


def _as_thrown(
    scope: Scope, rule: RollRule, dice: tuple[Handful, ...], faces: list[int]
) -> list[Message]:
    """Each part of its dice with its faces. What is taken away is the target's, if there is one."""
    rest, terms = iter(faces), (term for term in parse_dice(rule["dice"]) if term.sides)
    is_opposed = scope.target and any(term.sign < 0 for term in dice)
    found = []
    for term, now in zip(terms, dice, strict=True):
        name = meanings.worded(scope.state, written((term,)))
        if is_opposed and (team := scope.target if term.sign < 0 else scope.team):
            name = scope.state["teams"][team]["name"]
        if own := list(islice(rest, int(now.number))):
            found.append(msg("house.handful", dice=name, faces=own))
    return found


def tell_target(books: HouseBooks, target: str | None, first_event: int) -> None:
    """How far its own tracks have moved, which it sees anyway; not by whom, nor with what."""
    lines = []
    for event in books.events[first_event:] if target else ():
        steps = event.path.split(".")
        is_its_own = event.op == "add" and steps[0] == "tracks" and steps[2:] == ["values", target]
        if is_its_own and event.value and effects.knows(books.state, steps[3], steps[1]):
            lines.append(effects.change(books.state["tracks"][steps[1]]["name"], event.value))
    if target and lines:
        inform(books, target, "house.own.targeted", lines=lines)


def _odds(
    rule: RollRule, spread: chances.Spread, bonus: int, score: int
) -> tuple[str, dict[str, Fraction], list[str]]:
    """The outcome, the chance of each that can happen, and those that are hoped for."""
    if results := rule["results"]:
        codes = [result["id"] for result in results]
        steps = [(result["from"] or 0) - bonus for result in results[1:]]
    elif len(spread.totals) <= MOST_TOTALS:
        codes, steps = [str(total + bonus) for total in spread.totals], list(spread.totals[1:])
    else:
        codes, steps = ["total"], []
    odds = {code: n for code, n in zip(codes, spread.between(steps), strict=True) if n}
    good = hoped_for(codes[-1], list(odds)) if results else list(odds)[(len(odds) + 1) // 2 :]
    return codes[sum(score >= step for step in steps)], odds, good


def _count(books: HouseBooks, key: str, team: str) -> None:
    rule, name = books.state["rolls"][key], books.state["teams"][team]["name"]
    if rule["due"]:
        books.rule(not rule["made"].get(team), "house.rule.rolled", roll=rule["name"], team=name)
        books.add(f"rolls.{key}.made.{team}", 1, "roll")


def _outcome(books: HouseBooks, rule: RollRule, scope: Scope, code: str, is_seen: bool) -> Upshot:
    result = next((result for result in rule["results"] if result["id"] == code), None)
    if result:
        said = msg("house.told.result", total=scope.total, result=result["name"])
    else:
        said = msg("house.told.total", total=scope.total)
    books.tell(said["msg"], **said)
    known = said if is_seen else result["name"] if result else msg("house.rolled")
    changes = effects.worked_out(scope, result["changes"], knows_total=is_seen) if result else []
    name = [rule["name"]]
    if scope.target:
        name.append(msg("house.against", team=name_for_others(scope.state, scope.target)))
    return Upshot(changes, msg("house.own_roll", roll=name, result=known))


class HouseRoll(Throwing):
    """Make a roll. `faces` are the dice as thrown; without them, megakit rolls."""

    code = "house_roll"
    roll: Name
    team: Name | None = None
    count: DiceCount | None = None
    """Another number of its first dice."""
    inform_team: bool = False
    """Show the result on that team's own page."""

    def decide(self, books: HouseBooks) -> None:
        state = books.state
        rule = state["rolls"][key := find(state["rolls"], self.roll, "roll")]
        needs, team = rolls.needs(state, rule), None
        if TEAM in needs:
            team = tracks.holder(state, require(self.team, "house.error.whose", name=rule["name"]))
            require_for(state, rule, rule["name"], team)
        elif self.team:
            team = find(playing(state), self.team, "team")
        scope = self.scope(state, team, needs, rule["name"])
        costs = effects.cost_of(scope, (bonus["cost"] for bonus in applied(rule, self.apply)))
        effects.require_paid(state, costs)
        rolled = self.throw(books, key, scope, self.count)
        effects.pay(books, costs, "cost")
        first_change = len(books.events)
        effects.apply(books, rolled.changes, "roll")
        if team and self.inform_team:
            paid = (cost._replace(amount=-cost.amount) for cost in costs)
            own = effects.said_to_its_team(state, team, [*paid, *rolled.changes])
            inform(books, team, "told.text", text=[rolled.said, *own])
        tell_target(books, scope.target, first_change)
