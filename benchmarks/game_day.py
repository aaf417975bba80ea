"""Measures megakit under a game day's load, on loopback. docs/benchmarks.md has the method.

Usage: python -m benchmarks.game_day [log] [cold] [hall] [day]
"""

import asyncio
import json
import multiprocessing
import os
import random
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import urlopen

import psutil
from playwright.sync_api import sync_playwright
from tornado.websocket import websocket_connect

import megakit
from megakit import MegakitError
from megakit.core.log import write_new
from megakit.house.rules.requests import waiting as requests_waiting
from tests.browser.rig import PHONE, PROJECTOR, QUIET, Server, find_chromium
from tests.skies.moves import random_action
from tests.support import Table

AUDIENCE, TEAM_PAGES = 300, 60
DESKS = ["clock", "resources", "map", "aliens", "opinion", "council", "science", "log"]
# Notes, by the machine's clock, when each value of the paranoia gauge has been painted.
WATCH_GAUGE = """() => {
  window.seen = {};
  new MutationObserver(() => {
    const value = document.querySelector(".reading b").textContent;
    requestAnimationFrame(() => (seen[value] ??= Date.now() / 1000));
  }).observe(document.querySelector(".mk"), {subtree: true, characterData: true, childList: true});
}"""
TAP = """name => {
  document.querySelector(`[data-id="${name}"]`).click();
  return Date.now();
}"""
WATCH_INBOX = """text => {
  window.arrival = new Promise((done) => {
    const look = () => document.querySelector("main").textContent.includes(text)
      ? done(Date.now() / 1000) : requestAnimationFrame(look);
    look();
  });
}"""
TIME_A_MOVE = """form => new Promise(done => {
  const began = performance.now();
  document.querySelector(`nav [data-form="${form}"]`).click();
  const look = () => document.querySelector(`main[data-card="${form}"]`)
    ? done((performance.now() - began) / 1000) : requestAnimationFrame(look);
  look();
})"""


def report(name, values, unit="s"):
    scale, ordered = {"s": 1, "ms": 1000}[unit], sorted(values)
    figures = statistics.median(ordered), ordered[int(0.95 * (len(ordered) - 1) + 0.5)], ordered[-1]
    median, p95, worst = (f"{figure * scale:.2f}" for figure in figures)
    print(
        f"{name}: median {median} {unit}, p95 {p95}, worst {worst} (n={len(ordered)})", flush=True
    )


def timed(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def random_day(entries):
    """A twelve-turn game of random entries of every kind, left in its last turn."""
    play, rng = Table("watch-the-skies"), random.Random(1)
    codes = [
        code
        for code in play.engine.rules.by_code
        if code not in ("end_turn", "end_game", "drop_team", "show_slide")
    ]
    while (count := play.engine.last.id) < entries:
        if play.state["turn"] < 1 + 12 * count // entries:
            play.end_turn()
        with suppress(MegakitError):
            play.engine.submit(random_action(play.state, rng, codes))
    if play.state["vote"]:  # it would take the place of the projector's map
        play("withdraw_vote")
    for key in requests_waiting(play.state):
        play("answer_request", request=key, accept=False)
    return play.engine.rows


def saved_day(folder, entries):
    write_new(path := folder / f"day-{entries}.megakit", random_day(entries))
    return path


def memory(server):
    """Resident megabytes of the server and its kernels, counting shared pages in each."""
    parent = psutil.Process(server.process.pid)
    return round(sum(p.memory_info().rss for p in (parent, *parent.children(recursive=True))) / 1e6)


@contextmanager
def hall_for(path, **options):
    server = Server(path.parent, path.name, **options)
    try:
        with sync_playwright() as playwright:
            yield (
                server,
                playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET),
            )
    finally:
        server.stop()


