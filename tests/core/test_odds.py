"""`session.odds` against what really happens when each face is entered."""

import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction

import pytest

import megakit
from megakit import MegakitError, RuleError, Session, registry
from megakit.core.dice import Throw
from megakit.core.engine import Engine
from tests.galactica.play import moves, random_table
from tests.skies.moves import random_action
from tests.support import Table, refused

SAMPLES = 6


def skies_moments(seed):
    play, rng = Table("watch-the-skies", seed=seed), random.Random(seed)
    for _ in range(400):
        action = random_action(play.state, rng)
        yield play.engine, action
        with suppress(MegakitError):
            play.engine.submit(action)


def galactica_moments(seed):
    play = random_table(seed)
    for action in moves(play, seed):
        yield play.engine, action
        play.engine.submit(action)


def counted(engine, action):
    """None unless every face can be entered, and gives exactly one roll."""
    outcomes, sides = Counter(), engine.rules.by_code[action["action"]].sides
    for face in range(1, sides + 1):
        try:
            entry = Engine(engine.rows, registry.find).submit(action | {"die": face})
        except MegakitError:
            return None
        rolls = [event.value for event in entry.events if event.op == "roll"]
        if len(rolls) != 1:
            return None
        outcomes[rolls[0]["faces"][face - 1]] += 1
    return {outcome: Fraction(count, sides) for outcome, count in outcomes.items()}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "moments"), [("watch-the-skies", skies_moments), ("galactica", galactica_moments)]
)
def test_odds_are_a_count_over_every_face_entered(game, moments):
    rolling = {
        code for code, kind in registry.find(game).by_code.items() if issubclass(kind, Throw)
    }
    checked = Counter()
    for seed in range(40):
        for engine, action in moments(seed):
            code = action["action"]
            if code in rolling and checked[code] < SAMPLES and (faces := counted(engine, action)):
                before = engine.version
                assert Session(engine).odds(action) == faces, action
                assert engine.version == before
                checked[code] += 1
        if min(checked[code] for code in rolling) == SAMPLES:
            break
    assert set(checked) == rolling


@pytest.fixture
def session(tmp_path):
    return megakit.create(tmp_path / "day.megakit", "watch-the-skies")


def test_odds_use_the_log_and_write_nothing(session):
    session.submit({"action": "allocate", "nation": "GBR", "diplomacy": 2})
    attempt = {"action": "diplomacy", "nation": "GBR", "country": "IRL", "tokens": 2}
    assert session.odds(attempt) == {"success": Fraction(1, 2), "failure": Fraction(1, 2)}
    other = megakit.load(session.path)
    other.submit({"action": "add_modifier", "label": "Scandal", "roll": "diplomacy", "amount": 9})
    before = session.path.read_bytes()
    assert session.odds(attempt | {"die": 1}) == {"failure": 1}
    assert session.path.read_bytes() == before


def test_an_action_without_a_roll_has_no_odds(session):
    with refused("error.no_odds", action="news"):
        session.odds({"action": "news", "text": "Nothing"})


def test_a_batch_goes_in_whole_or_not_at_all(session):
    more = {"action": "change_paranoia", "amount": 5}
    roll = {"action": "opinion_roll", "nation": "BRA", "die": 3}
    with pytest.raises(RuleError) as caught:
        session.submit_all([more, roll, roll])
    assert caught.value.message["number"] == 3
    for reader in (session, megakit.load(session.path)):
        assert (len(reader.entries()), reader.public()["paranoia"]) == (1, 0)
    entries = session.submit_all([more, roll, {"action": "end_turn", "turn": 1}, roll], desk="Map")
    assert [(e.id, e.turn, e.desk) for e in entries] == [
        (2, 1, "Map"), (3, 1, "Map"), (4, 1, "Map"), (5, 2, "Map")
    ]  # fmt: skip
    assert megakit.load(session.path).entries()[1:] == entries
    assert session.submit_all([]) == []
    with refused("error.batch"):
        session.submit_all(more)
