"""Retake the pictures in docs/images, all but Galactica's, from simulated games.

Usage: python -m tools.screenshots
"""

import base64
import json
import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from megakit import analysis
from tests.browser.hall import fetch
from tests.browser.rig import LAPTOP, PHONE, QUIET, Device, Server, find_chromium
from tests.support import worded

IMAGES = Path(__file__).parent.parent / "docs" / "images"
CALCULATORS = {"opinion-roll": [2, 17], "jump-tracker": [3], "skill-check": [0, 12, 5, 16, 8]}


def stage(path, lang):
    """A demo game, a little way into its next turn."""
    session = analysis.demo("watch-the-skies", path, finished=False, lang=lang)
    if session.public()["vote"]:
        session.submit({"action": "cast_rest"})
        session.submit({"action": "close_vote"})
    session.submit({"action": "end_turn", "turn": session.public()["turn"]})
    for action in (
        {"action": "allocate", "nation": "USA", "media": 2, "operations": 3, "research": 3},
        {"action": "alien_mission", "kind": "terror_raid", "country": "USA", "succeeded": True},
        {"action": "alien_mission", "kind": "abduction", "country": "ARG"},
        {"action": "start_clock"},
        {"action": "next_phase"},
        {"action": "next_phase"},
    ):
        session.submit(action | {"override": "Demo"})
    return session


def shoot(browser, server, lang, suffix):
    projector = Device(browser, server.projector, LAPTOP, lang)
    projector.page.wait_for_selector(".choroplethlocation")
    projector.page.screenshot(path=IMAGES / f"skies-board{suffix}.png")
    projector.page.goto(f"{server.base}/dashboard/watch-the-skies?lang={lang}")
    projector.page.wait_for_selector(".dashboard .chart svg")
    projector.wait_for_charts()
    projector.page.screenshot(path=IMAGES / f"dashboard{suffix}.png")
    phone, shots = Device(browser, server.control, PHONE, lang), []
    for form in ("resources", "aliens", "opinion"):
        phone.open(form)
        shots.append(phone.page.screenshot())
    side_by_side(browser, shots, f"skies-forms{suffix}.png")
    shots = team_pages(browser, server, lang, phone)
    side_by_side(browser, shots, f"team-pages{suffix}.png")
    shots = []
    for name, taps in CALCULATORS.items():
        phone = Device(browser, server.url(f"/notebook/{name}"), PHONE, lang)
        for number in taps:
            phone.page.locator(".jupyter-button").nth(number).click()
        phone.page.wait_for_timeout(3000)
        shots.append(phone.page.screenshot())
    side_by_side(browser, shots, f"calculators{suffix}.png")


def team_pages(browser, server, lang, control):
    links = json.loads(fetch(server.url("/links.json"))[1])["teams"]
    phones = [Device(browser, links[team], PHONE, lang) for team in ("FRA", "JPN", "BRA")]
    for phone in phones[:2]:
        phone.tap("allocate")
    control.open("inbox")
    phones[0].open("ours")
    control.page.wait_for_timeout(1000)
    return [phone.page.screenshot() for phone in (phones[2], phones[0], control)]


def shoot_debrief(browser, folder, lang, suffix):
    session = analysis.demo("watch-the-skies", folder / f"ended-{lang}.megakit", lang=lang)
    analysis.report(session, report := folder / "report.html", lang=lang)
    page = browser.new_page(viewport={"width": 900, "height": 960})
    page.goto(report.as_uri())
    page.wait_for_selector(".main-svg")
    page.screenshot(path=IMAGES / f"debrief-report{suffix}.png")
    with serving(session) as server:
        replay = Device(browser, server.url("/replay"), LAPTOP, lang)
        for label in ("10", worded("replay.secrets", lang)):
            replay.tap(replay.page.get_by_role("button", name=label))
        replay.page.wait_for_selector(".replay-secrets")
        replay.page.wait_for_selector(".choroplethlocation")
        replay.page.screenshot(path=IMAGES / f"debrief-replay{suffix}.png")
    session.submit({"action": "show_slide", "slide": "map-9"})
    photograph(browser, session, lang, f"plenary{suffix}.png")


def shoot_megagame(browser, folder, lang, suffix):
    session = analysis.demo("megagame", folder / f"own-{lang}.megakit", finished=False, lang=lang)
    session.submit({"action": "start_clock"})
    photograph(browser, session, lang, f"megagame-board{suffix}.png")


@contextmanager
def serving(session):
    server = Server(session.path.parent, session.path.name)
    try:
        yield server
    finally:
        server.stop()


def photograph(browser, session, lang, name):
    with serving(session) as server:
        projector = Device(browser, server.projector, LAPTOP, lang)
        projector.wait_for_charts()
        projector.page.wait_for_selector(".clock-time, .slide")
        projector.page.screenshot(path=IMAGES / name)


def side_by_side(browser, pictures, name):
    shots = [base64.b64encode(picture).decode() for picture in pictures]
    sheet = browser.new_page(viewport={"width": PHONE[0] * 3 + 20, "height": PHONE[1]})
    images = "".join(f'<img src="data:image/png;base64,{shot}">' for shot in shots)
    sheet.set_content(f'<body style="margin: 0; display: flex; gap: 10px">{images}')
    sheet.screenshot(path=IMAGES / name)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ["MEGAKIT_HOME"] = folder
        chromium = playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET)
        for language, ending in (("en", ""), ("es", "-es")):
            with serving(stage(Path(folder) / f"{language}.megakit", language)) as running:
                shoot(chromium, running, language, ending)
            shoot_megagame(chromium, Path(folder), language, ending)
            shoot_debrief(chromium, Path(folder), language, ending)