def open_page(browser, url, size=PHONE, ready=".mk main > *"):
    page = browser.new_page(viewport={"width": size[0], "height": size[1]})
    page.set_default_timeout(45_000)
    began = time.perf_counter()
    page.goto(url, wait_until="commit")
    # Checked at each frame: wait_for_selector looks only twice a second, which would be counted.
    page.wait_for_function("selector => document.querySelector(selector)", arg=ready)
    return page, time.perf_counter() - began


def open_hall(server, browser):
    desks = [open_page(browser, f"{server.url('/control')}&form={form}")[0] for form in DESKS]
    projector = open_page(browser, server.projector, PROJECTOR, ".world .choroplethlocation")[0]
    return desks, projector


def log(folder):
    for size in (5_000, 50_000):
        path = saved_day(folder, size)
        report(f"Opening {size} entries", [timed(megakit.load, path) for _ in range(5)])
        session, rng, times = megakit.load(path), random.Random(2), []
        state = session._engine.state
        while len(times) < 300:
            action = random_action(state, rng)
            with suppress(MegakitError):
                if not action["action"].startswith("end_"):
                    times.append(timed(session.submit, action))
        report(f"A submit at {size} entries", times, "ms")


def cold(folder):
    """Each page is the first of a new server, in a browser with an empty cache."""
    path, times = saved_day(folder, 1_000), {"form": [], "projector": []}
    for _ in range(5):
        with hall_for(path) as (server, browser):
            times["form"].append(open_page(browser, f"{server.url('/control')}&form=opinion")[1])
        with hall_for(path) as (server, browser):
            times["projector"].append(
                open_page(browser, server.projector, PROJECTOR, ".world .choroplethlocation")[1]
            )
    report("A form ready, cold", times["form"])
    report("The projector with all its charts, cold", times["projector"])


def listen_as_audience(port, pipe):
    """Each client notes when each frame arrives. Frames are read only after the run."""

    async def listen(socket, arrivals):
        while frame := await socket.read_message():
            if len(frame) > 100:
                arrivals.append((time.time(), sys.intern(frame)))

    async def main():
        url, arrivals = f"ws://127.0.0.1:{port}/live?look=phone&lang=", []
        sockets = [await websocket_connect(url + ("es", "en")[n % 2]) for n in range(AUDIENCE)]
        tasks = [asyncio.create_task(listen(socket, arrivals)) for socket in sockets]
        pipe.send("listening")
        await asyncio.to_thread(pipe.poll, 600)
        gauge = {frame: frame.split('"aria-valuenow":"')[-1].split('"')[0] for _, frame in arrivals}
        pipe.send([(when, gauge[frame]) for when, frame in arrivals])
        for task in tasks:
            task.cancel()

    asyncio.run(main())


def listen_as_teams(urls, pipe):
    """Each client pings as a page does, and notes when each reply of Control's reaches it."""

    async def page(url, arrivals):
        socket = await websocket_connect(url.replace("http", "ws").replace("/team?", "/link?"))
        await socket.write_message(json.dumps({"type": "sync", "values": {}}))

        async def ping():
            while await asyncio.sleep(2, True):
                await socket.write_message('{"type": "ping"}')

        pinging = asyncio.create_task(ping())
        while frame := await socket.read_message():
            if "Accepted" in frame:
                arrivals.append(time.time())
        pinging.cancel()

    async def main():
        arrivals = []
        tasks = [
            asyncio.create_task(page(urls[n % len(urls)], arrivals)) for n in range(TEAM_PAGES)
        ]
        await asyncio.sleep(3)
        pipe.send("listening")
        while await asyncio.to_thread(pipe.recv):
            pipe.send(arrivals[:])
            arrivals.clear()
        for task in tasks:
            task.cancel()

    asyncio.run(main())


def beside(work, *arguments):
    pipe, other_end = multiprocessing.Pipe()
    context = multiprocessing.get_context("spawn")
    context.Process(target=work, args=(*arguments, other_end), daemon=True).start()
    pipe.recv()
    return pipe


