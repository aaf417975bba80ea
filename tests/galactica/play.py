"""Tables to test on, and whole games by the bots."""

import random

from megakit.galactica import bots
from megakit.galactica.rules.state import CHARACTERS
from tests.support import Table

TRIO = ["roslin", "adama", "apollo"]


def table(characters=TRIO, **options):
    return Table("galactica", characters=characters, **options)


def empty_space(characters=("roslin", "adama", "starbuck"), **areas):
    """A full board with only these ships, such as `raider=[0, 0, 3]` for two fore and one aft."""
    game = table(list(characters))
    game("change_depth", depth="full")
    for ship, places in areas.items():
        for area in places:
            game("place_ships", ship=ship, area=area)
    return game


def ready_to_jump(game, space=5):
    for _ in range(space - game.state["jump_track"]):
        game("advance_jump")
    return game


def random_table(seed):
    rng = random.Random(seed)
    characters = rng.sample(CHARACTERS, rng.randint(3, 6))
    variant = rng.choice(["standard", "standard", "easier", "harder"])
    return table(characters, seed=seed, depth=["dials", "full"][seed % 2], variant=variant)


def moves(game, seed):
    """The bots' actions, each to be entered before the next is asked for."""
    rng = random.Random(seed)
    return iter(lambda: bots.next_action(game.state, rng), None)
