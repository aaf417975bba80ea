"""The forms and the board, without a browser."""

import pytest

import megakit
from megakit import board
from megakit.core.log import write_new
from megakit.core.text import LANGUAGES, Translator
from megakit.forms.galactica import FORMS
from tests.galactica.play import moves, random_table
from tests.support import Phone, text_of


@pytest.mark.parametrize("seed", range(6))
def test_every_form_draws_throughout_a_game(tmp_path, seed):
    game, path = random_table(seed), tmp_path / "bots.megakit"
    write_new(path, game.keeper.entries)
    session, phone = megakit.load(path), Phone(path, lang=LANGUAGES[seed // 2 % 2])
    state = phone.desk.current.keeper
    for number, move in enumerate(moves(state, seed)):
        session.submit(move)
        phone.sync()
        if number % 12 == 0 or state.state["over"]:
            for name in FORMS:
                phone.open(name)
                phone.unfold_all()
            phone.open("turn")
            assert text_of(board.draw(session.public(), Translator(phone.lang)))
    assert "Kobol" in phone.text or "ylon" in phone.text
