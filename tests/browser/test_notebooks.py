"""The calculators, and an organiser's own notebooks, served to a phone."""

import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

import megakit
from megakit import galactica, skies  # noqa: F401 (for their texts)
from tests.browser.rig import tuned
from tests.support import save_notebook, worded

OWN = (
    "# Our *own* desk",
    """import anywidget, ipywidgets as w, pandas as pd, plotly.express as px
import megakit
from megakit import forms

session = megakit.current()
display(pd.DataFrame({"house": ["rule 7"]}))
px.choropleth(locations=["BRA"], color=[1]).show()""",
    """class Theirs(anywidget.AnyWidget):
    _esm = "export default { render({ el }) { el.textContent = 'Third party' } }"

def omen(button):
    session.submit_all([{"action": "change_paranoia", "amount": 7}])

def slip(button):
    return {}["nowhere"]

buttons = [w.Button(description=name) for name in ("Omen", "Slip")]
for button, handler in zip(buttons, (omen, slip)):
    button.on_click(handler)
label = w.Label()
w.dlink((forms.Live(session), "public"), (label, "value"), lambda p: f"Fear {p['paranoia']}")
draw = lambda p: px.bar(y=[1 / (20 - p["paranoia"])], title=f"At {p['paranoia']}")
chart = forms.chart(session, draw)
parts = [forms.panel(session, "opinion"), forms.action(session, "news")]
tabs = w.Tab(parts, titles=["Rolls", "Press"])
w.VBox([Theirs(), *buttons, label, chart, tabs])""",
)


def use_own_notebook(page, session):
    """The same in JupyterLab and served."""
    for text in ("Third party", "Fear 0"):
        expect(page.locator(".jp-OutputArea-output", has_text=text).first).to_be_visible()
    page.get_by_role("button", name="Omen").click()
    expect(page.locator(".widget-label", has_text="Fear 7")).to_be_visible()
    session.submit({"action": "change_paranoia", "amount": 3})
    expect(page.locator(".mk .gtitle")).to_have_text("At 10")
    session.submit({"action": "change_paranoia", "amount": 10})
    expect(page.locator(".mk .fault")).to_contain_text("ZeroDivisionError")
    session.submit({"action": "change_paranoia", "amount": 1})
    expect(page.locator(".mk .gtitle")).to_have_text("At 21")
    for nation in ("USA", "IND"):  # the top and the foot of a panel taller than the screen
        page.locator(f'[data-id^="opinion_roll"][data-id*="{nation}"][data-id$="die=3"]').click()
        undo = page.locator('.mk footer [data-id^="undo"]')
        expect(page.locator(".mk footer").first).to_contain_text(
            megakit.translator().country(nation)
        )
        expect(undo).to_be_in_viewport(ratio=0.9)
    undo.click()
    page.get_by_role("tab", name="Press").click()
    page.get_by_label("Text").press_sequentially("a b dd")  # JupyterLab's own shortcuts
    page.locator('[data-id="news"]').click()
    expect(page.locator(".mk footer").nth(1)).to_contain_text("a b dd")
    assert [entry.action for entry in session.entries()[-2:]] == ["undo", "news"]


def status_of(url):
    try:
        return urllib.request.urlopen(url).status
    except urllib.error.HTTPError as error:
        return error.code


def test_a_notebook_of_ones_own_is_served_beside_broken_ones(tmp_path, serve, device):
    session, folder = megakit.create(tmp_path / "day.megakit", "watch-the-skies"), tmp_path / "own"
    save_notebook(folder / "endless.ipynb", "import time", "while True: time.sleep(0.01)")
    (folder / "random.py").write_text("raise SystemExit")
    (folder / "torn.ipynb").write_text('{"cells": [')
    server = serve(
        "day.megakit", "--notebooks", folder, command=tuned(core__limits__CELL_SECONDS=20)
    )
    control = device(server.control)
    endless = control.context.new_page()
    endless.goto(server.url("/notebook/endless"), wait_until="commit")

    save_notebook(folder / "desk" / "ours.ipynb", *OWN)
    control.open("room")
    address = control.page.get_by_role("link", name="desk/ours").get_attribute("href")
    phone = device(server.url(address.split("?")[0]))
    expect(phone.page.locator("h1 em")).to_have_text("own")
    expect(phone.page.locator("table.dataframe")).to_contain_text("rule 7")
    expect(phone.page.locator(".choroplethlocation")).to_be_attached()
    use_own_notebook(phone.page, session)
    phone.page.get_by_role("button", name="Slip").click()
    fault = phone.page.locator(".mk.bar .fault")
    expect(fault).to_contain_text("KeyError: 'nowhere'")
    expect(fault).to_contain_text(worded("notebook.in_cell", cell=3, line=8))
    expect(fault).to_be_in_viewport()
    fault.get_by_role("button").click()
    expect(fault).to_have_count(0)
    assert phone.page.locator('script[src*="plotly"]').count() == 1
    assert "token" not in phone.page.url and not phone.overflows()[0]

    for cells, why in (
        (("# Edited", "print('so far')", "1 / 0", "print('never')"), "ZeroDivisionError"),
        (("# Edited", "", "while True: print('x' * 999)"), worded("notebook.flood")),
        (("# Edited", "", "import os; os._exit(1)"), worded("notebook.died")),
    ):
        save_notebook(folder / "desk" / "ours.ipynb", *cells)
        phone.was_cut_off = True  # a stopped kernel refuses the page's socket
        phone.page.reload()
        phone.sees(worded("notebook.cell_failed", cell=3), "#failed")
        phone.sees(why, "#failed")
        expect(phone.page.locator("body")).not_to_contain_text("never")
    expect(endless.locator("#failed")).to_contain_text(worded("notebook.too_slow", seconds=20))
    expect(endless.locator("#failed")).to_contain_text(worded("notebook.cell_failed", cell=2))

    absent = ["random.py", "random", "..%2Fday.megakit", "%2E%2E/own/endless", "desk", ""]
    assert {status_of(server.url(f"/notebook/{name}")) for name in absent} == {404}
    assert status_of(server.url("/notebook/torn")) == 422
    assert {status_of(f"{server.base}/notebook/{name}") for name in ("endless", "none")} == {403}


