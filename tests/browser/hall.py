"""What the tests of a hall's accidents share."""

import time
import urllib.error
import urllib.request

import psutil
from playwright.sync_api import expect

from tests.browser.rig import PATIENCE_MS

SECRET = "the-president-is-a-clone"


def kernels(server):
    children = psutil.Process(server.process.pid).children(recursive=True)
    return [child for child in children if child.status() != psutil.STATUS_ZOMBIE]


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_MS / 1000 * 2
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def fetch(url, method="GET"):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(
            urllib.request.Request(url, b"{}" if method == "POST" else None, method=method)
        ) as reply:
            return reply.status, reply.read().decode(errors="replace")
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode(errors="replace")


def offline(device, state=True):
    """In a notebook the page and its widgets are each marked, one after the other."""
    expect(device.page.locator(".mk.offline").first).to_have_count(int(state))


def start_typing(phone):
    phone.open("news")
    phone.page.get_by_label("Headline").fill("Half a head")


def finish_typing(phone, session):
    """The page has healed if it shows a new entry, still has the text, and can enter it."""
    session.submit({"action": "news", "text": "While you were out"})
    phone.sees("While you were out", "main")
    offline(phone, False)
    expect(phone.page.get_by_label("Headline")).to_have_value("Half a head")
    phone.tap("news")
    assert session.public()["news"][-1]["text"] == "Half a head"
    phone.was_cut_off = True