def requests(links, inbox, teams):
    """From a team's POST to Control's inbox, and from Control's tap to that team's last page."""
    to_inbox, to_team = [], []
    for n in range(30):
        inbox.wait_for_timeout(1000)
        teams.send("forget")
        teams.recv()
        inbox.evaluate(WATCH_INBOX, text := f"Order {n}.")
        began = time.time()
        url = links[n % len(links)].replace("/team?", "/team.json?")
        key = json.load(urlopen(url, json.dumps({"text": text}).encode()))["id"]
        to_inbox.append(inbox.evaluate("arrival") - began)
        inbox.wait_for_timeout(1000)
        tapped = inbox.evaluate(TAP, f"accept {key}") / 1000
        inbox.wait_for_timeout(1500)
        teams.send("report")
        to_team.append(max(teams.recv()) - tapped)
    report("Request to inbox", to_inbox)
    report("Answer to team", to_team)


def hall(folder):
    path = saved_day(folder, 1_500)
    session = megakit.load(path)
    session.submit({"action": "change_paranoia", "amount": -10_000})
    session.submit({"action": "change_panic_limit", "panic": 250})
    with hall_for(path) as (server, browser):
        desks, projector = open_hall(server, browser)
        alone = memory(server)
        pipe, without = beside(listen_as_audience, server.port), memory(server)
        print(f"The server with eight Control pages and the projector: {alone} MB")
        links = list(json.load(urlopen(server.url("/links.json")))["teams"].values())
        teams = beside(listen_as_teams, links)
        print(f"{TEAM_PAGES} team pages add {memory(server) - without} MB")
        projector.evaluate(WATCH_GAUGE)
        desks[0].evaluate(TIME_A_MOVE, "paranoia")
        tapped = {}
        for value in range(1, 61):
            projector.wait_for_timeout(1000)
            tapped[str(value)] = desks[0].evaluate(TAP, "change_paranoia amount=1") / 1000
        projector.wait_for_timeout(2000)
        seen = projector.evaluate("seen")
        report("Tap to projector", [seen[value] - when for value, when in tapped.items()])
        forms = (
            desks[1]
            .locator("nav [data-form]")
            .evaluate_all("tabs => tabs.map(tab => tab.dataset.form)")
        )
        report("Moving between forms", [desks[1].evaluate(TIME_A_MOVE, form) for form in forms * 3])
        print(f"The server with all of them: {memory(server)} MB")
        pipe.send("stop")
        delays = [when - tapped[value] for when, value in pipe.recv() if value in tapped]
        assert len(delays) == AUDIENCE * len(tapped), "an audience client missed an update"
        report("Tap to audience", delays)
        desks[0].evaluate(TIME_A_MOVE, "inbox")
        requests(links, desks[0], teams)
        teams.send(None)


def day(folder):
    """Plays 5,000 entries at 20 a second, with every page open."""
    entries = random_day(5_000)
    write_new(path := folder / "fast.megakit", entries[:1])
    session, readings = megakit.load(path), []
    with hall_for(path) as (server, browser):
        _, projector = open_hall(server, browser)
        heap = projector.context.new_cdp_session(projector)
        for entry, _ in entries[1:]:
            with suppress(MegakitError):  # the dice differ this time
                session.submit({"action": entry.action, **entry.fields})
            if entry.id % 20 == 0:
                projector.wait_for_timeout(800)
            if entry.id % 500 == 0:
                heap.send("HeapProfiler.collectGarbage")
                readings.append(
                    (memory(server), round(heap.send("Runtime.getHeapUsage")["usedSize"] / 1e6))
                )
    print(f"Entries accepted: {len(session.entries())}")
    print(
        "MB after each tenth of the day (server, projector's heap):",
        json.dumps(readings),
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (log, cold, hall, day)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["MEGAKIT_HOME"] = scratch
            parts[name](Path(scratch))