def test_a_phases_notebook_waits_for_its_game_and_follows_a_change(tmp_path, serve, device):
    server = serve()
    phone, control = device(server.url("/notebook/galactica/jump")), device(server.control)
    phone.was_cut_off = True  # by its own reload
    phone.sees(worded("error.no_game_on"), "#failed")
    control.tap("demo galactica mid_game")
    expect(phone.page.locator('main[data-card="jump"]')).to_be_visible()
    expect(phone.page.locator(".mk .gtitle")).to_have_text(worded("galactica.chart.distance"))


class Calculator:
    def __init__(self, phone):
        self.phone, self.page = phone, phone.page
        self.t = megakit.translator(lang=self.page.locator("html").get_attribute("lang"))

    def tap(self, row, label):
        buttons = self.page.locator(".widget-toggle-buttons, .widget-hbox").nth(row)
        buttons.get_by_role("button", name=label, exact=True).click()

    def slide(self, number, value):
        readout = self.page.locator(".widget-readout").nth(number)
        readout.fill(str(value))
        readout.press("Enter")

    def says(self, *texts):
        for text in texts:
            expect(self.page.locator(".pinned")).to_contain_text(text)
        expect(self.page.locator(".pinned .widget-html")).to_be_in_viewport(ratio=0.9)
        clipped = (
            "box => box.firstElementChild.nextElementSibling.scrollHeight > box.clientHeight + 4"
        )
        assert not self.page.locator(".pinned .widget-html").evaluate(clipped)
        assert not self.phone.overflows()[0]


def opinion_roll(calc, t):
    calc.tap(0, "2")
    calc.says(f"{t('outcome.up')}: 1/3 (33%)", "▲")
    calc.tap(2, t("skies.calc.first"))
    calc.tap(3, "1")
    calc.says(t("outcome.down"), "(-4): -3")
    calc.page.get_by_label(t("modifier.terror_at_home")).check()  # an alien action too
    calc.says(t("outcome.down_two"), "(-7): -6")
    calc.page.get_by_label(t("modifier.terror_at_home")).uncheck()
    calc.says("(-4): -3")
    calc.page.get_by_role("button", name=t("notebook.reset")).click()
    calc.says("+0", "100%")


def diplomacy_odds(calc, t):
    calc.says("1/2 (50%)")
    calc.page.get_by_label(t("modifier.own_agent")).check()
    calc.slide(0, 9)
    calc.says("5/6 (83%)")
    calc.tap(0, "6")
    calc.says(t("outcome.failure"))


def council_vote(calc, t):
    calc.slide(1, 4)
    calc.slide(0, 9)
    calc.says(t("skies.vote.adopted", tally="9-1-5"))
    calc.tap(4, t("option.no"))
    calc.says(t("skies.vote.vetoed", by=["RUS"], tally="9-2-4"))
    calc.page.get_by_role("combobox").select_option(label=t("option.procedural"))
    calc.says(t("skies.vote.adopted", tally="9-2-4"), t("skies.calc.procedural"))


def jump_tracker(calc, t):
    calc.tap(0, "3 (−3)")
    calc.says("3/4 (75%)")
    calc.page.get_by_role("combobox").select_option(label=t("galactica.destination.desolate_moon"))
    calc.tap(1, "6")
    calc.says(f"{t('galactica.resource.fuel')} -3, {t('galactica.resource.population')} -3")
    calc.page.get_by_role("button", name=t("galactica.calc.jump"), exact=True).click()
    calc.says(t("galactica.calc.jumped", changes="|").partition("|")[0])
    calc.tap(0, "2")
    calc.says(t("galactica.calc.too_early", spaces=1))
    calc.phone.was_cut_off = True
    calc.page.reload()  # as when a phone has slept
    calc.says(t("galactica.calc.too_early", spaces=1))
    expect(calc.page.locator(".widget-readout")).to_have_text("3")


def skill_check(calc, t):
    calc.tap(0, t("galactica.skill.politics"))
    for row, card in ((0, "5"), (0, "4"), (0, "3"), (2, "3")):
        calc.tap(row, card)
    calc.says(t("galactica.result.fail") + " · 9", "+5 +4 +3 -3")
    calc.tap(5, t("galactica.calc.take_back"))
    calc.says(t("galactica.result.pass") + " · 12", "%")
    calc.phone.was_cut_off = True
    calc.page.reload()
    calc.says(t("galactica.result.pass") + " · 12", "+5 +4 +3")


@pytest.mark.parametrize(
    ("lang", "uses"),
    [("es", [opinion_roll, council_vote, jump_tracker]), ("en", [diplomacy_odds, skill_check])],
)
def test_the_calculators_need_no_game(lang, uses, serve, device):
    server = serve()
    start = device(server.control, lang=lang)
    for use in uses:
        address = f"/notebook/{use.__name__.replace('_', '-')}"
        expect(start.page.locator(f'a[href="{address}?lang={lang}"]')).to_be_visible()
        calculator = Calculator(device(server.url(address), (360, 640), lang))
        use(calculator, calculator.t)
