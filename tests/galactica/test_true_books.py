"""Corrections and losses that must leave megakit and the table alike."""

import megakit
from megakit import analysis
from megakit.galactica.rules import crew
from tests.galactica.play import table
from tests.support import Phone


def removed(entry):
    told = (event.value for event in entry.events if event.op == "tell")
    return [(line["ship"], line["area"]) for line in told if line["msg"].endswith(".removed")]


def test_skipping_a_civilians_loss_puts_everything_back():
    game = table(depth="full")
    game.state["effects"] = ["thirty_three"]
    before = game.public
    assert removed(game("destroy_civilian", area=3)) == [("civilian", 3)]
    game("skip_step")
    assert game.public == before


def test_a_loss_names_its_area():
    game = table(depth="full")
    assert removed(game("lose_craft", craft="viper", fate="damaged", area=4)) == [("viper", 4)]
    shot = {"attacker": "galactica", "area": 0, "die": 8}
    assert removed(game("attack", target="raider", **shot)) == [("raider", 0)]


def test_giving_the_turn_does_not_ask_for_the_crisis_again():
    game = table()
    game("play_crisis", morale=-1)
    game("give_turn", character=list(game.state["players"])[1])
    assert game.state["crisis_done"]


def test_a_character_corrected_on_turn_one_is_as_if_set_up_so():
    for old, new in (
        ("roslin", "zarek"),
        ("helo", "tigh"),
        ("apollo", "boomer"),
        ("boomer", "apollo"),
    ):
        cast = ["roslin", "baltar", "helo", "starbuck", "boomer" if old == "boomer" else "apollo"]
        game = table(cast, depth="full")
        game("change_player", character=old, becomes=new)
        meant = table([new if one == old else one for one in cast], depth="full")
        assert game.public == meant.public, old


def test_a_patient_who_is_shot_down_stays_in_sickbay():
    game = table(["roslin", "starbuck", "adama"], depth="dials")
    game("confine", character="starbuck", location="sickbay")
    game.end_turn()
    assert crew.has_walked_out(game.state, "starbuck")
    game("attack", attacker="raider", target="viper", pilot="starbuck", die=8)
    game.end_turn()
    assert game.state["players"]["starbuck"]["location"] == "sickbay"


def test_loyalties_that_have_been_entered_are_filled_in(tmp_path):
    session = megakit.create(tmp_path / "day.megakit", "galactica")
    session.submit({"action": "adjust", "path": "resources.food", "amount": -8, "reason": "Lost"})
    session.submit_all(
        [{"action": "end_turn", "turn": 1}, {"action": "enter_loyalties", "cylons": ["adama"]}]
    )
    Phone(session.path, "turn").press("enter_loyalties")
    assert analysis.state_at(session)["loyalties"]["adama"] == "cylon"
