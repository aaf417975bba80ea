"""Measures a megagame at the limits of its house rules. docs/benchmarks.md has the method.

Usage: python -m benchmarks.house [rules] [taps] [vote]
"""

import asyncio
import json
import os
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tornado.websocket import websocket_connect

import megakit
from benchmarks.game_day import TAP, hall_for, open_page, report, timed
from benchmarks.server import links_of
from megakit import analysis
from megakit.core import limits
from megakit.server import network
from megakit.session import write_first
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


WATCH_RESULT = """() => new MutationObserver(() => {
  if (!document.querySelector(".moment")) return;
  requestAnimationFrame(() => (window.seen ??= Date.now() / 1000));
}).observe(document.body, {subtree: true, childList: true})"""
LARGEST = ["40d100", "10d100kh9", "(k1 + 19)d100 - (target.k1 + 19)d100"]


def with_rules(folder, teams):
    """Every tenth track has a formula each turn, and the rest a number."""
    tracks = [
        {"id": f"k{n}", "per": "team", "start": 1, "low": 0, "seen_by": "team"}
        | {"each_turn": "min(k1 + sum(region.rent) - k2 / 2, 9)" if n % 10 == 0 else int(n > 1)}
        for n in range(limits.TRACKS)
    ]
    longest = "+".join(["(" * 19 + "k2" + ")" * 19] * 12)
    results = [{"id": "r0"}, *({"id": f"r{n}", "from": 100 * n} for n in range(1, 20))]
    tables = {
        "clock": {"turns": 12, "phases": [5]},
        "teams": [{"id": f"t{n}"} for n in range(teams)],
        "tracks": tracks,
        "rolls": [{"id": f"d{n}", "dice": d, "results": results} for n, d in enumerate(LARGEST)],
        "moves": [
            {"id": f"m{n}", "cost": {"k3": "k1"}, "gain": {"k3": 1, "k4": longest}}
            for n in range(limits.MOVES)
        ],
        "things": [
            {"id": f"p{n}", "kind": "region", "holder": f"t{n % teams}", "numbers": {"rent": 1}}
            for n in range(limits.THINGS)
        ],
        "reminders": [{"when": "k0 > 40", "text": "Rich"}],
    }  # fmt: skip
    write_first(path := folder / f"{teams}.megakit", {"game": "megagame", **tables}, {})
    return megakit.load(path)


def rules(folder):
    for teams in (60, limits.TEAMS):
        session = with_rules(folder, teams)
        moves = ({"action": "make_move", "move": f"m{n}", "team": f"t{n}"} for n in range(30))
        report(f"{teams} teams: a move", [timed(session.submit, move) for move in moves], "ms")
        ends = ({"action": "end_turn", "turn": turn} for turn in range(1, 10))
        report(f"{teams} teams: End turn", [timed(session.submit, end) for end in ends], "ms")
    for n, dice in enumerate(LARGEST):
        roll = {"action": "house_roll", "roll": f"d{n}", "team": "t0", "target": "t1"}
        first, *later = (timed(session.odds, roll | {"control": c}) for c in range(21))
        report(f"Odds of {dice}, the first time", [first])
        report("Then with other modifiers", later, "ms")


async def ballots(urls):
    """Each page taps its answer at the same moment, and waits for its receipt."""

    async def opened(url):
        socket = await websocket_connect(url.replace("http", "ws").replace("/team?", "/link?"))
        await socket.write_message(json.dumps({"lang": "en", "values": {}}))
        return socket, json.loads(await socket.read_message())["game"]

    async def tap(number, socket, game):
        name = f"cast_ballot q choice={'AB'[number % 3 == 0]}"
        press = {"id": name, "turn": 1, "values": {}, "submission": f"{number:032x}"}
        said = {"number": 2, "lang": "en", "game": game, "values": {}, "press": press}
        await socket.write_message(json.dumps(said))
        while "Q · " not in json.dumps(json.loads(await socket.read_message()), ensure_ascii=False):
            pass

    pages = [await opened(url) for url in urls]
    began = time.perf_counter()
    await asyncio.gather(*(tap(number, *page) for number, page in enumerate(pages)))
    print(f"{len(pages)} pages have their receipts: {time.perf_counter() - began:.1f} s")


def vote(folder):
    network.allow_many_sockets()
    (scenario := folder / "vote.toml").write_text(crowded(limits.TEAMS, 3))
    session = megakit.create(folder / "vote.megakit", scenario)
    session.submit({"action": "open_poll", "id": "q", "question": "Q", "options": ["A", "B"]})
    with hall_for(session.path) as (server, browser), ThreadPoolExecutor(1) as pool:
        desk = open_page(browser, f"{server.url('/control')}&form=polls")[0]
        projector = open_page(browser, server.projector, PROJECTOR, ".standings")[0]
        projector.evaluate(WATCH_RESULT)
        loop = asyncio.new_event_loop()  # Playwright has this thread's
        pool.submit(loop.run_until_complete, ballots(links_of(server).values())).result()
        projector.wait_for_timeout(1000)
        tapped = desk.evaluate(TAP, "close_poll q reveal=True") / 1000
        report(
            "From the close to the projector",
            [projector.wait_for_function("window.seen").json_value() - tapped],
        )
    print("Ballots counted:", len(analysis.state_at(session)["polls"]["q"]["ballots"]))


def taps(folder):
    scenario = folder / "limits.toml"
    scenario.write_text(crowded(limits.TEAMS, limits.TRACKS, limits.ROLLS, limits.PHASES))
    session = megakit.create(folder / "limits.megakit", scenario)
    session.submit_all({"action": "end_turn", "turn": turn} for turn in range(1, 7))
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
    parts = {part.__name__: part for part in (rules, taps, vote)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["MEGAKIT_HOME"] = scratch
            parts[name](Path(scratch))
