"""What the projector's link is served at /dashboard/NAME."""

import json
import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

import megakit
from megakit import analysis
from tests.browser.hall import SECRET
from tests.browser.rig import PROJECTOR
from tests.browser.test_routes import ask
from tests.support import save_notebook, worded

SIXTEEN = "USA GBR FRA CHN RUS COD BIH ARE BRA IND JPN DEU ZAF PNG DOM EGY"
BEGIN = "import ipywidgets as w, megakit\nfrom megakit import forms\nsession = megakit.current()"
CARELESS = """
def tried(what):
    try:
        return repr(what())
    except megakit.MegakitError as error:
        return error.code

print({tried(what) for what in (
    lambda: megakit.load("../../day.megakit"),
    lambda: session.submit({"action": "news", "text": "By a cell"}),
    session.entries,
    lambda: session.team_view("USA"),
    lambda: forms.chart(session, lambda s: None, secrets=True),
    lambda: forms.table(session, lambda s: [], secrets=True),
    lambda: forms.panel(session, "news"),
    lambda: forms.action(session, "news"),
    forms.show,
    forms.overview,
    forms.replay,
)})
button, label = w.Button(description="Press"), w.Label("Untouched")
button.on_click(lambda _: setattr(label, "value", "Pressed"))
w.VBox([button, label, forms.table(session, lambda p: [{"Fear": f"at {p['paranoia']}"}])])"""
BOXES = """() => [...document.querySelectorAll(".dashboard :is(h2, svg text)")]
  .filter(part => part.textContent.trim() && part.checkVisibility({ visibilityProperty: true }))
  .map(part => [part.textContent, part.getBoundingClientRect().toJSON()])"""


def open_dashboard(device, server, name, lang="en"):
    own = server.projector.split("token=")[1]
    return device(f"{server.base}/dashboard/{name}?token={own}", PROJECTOR, lang)


def figures(screen, count):
    expect(screen.page.locator(".dashboard [data-figure]")).to_have_count(count)
    return screen.page.locator("[data-figure]").evaluate_all(
        "all => all.map(c => c.dataset.figure)"
    )


def overlap(a, b):
    """A line of text is taller than its letters, so a fifth of each may be shared."""
    slack = min(a["height"], b["height"]) / 5
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return across > 1 and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > slack


def test_sixteen_nations_fit_every_projector(tmp_path, serve, device):
    (roster := tmp_path / "nations.csv").write_text("\n".join(["nation", *SIXTEEN.split()]))
    analysis.simulate("watch-the-skies", 1, 3, roster=roster).game(1, tmp_path / "day.megakit")
    screen = open_dashboard(device, serve("day.megakit"), "watch-the-skies", "es")
    figures(screen, 3)
    for width, height in (PROJECTOR, (1280, 720), (1024, 768)):
        screen.page.set_viewport_size({"width": width, "height": height})
        screen.page.wait_for_function(
            "[...document.querySelectorAll('[data-figure]')]"
            ".every(c => c.drawn?.startsWith(`${c.clientWidth}x${c.clientHeight}`))"
        )
        expect(screen.page.locator(".y2tick")).to_have_count(16)
        boxes = screen.page.evaluate(BOXES)
        assert [(a, b) for (a, x), (b, y) in combinations(boxes, 2) if overlap(x, y)] == []
        assert all(box["right"] <= width and box["bottom"] <= height for _, box in boxes)
        assert screen.overflows() == [False, False]


