"""A held file, a full disk, a changed clock, a wrong registry and an old phone."""

import sqlite3
import sys
from contextlib import closing, suppress

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.hall import eventually, finish_typing, kernels, offline, start_typing
from tests.browser.rig import LAPTOP, PHONE
from tests.support import worded

# What iOS 15.0 lacks, of all that a page's scripts mention.
AS_IOS_15 = """
for (const [owner, names] of [
  [AbortSignal, "any timeout"], [AbortSignal.prototype, "throwIfAborted reason"],
  [Object, "hasOwn groupBy"],
  [Array.prototype, "at findLast findLastIndex toSorted toReversed"], [String.prototype, "at"],
  [Promise, "withResolvers try"], [Crypto.prototype, "randomUUID"], [URL, "canParse parse"],
  [Document.prototype, "adoptedStyleSheets"], [ShadowRoot.prototype, "adoptedStyleSheets"],
  [window, "structuredClone requestIdleCallback cancelIdleCallback BroadcastChannel"],
  [window, "OffscreenCanvas"],
]) for (const name of names.split(" ")) delete owner[name];
"""


@pytest.fixture
def hooked(tmp_path, monkeypatch):
    """`hooked(code)` runs it first in the server and in every kernel."""

    def hook(code):
        (folder := tmp_path / "hook").mkdir()
        (folder / "sitecustomize.py").write_text(code, "utf-8")
        monkeypatch.setenv("PYTHONPATH", str(folder))

    return hook


def test_a_held_file_is_named_and_no_page_reloads(serve, device, session):
    server = serve("day.megakit")
    phone, projector = device(server.control), device(server.projector, LAPTOP)
    start_typing(phone)
    phone.page.evaluate("window.neverReloaded = true")
    with closing(sqlite3.connect(session.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        phone.sees(worded("desk.file_held", path=session.path))
        projector.sees(worded("board.trouble.game_busy"), ".offline-banner")
        phone.tap("news")
        phone.sees(worded("error.game_busy", path=session.path), "footer")
    finish_typing(phone, session)
    offline(projector, False)
    assert phone.page.evaluate("window.neverReloaded")


@pytest.mark.skipif(sys.platform != "linux", reason="It sets another process's limit.")
def test_a_notebook_that_reloads_on_a_full_disk_names_it_and_heals(serve, device, session):
    server = serve("day.megakit")
    phone = device(server.url("/notebook/control"))
    start_typing(phone)
    import resource  # Windows has none

    no_limit = resource.RLIM_INFINITY
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, no_limit))
    phone.page.reload()
    expect(phone.page.locator("body")).to_contain_text(worded("server.disk_full"))
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (no_limit, no_limit))
    finish_typing(phone, session)


def test_a_notebook_heals_when_its_kernel_dies_as_it_loads_or_later(serve, device, session):
    server = serve("day.megakit")
    phone = device(server.url("/notebook/control"))
    phone.was_cut_off = True
    for has_loaded in (False, True):
        before = kernels(server)
        phone.page.reload(wait_until="commit")
        eventually(lambda old=before: set(kernels(server)) - set(old))
        if has_loaded:
            phone.open("log")
        for kernel in kernels(server):
            with suppress(psutil.NoSuchProcess):
                kernel.kill()
        session.submit({"action": "change_paranoia", "amount": 1})
        phone.open("paranoia")
        phone.sees(f"{session.public()['paranoia']} / 250", "main")


def test_the_clock_survives_the_laptops_being_set_back_an_hour(
    serve, device, session, hooked, tmp_path
):
    (step := tmp_path / "step").touch()
    hooked(
        "import os, time\nreal = time.time\n"
        f"time.time = lambda: real() - os.path.getsize({str(step)!r})\n"
    )
    session.submit_all([{"action": "start_clock"}, *[{"action": "next_phase"}] * 5])
    server = serve("day.megakit")
    pages = device(server.control), device(server.projector, LAPTOP)
    step.write_bytes(bytes(3600))
    eventually(lambda: session.entries()[-1].action == "shift_clock")
    for page in pages:
        page.sees("6 · ", ".clock-phase")
        shown = page.page.locator(".clock-time").first
        expect(shown).not_to_have_text(shown.inner_text())
        page.sees("6 · ", ".clock-phase")
    assert [entry.fields for entry in session.entries()[8:]] == [{"seconds": -3600}]


def test_an_old_iphone_joins_a_windows_laptop_and_is_handed_to_its_real_browser(
    serve, device, session, hooked, browser
):
    hooked("import mimetypes\nfor kind in ('.js', '.css'): mimetypes.add_type('text/plain', kind)")
    server = serve("day.megakit")
    scanner = device(server.control, before=AS_IOS_15)
    address = scanner.page.url
    assert server.token not in address
    phone, projector = (device(url, before=AS_IOS_15) for url in (address, server.projector))
    assert "token" not in projector.page.url
    start_typing(phone)
    finish_typing(phone, session)
    phone.was_cut_off = False
    projector.page.reload()
    projector.sees("Half a head", ".news")
    projector.wait_for_charts()
    assert kernels(server) == []
    projector.page.goto(f"{server.base}/control")
    expect(projector.page.locator("body")).to_contain_text(worded("server.log_in"))
    projector.was_cut_off = True
    older = browser.new_page(viewport={"width": PHONE[0], "height": PHONE[1]})
    older.add_init_script("delete window.ResizeObserver")
    for url in (server.audience, server.control):
        older.goto(url)
        expect(older.get_by_text(worded("server.too_old", "es"))).to_be_visible()
    older.close()


def test_right_to_left_text_keeps_its_order_and_reverses_nothing_else(serve, device, session):
    session.submit({"action": "news", "text": "אב 12 גד!"})
    session.submit_all([{"action": "open_vote", "title": "x\u202ey"}, {"action": "close_vote"}])
    audience = device(serve("day.megakit").audience)
    # These letters of an element, from left to right.
    laid_out = """(root, letters) => {
        const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), found = [];
        while (walker.nextNode()) [...walker.currentNode.data].forEach((letter, at) => {
            const range = new Range();
            range.setStart(walker.currentNode, at);
            range.setEnd(walker.currentNode, at + 1);
            if (letters.includes(letter)) found.push([range.getBoundingClientRect().left, letter]);
        });
        return found.sort((a, b) => a[0] - b[0]).map(([, letter]) => letter).join("");
    }"""
    assert audience.page.locator(".news p").evaluate(laid_out, "Tאג2!") == "T!ג2א"
    assert "\u202e" not in audience.page.content()
