"""Seeded games by the bots. MEGAKIT_GAMES=1000 plays the long run; add -s to see the endings."""

import os
import random
from collections import Counter
from contextlib import suppress
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from megakit import DependentEntriesError, MegakitError
from megakit.core.events import clone, replay
from megakit.galactica.rules import space
from megakit.galactica.rules.endings import WINNERS
from tests.galactica.play import moves, random_table
from tests.support import slow_except

GAMES = int(os.environ.get("MEGAKIT_GAMES", "150"))
STALLED = 2_000


def check_pieces(state):
    """The box holds 8 vipers, 4 raptors, 12 civilians, 16 raiders, 4 heavies and 4 centurions."""

    def in_space(ship):
        counts = [space.count(state, area, ship) for area in range(6)]
        assert min(counts) >= 0
        return sum(counts)

    pilots = sum(player["location"] == "viper" for player in state["players"].values())
    unturned = sum(step["kind"] == "civilian" for step in state["pending"])
    assert sum(state["vipers"].values()) + in_space("viper") + pilots == 8
    assert sum(state["raptors"].values()) == 4
    assert (
        state["civilian_pile"] + in_space("civilian") + len(state["civilians_lost"]) + unturned
        == 12
    )
    assert min(*state["vipers"].values(), *state["raptors"].values(), state["civilian_pile"]) >= 0
    assert in_space("raider") <= 16
    assert in_space("heavy_raider") <= 4
    assert len(state["centurions"]) <= 4
    tokens = [token for star in state["basestars"].values() for token in star["damage"]]
    tokens += state["damaged"] + state["spent_tokens"]
    assert len(tokens) == len(set(tokens))
    assert not any(state["players"][holder]["cylon"] for holder in state["titles"].values())


@pytest.mark.slow
def test_bots_finish_every_game_and_reach_every_ending():
    endings = Counter()
    for seed in range(GAMES):
        game = random_table(seed)
        for move in islice(moves(game, seed), STALLED):
            game.engine.submit(move)
            check_pieces(game.state)
        assert game.state["loyalties"], f"Game {seed} stalled"
        endings[game.state["ending"]] += 1
    print(dict(endings))
    assert set(endings) == set(WINNERS)
    assert 0.25 < endings["kobol"] / GAMES < 0.75


@pytest.mark.parametrize("seed", slow_except(range(8), 0, 1))
def test_a_game_replays_and_its_ledger_adds_up(seed):
    game = random_table(seed)
    totals = Counter({f"resources.{name}": n for name, n in game.state["resources"].items()})
    for move in moves(game, seed):
        for event in game(move.pop("action"), **move).events:
            if event.op == "add":
                totals[event.path] += event.value
    assert replay(game.engine.standing) == game.state
    assert {name: totals[f"resources.{name}"] for name in game.state["resources"]} == game.state[
        "resources"
    ]
    assert totals["distance"] == game.state["distance"]


@pytest.mark.slow
@given(st.integers(0, 10_000), st.integers(1, 60))
def test_a_note_changes_nothing_public_and_can_be_undone_from_under_any_entry(seed, length):
    plain, noted = random_table(seed), random_table(seed)
    for move in islice(moves(plain, seed), length):
        note = noted("note", text="I suspect Baltar")
        plain.engine.submit(move)
        noted.engine.submit(move)
        assert noted.public == plain.public
    if move["action"] != "end_turn":
        noted.engine.undo(note.id)
        assert noted.public == plain.public


@pytest.mark.parametrize("seed", slow_except(range(10), 0, 1))
def test_any_entry_out_of_place_is_refused_cleanly_or_keeps_the_pieces(seed):
    """Another game's entries, shuffled and forced through with a reason."""
    source, strays = random_table(seed), []
    for move in moves(source, seed):
        source.engine.submit(move)
        strays.append(move)
    strays += [
        {"action": "skip_step"},
        *(
            {"action": "change_player", "character": old, "becomes": new}
            for old in source.state["players"]
            for new in ("apollo", "helo")
        ),
        *({"action": "give_turn", "character": one} for one in source.state["players"]),
        *({"action": "change_depth", "depth": d} for d in ("dials", "full")),
    ] * 3
    (rng := random.Random(seed)).shuffle(strays)
    game = random_table(seed)
    for move in strays:
        before = clone(game.state)
        try:
            game.engine.submit(move | {"override": "House rule"})
        except MegakitError as error:
            assert error.text("es")
            assert game.state == before
        check_pieces(game.state)
        if rng.random() < 0.1:
            undo_one(game.engine, rng)
            check_pieces(game.state)


def undo_one(engine, rng):
    if open_entries := list(filter(engine.can_undo, engine.entries)):
        target = rng.choice(open_entries).id
        try:
            undone = engine.undo(target)
        except DependentEntriesError as error:
            undone = engine.undo(target, error.entries)
        check_pieces(engine.state)
        if rng.random() < 0.5:
            with suppress(MegakitError):
                engine.put_back(undone.id)
