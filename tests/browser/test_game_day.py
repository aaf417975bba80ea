"""What goes wrong in a hall: lost connections, dead kernels, restarts and strangers."""

import json
import os

import psutil
from playwright.sync_api import expect

import megakit
from megakit.hall import Hall
from tests.browser.hall import (
    SECRET,
    eventually,
    fetch,
    finish_typing,
    kernels,
    offline,
    start_typing,
)
from tests.browser.rig import LAPTOP, Relay, tuned
from tests.support import worded


def test_every_page_heals_after_the_server_is_killed_and_restarted(
    serve, device, session, monkeypatch
):
    for action in ({"action": "next_phase"}, {"action": "add_time", "seconds": 10}):
        session.submit(action)
    server = serve("day.megakit")
    notebook = device(server.url("/notebook/control"))
    phone, projector, audience = (
        device(server.control),
        device(server.url("/projector"), LAPTOP),
        device(server.projector),
    )
    start_typing(phone)
    start_typing(notebook)
    orphans = kernels(server)
    server.process.kill()
    for page in (phone, projector, audience):
        offline(page)
        page.sees("Disconnected", ".offline-banner")
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    server.start()
    finish_typing(notebook, session)
    finish_typing(phone, session)
    for screen in (projector, audience):
        screen.sees("Half a head", ".news")
        screen.sees("4:10", ".clock-time")
        offline(screen, False)
        screen.was_cut_off = True
    eventually(
        lambda: not any(k.is_running() and k.status() != psutil.STATUS_ZOMBIE for k in orphans)
    )


def test_a_tap_whose_answer_is_lost_with_the_wifi_counts_once(serve, device, session):
    server = serve("day.megakit")
    with Relay(server.port) as wifi:
        phone = device(server.control.replace(str(server.port), str(wifi.port), 1))
        start_typing(phone)
        phone.open("paranoia")
        wifi.answers_get_through = False
        phone.page.locator('[data-id="change_paranoia amount=5"]').click()
        eventually(lambda: session.public()["paranoia"] == 5)
        offline(phone)
        wifi.reconnect()
        phone.sees("now 5", "footer")
        phone.open("news")
        finish_typing(phone, session)
        assert session.public()["paranoia"] == 5
        phone.page.close()


def test_a_notebook_heals_and_leaves_no_kernel_behind(serve, device, session):
    quick = tuned(server__kernels__UNUSED_SECONDS=8, server__kernels__RECLAIM_SECONDS=0.5)
    server = serve("day.megakit", command=quick)
    device(server.control).page.close()
    assert kernels(server) == []
    with Relay(server.port) as wifi:
        phone = device(server.url("/notebook/control").replace(str(server.port), str(wifi.port), 1))
        start_typing(phone)
        wifi.disconnect()
        offline(phone)
        eventually(lambda: kernels(server) == [])
        wifi.reconnect()
        finish_typing(phone, session)
        first = kernels(server)
        phone.page.reload()
        phone.sees("Half a head", "main")
        eventually(lambda: len(kernels(server)) == 1 and kernels(server) != first)
        last = kernels(server)[0]
        assert server.stop() == 0 or os.name == "nt"
        eventually(lambda: not last.is_running())
        phone.page.close()


def test_the_audience_is_sent_nothing_for_a_secret_and_follows_the_servers_clock(
    serve, device, session
):
    session.submit({"action": "add_time", "seconds": 3600})
    session.submit({"action": "start_clock"})
    audience, frames = device(serve("day.megakit").audience), []
    audience.context.clock.set_system_time("2001-01-01")
    audience.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame))
    )
    audience.page.reload()
    expect(audience.page.locator(".clock-time")).to_contain_text(":")
    assert 55 <= int(audience.page.locator(".clock-time").inner_text().split(":")[0]) <= 61
    session.submit({"action": "alien_mission", "kind": "terror_raid", "country": "PER"})
    audience.page.wait_for_timeout(500)
    session.submit({"action": "news", "text": "Lights"})
    audience.sees("Lights", ".news")
    assert ["Lights" in frame for frame in frames if len(frame) > 30] == [True]


