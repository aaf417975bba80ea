"""Turns, checks, loyalty and titles, from sections 3, 4, 9 and 10 of the rules summary."""

import pytest

from megakit import RuleError
from megakit.core.text import Translator
from megakit.galactica.rules import turns
from tests.galactica.play import TRIO, table
from tests.support import refused

FOUR = ["roslin", "adama", "boomer", "tyrol"]
CARDS = [["politics", 5], ["politics", 3], ["engineering", 2], ["piloting", 1]]
STRONG = [["tactics", 5], ["tactics", 4]]


def reminder(game, step):
    return Translator("en").say(turns.reminders(game.state)[step])


def place(game, character):
    return game.state["players"][character]["location"]


@pytest.mark.parametrize(
    ("first", "fields", "total", "outcome"),
    [
        ("roslin", {}, 5, "fail"),
        ("roslin", {"partial": 5}, 5, "partial"),
        ("roslin", {"emergency": True}, 5, "pass"),
        ("roslin", {"shift": 1, "emergency": True, "partial": 7}, 5, "fail"),
        ("roslin", {"research": True}, 9, "pass"),
        ("roslin", {"blanked": "engineering"}, 7, "pass"),
        ("roslin", {"forced": "pass"}, None, "pass"),
        ("adama", {}, 7, "pass"),
        ("adama", {"purpose": "super_crisis"}, 5, "fail"),
    ],
)
def test_abilities_change_a_check(first, fields, total, outcome):
    game = table(FOUR, first=first)
    game("skill_check", cards=CARDS, positive=["politics"], difficulty=7, **fields)
    assert (game.public["last_check"]["total"], game.public["last_check"]["outcome"]) == (
        total,
        outcome,
    )


def test_a_once_per_game_ability_is_once():
    game = table(FOUR)
    game("skill_check", forced="fail")
    with refused("galactica.rule.ability_used", RuleError, character="boomer"):
        game("skill_check", forced="pass")


def test_the_destiny_deck_is_rebuilt_when_it_runs_out():
    game, sizes = table(), []
    for _ in range(6):
        game("skill_check", cards=CARDS, positive=["politics"], difficulty=7)
        sizes.append(game.public["destiny"])
    assert sizes == [8, 6, 4, 2, 10, 8]


def test_a_check_cannot_hold_cards_that_the_game_lacks():
    with refused("galactica.error.too_many_cards"):
        table()("skill_check", cards=[["politics", 5]] * 2, positive=["politics"], difficulty=7)


def test_location_checks_take_effect_and_the_admiral_stays_deposed():
    game = table()
    game("skill_check", purpose="admirals_quarters", character="adama", cards=STRONG)
    assert (place(game, "adama"), game.public["titles"]["admiral"]) == ("brig", "apollo")
    game("skill_check", purpose="brig", character="adama", cards=STRONG)
    game("skill_check", purpose="administration", character="adama", cards=CARDS)
    assert place(game, "adama") == "aboard"
    assert game.public["titles"] == {"president": "adama", "admiral": "apollo"}


def test_starbuck_is_easier_to_lock_up():
    game = table(["roslin", "adama", "starbuck"])
    game(
        "skill_check", purpose="admirals_quarters", character="starbuck", cards=[["tactics", 2]] * 2
    )
    assert place(game, "starbuck") == "brig"


def test_with_everyone_in_the_brig_the_first_one_out_is_admiral():
    game = table()
    for character in ("adama", "apollo", "roslin"):
        game("confine", character=character, location="brig")
    assert game.public["titles"] == {"president": "roslin", "admiral": "adama"}
    assert reminder(game, "crisis") == "None this turn"
    with pytest.raises(RuleError):
        game("confine", character="adama", location="sickbay")
    game("release", character="roslin")
    assert game.public["titles"]["admiral"] == "roslin"


def test_sickbay_costs_one_turns_draw():
    game = table()
    game("confine", character="adama", location="sickbay")
    game.end_turn()
    assert "Only 1" in reminder(game, "draw")
    game.end_turn(3)
    assert reminder(game, "draw") == "3 Leadership, 2 Tactics"


def test_helo_arrives_for_his_second_turn():
    game = table(["roslin", "helo", "apollo"], depth="full")
    game.end_turn(3)
    assert place(game, "helo") == "stranded"
    game.end_turn()
    assert place(game, "helo") == "hangar_deck"


def test_a_revealed_cylon_loses_titles_and_viper():
    game = table(["apollo", "starbuck", "tyrol"], depth="full")
    game("reveal_cylon", character="apollo", power="brig", victim="starbuck")
    assert game.public["titles"] == {"president": "tyrol", "admiral": "tyrol"}
    assert (place(game, "apollo"), game.state["vipers"]["reserve"]) == ("resurrection_ship", 6)
    assert reminder(game, "draw") == "Any 2 skill cards"
    with refused("galactica.rule.wrong_side", RuleError):
        game("move_character", character="apollo", location="command")
    with refused("galactica.rule.all_revealed", RuleError):
        game("reveal_cylon", character="tyrol")


def test_a_cylon_in_the_brig_has_no_power():
    game = table()
    game("confine", character="roslin", location="brig")
    with pytest.raises(RuleError):
        game("reveal_cylon", character="roslin", power="morale")


@pytest.mark.parametrize(("morale", "goes_to"), [(6, "resurrection_ship"), (5, "brig")])
def test_the_sympathizer_turns_unless_a_dial_is_red(morale, goes_to):
    game = table(FOUR, resources={"morale": morale})
    with pytest.raises(RuleError):
        game("sleeper_phase", sympathizer="adama")
    game("gain_distance", distance=4)
    game("sleeper_phase", sympathizer="adama")
    assert (place(game, "adama"), place(game, "boomer")) == (goes_to, "brig")
    assert (game.public["titles"]["admiral"], game.public["sleeper_due"]) == ("tyrol", False)
    game("reveal_cylon", character="roslin")  # the deck's one Cylon card is still out there


def test_loyalties_are_entered_only_after_the_end_and_stay_off_the_board():
    game = table()
    with refused("galactica.error.still_secret"):
        game("enter_loyalties", cylons=["adama"], override="Please")
    game("change_resource", resource="fuel", amount=-8)
    game.end_turn()
    before = game.public
    game("enter_loyalties", cylons=["adama"])
    game("note", text="Adama all along")
    assert game.state["loyalties"] == dict(zip(TRIO, ["human", "cylon", "human"], strict=True))
    assert game.public == before
