import random
import threading
from contextlib import suppress

import pytest

import megakit
from megakit import MegakitError
from megakit.core.text import LANGUAGES, Translator
from megakit.galactica import bots
from megakit.pages import paper
from tests.skies.moves import TEXT, random_action
from tests.support import Phone, Table, slow_except


def pages(state):
    return [
        page(state, Translator(lang))
        for lang in LANGUAGES
        for page in (paper.control_page, paper.team_pages)
    ]


@pytest.mark.slow
def test_skies_sheets_print_in_any_state_and_keep_text_as_text():
    rng, play = random.Random(3), Table("watch-the-skies")
    for step in range(1200):
        with suppress(MegakitError):
            play.engine.submit(random_action(play.state, rng))
        if step % 60 == 0:
            assert not any(TEXT in page for page in pages(play.state))


@pytest.mark.parametrize("depth", slow_except(["dials", "full"], "full"))
def test_galactica_sheets_print_throughout_a_game_and_notes_stay_with_control(depth):
    rng, play = random.Random(3), Table("galactica", depth=depth)
    play("note", text="I suspect Baltar")
    while action := bots.next_action(play.state, rng):
        if play.engine.submit(action).id % 10 == 0:
            assert ["I suspect" in page for page in pages(play.state)] == [True, False] * 2


def test_a_printed_resolution_has_what_was_typed(tmp_path):
    session = megakit.create(tmp_path / "day.megakit", "watch-the-skies")
    for action in (
        {"action": "open_vote", "title": "Relief"},
        {"action": "cast_rest"},
        {"action": "close_vote"},
    ):
        session.submit(action)
    phone, files, sent = Phone(session.path, "council"), [], threading.Event()
    phone.desk.send = lambda _, buffers: buffers and (files.extend(buffers), sent.set())
    phone.fill(
        {"view/open resolution 2499": True, "write_resolution 2499/demands": "A <ceasefire>"}
    )
    phone.press("download 2499.html")
    assert sent.wait(60)
    assert all(
        part in files[0].decode()
        for part in ("Resolution 2499 (2020)", "15-0-0", "A &lt;ceasefire&gt;")
    )
