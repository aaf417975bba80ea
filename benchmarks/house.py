"""Measures a megagame at the limits of its house rules. docs/benchmarks.md has the method.

Usage: python -m benchmarks.house
"""

import os
import tempfile
from pathlib import Path

import megakit
from benchmarks.game_day import TAP, hall_for, open_page, report, timed
from megakit.core import limits
from tests.browser.rig import PROJECTOR
from tests.house.moves import crowded

WATCH_TRACK = """() => {
  window.seen = {};
  const reading = document.querySelector('[data-card="k1"] .reading b');
  new MutationObserver(() => {
    const value = reading.textContent;
    requestAnimationFrame(() => (seen[value] ??= Date.now() / 1000));
  }).observe(reading, {subtree: true, characterData: true, childList: true});
}"""


def odds(session):
    def of(roll, control=0):
        return timed(
            session.odds, {"action": "house_roll", "roll": roll, "team": "t0", "control": control}
        )

    report("The largest roll, the first time", [of("d19")])
    report("The largest roll, with other modifiers", [of("d19", n) for n in range(1, 21)], "ms")
    report("Every other roll", [of(f"d{n}") for n in range(limits.ROLLS) if n != 19], "ms")


def taps(session):
    with hall_for(session.path) as (server, browser):
        desk = open_page(browser, f"{server.url('/control')}&form=tracks")[0]
        desk.locator("main select").first.select_option("k1")
        desk.wait_for_selector('[data-id="change_track k1 amount=1"]')
        projector = open_page(browser, server.projector, PROJECTOR, '[data-card="k1"]')[0]
        projector.evaluate(WATCH_TRACK)
        tapped, start = {}, session.public()["tracks"]["k1"]
        for value in range(start + 1, start + 31):
            projector.wait_for_timeout(1500)
            tapped[str(value)] = desk.evaluate(TAP, "change_track k1 amount=1") / 1000
        projector.wait_for_timeout(3000)
        seen = projector.evaluate("seen")
        report("Tap to projector", [seen[value] - when for value, when in tapped.items()])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["MEGAKIT_HOME"] = scratch
        scenario = Path(scratch) / "limits.toml"
        scenario.write_text(crowded(limits.TEAMS, limits.TRACKS, limits.ROLLS, limits.PHASES))
        game = megakit.create(Path(scratch) / "limits.megakit", scenario)
        game.submit_all({"action": "end_turn", "turn": turn} for turn in range(1, 7))
        odds(game)
        taps(game)
