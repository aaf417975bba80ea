"""Several processes on one file: racing each other, and killed in the middle of an entry."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import megakit
from megakit import MegakitError
from megakit.core.log import Log
from megakit.session import open_engine
from tests.accidents import kill_at_random

RACER = """
import sys, megakit
session = megakit.load(sys.argv[1])
print("ready", flush=True)
sys.stdin.readline()
for _ in range(25):
    try:
        session.submit({"action": "trade_temporary", "nation": "USA", "to": "GBR", "tokens": 1})
    except megakit.MegakitError as error:
        assert (error.code, error.message["held"]) == ("skies.error.too_few_temporary", 0), error
"""


def game_with_tokens(path, **held):
    session = megakit.create(path, "watch-the-skies")
    for nation, amount in held.items():
        session.submit(
            {
                "action": "adjust",
                "path": f"nations.{nation}.temporary",
                "amount": amount,
                "reason": "x",
            }
        )


def start(script, path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", script, path], text=True, **pipes)


def temporary(path):
    nations = open_engine(path).state["nations"]
    return nations["USA"]["temporary"], nations["GBR"]["temporary"]


@pytest.mark.slow
def test_six_processes_racing_for_fifty_tokens_get_exactly_fifty(tmp_path):
    game_with_tokens(path := tmp_path / "race.megakit", USA=50)
    racers = [start(RACER, path) for _ in range(6)]
    assert [racer.stdout.readline() for racer in racers] == ["ready\n"] * 6
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda racer: racer.communicate("go\n"), racers))
    assert [racer.returncode for racer in racers] == [0] * 6
    assert temporary(path) == (0, 50)


def test_desks_ending_the_same_turn_at_once_end_one(tmp_path):
    session = megakit.create(path := tmp_path / "turn.megakit", "watch-the-skies")

    def end(_):
        try:
            return megakit.load(path).submit({"action": "end_turn", "turn": 1}).action
        except MegakitError as error:
            return error.code

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(end, range(4))) == ["end_turn", *["error.turn_ended"] * 3]
    assert session.public()["turn"] == 2


@pytest.mark.slow
def test_kills_lose_no_acknowledged_entry_and_leave_no_half_file(tmp_path):
    counts = kill_at_random(tmp_path, rounds=30, seed=6)
    assert (counts["write"], counts["back_up"], counts["restore"]) == (30, 20, 10)
    assert counts["acknowledged"] >= 50


def test_a_commit_is_made_to_outlast_a_power_cut(tmp_path):
    log = Log(megakit.create(tmp_path / "day.megakit", "galactica").path)
    with log.writing():
        assert log._writer.execute("PRAGMA synchronous").fetchone() == (3,)  # EXTRA
