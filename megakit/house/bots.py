"""Bots that know no scenario, and what their games say of one: what runs dry, and when."""

import random
import statistics
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from megakit.core.books import Books
from megakit.core.dice import Dice
from megakit.core.errors import MegakitError
from megakit.core.events import Entry, replay
from megakit.core.text import ENGLISH, Translator, percent
from megakit.parts.bots import Move, Outcome
from megakit.parts.debrief.chapters import Findings, Line, count_line
from .rules import crises, groups, moves, own_moves, polls, reminders, rolls, tracks
from .rules.meanings import TARGET
from .rules.moves import MakeMove, needs
from .rules.reckoning import Scope
from .rules.state import HouseState, RollRule, Track, holders
from .rules.throwing import HouseRoll

GIVES = 0.3
RESOLVES = 0.5
MOVES = 2
TRIES = 4
MOST_LINES = 12
_ENDS = ("dry", "full")


def play(state: HouseState, rng: random.Random, assume: Any, t: Translator) -> Iterator[Move]:
    while not state["over"]:
        for key in crises.still_open(state["crises"]):
            if rng.random() < RESOLVES:
                yield {"action": "resolve_crisis", "crisis": key}
        for key in crises.due(state["crises"], state["turn"]):
            yield {"action": "open_crisis", "crisis": key}
        for key, found in reminders.due(state).items():
            news = "" if found["secret"] else t.say(found["text"])
            yield {"action": "dismiss_reminder", "reminder": key, "news": news}
        for team in holders(state):
            yield from _moves(state, team, rng)
            yield from _rolls(state, team, rng)
            if rng.random() < GIVES:
                yield from _gift(state, team, rng)
        yield from _poll(state, rng)
        yield {"action": "end_turn", "turn": state["turn"]}


def _legal(state: HouseState, kind: type[MakeMove | HouseRoll], **fields: Any) -> list[Move]:
    books = Books(state, 0, 0, Dice(random.Random(0)), lenient=True)
    with books.trial() as trial, suppress(MegakitError):
        kind(**fields).decide(trial)
        return [] if trial.breaches else [{"action": kind.code, **fields}]
    return []


def _chosen(
    state: HouseState, team: str, rule: RollRule | None, aims: bool, rng: random.Random
) -> Move:
    """Some of a roll's modifiers, one of each choice, and a target."""
    picks: dict[str, list[str]] = {}
    for bonus in rule["modifiers"] if rule else ():
        if bonus["choice"] or (not bonus["always"] and rng.random() < 0.5):
            picks.setdefault(bonus["choice"] or f".{bonus['id']}", []).append(bonus["id"])
    others = [other for other in groups.concerned(state, None) if other != team] if aims else []
    target = {"target": rng.choice(others)} if others else {}
    return {"team": team, "apply": list(map(rng.choice, picks.values())), **target}


def _moves(state: HouseState, team: str, rng: random.Random) -> Iterator[Move]:
    made = 0
    for key in rng.sample(list(state["moves"]), len(state["moves"])):
        move = state["moves"][key]
        rule, aims = state["rolls"].get(move["roll"] or ""), TARGET in needs(state, move)
        if found := _legal(state, MakeMove, move=key, **_chosen(state, team, rule, aims, rng)):
            yield from found
            if (made := made + 1) == MOVES:
                return


def _rolls(state: HouseState, team: str, rng: random.Random) -> Iterator[Move]:
    """Each that is due, and one more that is no move's."""
    taken = {move["roll"] for move in state["moves"].values()}
    free = [key for key, rule in state["rolls"].items() if not rule["due"] and key not in taken]
    due = [key for key, rule in state["rolls"].items() if team in rolls.still_due(state, rule)]
    for key in [*due, *rng.sample(free, min(1, len(free)))]:
        rule = state["rolls"][key]
        tries = [
            _chosen(state, team, rule, TARGET in rolls.needs(state, rule), rng)
            for _ in range(TRIES)
        ]
        legal = (
            _legal(state, HouseRoll, roll=key, **f) for f in (*tries, tries[0] | {"apply": []})
        )
        yield from next(filter(None, legal), [])


def _poll(state: HouseState, rng: random.Random) -> Iterator[Move]:
    """One of those that are ready, if it has not been asked."""
    unasked = (
        k for k, poll in state["ready_polls"].items() if k not in state["polls"] and poll["options"]
    )
    if (key := next(unasked, None)) and polls.voters_of(state, state["ready_polls"][key]):
        yield {"action": "open_poll", "id": key}
        for team in polls.voters_of(state, poll := state["polls"][key]):
            choice = rng.choice(poll["options"])[ENGLISH]
            yield {"action": "cast_ballot", "poll": key, "team": team, "choice": choice}
        yield {"action": "close_poll", "poll": key}


