"""Several processes on one file: racing each other, and killed in the middle of an entry."""

import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import megakit
from megakit import MegakitError
from megakit.session import open_engine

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

# Each entry has two effects, so half of one would show as a change in the total.
WRITER = """
import itertools, sys, megakit
session = megakit.load(sys.argv[1])
for n in itertools.count():
    giver, taker = ("USA", "GBR") if n % 2 else ("GBR", "USA")
    trade = {"action": "trade_temporary", "nation": giver, "to": taker, "tokens": 1}
    print(session.submit(trade).submission, flush=True)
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
def test_writers_killed_a_hundred_times_lose_nothing_and_leave_no_half_entry(tmp_path):
    game_with_tokens(path := tmp_path / "kill.megakit", USA=500, GBR=500)
    rng, acknowledged = random.Random(6), set()
    for _ in range(50):
        writers = [start(WRITER, path) for _ in range(2)]
        for writer in writers:
            acknowledged.add(writer.stdout.readline().strip())
            time.sleep(rng.uniform(0, 0.02))
            writer.kill()
            with writer:
                lines = writer.stdout.readlines()
            acknowledged |= {line.strip() for line in lines if line.endswith("\n")}
        engine = open_engine(path)
        assert acknowledged <= {entry.submission for entry in engine.entries}
        assert sum(temporary(path)) == 1000
    engine.log.check_pages()
    assert len(acknowledged) >= 100
