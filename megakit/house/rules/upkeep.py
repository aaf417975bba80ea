"""As a turn ends: each track's change, what has been on its way, and who cannot pay."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from megakit.core import limits
from megakit.core.text import Message, msg
from ..view import WORLD
from . import effects, groups, tracks
from .effects import Effect
from .reckoning import Scope
from .results import inform
from .state import Formula, HouseBooks, HouseState, Track

MOST_WORKED = 100
"""With more formulas than this, the receipt has each track's total."""
MOST_TOLD = 3
"""Of the workings, to each team."""

_ByOwner = dict[str, int]


def _formulas(state: HouseState, track: Track, owners: list[str]) -> list[tuple[str, Formula]]:
    each = track["each_turn"]
    if not isinstance(each, dict):
        return [(owner, each) for owner in owners] if each else []
    return [(o, formula) for o in owners if (formula := groups.share(state, each, o))]


class Closing:
    """What the end of a turn does, worked out before any of it is done."""

    def __init__(self, state: HouseState, turn: int, only_floored: bool = False) -> None:
        self.state, self.scope = state, Scope(state, turn=turn)
        self.amounts: dict[str, _ByOwner] = defaultdict(dict)
        self.formulas: dict[tuple[str, str], str] = {}
        self.too_large: list[Message] = []
        self.things: list[Effect] = []
        everyone = groups.concerned(state, None)
        for key, track in state["tracks"].items():
            if track["each_turn"] and not (only_floored and track["low"] is None):
                is_plain = track["per"] == "team" and not track["for"]
                self._add(key, track, everyone if is_plain else tracks.owners(state, track))
        self.arriving = {
            k: sent for k, sent in state["on_the_way"].items() if sent["turn"] <= turn + 1
        }
        for gain in (gain for sent in self.arriving.values() for gain in sent["gains"]):
            what, owner, amount = gain["what"], gain["owner"], gain["amount"]
            if ":" in what:
                self.things.append(Effect(what, owner, amount))
            elif what in state["tracks"] and owner in state["tracks"][what]["values"]:
                self.amounts[what][owner] = self.amounts[what].get(owner, 0) + amount

    def _add(self, key: str, track: Track, owners: list[str]) -> None:
        scope = self.scope.of(None)
        for owner, formula in _formulas(self.state, track, owners):
            scope.team = owner if track["per"] == "team" else None
            if abs(amount := scope.value(formula)) > limits.TRACK_NUMBER:
                name = tracks.label(self.state, key, owner)
                self.too_large.append(
                    msg("house.told.too_large", track=name, limit=limits.TRACK_NUMBER)
                )
                continue
            self.amounts[key][owner] = amount
            if isinstance(formula, str):
                self.formulas[key, owner] = formula

    def short(self) -> Iterator[tuple[str, _ByOwner]]:
        """By track, each team that cannot pay, and by how much."""
        for key, amounts in self.amounts.items():
            track = self.state["tracks"][key]
            if track["per"] == "team" and (low := track["low"]) is not None:
                lacking = ((o, low - track["values"][o] - n) for o, n in amounts.items())
                if found := {owner: n for owner, n in lacking if n > 0}:
                    yield key, found

    def notices(self) -> list[Message]:
        teams = self.state["teams"]
        return self.too_large[:MOST_WORKED] + [
            msg(
                "house.told.short",
                track=self.state["tracks"][key]["name"],
                teams=[
                    msg("house.short_by", team=teams[k]["name"], amount=n) for k, n in by.items()
                ],
            )
            for key, by in self.short()
        ]

    def own_lines(self) -> dict[str, list[Message]]:
        """For each team: how its changes came about, and what it could not pay."""
        state, found = self.state, defaultdict[str, list[Message]](list)
        for (key, owner), formula in self.formulas.items():
            has_room = owner != WORLD and len(found[owner]) < MOST_TOLD
            if has_room and self.amounts[key][owner] and self._is_seen(key, owner):
                scope = self.scope.of(owner)
                about = {"amount": scope.value(formula), "working": scope.working(formula) or None}
                found[owner].append(
                    msg("house.worked", track=state["tracks"][key]["name"], **about)
                )
        for key, lacking in self.short():
            for owner in (owner for owner in lacking if effects.knows(state, owner, key)):
                amount = lacking[owner] if self._is_seen(key, owner) else "?"
                name = state["tracks"][key]["name"]
                found[owner].append(msg("house.own.short", track=name, amount=amount))
        return found

    def _is_seen(self, key: str, team: str) -> bool:
        formula = self.formulas.get((key, team), 0)
        return effects.knows(self.state, team, key) and self.scope.of(team).is_seen(formula)


def _is_news(amount: int, working: Sequence[Message] | None) -> bool:
    return bool(working and (amount or working[-1]["msg"] == "house.formula.by_zero"))


def settle(books: HouseBooks) -> None:
    """The turn's number has just changed."""
    state = books.state
    closing = Closing(state, state["turn"] - 1)
    notices, own_lines = closing.notices(), closing.own_lines()
    worked = closing.formulas if len(closing.formulas) <= MOST_WORKED else {}
    workings = {
        (key, owner): closing.scope.of(None if owner == WORLD else owner).working(formula)
        for (key, owner), formula in worked.items()
    }
    for key, sent in closing.arriving.items():
        for gain in (gain for gain in sent["gains"] if (gain["what"], gain["owner"]) in workings):
            arrived = effects.change(sent["name"], gain["amount"])
            workings[gain["what"], gain["owner"]].insert(0, arrived)
        books.remove(f"on_the_way.{key}")
        books.tell(
            "house.told.arrives", name=sent["name"], team=state["teams"][sent["team"]]["name"]
        )
        own_lines[sent["team"]].append(msg("house.own.arrived", name=sent["name"]))
    for key, amounts in closing.amounts.items():
        told = [o for o, n in amounts.items() if _is_news(n, workings.get((key, o)))]
        told = told if len(amounts) > 1 else list(amounts)
        for owner in told:
            working = workings.get((key, owner), ())
            tracks.move_track(books, key, owner, amounts[owner], "each_turn", working)
        rest = (owner for owner in amounts if owner not in told)
        moved = [tracks.move(books, key, owner, amounts[owner], "each_turn") for owner in rest]
        if any(moved):
            books.tell("house.told.each_turn", track=state["tracks"][key]["name"], total=sum(moved))
    effects.apply(books, closing.things, "move")
    for notice in notices:
        books.tell(notice.pop("msg"), **notice)
    for team, lines in own_lines.items():
        if lines:
            inform(books, team, "house.own.new_turn", lines=lines)
