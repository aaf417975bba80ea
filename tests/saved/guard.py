"""What every saved game must still be able to do."""

import random
import re
from contextlib import suppress
from itertools import islice, repeat

import megakit
from megakit import MegakitError, analysis, registry
from megakit.analysis.pages import report_page
from megakit.core.text import Translator
from megakit.desks.desk import forms_of
from megakit.pages import board, paper
from megakit.session import open_engine, record_of
from tests.shapes import misfits, state_type
from tests.support import Phone


def has_todays_shape(session):
    record = record_of(session)
    for state in record.closings:
        assert misfits(state, state_type(record.rules), extra=["radio"]) == []


def draws_every_page(session, lang):
    record, t, phone = record_of(session), Translator(lang), Phone(session.path, lang=lang)
    for form in forms_of(record.rules.name):
        phone.open(form)
        phone.unfold_all()
        assert phone.frame["form"] == form
    for view in record.views:
        board.draw(view, t)
        board.summary(view, t)
    paper.control_page(record.state, t)
    paper.team_pages(record.state, t)
    for secrets in (False, True):
        report_page(record, t, secrets=secrets)


def plays_to_the_end(session):
    """From where it stopped; a finished game, from its second turn. Returns the finished game."""
    if session.public()["over"]:
        session = analysis.copy_from_turn(session, session.path.with_stem("again"), 2)
    engine = open_engine(session.path)
    game = registry.of(engine.state)
    bots = game.bots()
    moves = bots.play(engine.state, random.Random(1), bots.assumptions(), game.translator("en"))
    for move in islice(moves, 5000):
        with suppress(MegakitError):  # they take the open turn for a fresh one
            engine.submit(move)
    assert engine.state["over"]
    return megakit.load(session.path)


DROPPED = re.compile(r"\.nations\.[A-Z]{3}\.active|\.modifiers\.[^.]+\.nation")
"""What upgrades have taken out, since `teams` and `team` say the same."""


def holds(now, then, path=""):
    """Whether a state has all that it had, with the same values. It may have gained fields."""
    if isinstance(then, dict):
        kept = [key for key in then if not DROPPED.fullmatch(f"{path}.{key}")]
        return all(key in now and holds(now[key], then[key], f"{path}.{key}") for key in kept)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then, repeat(path)))
    return now == then
