"""Set-up, resources, the jump track and the endings. Numbers are from the printed components."""

import pytest

import megakit
from megakit import MegakitError, RuleError
from megakit.galactica.actions import Jump
from tests.galactica.play import TRIO, ready_to_jump, table
from tests.support import Table, refused

START = {"fuel": 8, "food": 8, "morale": 10, "population": 12}


def changes(game):
    return {k: v - START[k] for k, v in game.public["resources"].items() if v != START[k]}


def test_a_script_can_win_with_the_bare_actions(tmp_path):
    session = megakit.create(tmp_path / "friday.megakit", "galactica", characters=TRIO)
    for destination in ["deep_space"] * 4 + [None]:
        assert session.public()["winner"] is None
        for _ in range(5):
            session.submit({"action": "advance_jump"})
        session.submit(Jump(destination=destination))
    public = megakit.load(session.path).public()
    assert (public["winner"], public["distance"], public["jump_track"]) == ("humans", 8, 0)
    assert public["resources"] == START | {"fuel": 4, "morale": 6}


def test_the_scenario_alone_makes_a_game():
    assert Table("galactica").public["resources"] == START


@pytest.mark.parametrize(
    ("options", "dials"),
    [
        ({"variant": "easier"}, [10, 10, 12, 14]),
        ({"variant": "harder"}, [6, 6, 8, 10]),
        ({"sympathizer": False}, [8, 7, 9, 10]),
        ({"resources": {"morale": 15}, "variant": "easier"}, [10, 10, 15, 14]),
    ],
)
def test_variants_change_the_starting_dials(options, dials):
    assert list(table([*TRIO, "tyrol"], **options).public["resources"].values()) == dials


@pytest.mark.parametrize(
    "options",
    [
        {"roster": "teams.csv"},
        {"first": "tigh"},
        {"names": list("abcd")},
        {"sympathizer": False},
        {"characters": "roslin"},
        {"characters": [*TRIO, "tigh", "zarek", "boomer"], "sympathizer": False},
    ],
)
def test_an_impossible_set_up_is_refused(options):
    with pytest.raises(MegakitError):
        table(**options)


def test_the_full_board_starts_as_printed():
    state = table(depth="full", first="adama", names=["Ana", "Bo", "Cy"], apollo_area=4).state
    assert [(c, p["name"]) for c, p in state["players"].items()] == [
        ("adama", "Bo"),
        ("apollo", "Cy"),
        ("roslin", "Ana"),
    ]
    assert state["titles"] == {"president": "roslin", "admiral": "adama"}
    ships = {(a, s): n for a, area in state["space"].items() for s, n in area.items() if n}
    assert ships == {("0", "raider"): 3, ("3", "civilian"): 2, ("4", "viper"): 1, ("5", "viper"): 1}
    assert (state["vipers"]["reserve"], state["players"]["apollo"]["area"]) == (5, 4)


def test_the_set_up_can_be_redone_until_play_begins():
    game = table()
    game("set_up_again", characters=["tigh", "zarek", "boomer"], variant="easier", depth="full")
    assert game.public == table(["tigh", "zarek", "boomer"], variant="easier", depth="full").public
    game("advance_jump")
    with pytest.raises(RuleError):
        game("set_up_again", characters=TRIO)


def test_a_seat_can_be_corrected_later():
    game = table()
    game.end_turn()
    game("change_player", character="adama", becomes="tigh", name="Bo")
    assert list(game.state["players"]) == ["roslin", "tigh", "apollo"]
    assert game.state["current"] == game.state["titles"]["admiral"] == "tigh"


def test_the_last_space_stops_only_the_track():
    game = ready_to_jump(table())
    with refused("galactica.error.must_jump"):
        game("advance_jump", override="Please")
    game("news", text="Spinning up")
    game("change_resource", resource="fuel", amount=20)
    assert game.public["resources"]["fuel"] == 15


@pytest.mark.parametrize(
    ("space", "roll", "lost"),
    [
        (3, {"die": 6}, 3),
        (3, {"die": 7}, 0),
        (4, {"die": 1}, 1),
        (4, {"die": 5, "planning": True}, 0),
        (5, {"die": 1}, 0),
    ],
)
def test_an_early_jump_risks_population(space, roll, lost):
    game = ready_to_jump(table(), space)
    game("jump", destination="ragnar_anchorage", **roll)
    assert (game.public["resources"]["population"], game.public["jump_track"]) == (12 - lost, 0)


def test_a_jump_needs_the_track_and_ftl_control_unless_it_is_automatic():
    game = ready_to_jump(table(), 2)
    with refused("galactica.rule.too_early", RuleError):
        game("jump", destination="icy_moon", die=8)
    game("damage_galactica", token="ftl_control")
    with refused("galactica.rule.damaged", RuleError, location="ftl_control"):
        ready_to_jump(game, 4)("jump", destination="icy_moon", die=8)
    ready_to_jump(game)("jump", destination="icy_moon")
    assert game.public["distance"] == 1


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"destination": "custom"},
        {"destination": "earth"},
        {"destination": "icy_moon", "die": 9},
        {"destination": "deep_space", "stake": True},
    ],
)
def test_an_impossible_jump_changes_nothing(fields):
    game = ready_to_jump(table(depth="full"))
    before = game.public
    with pytest.raises(MegakitError):
        game("jump", override="Please", **fields)
    assert game.public == before


