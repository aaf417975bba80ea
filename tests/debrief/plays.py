"""Games for the debrief's tests."""

import json
import random
from contextlib import suppress
from functools import cache

from megakit import MegakitError, Session, analysis, registry
from megakit.analysis.pages import report_page
from megakit.core.engine import Engine
from megakit.core.text import Translator
from megakit.session import record_of
from megakit.ui import assets
from tests.support import Table

GAMES = list(registry.BUILT_IN)
SKIES = "watch-the-skies"
MARKUP = '<img src=x onerror="window.hacked=1"></script><b>%{y}</b>'


@cache
def _demo_rows(game):
    return record_of(analysis.demo(game, lang="en")).rows


def finished(game):
    return Session(Engine(_demo_rows(game), registry.find))


def session_of(table):
    return Session(table.engine)


def page(session, lang="en", secrets=False):
    """The report without plotly.js, which would drown a failing test's message."""
    html = report_page(record_of(session), Translator(lang), secrets=secrets)
    return html.replace(assets.large_files()["plotly.min.js"].read_text("utf-8"), "")


def untidy(game, seed, length):
    """The demo's actions, with undos, corrections and late teams in among them."""
    rng, table = random.Random(seed), Table(game, seed=seed)
    engine = table.engine
    for entry, _ in _demo_rows(game)[1:length]:
        with suppress(MegakitError):  # other dice have made some of them impossible
            engine.submit({"action": entry.action, **entry.fields, "override": "test"})
        with suppress(MegakitError):
            if rng.random() < 0.1 and (
                open_to_undo := list(filter(engine.can_undo, engine.entries))
            ):
                engine.undo(rng.choice(open_to_undo[-4:]).id, [e.id for e in engine.standing])
            elif rng.random() < 0.1:
                engine.submit(_correction(engine, rng))
    return table


def _correction(engine, rng):
    path = rng.choice(list(engine.rules.by_code["adjust"].dials(engine.state)))
    adjust = {"action": "adjust", "path": path, "amount": rng.choice([-1, 2]), "reason": "Slip"}
    nation = rng.choice(["ARG", "MEX", "JPN"])
    teams = [{"action": code, "nation": nation} for code in ("add_team", "drop_team")]
    return rng.choice([adjust, *teams] if engine.rules.name == SKIES else [adjust])


def as_json(value):
    return json.loads(json.dumps(value))
