"""Measures served notebooks, on loopback. docs/benchmarks.md has the method.

Usage: python -m benchmarks.notebooks
"""

import os
import statistics
import tempfile
import time
from pathlib import Path

import psutil

import megakit
from benchmarks.game_day import hall_for, open_page, report, saved_day
from tests.support import save_notebook

# From a tap until the verdict and the chart have both been redrawn.
TIME_A_TAP = """([row, number]) => new Promise(done => {
  const answer = document.querySelector(".pinned");
  const parts = [answer.querySelector(".widget-html"), answer.querySelector(".chart")];
  const now = () => [parts[0].innerHTML, parts[1].drawn];
  const before = now(), began = performance.now();
  document.querySelectorAll(row)[number].click();
  const look = () => now().every((part, at) => part !== before[at])
    ? done((performance.now() - began) / 1000) : requestAnimationFrame(look);
  look();
})"""
WATCH = """selector => {
  window.seen = {};
  const look = () => {
    seen[document.querySelector(selector)?.textContent.trim()] ??= Date.now() / 1000;
    requestAnimationFrame(look);
  };
  look();
}"""
BUTTON = ".jupyter-button"
TAPS = {
    "opinion-roll": [(BUTTON, 1), (BUTTON, 2)],
    "diplomacy-odds": [("[type=checkbox]", 0)] * 2,
    "council-vote": [(BUTTON, 0), (BUTTON, 1)],
    "jump-tracker": [(BUTTON, 3), (BUTTON, 5)],
    "skill-check": [(BUTTON, 5), (BUTTON, 30)],
}
PAGE = """import ipywidgets, plotly.express as px, megakit
from megakit import forms
session = megakit.current()
draw = lambda p: px.line(p["history"], x="turn", y="paranoia", title=str(p["paranoia"]))
panels = [forms.panel(session, name) for name in {panels}]
ipywidgets.VBox([*(forms.chart(session, draw) for _ in range({charts})), *panels])"""
PAGES = {"one": (["opinion"], 1), "many": (["opinion", "council", "news"], 2)}


def calculators(server, browser):
    for name, taps in TAPS.items():
        page, _ = open_page(browser, server.url(f"/notebook/{name}"), ready=".chart svg")
        if name == "skill-check":  # so that a card changes the odds
            page.locator(BUTTON).first.click()
        page.wait_for_timeout(1000)
        # The tracker's chart moves only with a destination, so there the verdict is timed alone.
        timer = TIME_A_TAP.replace("every", "some") if name == "jump-tracker" else TIME_A_TAP
        times = [page.wait_for_timeout(200) or page.evaluate(timer, tap) for tap in taps * 10]
        report(f"A tap on {name}", times)
        page.close()


def follow(server, browser, session, address, selector):
    """`selector` finds where the page prints the paranoia."""
    session.submit({"action": "change_paranoia", "amount": -10_000})
    page, _ = open_page(browser, server.url(address), ready=selector)
    page.evaluate(WATCH, selector)
    entered = {}
    for value in range(1, 31):
        page.wait_for_timeout(730)
        entered[str(value)] = time.time()
        session.submit({"action": "change_paranoia", "amount": 1})
    page.wait_for_timeout(2000)
    seen = page.evaluate("seen")
    report(f"From an entry to {address}", [seen[value] - when for value, when in entered.items()])
    page.close()


def weights(path):
    """Each load is the first of a new server, in a browser with an empty cache."""
    found = {name: [] for name in PAGES}
    for name in [*PAGES] * 5:
        panels, charts = PAGES[name]
        with hall_for(path) as (server, browser):
            began = time.perf_counter()
            page, _ = open_page(browser, server.url(f"/notebook/{name}"), ready=".gtitle")
            all_drawn = (
                f"document.querySelectorAll('.gtitle, .mk main').length == {len(panels) + charts}"
            )
            page.wait_for_function(all_drawn)
            seconds = time.perf_counter() - began
            (kernel,) = psutil.Process(server.process.pid).children()
            devtools = page.context.new_cdp_session(page)
            devtools.send("HeapProfiler.collectGarbage")
            heap = devtools.send("Runtime.getHeapUsage")["usedSize"]
            found[name].append((seconds, kernel.memory_info().rss / 1e6, heap / 1e6))
    for at, what in enumerate(("Start-up, s", "Kernel, MB", "JavaScript heap, MB")):
        one, many = (statistics.median(run[at] for run in found[name]) for name in PAGES)
        print(f"{what}: {one:.1f} with one of each, {many:.1f} with five parts: {many / one:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["MEGAKIT_HOME"] = scratch
        game = saved_day(Path(scratch), 1_000)
        for title, (forms, figures) in PAGES.items():
            code = PAGE.format(panels=forms, charts=figures)
            save_notebook(game.parent / "megakit-notebooks" / f"{title}.ipynb", code)
        other_desk = megakit.load(game)
        with hall_for(game) as hall:
            calculators(*hall)
            follow(*hall, other_desk, "/notebook/one", ".gtitle")
            follow(*hall, other_desk, "/dashboard/watch-the-skies", ".x2tick")
        weights(game)