@pytest.mark.parametrize(
    ("destination", "distance", "cost"),
    [
        ("tylium_planet", 1, {"fuel": -1}),
        ("icy_moon", 1, {"fuel": -1}),
        ("ragnar_anchorage", 1, {}),
        ("barren_planet", 2, {"fuel": -2}),
        ("deep_space", 2, {"fuel": -1, "morale": -1}),
        ("remote_planet", 2, {"fuel": -1}),
        ("cylon_refinery", 2, {"fuel": -1}),
        ("asteroid_field", 3, {"fuel": -2}),
        ("desolate_moon", 3, {"fuel": -3}),
        ("cylon_ambush", 3, {"fuel": -1}),
    ],
)
def test_each_destination(destination, distance, cost):
    game = ready_to_jump(table(depth="full"))
    game("jump", destination=destination)
    state = game.state
    assert (state["distance"], changes(game)) == (distance, cost)
    assert state["raptors"]["destroyed"] == (destination == "remote_planet")
    assert len(state["pending"]) == (destination == "asteroid_field")
    assert state["space"]["3"]["civilian"] == 3 * (destination == "cylon_ambush")


@pytest.mark.parametrize(
    ("destination", "die", "cost", "raptors", "vipers"),
    [
        ("tylium_planet", 3, {"fuel": 1}, 4, 8),
        ("tylium_planet", 2, {"fuel": -1}, 3, 8),
        ("icy_moon", 3, {"fuel": -1, "food": 1}, 4, 8),
        ("cylon_refinery", 6, {"fuel": 1}, 4, 8),
        ("cylon_refinery", 5, {"fuel": -1}, 4, 6),
    ],
)
def test_a_stake_is_rolled_after_the_jump(destination, die, cost, raptors, vipers):
    game = ready_to_jump(table())
    game("jump", destination=destination, stake=True)
    game("resolve_step", die=die)
    assert changes(game) == cost
    assert (game.state["raptors"]["reserve"], game.state["vipers"]["reserve"]) == (raptors, vipers)


def test_ragnar_restores_destroyed_craft_first():
    game = ready_to_jump(table())
    game("lose_craft", craft="viper", fate="destroyed", count=2)
    game("lose_craft", craft="viper", fate="damaged", count=2)
    game("lose_craft", craft="raptor", fate="destroyed", count=2)
    game("jump", destination="ragnar_anchorage")
    assert game.state["vipers"] == {"reserve": 7, "damaged": 1, "destroyed": 0}
    assert game.state["raptors"]["reserve"] == 3


def test_a_jump_clears_space_but_not_centurions():
    game = ready_to_jump(table(depth="full"))
    game("board_centurion")
    game("cylon_attack", card="ambush")
    game(
        "jump",
        destination="custom",
        custom={"name": "Nebula", "distance": 4, "food": -2},
        override="Skipped",
    )
    state = game.state
    assert not any(n for area in state["space"].values() for n in area.values())
    assert (state["basestars"], state["pending"], state["effects"]) == ({}, [], [])
    assert (state["vipers"]["reserve"], state["civilian_pile"], state["centurions"]) == (8, 12, [0])
    assert state["players"]["apollo"]["location"] == "hangar_deck"
    assert (changes(game), game.public["sleeper_due"]) == ({"food": -2}, True)


def test_an_empty_dial_loses_only_when_the_turn_ends():
    game = table()
    game("change_resource", resource="food", amount=-9)
    game("change_resource", resource="food", amount=1)
    game.end_turn()
    game("change_resource", resource="food", amount=-1)
    assert game.public["winner"] is None
    ending = game.end_turn()
    assert (game.public["winner"], game.public["ending"]) == ("cylons", "resources")
    game.engine.undo(ending.id)
    assert not game.public["over"]


@pytest.mark.parametrize(("die", "winner"), [(6, "cylons"), (7, "humans")])
def test_an_early_final_jump_can_lose_the_game(die, winner):
    game = ready_to_jump(table(resources={"population": 3}), 3)
    game("gain_distance", distance=8)
    game("jump", die=die)
    assert game.public["winner"] == winner


def test_the_fourth_advance_after_boarding_ends_the_game_at_once():
    game = table()
    game("board_centurion")
    for _ in range(4):
        assert not game.public["over"]
        game("play_crisis", activation="heavy_raiders", jump_icon=True)
    assert (game.public["ending"], game.public["jump_track"]) == ("boarding", 3)


def test_six_damaged_locations_end_the_game_and_resource_tokens_do_not_count():
    game = table()
    places = ["ftl_control", "weapons_control", "command", "admirals_quarters", "hangar_deck"]
    for token in ["fuel", "food", *places]:
        game("damage_galactica", token=token)
    assert (game.public["over"], changes(game)) == (False, {"fuel": -1, "food": -1})
    game("damage_galactica")
    assert game.public["ending"] == "damage"


def test_a_change_can_be_undone_from_under_another_unless_that_one_hit_the_dials_end():
    game = table()
    first = game("change_resource", resource="fuel", amount=-1)
    second = game("change_resource", resource="fuel", amount=-2)
    game.engine.undo(first.id)
    assert changes(game) == {"fuel": -2}
    game("change_resource", resource="fuel", amount=-7)
    with pytest.raises(megakit.DependentEntriesError):
        game.engine.undo(second.id)
