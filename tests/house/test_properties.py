"""What holds in any scenario, under any entries."""

import itertools
import json
import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from megakit import Session
from megakit.core.events import clone
from megakit.core.text import Translator
from megakit.pages import board, paper
from megakit.session import record_of
from tests.debrief.plays import page
from tests.house import moves
from tests.shapes import misfits, state_type
from tests.support import Table

seeds = st.integers(0, 2**32)
both_games = pytest.mark.parametrize("game", ["megagame", "watch-the-skies"])


@both_games
@settings(max_examples=20)
@given(seed=seeds)
def test_bounds_hold_transfers_conserve_and_undo_restores(game, seed):
    rng = random.Random(seed)
    play = moves.random_game(rng, game)
    for _ in range(50):
        before, action = clone(play.state), moves.random_action(play.state, rng)
        entry = moves.attempt(play, action)
        for track in play.state["tracks"].values():
            for value in track["values"].values():
                assert track["low"] is None or value >= track["low"]
                assert track["high"] is None or value <= track["high"]
        if entry and entry.action == "transfer":
            was, now = (s["tracks"][action["track"]]["values"] for s in (before, play.state))
            assert sum(was.values()) == sum(now.values())
            assert now[action["to"]] == was[action["to"]] + action["amount"]
        if entry and rng.random() < 0.2:
            play.engine.undo(entry.id)
            entry = None
        assert entry or play.state == before
    assert misfits(play.state, state_type(play.engine.rules), extra=["radio"]) == []


@given(seeds)
def test_the_odds_equal_a_count_of_every_throw(seed):
    rng = random.Random(seed)
    rule = moves.roll(rng, "try", [])
    play = Table("megagame", {"rolls": [rule]})
    count, control = rng.choice([None, 1, 3]), rng.randint(-3, 3)
    action = {"action": "house_roll", "roll": "TRY", "apply": ["HELP"], "control": control}
    dice, sides, plus = int(rule["dice"][0]), int(rule["dice"][2]), int(rule["dice"][3:] or 0)
    throws, counted = list(itertools.product(range(1, sides + 1), repeat=count or dice)), Counter()
    for faces in throws:
        total = sum(f >= rule["success"] for f in faces) if "success" in rule else sum(faces)
        total += plus + control + rule["modifiers"][0]["amount"]
        result = [r["id"] for r in rule["results"] if total >= r.get("from", total)][-1]
        counted[result] += Fraction(1, len(throws))
        books = play.engine.preview(action | {"count": count, "faces": list(faces)})
        assert [e.value["outcome"] for e in books.events if e.op == "roll"] == [result]
    assert Session(play.engine).odds(action | {"count": count}) == counted


def with_secrets(rng, tables):
    """The same scenario, with a hidden team and secret tracks in among the rest."""
    more = clone(tables)
    more["teams"].insert(0, {"id": "cabal", "name": "The Cabal", "hidden": True})
    more["tracks"].insert(0, moves.track(rng, "plot", per="team", seen_by="team"))
    more["tracks"].append(moves.track(rng, "doom", per="world", seen_by="control"))
    more["rolls"].append(moves.roll(rng, "scheme", ["plot", "doom"]))
    more["reminders"] = [{"turn": 1, "text": "The Cabal meets"}]
    return more


def secret_action(state, rng):
    team, n = rng.choice(list(state["teams"])), rng.randint(1, 99)
    action, fields = rng.choice(
        [
            ("change_track", {"track": rng.choice(list(state["tracks"])), "team": "cabal"}),
            ("change_track", {"track": "plot", "team": team, "reason": "The Cabal"}),
            ("change_track", {"track": "doom"}),
            ("transfer", {"track": "plot", "team": team, "to": "cabal"}),
            ("house_roll", {"roll": "scheme", "team": team}),
            ("add_team", {"id": f"cell{n}", "hidden": True}),
            ("edit_team", {"id": "cabal", "name": f"Cabal {n}"}),
            ("add_track", {"name": f"Cabal {n}"}),
            ("remind", {"text": "The Cabal", "turn": state["turn"]}),
        ]
    )
    amount = {"amount": 1} if action in ("change_track", "transfer") else {}
    return {"action": action, **fields, **amount}


@both_games
@settings(max_examples=10)
@given(seed=seeds)
def test_no_secret_track_or_hidden_team_changes_a_byte_of_what_is_public(game, seed):
    rng, t = random.Random(seed), Translator("es")
    tables = moves.scenario(rng)
    plain, secretive = Table(game, tables), Table(game, with_secrets(rng, tables))
    for _ in range(30):
        action = moves.random_action(plain.state, rng, ["change_track", "transfer", "end_turn"])
        for play in (plain, secretive):
            moves.attempt(play, action)
        moves.attempt(secretive, secret_action(secretive.state, rng))
        assert json.dumps(secretive.public) == json.dumps(plain.public)
    assert len(secretive.engine.entries) > len(plain.engine.entries)
    assert board.screen(secretive.public, t, None) == board.screen(plain.public, t, None)
    assert page(Session(secretive.engine)) == page(Session(plain.engine))
    assert "Cabal" in page(Session(secretive.engine), secrets=True)


@both_games
@pytest.mark.slow
def test_random_games_reach_every_action_and_can_be_shown(game):
    accepted, t = set(), Translator("es")
    for seed in range(16):
        rng = random.Random(seed)
        play = moves.random_game(rng, game)
        for _ in range(120):
            entry = moves.attempt(play, moves.random_action(play.state, rng))
            accepted.add(entry and entry.action)
        for view in record_of(Session(play.engine)).views:
            board.draw(view, t)
        paper.control_page(play.state, t)
        paper.team_pages(play.state, t)
        page(Session(play.engine), "es", secrets=True)
    # Watch the Skies' crises need a country, and its own random play reaches them.
    crises = set() if game == "megagame" else {"add_crisis", "resolve_crisis", "take_back"}
    assert set(moves.ALL) - accepted <= crises
