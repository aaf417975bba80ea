"""The main job in Firefox and in WebKit, which is Safari's engine."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.support.ui import WebDriverWait

from tests.browser.hall import kernels
from tests.browser.rig import PATIENCE_MS


def program(*names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"There is no {names[0]}.")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    # It must not call home: whatever is not for loopback goes nowhere.
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    for service in ("captive-portal", "connectivity"):
        options.set_preference(f"network.{service}-service.enabled", False)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    options, driver = webdriver.WebKitGTKOptions(), program("WebKitWebDriver")
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver))


@pytest.fixture(params=[firefox, webkit])
def driver(request, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1280x900x24",
        "-nolisten",
        "tcp",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            monkeypatch.setenv("DISPLAY", f":{screen.stdout.readline().strip()}")
            opened = request.param()
            yield opened
            opened.quit()
        finally:
            screen.terminate()


def test_join_enter_see_it_on_the_board_and_heal(serve, session, driver):
    wait = WebDriverWait(driver, PATIENCE_MS / 1000, 0.2, [WebDriverException]).until

    def find(selector):
        return driver.find_element("css selector", selector)

    def sees(text, selector):
        wait(lambda _: text in find(selector).get_attribute("textContent"))

    def tap(selector):
        wait(lambda _: find(f".mk:not(.offline) {selector}:not([aria-disabled])").click() or True)

    server = serve("day.megakit")
    driver.get(f"{server.control}&lang=es")
    desk = driver.current_window_handle
    tap('nav [data-form="news"]')
    wait(lambda _: find('[data-key="news/text"]')).send_keys("Luces sobre Lima")
    tap('[data-id="news"]')
    sees("Luces sobre Lima", "footer")
    find('[data-key="news/text"]').send_keys("A medio escribir")
    driver.switch_to.new_window("window")
    driver.get(server.projector)
    board = driver.current_window_handle
    sees("Luces sobre Lima", ".news")
    wait(lambda _: find("[data-figure] svg"))
    for process in (*kernels(server), server.process):
        process.kill()
    wait(lambda _: find(".mk.offline"))
    server.start()
    driver.switch_to.window(desk)
    session.submit({"action": "news", "text": "Mientras tanto"})
    sees("Mientras tanto", "main")
    tap('[data-id="news"]')
    driver.switch_to.window(board)
    sees("A medio escribir", ".mk:not(.offline) .news")
    assert len(session.public()["news"]) == 3
