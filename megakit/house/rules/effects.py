"""Tables of amounts: a cost, a gain, a result's changes, or one side of a trade.

A key is a track's id, or `thing:` or `kind:` and an id. Before it may stand `target.` or `all.`.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from megakit.core.books import require
from megakit.core.errors import MegakitError
from megakit.core.text import Message, msg
from megakit.reading import values
from ..view import WORLD, Words
from . import groups, meanings, things, tracks
from .meanings import TARGET, TEAM, TOTAL, Read, reads
from .naming import Named, at, find, match, require_free
from .reckoning import Scope, unseen
from .state import Amounts, Formula, HouseBooks, HouseState

THING, KIND, ALL = "thing:", things.KIND, "all"
_WHOSE = {TARGET: TARGET, "objetivo": TARGET, **dict.fromkeys(groups.EVERYONE, ALL)}


class Effect(NamedTuple):
    what: str
    owner: str
    amount: int
    working: tuple[Message, ...] = ()
    seen: bool = True
    """Whether the acting team may know the amount."""


def split(key: str) -> tuple[str, str]:
    """Whose, and what."""
    whose, _, what = key.rpartition(".")
    return whose or TEAM, what


def bare(what: str) -> str:
    return what.removeprefix(THING).removeprefix(KIND)


def name_of(state: HouseState, what: str) -> Words:
    known: Named = meanings.kinds(state) if ":" in what else state["tracks"]
    name: Words = known.get(bare(what), {"name": {"en": bare(what)}})["name"]
    return name


def table_in(written: Amounts | str, known: Named) -> Amounts:
    names = [*known, *(name for one in known.values() for name in one["name"].values())]
    return values.amounts(written, names) if isinstance(written, str) else written


def resolved(state: HouseState, written: Amounts | str, has: Collection[str]) -> Amounts:
    """With ids for names. `has` is as for a formula."""
    known: Named = {**meanings.kinds(state), **state["tracks"]}
    found: Amounts = {}
    for name, formula in table_in(written, known).items():
        with at(name):
            require_free(found, key := _key(state, known, name))
            found[key] = meanings.resolved(state, formula, has)
    return found


def _key(state: HouseState, known: Named, written: str) -> str:
    first, _, rest = written.partition(".")
    whose = _WHOSE.get(first.strip().lower()) if rest and not match(known, written) else None
    name = (rest if whose else written).strip(" []")
    key = match(state["tracks"], name) or find(known, bare(name), "either")
    if key not in state["tracks"] or name != bare(name):
        key = (THING if key in state["things"] else KIND) + key
    return f"{whose}.{key}" if whose else key


def resolved_cost(state: HouseState, written: Amounts | str) -> Amounts:
    cost = resolved(state, written, (TEAM, TARGET))
    for key, formula in cost.items():
        name = name_of(state, split(key)[1])
        require(split(key)[0] == TEAM and KIND not in key, "house.invalid.cost_of", name=name)
        require(isinstance(formula, str) or formula >= 0, "house.invalid.cost_below", name=name)
    for read in unseen_in(state, cost):
        raise MegakitError("house.invalid.cost_unseen", name=meanings.name_of(state, read))
    return cost


def _as_read(key: str) -> Read:
    whose, what = split(key)
    return Read("things" if ":" in what else "track", bare(what), TEAM if whose == ALL else whose)


def unseen_in(state: HouseState, cost: Amounts) -> list[Read]:
    found = [*map(_as_read, cost), *(read for formula in cost.values() for read in reads(formula))]
    return [read for read in found if unseen(state, read)]


def whose(state: HouseState, tables: Iterable[Amounts], formulas: Iterable[Formula]) -> set[str]:
    """Which of the team and the target they need."""
    keys = [key for table in tables for key in table if split(key)[0] != ALL]
    found = [*map(_as_read, keys), *(read for formula in formulas for read in reads(formula))]
    return {
        read.whose
        for read in found
        if read.what == "things"
        or (read.what == "track" and state["tracks"][read.key]["per"] == "team")
    }


def _owners(scope: Scope, key: str) -> list[str]:
    state, (whose, what) = scope.state, split(key)
    track = state["tracks"].get(what)
    if track and (track["per"] == "world" or whose == ALL):
        return tracks.owners(state, track)
    if whose == ALL:
        return groups.concerned(state, None)
    team = scope.target if whose == TARGET else scope.team
    return [team] if team and (not track or tracks.has(state, track, team)) else []


def worked_out(
    scope: Scope, table: Amounts, times: int = 1, knows_total: bool = False
) -> list[Effect]:
    found = []
    for key, formula in table.items():
        amount, working = scope.within_limits(formula, times), tuple(scope.working(formula))
        has_total = any(read.what == TOTAL for read in reads(formula))
        seen = scope.is_seen(formula) and (knows_total or not has_total)
        found += [Effect(split(key)[1], o, amount, working, seen) for o in _owners(scope, key)]
    return found


def can_pay_with(scope: Scope, cost: Amounts) -> bool:
    """Whether the team has such tracks at all."""
    return all(_owners(scope, key) for key in cost)


def cost_of(scope: Scope, tables: Iterable[Amounts], times: int = 1) -> list[Effect]:
    """A formula that comes out below zero costs nothing."""
    found = []
    for table in tables:
        for key in (key for key in table if not _owners(scope, key)):
            team = scope.state["teams"][scope.team]["name"] if scope.team else None
            raise MegakitError("house.error.not_for", name=name_of(scope.state, key), team=team)
        found += [
            one._replace(amount=max(0, one.amount)) for one in worked_out(scope, table, times)
        ]
    return merged(found)


def merged(effects: Iterable[Effect]) -> list[Effect]:
    """Those on one number are added up before any stops at a bound, so their order is nothing."""
    found: dict[tuple[str, str], Effect] = {}
    for one in effects:
        if before := found.get(one[:2]):
            working, seen = before.working + one.working, before.seen and one.seen
            one = Effect(*one[:2], before.amount + one.amount, working, seen)
        found[one[:2]] = one
    return [found[key] for key in sorted(found, key=lambda key: (KIND in key[0], key[0]))]


def stock(state: HouseState, what: str, owner: str) -> int:
    """How much of it can be spent."""
    if track := state["tracks"].get(what):
        return max(0, track["values"][owner] - tracks.floor(track))
    return len(things.held(state, owner, bare(what)))


def shortfall(state: HouseState, costs: Iterable[Effect]) -> Message | None:
    lines = [
        msg("house.short_of", name=name_of(state, one.what), needed=one.amount, held=held)
        for one in costs
        if one.amount > (held := stock(state, one.what, one.owner))
    ]
    return msg("house.error.cannot_pay", lines=lines) if lines else None


def require_paid(state: HouseState, costs: Iterable[Effect]) -> None:
    if short := shortfall(state, costs):
        raise MegakitError("house.error.cannot_pay", lines=short["lines"])


def pay(books: HouseBooks, costs: list[Effect], why: str) -> None:
    require_paid(books.state, costs)
    apply(books, [one._replace(amount=-one.amount) for one in costs], why)


def apply(books: HouseBooks, effects: Iterable[Effect], why: str, must: bool = False) -> None:
    """Each stops at its bounds. With `must`, a deck that runs out is a refusal."""
    for what, owner, amount, working, _ in merged(effects):
        if ":" not in what:
            if amount or working:
                tracks.move_track(books, what, owner, amount, why, working)
        elif amount >= 0:
            things.deal(books, owner, what.removeprefix(THING), amount, must)
        else:
            _discard(books, owner, what.removeprefix(THING), -amount, why)


def _discard(books: HouseBooks, team: str, what: str, count: int, why: str) -> None:
    held = things.held(books.state, team, what)
    for key, number in Counter(key for key, _ in held[:count]).items():
        things.spend(books, team, key, number, why)


def knows(state: HouseState, team: str, what: str) -> bool:
    """Whether a team sees its own, or the world's, of that."""
    if track := state["tracks"].get(what):
        has = track["per"] == "world" or tracks.has(state, track, team)
        return has and track["seen_by"] != "control"
    return ":" in what and not unseen(state, _as_read(what))


def said_to_its_team(state: HouseState, team: str, effects: Iterable[Effect]) -> list[Message]:
    """Only those on its own numbers and the world's."""
    return [
        change(name_of(state, one.what), one.amount if one.seen else None)
        for one in merged(effects)
        if one.owner in (team, WORLD) and knows(state, team, one.what)
    ]


def change(name: Words, amount: int | None) -> Message:
    key = "house.change_unknown" if amount is None else "house.change"
    return msg(key, track=name, amount=amount)


def for_whom(key: str, said: Message) -> Message:
    return said if split(key)[0] == TEAM else msg(f"house.change_for.{split(key)[0]}", change=said)


def as_written(state: HouseState, table: Amounts, sign: int = 1) -> list[Message]:
    """For Control: the rule itself."""
    found = []
    for key, formula in table.items():
        name = name_of(state, split(key)[1])
        if isinstance(formula, int):
            found.append(for_whom(key, change(name, sign * formula)))
        else:
            line = "house.change_by" if sign > 0 else "house.change_less"
            found.append(
                for_whom(key, msg(line, track=name, formula=meanings.worded(state, formula)))
            )
    return found
