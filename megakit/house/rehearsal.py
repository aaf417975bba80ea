"""What many simulated games say of a scenario: what runs dry, when, and what nobody can afford."""

import statistics
from collections import Counter
from collections.abc import Iterator
from typing import Any

from megakit.core.events import Entry, replay
from megakit.core.text import Translator, percent
from megakit.parts.bots import Outcome
from megakit.parts.debrief.chapters import Findings, Line, count_line
from .rules import moves, own_moves, tracks
from .rules.reckoning import Scope
from .rules.state import HouseState, Track, holders

MOST_LINES = 12
_ENDS = ("dry", "full")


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
