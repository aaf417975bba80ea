"""Activations, attacks and damage, worked by hand from sections 5 to 7 of the rules summary."""

import pytest

from megakit import DependentEntriesError, MegakitError, RuleError
from megakit.galactica.rules import space
from tests.galactica.play import empty_space, table
from tests.support import refused


def ships(game, ship):
    return [space.count(game.state, area, ship) for area in range(6)]


def waiting(game):
    return [step["kind"] for step in game.state["pending"]]


def test_raiders_take_unmanned_vipers_then_pilots_then_civilians():
    game = empty_space(raider=[4, 4, 4, 4], viper=[4], civilian=[4])
    game("launch_viper", area=4, pilot="starbuck")
    game("activate_cylons", activation="raiders")
    game("resolve_step", die=8)
    game("resolve_step", die=5)
    assert game.state["vipers"] == {"reserve": 6, "damaged": 1, "destroyed": 1}
    assert game.state["players"]["starbuck"]["location"] == "sickbay"
    assert waiting(game) == ["civilian", "raider"]
    game("resolve_step", token="with_fuel")
    assert (game.state["resources"]["fuel"], game.state["resources"]["population"]) == (7, 11)
    game("resolve_step", die=8)  # with no civilian left, the last raider turns on Galactica
    assert waiting(game) == ["galactica_damage"]


def test_a_raider_that_moved_does_not_act_again():
    game = empty_space(raider=[0, 1], civilian=[2])
    game("activate_cylons", activation="raiders")
    assert (ships(game, "raider"), waiting(game)) == ([0, 1, 1, 0, 0, 0], [])


@pytest.mark.parametrize(("order", "after"), [([], [0, 2, 0, 0, 0, 0]), ([1], [0, 1, 0, 0, 0, 1])])
def test_the_current_player_chooses_the_order_of_areas(order, after):
    game = empty_space(raider=[0, 1], civilian=[1, 4])
    game("activate_cylons", activation="raiders", order=order)
    game("resolve_rest")
    assert ships(game, "raider") == after


@pytest.mark.parametrize(
    ("icon", "raiders", "heavies"),
    [("raiders", 2, 0), ("launch", 3, 0), ("heavy_raiders", 0, 1), ("fleet_launch", 2, 1)],
)
def test_basestars_launch_unless_their_hangar_is_out(icon, raiders, heavies):
    game = empty_space(basestar=[0, 1], civilian=[0])
    game("damage_basestar", basestar="b", token="hangar")
    game("activate_cylons", activation=icon)
    assert ships(game, "raider")[:2] == [raiders, 0]
    assert (ships(game, "heavy_raider")[:2], waiting(game)) == ([heavies, 0], [])


def test_launches_stop_when_the_supply_is_empty():
    game = empty_space(basestar=[0, 1])
    for _ in range(4):
        game("activate_cylons", activation="launch")
    assert ships(game, "raider")[:2] == [9, 7]


def test_heavies_board_after_centurions_advance_and_only_while_tokens_last():
    game = empty_space(heavy_raider=[1, 3, 5, 5])
    for _ in range(3):
        game("board_centurion")
    game("activate_cylons", activation="heavy_raiders")
    assert game.state["centurions"] == [1, 1, 1, 0]
    assert ships(game, "heavy_raider") == [1, 0, 0, 0, 1, 1]
    game("attack", attacker="armory", target="centurion", die=7)
    assert game.state["centurions"] == [1, 1, 0]


def test_damage_sends_occupants_to_sickbay_and_repair_returns_the_token():
    game = empty_space(basestar=[0, 1])
    game("damage_basestar", basestar="a", token="weapons")
    game("activate_cylons", activation="basestars")
    assert waiting(game) == ["basestar"]
    game("resolve_step", die=4)
    game("resolve_step", token="admirals_quarters")
    assert game.state["players"]["adama"]["location"] == "sickbay"
    with pytest.raises(MegakitError):
        game("damage_galactica", token="admirals_quarters")
    game("repair_location", location="admirals_quarters")
    game("damage_galactica", token="admirals_quarters")


def test_a_basestar_falls_at_three_damage_and_structural_damage_helps():
    game = empty_space(basestar=[0])
    game("damage_basestar", basestar="a", token="structural")
    game("attack", attacker="galactica", target="basestar", area=0, die=3)
    game("resolve_step", token="critical")
    assert game.state["basestars"] == {}


