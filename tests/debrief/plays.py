"""Games for the debrief's tests."""

import json
import random
from contextlib import suppress
from functools import cache

from megakit import MegakitError, Session, analysis, games
from megakit.analysis.pages import report_page
from megakit.analysis.record import Record
from megakit.core.keeper import Keeper
from megakit.core.text import Translator
from megakit.ui import assets
from tests.support import Table

GAMES = list(games.PACKAGES)
SKIES = "watch-the-skies"
MARKUP = '<img src=x onerror="window.hacked=1"></script><b>%{y}</b>'


@cache
def _demo_entries(game):
    return analysis.demo(game, lang="en").entries()


def finished(game):
    return Session(Keeper(_demo_entries(game), games.find))


def session_of(table):
    return Session(table.keeper)


def page(session, lang="en", secrets=False):
    """The report without plotly.js, which would drown a failing test's message."""
    html = report_page(Record.of(session), Translator(lang), secrets=secrets)
    return html.replace(assets.large_files()["plotly.min.js"].read_text("utf-8"), "")


def untidy(game, seed, length):
    """The demo's actions, with undos, corrections and late teams in among them."""
    rng, table = random.Random(seed), Table(game, seed=seed)
    keeper = table.keeper
    for entry in _demo_entries(game)[1:length]:
        with suppress(MegakitError):  # other dice have made some of them impossible
            keeper.submit({"action": entry.action, **entry.fields, "override": "test"})
        with suppress(MegakitError):
            if rng.random() < 0.1 and (
                open_to_undo := list(filter(keeper.can_undo, keeper.entries))
            ):
                keeper.undo(rng.choice(open_to_undo[-4:]).id, [e.id for e in keeper.standing])
            elif rng.random() < 0.1:
                keeper.submit(_correction(keeper, rng))
    return table


def _correction(keeper, rng):
    path = rng.choice(list(keeper.game.actions["adjust"].dials(keeper.state)))
    adjust = {"action": "adjust", "path": path, "amount": rng.choice([-1, 2]), "reason": "Slip"}
    nation = rng.choice(["ARG", "MEX", "JPN"])
    teams = [{"action": code, "nation": nation} for code in ("add_team", "drop_team")]
    return rng.choice([adjust, *teams] if keeper.game.name == SKIES else [adjust])


def as_json(value):
    return json.loads(json.dumps(value))
