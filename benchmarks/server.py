"""What the one server costs, on loopback. docs/benchmarks.md has the method.

Usage: python -m benchmarks.server [story] [crowd] [restart]
"""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import urlopen

import psutil
from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

from benchmarks.game_day import hall_for, memory, open_page, report
from megakit import analysis
from megakit.server import network
from tests.browser.rig import Server, free_port

TEAM_PAGES, PHONES, DESKS = 300, 600, 12


def cpu(server):
    process = psutil.Process(server.process.pid)
    return sum(sum(p.cpu_times()[:2]) for p in (process, *process.children(recursive=True)))


def links_of(server):
    return json.load(urlopen(server.url("/links.json")))["teams"]


def mid_game(folder):
    return analysis.demo("watch-the-skies", folder / "day.megakit", finished=False)


async def post_to_phone(live, url, count):
    phone, times = await websocket_connect(live), []
    for _ in range(count):
        await asyncio.sleep(1.05)  # a link may enter one a second
        body = json.dumps({"asks": {"action": "news", "text": (text := f"Story {time.time()}")}})
        began = time.perf_counter()
        posting = AsyncHTTPClient().fetch(url, method="POST", body=body)
        while text not in await phone.read_message():
            pass
        times.append(time.perf_counter() - began)
        await posting
    return times


def story(folder):
    """The two servers take turns, so that both meet the same machine."""
    mid_game(folder).submit({"action": "trust_press", "unedited": True})
    server, port = Server(folder, "day.megakit"), free_port()
    command = [sys.executable, "-m", "benchmarks.bare", str(port), str(folder / "bare.sqlite")]
    bare = subprocess.Popen(command, stdout=subprocess.PIPE)
    bare.stdout.readline()
    press = links_of(server)["gnn"].replace("/team?", "/team.json?")
    targets = {
        "megakit": (f"ws://127.0.0.1:{server.port}/live?look=phone&lang=en", press),
        "the bare server": (f"ws://127.0.0.1:{port}/live", f"http://127.0.0.1:{port}/team.json"),
    }
    times = {name: [] for name in targets}
    try:
        for _ in range(2):
            for name, addresses in targets.items():
                times[name] += asyncio.run(post_to_phone(*addresses, 10))
    finally:
        server.stop()
        bare.terminate()
    for name, found in times.items():
        report(f"From a POST to a phone, {name}", found, "ms")


async def crowd_costs(server, session):
    heard, urls = {}, list(links_of(server).values())

    async def listen(url, first=None):
        socket = await websocket_connect(url)
        if first:
            await socket.write_message(json.dumps(first))
        heard[socket] = await socket.read_message()
        return asyncio.create_task(follow(socket))

    async def follow(socket):
        while message := await socket.read_message():
            heard[socket] += message

    async def cost(action, sign):
        heard.update(dict.fromkeys(heard, ""))
        before = cpu(server)
        session.submit(action)
        while not all(sign in text for text in heard.values()):
            await asyncio.sleep(0.05)
        return cpu(server) - before

    tasks = []
    for n in range(TEAM_PAGES):
        url = urls[n % len(urls)].replace("http", "ws").replace("/team?", "/link?")
        said = {"lang": ("es", "en")[n // len(urls) % 2], "values": {"view/form": "news"}}
        tasks.append(await listen(url, said))
    for n in range(PHONES):
        lang = ("es", "en")[n % 2]
        tasks.append(await listen(f"ws://127.0.0.1:{server.port}/live?look=phone&lang={lang}"))
    headlines = [
        await cost({"action": "news", "text": f"Word {n}."}, f"Word {n}.") for n in range(5)
    ]
    report("CPU for one headline", headlines)
    first = await cost({"action": "show_slide", "slide": "opening"}, "slide")
    print(f"CPU for the first slide: {first:.2f} s; memory {memory(server)} MB")
    for task in tasks:
        task.cancel()


def crowd(folder):
    """Every team page is on its tab of news, so that each must be redrawn."""
    network.allow_many_sockets()
    session = mid_game(folder)
    playing = len(session.public()["teams"])
    for n in range(playing, 15):  # a link may have twenty pages
        session.submit({"action": "add_team", "name": f"Team {n}"})
    server = Server(folder, "day.megakit")
    try:
        asyncio.run(crowd_costs(server, session))
    finally:
        server.stop()


def restart(folder):
    with hall_for(mid_game(folder).path) as (server, browser):
        pages = [open_page(browser, server.control)[0] for _ in range(DESKS)]
        spent, waited = [], []
        for _ in range(3):
            server.process.kill()
            for page in pages:
                page.wait_for_selector(".mk.offline")
            server.start()
            began = time.perf_counter()
            for page in pages:
                page.wait_for_function("!document.querySelector('.mk.offline')")
            waited.append(time.perf_counter() - began)
            spent.append(cpu(server))
    report(f"CPU from the start until {DESKS} Control pages are back", spent)
    report("From the server's first answer until then", waited)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (story, crowd, restart)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["MEGAKIT_HOME"] = scratch
            parts[name](Path(scratch))
