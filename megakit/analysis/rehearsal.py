"""Bots play a scenario through the real rules, many times over."""

import itertools
import multiprocessing
import random
import signal
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from megakit import registry
from megakit.core import limits
from megakit.core.books import look_up, require
from megakit.core.engine import Engine, first_row
from megakit.core.events import State
from megakit.core.fields import Model, Whole
from megakit.core.files import PathLike
from megakit.core.log import write_new
from megakit.core.text import Translator, system_language
from megakit.core.upgrades import Row
from megakit.parts.bots import Outcome, random_moves
from megakit.parts.debrief.chapters import Findings
from megakit.parts.game import Game
from megakit.session import Session, load

if TYPE_CHECKING:
    import pandas as pd

# A made-up clock, so that a seed always gives the same file.
_START = datetime(2020, 1, 1, 10, tzinfo=UTC).timestamp()
_SECONDS_PER_ENTRY = 30


class _Run(Model):
    games: Annotated[Whole, Field(ge=1, le=limits.REHEARSAL_GAMES)]
    seed: Annotated[Whole, Field(ge=-(2**64), le=2**64)]
    workers: Annotated[Whole, Field(ge=1, le=limits.REHEARSAL_WORKERS)]


@dataclass(frozen=True)
class Plan:
    """All that decides how each game goes. A game depends on its number, never on its worker."""

    state: State
    assumptions: Model
    seed: int
    lang: str

    @property
    def game(self) -> Game[Any, Any]:
        return registry.of(self.state)

    def play(self, number: int) -> Engine:
        rng = random.Random(f"{self.seed} {number}")
        ids = random.Random(f"ids {self.seed} {number}")
        ticks = itertools.count(_START + _SECONDS_PER_ENTRY, _SECONDS_PER_ENTRY)
        first = first_row(self.game, self.state, _START, ids.randbytes(16).hex())
        engine = Engine([first], registry.find, ticks.__next__, rng)
        play, t = self.game.bots().play, self.game.translator(self.lang)
        moves = play(engine.state, rng, self.assumptions, t) if play else random_moves(engine, rng)
        for move in moves:
            engine.submit(move, "bot", ids.randbytes(16).hex())
        return engine

    def outcome(self, number: int) -> Outcome:
        engine = self.play(number)
        return {"game": number, **self.game.bots().outcome(engine.state, engine.standing)}


@dataclass(frozen=True)
class Rehearsal:
    """Simulated games of one scenario. Get one from `simulate`."""

    plan: Plan
    outcomes: list[Outcome]

    def frame(self) -> "pd.DataFrame":
        """One row per game."""
        import pandas as pd

        return pd.DataFrame(self.outcomes).convert_dtypes()

    def game(self, number: int = 1, path: PathLike | None = None) -> Session:
        """One of the games, played again in full. With `path`, it is saved there as well."""
        look_up({str(outcome["game"]): outcome for outcome in self.outcomes}, str(number))
        return _as_session(self.plan.play(number).rows, path)

    def heading(self, t: Translator) -> str:
        """How many games, and from which seed."""
        return t("rehearsal.heading", games=len(self.outcomes), seed=self.plan.seed)

    def findings(self, t: Translator) -> Findings:
        """The figures and charts of all the games."""
        game = self.plan.game
        return game.bots().findings(self.plan.state, self.outcomes, game.translator(t.lang))

    def about_the_bots(self, t: Translator) -> str:
        """What they do and leave undone."""
        key = f"rehearsal.bots.{self.plan.game.name}"
        return t(key if t.has(key) else "rehearsal.random_bots")

    def settings(self, t: Translator) -> list[tuple[str, str, str]]:
        """Each of the bots' assumptions: its name, its value and what it means."""
        values = self.plan.assumptions.model_dump().items()
        return [(name, f"{value:g}", t(f"rehearsal.assume.{name}")) for name, value in values]

    def __repr__(self) -> str:
        return f"<megakit rehearsal of {len(self.outcomes)} games, seed {self.plan.seed}>"


def simulate(
    scenario: PathLike,
    games: int = 200,
    seed: int = 1,
    *,
    assume: Mapping[str, Any] | None = None,
    workers: int = 1,
    lang: str | None = None,
    progress: Callable[[Iterator[Outcome]], Iterable[Outcome]] = iter,
    **options: Any,
) -> Rehearsal:
    """Rehearse a scenario. `options` are those of `megakit.create`; `progress` may be `tqdm`.

    With more than one worker, a script must call this under `if __name__ == "__main__":`.
    """
    run = _Run(games=games, seed=seed, workers=workers)
    plan = _plan(registry.scenario(scenario), options, assume or {}, run.seed, lang)
    return Rehearsal(plan, list(progress(_outcomes(plan, run.games, run.workers))))


def demo(
    game: str, path: PathLike | None = None, *, finished: bool = True, lang: str | None = None
) -> Session:
    """A simulated game of a built-in scenario, always the same one. Without `path`, in memory."""
    chosen = registry.find(game).bots().demo
    rows = _plan(registry.scenario(game), dict(chosen.options), {}, chosen.seed, lang).play(1).rows
    if not finished:
        late = (e for e, _ in rows if e.turn > 0.6 * rows[-1].entry.turn)
        stop = next((e for e in late if e.action == chosen.stops_before), rows[-1].entry)
        rows = rows[: stop.id - 1]
    return _as_session(rows, path)


def _plan(
    scenario: dict[str, Any],
    options: dict[str, Any],
    assume: Mapping[str, Any],
    seed: int,
    lang: str | None,
) -> Plan:
    state = registry.first_state(scenario, options, simulated=True)
    assumptions = registry.of(state).bots().assumptions
    require(assumptions.model_fields or not assume, "rehearsal.error.no_settings")
    return Plan(state, assumptions(**assume), seed, lang or system_language())


def _outcomes(plan: Plan, games: int, workers: int) -> Iterator[Outcome]:
    numbers = range(1, games + 1)
    if min(workers, games) == 1:
        yield from map(plan.outcome, numbers)
        return
    # Spawn is all that Windows has. Ctrl-C is left to this process, which stops the workers.
    context, deaf = multiprocessing.get_context("spawn"), (signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(min(workers, games), context, signal.signal, deaf)
    try:
        yield from pool.map(plan.outcome, numbers, chunksize=2)
    finally:
        pool.shutdown(cancel_futures=True)


def _as_session(rows: list[Row], path: PathLike | None) -> Session:
    if path is None:
        return Session(Engine(rows, registry.find))
    write_new(path, rows)
    return load(path)
