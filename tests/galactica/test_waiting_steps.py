import pytest

from megakit import RuleError
from tests.support import Table, refused

CAST = ["roslin", "adama", "apollo"]


def jump(play, **fields):
    for _ in range(5 - play.state["jump_track"]):
        play("advance_jump")
    return play("jump", **fields)


@pytest.mark.parametrize(
    "move_on", [Table.end_turn, lambda play: jump(play, destination="icy_moon")]
)
def test_a_civilian_that_is_owed_is_drawn_when_the_table_moves_on(move_on):
    play = Table("galactica", characters=CAST)
    jump(play, destination="asteroid_field")
    move_on(play)
    assert (len(play.state["civilians_lost"]), play.state["pending"]) == (1, [])


def test_a_jump_does_not_cancel_an_attack_without_a_reason():
    play = Table("galactica", characters=CAST, depth="full")
    play("play_crisis", activation="basestars")
    with refused("galactica.rule.steps_waiting", RuleError):
        jump(play, destination="icy_moon")


def test_on_dials_a_patient_who_walked_out_can_be_sent_back():
    play = Table("galactica", characters=[name.title() for name in CAST])
    play("confine", character="adama", location="sickbay")
    play.end_turn()
    play("confine", character="adama", location="sickbay")
    play.end_turn()
    assert play.state["players"]["adama"]["location"] == "sickbay"
