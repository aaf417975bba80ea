"""The forms and the board, without a browser."""

import pytest

import megakit
from megakit.core.log import write_new
from megakit.core.text import LANGUAGES, Translator
from megakit.galactica.forms import FORMS
from megakit.pages import board
from tests.galactica.play import TRIO, moves, random_table, ready_to_jump, table
from tests.support import Phone, desk_of, slow_except, text_of, worded


@pytest.mark.parametrize("seed", slow_except(range(6), 1))
def test_every_form_draws_throughout_a_game(tmp_path, seed):
    game, path = random_table(seed), tmp_path / "bots.megakit"
    write_new(path, game.engine.rows)
    session, phone = megakit.load(path), Phone(path, lang=LANGUAGES[seed // 2 % 2])
    state = phone.desk.current.engine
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


@pytest.fixture
def sit(tmp_path):
    def open_game(form, **options):
        path = tmp_path / "table.megakit"
        session = megakit.create(path, "galactica", **{"characters": TRIO} | options)
        return session, Phone(path, form)

    return open_game


def test_ending_a_turn_asks_only_when_something_is_left(sit):
    session, phone = sit("turn")
    phone.press("ask to end turn 1")
    assert "crisis has not been entered" in phone.answer
    phone.press("end_turn 1")
    phone.press("play_crisis jump_icon=True")
    phone.press("end_turn 2")
    assert (session.public()["turn"], session.public()["jump_track"]) == (3, 1)


def test_a_custom_destination(sit):
    session, phone = sit("jump")
    session.submit({"action": "adjust", "path": "jump_track", "amount": 5, "reason": "Test"})
    phone.fill({"jump/destination": "custom", "jump/name": "<b>Nebula", "jump/food": -2})
    phone.press("jump")
    assert (session.public()["distance"], session.public()["resources"]["food"]) == (1, 6)
    assert "<b>Nebula" in phone.text


def test_an_ability_still_counts_once_its_fold_is_closed(sit):
    session, phone = sit("check")
    cards = [["tactics", 3], ["tactics", 2]]
    entered = {
        "purpose": "admirals_quarters",
        "character": "adama",
        "emergency": True,
        "cards": cards,
    }
    phone.fill({f"skill_check/{name}": value for name, value in entered.items()})
    phone.press("skill_check")
    assert session.public()["titles"]["admiral"] == "apollo"


def test_a_battle_on_the_full_board(sit):
    session, phone = sit("space", depth="full")
    phone.fill({"view/area": 5})
    phone.press("fly_viper apollo 0")
    phone.fill({"view/area": 0})
    phone.press("attack 0 die=3")
    phone.unfold_all()
    phone.fill({"activate_cylons/activation": "raiders"})
    phone.press("activate_cylons")
    assert "a raider fires at a pilot" in phone.text
    phone.press(
        next(name for name in phone.buttons if name.startswith("resolve_step") and "=8" in name)
    )
    public = session.public()
    assert [area["raider"] for area in public["space"]] == [1, 1, 0, 0, 0, 0]
    assert public["players"][2]["location"] == "sickbay"


def test_the_set_up_and_a_name_can_be_corrected(sit):
    session, phone = sit("setup")
    phone.unfold_all()
    phone.fill({"set_up_again/players": 4, "set_up_again/character 3": "baltar"})
    assert "A balanced choice" not in phone.text
    phone.press("set_up_again")
    assert "1 Cylon (picked unseen) and 7 not-Cylon" in phone.text
    phone.fill({"change_player/character": "baltar", "change_player/name baltar": "Inés"})
    phone.press("change_player")
    assert session.public()["players"][3]["name"] == "Inés"


def test_the_crisis_card_quotes_only_the_crisis_own_check():
    game = table()
    cards = [["politics", 1]] * 2
    game("skill_check", cards=cards, purpose="admirals_quarters", character="adama")
    hint = worded("galactica.ask.last_check", outcome="fail")
    assert hint not in desk_of(game, "turn").text
    game("skill_check", cards=cards, positive=["politics"], difficulty=7)
    assert hint in desk_of(game, "turn").text


def test_the_last_early_jump_names_no_winner_before_its_die():
    game = table(depth="dials")
    game("adjust", path="distance", amount=8, reason="A test")
    ready_to_jump(game, 3)
    assert " win" not in desk_of(game, "jump").text.replace(worded("galactica.ask.final"), "")
