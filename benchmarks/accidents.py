"""Kills and damage, many times over. Any loss stops it with a failed assertion.

Usage: python -m benchmarks.accidents
"""

import tempfile
from pathlib import Path

from megakit import analysis
from tests.accidents import damage_at_random, kill_at_random

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print("Kills:", dict(kill_at_random(Path(scratch), rounds=500, seed=1)), flush=True)
        for game in ("watch-the-skies", "galactica"):
            (folder := Path(scratch) / game).mkdir()
            session = analysis.demo(game, Path(scratch) / f"{game}.megakit", finished=False)
            print(f"Damage to {game}:", dict(damage_at_random(session, folder, 500, 1)), flush=True)
