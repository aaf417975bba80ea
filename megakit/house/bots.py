"""Bots that know no scenario: each team makes a roll, and now and then gives something away."""

import random
from collections.abc import Iterator
from typing import Any

from megakit.core.events import Entry
from megakit.core.text import Translator
from megakit.house.rules import crises, reminders, tracks
from megakit.house.rules.state import HouseState, Track, holders
from megakit.parts.bots import Move, Outcome
from megakit.parts.debrief.chapters import Findings, count_line

GIVES = 0.3
RESOLVES = 0.5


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
            if state["rolls"]:
                key = rng.choice(list(state["rolls"]))
                apply = [m["id"] for m in state["rolls"][key]["modifiers"] if rng.random() < 0.5]
                yield {"action": "house_roll", "roll": key, "team": team, "apply": apply}
            if rng.random() < GIVES:
                yield from _gift(state, team, rng)
        yield {"action": "end_turn", "turn": state["turn"]}


def _gift(state: HouseState, team: str, rng: random.Random) -> Iterator[Move]:
    possible = [
        {"action": "transfer", "track": key, "team": team, "to": other, "amount": 1}
        for key, track in state["tracks"].items()
        if track["per"] == "team" and _can_move(track, team, -1)
        for other in holders(state)
        if other != team and _can_move(track, other, 1)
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
    yield {"action": "answer_request", "request": list(state["requests"])[-1], "accept": True}


def _can_move(track: Track, team: str, by: int) -> bool:
    return tracks.within(track, track["values"][team] + by) == track["values"][team] + by


def outcome(state: HouseState, entries: list[Entry]) -> Outcome:
    """Each value as the game ends, as `track.team` or `track.world`."""
    return {
        f"{key}.{owner}": value
        for key, track in state["tracks"].items()
        for owner, value in tracks.values_in_play(state, track).items()
    } | {"turn": state["turn"]}


def findings(start: HouseState, outcomes: list[Outcome], t: Translator) -> Findings:
    lines = [
        count_line(
            t.say(tracks.label(start, key, owner)),
            [found[f"{key}.{owner}"] for found in outcomes],
            t,
        )
        for key, track in start["tracks"].items()
        for owner in tracks.owners(start, track)
    ]
    return Findings(lines, [], [])