def test_nukes():
    game = empty_space(basestar=[0, 1], raider=[0] * 4)
    game("attack", attacker="nuke", target="basestar", basestar="a", die=7)
    assert ships(game, "raider")[0] == 1
    game("damage_basestar", basestar="b", token="hangar")
    game("attack", attacker="nuke", target="basestar", area=1, die=2)
    assert waiting(game) == ["basestar_damage"] * 2
    game("resolve_step", token="critical")
    assert (game.state["basestars"], waiting(game)) == ({}, [])
    with refused("galactica.error.none_left", ship="nuke"):
        game("attack", attacker="nuke", target="basestar", area=1, override="Please")


def test_an_attack_card_activates_before_its_ships_arrive():
    game = empty_space(basestar=[2])
    game("cylon_attack", card="ambush")
    assert (waiting(game), sum(ships(game, "raider"))) == (["basestar", "layout"], 0)
    game("resolve_step", die=1)
    assert ships(game, "raider") == [4, 0, 0, 4, 0, 0]
    assert ships(game, "civilian") == [0, 0, 1, 0, 1, 1]
    game("move_ships", ship="viper", area=4, to=3)
    game("attack", attacker="viper", target="raider", area=3, die=4)  # 4 - 2 misses
    game("attack", attacker="viper", target="raider", area=3, die=5)
    assert ships(game, "raider")[3] == 3


@pytest.mark.parametrize(
    ("card", "steps", "track", "damaged"),
    [
        ("besieged", ["raider"] * 4, 1, 0),
        ("heavy_assault", ["basestar"] * 2, 1, 0),
        ("raiding_party", [], 0, 0),
        ("massive_assault", [], 0, 0),
        ("tactical_strike", [], 1, 2),
    ],
)
def test_attack_cards_rules(card, steps, track, damaged):
    game = empty_space()
    game("advance_jump")
    game("cylon_attack", card=card)
    assert waiting(game) == steps
    assert (game.state["jump_track"], game.state["vipers"]["damaged"]) == (track, damaged)


def test_a_swarm_adds_a_ship_to_each_launch():
    game = empty_space()
    game("cylon_attack", card="cylon_swarm")
    game("activate_cylons", activation="launch")
    assert ships(game, "raider")[0] == 5 + 4


def test_a_pilot_takes_a_viper_from_space_only_when_the_reserve_is_empty():
    game = empty_space(viper=[1] * 7)
    with pytest.raises(RuleError):
        game("launch_viper", area=5, pilot="starbuck", recall=1)
    game("launch_viper", area=4)
    game("launch_viper", area=5, pilot="starbuck", recall=1)
    with refused("galactica.rule.not_adjacent", RuleError):
        game("fly_viper", pilot="starbuck", to=1)
    game("move_character", character="starbuck", location="press_room")
    assert (ships(game, "viper")[1], game.state["vipers"]["reserve"]) == (6, 1)


def test_apollo_takes_a_viper_and_evades():
    game = empty_space(["roslin", "adama", "apollo"], viper=[4], raider=[4])
    game("take_viper", area=4)
    game("activate_cylons", activation="raiders")
    game("resolve_step", die=6, evasive=True)
    assert (game.state["players"]["apollo"]["area"], ships(game, "viper")[4]) == (4, 0)


def test_a_step_is_settled_once_and_later_steps_rest_on_it():
    game = empty_space(raider=[0, 0])
    game("activate_cylons", activation="raiders")
    step = game.state["pending"][0]["id"]
    first = game("resolve_step", step=step, die=8)
    with refused("galactica.error.step_settled"):
        game("resolve_step", step=step, die=8)
    game("resolve_rest")
    with pytest.raises(DependentEntriesError):
        game.engine.undo(first.id)


def test_a_face_cannot_turn_up_more_often_than_it_is_printed():
    game = table()
    game("destroy_civilian")
    game("resolve_step", token="with_morale")
    game("destroy_civilian")
    with pytest.raises(MegakitError):
        game("resolve_step", token="with_morale")
    game("skip_step")
    assert game.state["civilian_pile"] == 11


def test_dials_keep_the_harm_and_no_ships():
    game = table()
    game("cylon_attack", card="tactical_strike")
    game("attack", attacker="raider", target="viper", pilot="apollo", die=8)
    assert game.state["vipers"] == {"reserve": 5, "damaged": 2, "destroyed": 1}
    assert (game.public["space"], game.state["players"]["apollo"]["location"]) == ([], "sickbay")
    with refused("galactica.error.needs_full_board"):
        game("launch_viper", area=4)
