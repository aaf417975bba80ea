"""Desks that the server draws: slow jobs, faults, limits and slow networks."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect
from tornado.websocket import websocket_connect

from tests.browser.hall import SECRET, eventually, fetch
from tests.browser.rig import LAPTOP, Relay, tuned
from tests.support import worded


def with_code(code):
    command = tuned()
    return [*command[:-1], f"{code}\n{command[-1]}"]


def test_a_slow_job_holds_up_no_other_desk_and_not_the_room(serve, device, session, tmp_path):
    waits_for_a_file = """
import os, time
from megakit import analysis
demo = analysis.demo
def held(*args, **options):
    open("begun", "w").close()
    while not os.path.exists("go"):
        time.sleep(0.05)
    demo(*args, **options)
analysis.demo = held
"""
    server = serve("day.megakit", command=with_code(waits_for_a_file))
    slow, other, room = device(server.control), device(server.control), device(server.audience)
    slow.open("start")
    slow.tap("demo megagame mid_game")
    slow.page.locator('[data-id="confirm demo megagame mid_game"]').click()
    eventually((tmp_path / "begun").exists)
    other.open("news")
    other.page.get_by_label("Headline").fill("Meanwhile")
    other.tap("news")
    room.sees("Meanwhile", ".news")
    (tmp_path / "go").touch()
    room.sees("The Long Winter")
    other.sees(worded("desk.other_game", title="The Long Winter"), "footer")
    slow.sees(worded("board.simulated"), "main")
    expect(slow.page.locator("footer .answer")).to_have_count(0)


def test_a_fault_in_one_desk_harms_no_other(serve, device, session):
    breaks_the_log = """
from megakit.desks import desk
header = desk.header
def faulty(form, names, name):
    assert name != "log" or not form.state["news"]
    return header(form, names, name)
desk.header = faulty
import logging; logging.getLogger("megakit").disabled = True
logging.getLogger("tornado.application").disabled = True
"""
    server = serve("day.megakit", command=with_code(breaks_the_log))
    broken, others = device(server.control), [device(server.control) for _ in range(2)]
    broken.open("log")
    broken.was_cut_off = True
    for phone in others:
        phone.open("news")
    for text in ("First", "Second"):
        session.submit({"action": "news", "text": text})
        for phone in others:
            phone.sees(text, "main")


def test_a_download_arrives_whole_on_a_slow_network_and_only_for_control(serve, device, session):
    server = serve("day.megakit")
    with Relay(server.port, bits_a_second=2_000_000) as wifi:
        phone = device(server.control.replace(str(server.port), str(wifi.port), 1))
        phone.open("debrief")
        with phone.page.expect_download() as download:
            phone.choose(worded("debrief.secret_report"))
        page = download.value.path().read_text("utf-8")
        assert (SECRET in page, page[-7:]) == (True, "</html>")
        assert download.value.suggested_filename == "day-SECRET-report.html"
        assert fetch(download.value.url)[0] == 404
        phone.page.close()


def test_at_a_limit_a_sleeper_gives_way_and_the_refused_are_told(serve, device, session):
    command = tuned(core__limits__PAGES_A_LINK=1, core__limits__PUBLIC_PAGES=1)
    server = serve("day.megakit", command=command)
    url = json.loads(fetch(server.url("/links.json"))[1])["teams"]["USA"]

    async def sleep_until_closed():
        socket = await websocket_connect(url.replace("http", "ws").replace("/team?", "/link?"))
        opened.append(True)
        await asyncio.wait_for(socket.read_message(), 120)
        return socket.close_code

    opened = []
    with ThreadPoolExecutor(1) as pool:
        sleeper = pool.submit(asyncio.run, sleep_until_closed())
        eventually(lambda: opened)
        awake = device(url)
        assert sleeper.result() == 1013
    third = awake.context.new_page()
    third.goto(f"{url}&lang=en")
    expect(third.locator("body")).to_contain_text(worded("server.too_many_desks", limit=1))
    first, second = device(server.audience), device(server.audience)
    second.sees(worded("server.room_full", limit=1), ".offline-banner")
    projector = device(server.projector, LAPTOP)
    session.submit({"action": "news", "text": "Lights"})
    for page in (first, projector):
        page.sees("Lights", ".news")


def test_voila_is_loaded_for_the_first_notebook_whose_page_says_so(serve, session):
    server = serve("day.megakit")
    assert fetch(f"{server.base}/voila/static/voila.js")[0] == 404
    status, page = fetch(server.url("/notebook/opinion-roll"))
    assert status == 200
    assert page.index(worded("server.starting")) < page.index("jupyter-config-data")
    assert fetch(f"{server.base}/voila/static/voila.js")[0] == 200