def test_secrets_change_no_figure_and_the_page_outlasts_accidents(session, tmp_path, serve, device):
    other = megakit.create(tmp_path / "other.megakit", "watch-the-skies")
    other.submit({"action": "allocate", "nation": "USA", "media": 2, "operations": 3})
    other.submit({"action": "alien_mission", "kind": "infiltration", "country": "BRA"})
    server = serve("day.megakit")
    screen = open_dashboard(device, server, "watch-the-skies")
    screen.was_cut_off, first = True, figures(screen, 3)
    assert screen.page.locator("a[href], button:visible").count() == 0
    session.submit({"action": "announce", "text": "Lunch is served"})
    screen.sees("Lunch is served", ".topping")

    server.stop()
    server.command[server.command.index("day.megakit")] = "other.megakit"
    server.start()
    picture = screen.page.frame_locator("#last-picture")
    expect(picture.locator(".y2tick").first).to_be_visible()
    expect(screen.page.locator("#last-picture")).to_have_count(0)
    assert figures(screen, 3) == first
    other.submit({"action": "change_paranoia", "amount": 37})
    screen.sees("37", ".x2tick")

    control = device(server.control)
    control.open("start")
    control.tap("demo galactica mid_game")
    control.tap("confirm demo galactica mid_game")
    screen.sees("Battlestar Galactica", ".dashboard h1")


def test_a_careless_notebook_shows_no_secret_and_takes_no_tap(session, tmp_path, serve, device):
    folder = tmp_path / "megakit-notebooks"
    save_notebook(folder / "dashboards" / "ours.ipynb", BEGIN, CARELESS, "{}['clue' + 'less']")
    save_notebook(folder / "private.ipynb", "1")
    server = serve("day.megakit")
    screen = open_dashboard(device, server, "ours")
    expect(screen.page.locator(".printed")).to_have_text("{'notebook.only_public'}")
    screen.sees(worded("notebook.not_shown"), "#failed")
    screen.page.get_by_role("button", name="Press").dispatch_event("click")
    session.submit({"action": "change_paranoia", "amount": 4})
    screen.sees("at 4", "table")  # and so the kernel has read whatever came before
    screen.sees("Untouched", ".widget-label:not(:empty)")
    assert not re.search(f"{SECRET}|clueless|KeyError", screen.page.content())
    assert "clueless" in "".join(server.output) and session.public()["news"] == []

    own = server.projector.split("token=")[1]
    for name in ("overview", "Replay", "overview.ipynb", "../private", "..%2Fcontrol"):
        assert ask(server, f"/dashboard/{name}", own).status in (403, 404), name
    kernel = screen.page.locator("body").get_attribute("data-kernel-id")
    assert json.loads(ask(server, f"/api/kernels/{kernel}", own).body)["id"] == kernel
    for stranger in ("", "wrong"):
        assert ask(server, f"/api/kernels/{kernel}/channels", stranger).status == 403
    assert ask(server, f"/api/kernels/{kernel}", own, method="DELETE").status in (403, 405)


@pytest.mark.parametrize("name", ["tutorial", "tutorial-es"])
def test_the_tutorial_served_on_the_real_game_enters_nothing(
    name, session, tmp_path, serve, device
):
    from megakit.hall import notebooks

    written = json.loads(notebooks.shipped()[name].read_text("utf-8"))
    [first] = [c for c in written["cells"] if "megakit.create(" in "".join(c["source"])]
    first["source"] = re.sub(r"megakit\.load\(.*", "megakit.current()", "".join(first["source"]))
    (folder := tmp_path / "megakit-notebooks").mkdir()
    (folder / "ours.ipynb").write_text(json.dumps(written), "utf-8")
    before = session.entries()
    phone = device(serve("day.megakit").url("/notebook/ours"))
    expect(phone.page.locator("html.loaded .jupyter-button").first).to_be_visible()
    expect(phone.page.locator(".chart svg").first).to_be_visible()
    assert phone.page.locator("#failed").count() == 0 and session.entries() == before


def test_a_served_cell_prints_and_cannot_write(session, tmp_path, serve, device):
    shown = "w.interact(lambda n=3: print('Twice is', 2 * n))"
    shown += "\nwith (box := w.Output()): print('Boxed')"
    writes = 'session.submit({"action": "news", "text": "At every visit"})'
    cells = BEGIN, "print('<b>Plain</b>')", f"{shown}\nbox", writes
    save_notebook(tmp_path / "megakit-notebooks" / "ours.ipynb", *cells)
    phone = device(serve("day.megakit").url("/notebook/ours"))
    for text in ("<b>Plain</b>", "Twice is 6", "Boxed", worded("notebook.cell_writes")):
        phone.sees(text, "body")
    assert session.public()["news"] == []
