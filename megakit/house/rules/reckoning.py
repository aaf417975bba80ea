"""Working formulas out, exactly, and saying how."""

import math
import operator
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, TypeVar, cast

from megakit.core import limits
from megakit.core.books import require
from megakit.core.text import Message, msg
from ..view import WORLD
from . import groups, meanings
from .formulas import Expression, parse
from .meanings import TARGET, TEAM, Read, reads
from .state import Formula, HouseState, holders

_Exact = int | Fraction
_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": Fraction},
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
    **{"=": operator.eq, "==": operator.eq, "<>": operator.ne, "!=": operator.ne},
}
_FUNCTIONS: dict[str, Callable[[list[_Exact]], _Exact]] = {
    **{"min": min, "max": max},
    "floor": lambda given: math.floor(given[0]),
    "ceil": lambda given: math.ceil(given[0]),
}


T = TypeVar("T")


@dataclass
class Scope:
    """Whose numbers a formula reads. It is good until the state changes."""

    state: HouseState
    team: str | None = None
    target: str | None = None
    total: int = 0
    turn: int | None = None
    known: dict[object, Any] = field(default_factory=dict)
    """What is the same for every team."""
    divided_by_zero: bool = False

    def of(self, team: str | None) -> "Scope":
        return Scope(self.state, team, self.target, self.total, self.turn, self.known)

    def exact(self, formula: Formula) -> _Exact:
        self.divided_by_zero = False
        return formula if isinstance(formula, int) else _compiled(formula)(self)

    def value(self, formula: Formula) -> int:
        """Cut towards zero."""
        return math.trunc(self.exact(formula))

    def within_limits(self, formula: Formula, times: int = 1) -> int:
        value, most = self.value(formula) * times, limits.TRACK_NUMBER
        if abs(value) > most:
            said = meanings.worded(self.state, formula)
            require(False, "house.formula.too_large", formula=said, limit=most)
        return value

    def read(self, read: Read) -> int:
        if read.whose == "sum":
            return sum(self.of(team).read(read._replace(whose=TEAM)) for team in self.summed())
        team = self.target if read.whose == TARGET else self.team
        if read.what == "track":
            return self._track(read.key, team)
        if read.what == "things":
            return self._once((read, team), partial(self._things, read, team))
        return self.total if read.what == meanings.TOTAL else self.turn or self.state["turn"]

    def _once(self, key: object, work: Callable[[], T]) -> T:
        if key not in self.known:
            self.known[key] = work()
        return cast(T, self.known[key])

    def _things(self, read: Read, team: str | None) -> int:
        things = self.state["things"]
        return sum(
            count * (things[key]["numbers"].get(read.number, 0) if read.number else 1)
            for key, count in self.held(team).items()
            if read.key in (key, things[key]["kind"])
        )

    def _track(self, key: str, team: str | None) -> int:
        track = self.state["tracks"][key]
        if track["per"] == "world":
            return track["values"][WORLD]
        has = team and groups.is_among(track["for"], team, self.state["teams"][team])
        return track["values"].get(team or "", 0) if has else 0

    def held(self, team: str | None) -> Counter[str]:
        if "held" not in self.known:
            self.known["held"] = by_team = dict[str, Counter[str]]()
            for key, thing in self.state["things"].items():
                for holder in filter(None, (copy["holder"] for copy in thing["copies"].values())):
                    by_team.setdefault(holder, Counter())[key] += 1
        return self.known["held"].get(team) or Counter()

    def summed(self) -> list[str]:
        return [key for key, team in holders(self.state).items() if not team["hidden"]]

    def working(self, formula: Formula) -> list[Message]:
        """Each number that it reads."""
        self.exact(formula)
        lines = [
            msg(
                "house.formula.read", name=meanings.name_of(self.state, read), value=self.read(read)
            )
            for read in reads(formula)
        ]
        return [*lines, msg("house.formula.by_zero")] if self.divided_by_zero else lines

    def is_seen(self, *formulas: Formula) -> bool:
        """Whether its team can see every number in them."""
        aimed = self.target and self.state["teams"][self.target]["hidden"]
        found = [read for formula in formulas for read in reads(formula)]
        hidden = (self._once(read, partial(unseen, self.state, read)) for read in found)
        return not any(hidden) and not (aimed and any(read.whose == TARGET for read in found))

    def with_total(self, total: int) -> "Scope":
        return replace(self, total=total, known={})


def unseen(state: HouseState, read: Read) -> bool:
    """By the team whose formula reads it."""
    enough = ("room", "team") if read.whose == TEAM else ("room",)
    if read.what == "track":
        return state["tracks"][read.key]["seen_by"] not in enough
    alike = (thing for key, thing in state["things"].items() if read.key in (key, thing["kind"]))
    return read.what == "things" and any(thing["seen_by"] not in enough for thing in alike)


_Compiled = Callable[[Scope], _Exact]


@lru_cache(maxsize=20_000)
def _compiled(formula: str) -> _Compiled:
    return _compile(parse(formula))


def _compile(term: Expression) -> _Compiled:
    if read := meanings.read_by(term):
        return lambda scope: scope.read(read)
    if term.kind == "number":
        return lambda scope: term.parts[0]
    inside = [_compile(part) for part in term.parts if isinstance(part, Expression)]
    if term.kind == "minus":
        return lambda scope: -inside[0](scope)
    if term.kind == "chain":
        return _chain(inside[0], list(zip(term.parts[1::2], inside[1:], strict=True)))
    if (name := term.parts[0].text) == "if":
        return lambda scope: inside[1 if inside[0](scope) else 2](scope)
    if name == "sum":
        return _sum(inside[0])
    return lambda scope: _FUNCTIONS[name]([part(scope) for part in inside])


def _chain(first: _Compiled, rest: list[tuple[str, _Compiled]]) -> _Compiled:
    def value(scope: Scope) -> _Exact:
        found = first(scope)
        for sign, part in rest:
            if (other := part(scope)) or sign != "/":
                found = +_OPERATIONS[sign](found, other)  # a comparison is then 1 or 0
            else:
                found, scope.divided_by_zero = 0, True
        return found

    return value


def _sum(part: _Compiled) -> _Compiled:
    def value(scope: Scope) -> _Exact:
        if part not in scope.known:
            each = list(map(scope.of, scope.summed()))
            scope.known[part] = sum(map(part, each)), any(one.divided_by_zero for one in each)
        found: _Exact = scope.known[part][0]
        scope.divided_by_zero |= scope.known[part][1]
        return found

    return value
