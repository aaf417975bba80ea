"""A game's bots, and the plain ones that fill in its actions at random."""

import random
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from megakit.core import countries
from megakit.core.actions import Action, Roll
from megakit.core.books import S
from megakit.core.engine import Engine
from megakit.core.errors import MegakitError
from megakit.core.events import Entry
from megakit.core.field_types import field_type
from megakit.core.fields import Model
from megakit.core.rules import SHARED
from megakit.core.text import Translator
from megakit.parts.debrief.chapters import Findings, count_line
from megakit.parts.debrief.part import numbers_in

Move = dict[str, Any]
"""An action in dict form."""
Outcome = dict[str, Any]
"""One simulated game, as a row of a DataFrame."""

MOST_TURNS = 12
TRIES_PER_ACTION = 3


def random_moves(engine: Engine, rng: random.Random) -> Iterator[Move]:
    """Each turn, a few tries at each action. Only those that break no rule are entered."""
    shared = [action.code for action in SHARED]
    own = [action for action in engine.rules.actions if action.code not in shared]
    for _ in range(MOST_TURNS):
        tries = [_at_random(a, rng) for a in rng.choices(own, k=TRIES_PER_ACTION * len(own))]
        for move in (*tries, {"action": "end_turn", "turn": engine.state["turn"]}):
            if not engine.state["over"] and _is_legal(engine, move):
                yield move


def _at_random(action: type[Action[Any]], rng: random.Random) -> Move:
    move: Move = {"action": action.code}
    for name, field in action.model_fields.items():
        kind, choices, low, high = field_type(field)
        small = range(least := min(high, max(low, 1)), min(high, least + 2) + 1)
        pools = {"whole": small, "flag": [True, False], "country": list(countries.world())}
        if field.is_required() or (
            kind in ("choice", "whole", "flag") and name not in Roll.model_fields
        ):
            move[name] = rng.choice(choices or list(pools.get(kind, ["bot"])))
    return move


def _is_legal(engine: Engine, move: Move) -> bool:
    try:
        return not engine.preview(move).breaches
    except MegakitError:
        return False


def _outcome(state: Mapping[str, Any], entries: list[Entry]) -> Outcome:
    return {"turn": state["turn"], **numbers_in(state)}


def _findings(start: Any, outcomes: list[Outcome], t: Translator) -> Findings:
    paths = [path for path in outcomes[0] if path != "game" and all(path in o for o in outcomes)]
    lines = [count_line(t.say(p, "path"), [o[p] for o in outcomes], t) for p in paths]
    return Findings(lines, [], [])


class Demo(NamedTuple):
    """Which simulated game is shown, and the action before which its mid-game stops."""

    seed: int = 1
    stops_before: str = "end_turn"
    options: Mapping[str, Any] = {}


@dataclass(frozen=True, kw_only=True)
class Bots(Generic[S]):
    """Who plays a game's rehearsals and its demo."""

    play: Callable[[S, random.Random, Any, Translator], Iterator[Move]] | None = None
    """Yields moves to the end of the game. Each is entered before the next is asked for."""
    assumptions: type[Model] = Model
    """The settings of `--assume`, which `play` is given."""
    outcome: Callable[[S, list[Entry]], Outcome] = _outcome
    findings: Callable[[S, list[Outcome], Translator], Findings] = _findings
    demo: Demo = Demo()  # noqa: RUF009 (a tuple)
