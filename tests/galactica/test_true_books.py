"""Corrections and losses that must leave megakit and the table alike."""

import megakit
from megakit import analysis
from megakit.galactica.rules import crew, turns
from tests.galactica.play import TRIO, ready_to_jump, table
from tests.support import Phone, worded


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


def place(game, character):
    return game.state["players"][character]["location"]


def draws_one(game):
    return turns.reminders(game.state)["draw"]["msg"] == "galactica.step.draw_one"


def test_helo_comes_aboard_as_his_second_turn_starts_whatever_its_number():
    game = table(["roslin", "adama", "helo"])
    game.end_turn(2)
    game("give_turn", character="adama")  # ended too soon, so Helo's first is turn 4
    game.end_turn()
    assert (game.state["current"], place(game, "helo")) == ("helo", "stranded")
    game.end_turn()
    game("give_turn", character="helo")  # and again: he had not finished
    game.end_turn(2)
    assert place(game, "helo") == "stranded"
    game.end_turn()
    assert place(game, "helo") == "aboard"


def test_helo_is_not_kept_waiting_by_an_end_of_turn_that_was_forgotten():
    game = table(["helo", "roslin", "adama"])
    game.end_turn()
    game("give_turn", character="adama")
    game.end_turn()
    assert (game.state["turn"], place(game, "helo")) == (3, "aboard")


def test_helo_keeps_his_round_in_a_game_that_began_in_format_one():
    game = table(["roslin", "adama", "helo"])
    game.end_turn(3)
    game.state["rota"]["played"] = []
    game.end_turn(2)
    assert place(game, "helo") == "aboard"


def test_giving_the_turn_to_someone_just_sent_to_sickbay_does_not_free_them():
    game = table()
    game("confine", character="adama", location="sickbay")
    game("give_turn", character="adama")
    assert not draws_one(game)
    game.end_turn()
    assert place(game, "adama") == "sickbay"
    game("give_turn", character="adama")
    assert draws_one(game)


def test_a_token_drawn_as_the_turn_passes_costs_the_next_player_cards_now(tmp_path):
    session = megakit.create(tmp_path / "day.megakit", "galactica", characters=TRIO)
    for token in ("fuel", "food"):  # so that the next is a location
        session.submit({"action": "damage_galactica", "token": token})
    session.submit({"action": "attack", "attacker": "basestar", "target": "galactica", "die": 8})
    session.submit({"action": "end_turn", "turn": 1})
    phone = Phone(session.path, "turn")
    phone.press("confine adama sickbay")
    assert worded("galactica.step.draw_one") in phone.text
    session.submit({"action": "end_turn", "turn": 2})
    assert analysis.state_at(session)["players"]["adama"]["location"] == "aboard"


def test_someone_sent_to_sickbay_by_their_own_crisis_stays_there():
    game = table()
    game.state["rota"]["hit"] = ["armory"]
    game("play_crisis")
    game("confine", character="roslin", location="sickbay")
    game.end_turn()
    assert place(game, "roslin") == "sickbay"


def test_the_forms_offer_what_the_table_may_need(tmp_path):
    session = megakit.create(tmp_path / "day.megakit", "galactica", characters=TRIO)
    session.submit({"action": "confine", "character": "adama", "location": "sickbay"})
    session.submit_all([{"action": "end_turn", "turn": 1}, *[{"action": "advance_jump"}] * 3])
    phone = Phone(session.path, "crew")
    assert "confine adama sickbay" in phone.buttons
    phone.open("jump")
    assert "3/4" in phone.text
    phone.fill({"jump/destination": "deep_space", "jump/planning": True})
    assert "1/2" in phone.text
    assert "3/4" not in phone.text
    phone.open("check")
    phone.fill({"skill_check/positive politics": True, "skill_check/difficulty": 15})
    phone.fill({"skill_check/harder": 17, "skill_check/cards": [["politics", 5], ["tactics", 1]]})
    phone.press("skill_check")
    assert session.entries()[-1].fields.get("difficulty") == 17, phone.answer


def test_an_ambush_names_its_ships_on_dials_too():
    jump = ready_to_jump(table())("jump", destination="cylon_ambush")
    told = [event.value for event in jump.events if event.op == "tell"]
    assert [line["area"] for line in told if line["msg"].endswith(".placed")] == [0, 3]