def test_joining_and_replacing_the_token(serve, device, session):
    server = serve("day.megakit", "--lan")
    laptop, phone = device(server.control, LAPTOP), device(server.control)
    projector, audience = device(server.url("/projector"), LAPTOP), device(server.projector, LAPTOP)
    laptop.choose("Name this desk")
    assert server.token not in laptop.page.content()
    laptop.choose("Code for a Control phone")
    laptop.sees(server.token)
    for screen in (projector, audience):
        expect(screen.page.locator(".join img")).to_be_visible()
        assert server.token not in screen.page.content()
    seen = json.loads(fetch(server.url("/links.json"))[1])["teams"]["USA"].split("/", 3)[-1]
    assert fetch(f"{server.base}/{seen}")[0] == 200
    laptop.tap("ask to replace token")
    with laptop.page.expect_navigation():
        laptop.page.locator('[data-id="replace token"]').click()
    laptop.page.evaluate("window.neverReloaded = true")
    expect(phone.page.locator("body")).to_contain_text(worded("server.log_in"))
    assert fetch(server.control)[0] == 403
    eventually(lambda: fetch(f"{server.base}/{seen}")[0] == 403)
    eventually(lambda: worded("cli.serve.replaced") in "".join(server.output))
    new = Hall.for_folder(session.path.parent.resolve(), str(server.port)).get("token")
    assert new not in "".join(server.output)
    session.submit({"action": "news", "text": "Still here"})
    projector.sees("Still here", ".news")
    laptop.open("log")
    laptop.sees("Still here", "main")
    assert laptop.page.evaluate("window.neverReloaded")
    for page in (laptop, phone, projector):
        page.was_cut_off = True


def test_the_links_can_be_kept_when_the_token_is_replaced(serve, session):
    server = serve("day.megakit")
    before = fetch(server.url("/links.json"))[1]
    hall = Hall.for_folder(session.path.parent.resolve(), str(server.port))
    url = f"{server.base}/links.json?token={hall.offer_token(keep_links=True)}"
    fetch(url)
    eventually(lambda: worded("cli.serve.replaced") in "".join(server.output))
    assert fetch(url)[1] == before


def test_a_borrowed_device_logs_out_alone(serve, device, session):
    server = serve("day.megakit")
    venue, phone = device(server.control, LAPTOP), device(server.control)
    ticket, (cookie,) = venue.page.url, venue.context.cookies()
    assert "join=" in ticket
    screen = venue.context.new_page()
    screen.goto(f"{server.projector}&lang=en")
    screen.get_by_text(worded("server.also_control")).click()
    screen.get_by_role("button", name=worded("server.log_out")).click()
    expect(screen.locator(".board")).to_be_visible()
    expect(screen.locator(".log-out")).to_have_count(0)
    expect(venue.page.locator("body")).to_contain_text(worded("server.log_in"))
    venue.context.add_cookies([cookie])
    assert screen.goto(ticket).status == 403
    start_typing(phone)
    finish_typing(phone, session)
    assert screen.goto(server.control).status == 200
    venue.was_cut_off = True


def test_the_old_token_holds_until_a_page_arrives_with_the_new_one(serve, session):
    server = serve("day.megakit")
    offered = Hall.for_folder(session.path.parent.resolve(), str(server.port)).offer_token()

    def logs_in(token):
        return json.loads(fetch(f"{server.base}/health?token={token}")[1])["login"]

    tried = [server.token, "wrong", server.token, offered, server.token, offered]
    assert list(map(logs_in, tried)) == [True, False, True, True, False, True]


def test_backups_and_paper_need_no_terminal(serve, device, session, tmp_path):
    phone = device(serve("day.megakit", "--backup", "stick").control)
    no_stick = worded("backup.failed", folder=tmp_path / "stick")
    phone.sees(no_stick)
    (tmp_path / "stick").mkdir()
    phone.tap("ask to end turn 1 from list")
    phone.tap("end_turn 1")
    eventually(lambda: list((tmp_path / "stick").glob("*-entry-00003-*.megakit")))
    expect(phone.page.locator("main")).not_to_contain_text(no_stick)
    phone.open("room")
    with phone.page.expect_download() as download:
        phone.choose("Control's sheet (secret)")
    assert SECRET in download.value.path().read_text("utf-8")
    session.path.write_bytes(b"The laptop fell off the table")
    phone.sees(worded("desk.damaged", path="day.megakit"))
    phone.open("start")
    phone.choose("Go on from a backup")
    phone.tap(phone.page.locator('[data-id^="restore "]').first)
    phone.choose("Change the game", phone.page.locator("footer"))
    phone.sees("End turn 2", "main")
    assert megakit.load(tmp_path / "day-restored.megakit").public()["turn"] == 2


def test_every_page_takes_the_styles_of_the_game_that_is_put_on(serve, device, session):
    server = serve("day.megakit")
    phone, screens = (
        device(server.control),
        [device(server.url("/projector")), device(server.audience)],
    )
    for screen in screens:
        expect(screen.page.locator(".skies .nations")).to_have_css("display", "grid")
    phone.open("start")
    phone.tap("demo galactica mid_game")
    phone.tap("confirm demo galactica mid_game")
    phone.open("space")
    for page in (phone, *screens):
        expect(page.page.locator(".bsg-ring")).to_have_css("display", "grid")
