import os
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import megakit
from tests.browser.hall import SECRET
from tests.browser.rig import QUIET, Device, Server, find_chromium


def pytest_itemcollected(item):
    """pytest calls this only for the tests in this folder."""
    item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        if path is None:
            reason = "Browser tests skipped: no Chromium. Install it, or set MEGAKIT_CHROMIUM."
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def serve(tmp_path):
    """`serve(*arguments)` starts `megakit serve`. A traceback from megakit fails the test."""
    servers = []

    def start(*arguments, **options):
        servers.append(Server(tmp_path, *arguments, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
        output = "".join(server.output)
        assert f'File "{Path(megakit.__file__).parent}' not in output, output


@pytest.fixture
def device(browser, serve):
    """`device(url, size, lang)` opens a page. A console error or outside request fails the test."""
    devices = []

    def open_page(*arguments, **options):
        devices.append(Device(browser, *arguments, **options))
        return devices[-1]

    yield open_page
    found = [problem for opened in devices for problem in opened.problems()]
    for opened in devices:
        opened.context.close()
    assert found == []


@pytest.fixture
def session(tmp_path):
    created = megakit.create(tmp_path / "day.megakit", "watch-the-skies")
    created.submit({"action": "note", "text": SECRET})
    return created