def _gift(state: HouseState, team: str, rng: random.Random) -> Iterator[Move]:
    possible = [
        {"action": "transfer", "track": key, "team": team, "to": other, "amount": 1}
        for key, track in state["tracks"].items()
        if track["tradable"] and _can_move(state, track, team, -1)
        for other in holders(state)
        if other != team and _can_move(state, track, other, 1)
    ]
    if possible:
        gift = rng.choice(possible)
        yield from asked_for(state, team, gift) if _knows(state, gift) else [gift]


def _knows(state: HouseState, gift: Move) -> bool:
    seen = state["tracks"][gift["track"]]["seen_by"] != "control"
    return seen and not state["teams"][gift["to"]]["hidden"]


def asked_for(state: HouseState, team: str, asks: Move) -> Iterator[Move]:
    """From the team's page, and accepted by Control."""
    yield {"action": "request", "team": team, "asks": asks}
    if state["requests"][key := next(reversed(state["requests"]))]["status"] == "waiting":
        yield {"action": "answer_request", "request": key, "accept": True}


def _can_move(state: HouseState, track: Track, team: str, by: int) -> bool:
    if not tracks.has(state, track, team):
        return False
    value = track["values"][team] + by
    return tracks.within(track, value) == value >= tracks.floor(track)


def _at_an_end(track: Track, value: int, moved: int) -> str | None:
    if moved < 0 and value <= tracks.floor(track):
        return "dry"
    return "full" if moved > 0 and value == track["high"] else None


def outcome(state: HouseState, entries: list[Entry]) -> Outcome:
    """Each value as the game ends, as `track.team` or `track.world`.

    `dry TRACK` and `full TRACK` are the first turn in which it was so, for the team `who …`.
    `affordable MOVE` is whether any team could ever pay for it.
    """
    found: Outcome = {f"{end} {key}": None for key in state["tracks"] for end in _ENDS}
    found |= {f"who {name}": None for name in found}
    then: Any = {}
    unaffordable = set(state["moves"])
    for entry in entries:
        replay([entry], then)
        added = (event for event in entry.events if event.op == "add")
        for event in (event for event in added if event.path.startswith("tracks.")):
            _, key, _, owner = event.path.split(".")
            end = _at_an_end(track := then["tracks"][key], track["values"][owner], event.value)
            if end and not found.get(f"{end} {key}"):
                found |= {f"{end} {key}": entry.turn, f"who {end} {key}": owner}
        everyone = entry.action in ("create", "end_turn")
        teams = holders(then) if everyone else filter(None, map(entry.fields.get, ("team", "to")))
        unaffordable -= {key for team in teams for key in _affordable(then, team, unaffordable)}
    values = {
        f"{key}.{owner}": value
        for key, track in state["tracks"].items()
        for owner, value in tracks.values_in_play(state, track).items()
    }
    paid = {f"affordable {key}": key not in unaffordable for key in state["moves"]}
    return values | {"turn": state["turn"]} | found | paid


def _affordable(state: HouseState, team: str, keys: set[str]) -> Iterator[str]:
    scope = Scope(state, team)
    for key in keys if team in state["teams"] else ():
        move = state["moves"][key]
        if move["made"] or (
            moves.is_open(scope, move) and not own_moves.button(scope, key, True)["obstacle"]
        ):
            yield key


def findings(start: HouseState, outcomes: list[Outcome], t: Translator) -> Findings:
    def ends_at(key: str, track: Track) -> Line:
        values = [
            found[f"{key}.{owner}"] for found in outcomes for owner in tracks.owners(start, track)
        ]
        return count_line(t("house.rehearsal.ends", track=track["name"]), values, t)

    reached = sorted(_bounds(start, outcomes, t), key=lambda found: -found[0])
    never = [
        move["name"]
        for key, move in start["moves"].items()
        if not any(o[f"affordable {key}"] for o in outcomes)
    ]
    remarks = [line for _, line in reached[:MOST_LINES]] or [t("house.rehearsal.no_bounds")]
    if start["moves"]:
        remarks.append(
            t("house.rehearsal.never", moves=never) if never else t("house.rehearsal.all")
        )
    listed = [(key, track) for key, track in start["tracks"].items() if tracks.owners(start, track)]
    if more := len(listed[MOST_LINES:]) + len(reached[MOST_LINES:]):
        remarks.append(t("house.rehearsal.more", count=more))
    return Findings([ends_at(*pair) for pair in listed[:MOST_LINES]], remarks, [])


def _bounds(
    start: HouseState, outcomes: list[Outcome], t: Translator
) -> Iterator[tuple[float, str]]:
    for key, track in start["tracks"].items():
        for end in _ENDS:
            if games := [found for found in outcomes if found[f"{end} {key}"]]:
                [(first, _)] = Counter(found[f"who {end} {key}"] for found in games).most_common(1)
                turn = statistics.median_low(found[f"{end} {key}"] for found in games)
                share = len(games) / len(outcomes)
                line = t(
                    f"house.rehearsal.{end}", track=track["name"], share=percent(share), turn=turn
                )
                if track["per"] == "team":
                    line += " " + t("house.rehearsal.first", team=start["teams"][first]["name"])
                yield share, line
