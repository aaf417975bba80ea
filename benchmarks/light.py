"""What pages weigh on the wire, and what a long log costs. docs/benchmarks.md has the method.

Usage: python -m benchmarks.light [weight] [slow] [flat] [idle]
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

import megakit
from benchmarks.game_day import TAP, hall_for, open_hall, open_page, report, saved_day, timed
from benchmarks.server import cpu
from megakit import analysis
from megakit.session import open_engine
from tests.browser.hall import fetch
from tests.browser.rig import PHONE, PROJECTOR, Relay
from tests.support import Phone

SIZES = (1_500, 15_000)


def through(relay, server, url):
    return url.replace(f":{server.port}", f":{relay.port}")


def weight(folder):
    """Bytes from the server, headers and heartbeats included, in a simulated twelve-turn game."""
    session = analysis.demo("watch-the-skies", folder / "day.megakit")
    session.undo(session.entries()[-1].id)  # so that its last turn is open
    with hall_for(session.path) as (server, browser), Relay(server.port) as relay:

        def weighed(name, work, page=None):
            before = relay.bytes_down
            page = work() or page
            page.wait_for_timeout(1000)
            print(f"{name}: {(relay.bytes_down - before) / 1000:.1f} kB", flush=True)
            return page

        def opened(url, ready):
            return lambda: open_page(browser, through(relay, server, url), PHONE, ready)[0]

        def enter(**action):
            return lambda: session.submit(action) and None

        phone = weighed("A player's phone, cold", opened(server.audience, ".trend .sketch"))
        headline = "Strange lights are seen over Lima, and the government has no comment"
        weighed("One headline, to a phone", enter(action="news", text=headline), phone)
        phone.close()
        team = json.loads(fetch(server.url("/links.json"))[1])["teams"]["USA"]
        weighed("A team's page, cold", opened(team, ".mk main > *")).close()
        session.submit({"action": "open_vote", "title": "Aid"})
        desk = weighed("Control's form, cold", opened(f"{server.control}&form=council", ".ballot"))
        draft = session.entries()[-1].id
        ballot = enter(action="cast_vote", country="USA", vote="yes")
        weighed("Another desk's ballot, to Control", ballot, desk)
        weighed(
            "Its own ballot", lambda: desk.evaluate(TAP, f"cast_vote {draft} RUS no") and None, desk
        )


def slow(folder):
    """At 2 Mbit/s, with the browser's CPU slowed four times. Each is a new server's first page."""
    path = saved_day(folder, 1_000)
    for name, size, ready in (
        ("control", PHONE, "main > *"),
        ("projector", PROJECTOR, ".clock-time"),
    ):
        times = []
        for _ in range(5):
            with hall_for(path) as (server, browser), Relay(server.port, 2_000_000) as relay:
                page = browser.new_page(viewport={"width": size[0], "height": size[1]})
                slowed = page.context.new_cdp_session(page)
                slowed.send("Emulation.setCPUThrottlingRate", {"rate": 4})
                began = time.perf_counter()
                page.goto(through(relay, server, getattr(server, name)), wait_until="commit")
                page.wait_for_function("it => document.querySelector(it)", arg=f".mk {ready}")
                times.append(time.perf_counter() - began)
        report(f"The {name} link, cold and slow", times)


def flat(folder):
    for size in SIZES:
        path = saved_day(folder, size)
        session, other = megakit.load(path), open_engine(path)
        own, others = [], []
        for _ in range(30):
            first, *_ = session.submit_all([{"action": "note", "text": "x"}] * 5)
            other.catch_up()
            own.append(timed(session.undo, first.id))
            others.append(timed(other.catch_up))
        report(f"{size} entries: an undo", own, "ms")
        report(f"{size} entries: that undo in another process", others, "ms")
        report(
            f"{size} entries: the report",
            [timed(analysis.report, session, folder / "r.html") for _ in range(3)],
        )
        phone = Phone(path, "log")
        report(f"{size} entries: a page of the log", [timed(phone.sync) for _ in range(10)], "ms")
        first = timed(phone.fill, {"view/search": "nowhere"})
        report(f"{size} entries: a first search", [first])
        again = [timed(phone.fill, {"view/search": f"japan nothing{n}"}) for n in range(10)]
        report(f"{size} entries: a later search", again, "ms")


def idle(folder):
    """The server, over 60 s with nothing entered. The browsers are not counted."""
    path = analysis.demo("watch-the-skies", folder / "idle.megakit").path
    with hall_for(path) as (server, browser):
        _, projector = open_hall(server, browser)
        projector.wait_for_timeout(10_000)
        before = cpu(server)
        projector.wait_for_timeout(60_000)
        used = cpu(server) - before
    print(f"Idle: {100 * used / 60:.1f}% of one core", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (weight, slow, flat, idle)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["MEGAKIT_HOME"] = scratch
            parts[name](Path(scratch))
