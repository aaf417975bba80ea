"""The parts that a notebook is built from, spoken to as screen.js does."""

import json
import re
import threading

import ipywidgets
import pandas as pd
import plotly.express as px
import pytest
from ipywidgets.embed import dependency_state

import megakit
from megakit import analysis, forms, registry
from megakit.core.text import LANGUAGES
from megakit.desks.desk import forms_of
from megakit.hall import VARIABLE, Hall
from megakit.pages.page import Said
from megakit.ui import assets
from megakit.ui.nodes import to_html, walk
from tests.support import Phone, refused, slow_except, text_of, worded

MORE = {"action": "change_paranoia", "amount": 5}


@pytest.fixture
def session(tmp_path):
    return megakit.create(tmp_path / "day.megakit", "watch-the-skies")


def tree_of(part, lang="en"):
    page = part._new_page()
    page.receive(Said(lang=lang))
    return page.frame()["tree"]


def figure_in(part):
    drawn = (node.attributes.get("data-figure") for node in walk(tree_of(part)))
    return json.loads(next(filter(None, drawn)))


def paranoia(public):
    return {"data": [{"y": [public["paranoia"]]}]}


def test_live_changes_only_when_something_public_does(session):
    live, label, seen = forms.Live(session), ipywidgets.Label(), []
    ipywidgets.dlink((live, "public"), (label, "value"), lambda public: str(public["paranoia"]))
    live.observe(seen.append, "public")
    other = megakit.load(session.path)
    other.submit({"action": "note", "text": "Secret"})
    live.refresh()
    assert seen == []
    entry = other.submit(MORE)
    live.refresh()
    assert (label.value, len(seen)) == ("5", 1)
    other.undo(entry.id)
    live.refresh()
    assert label.value == "0"


def test_a_chart_follows_the_game_and_shows_what_went_wrong(session):
    chart = forms.chart(
        session, lambda public: paranoia(public) | {"x": 1 / (public["paranoia"] - 5)}
    )
    assert figure_in(chart)["data"] == [{"y": [0]}]
    session.submit(MORE)
    chart.refresh()
    assert "ZeroDivisionError" in text_of(tree_of(chart))
    session.submit(MORE)
    chart.refresh()
    assert (figure_in(chart)["data"], chart.error) == ([{"y": [10]}], None)
    assert forms.chart(session, lambda public: "a figure").error.code == "notebook.not_a_figure"
    with refused("notebook.not_a_function"):
        forms.chart(session, px.line())


def test_a_secret_table_follows_every_entry_and_keeps_text_as_text(session):
    table = forms.table(session, lambda found: found.log()[["action", "text"]], secrets=True)
    session.submit({"action": "note", "text": "<b>Mole</b>"})
    table.refresh()
    assert "<td>&lt;b&gt;Mole&lt;/b&gt;</td>" in to_html(tree_of(table))
    gaps = forms.table(session, lambda public: pd.DataFrame({"a": [1, None]}, dtype="Int64"))
    assert text_of(tree_of(gaps)) == "a 1 –"


def test_saved_widget_state_holds_nothing_of_the_game(session):
    session.submit({"action": "note", "text": "The mole is Brazil"})
    parts = [
        forms.panel(session, "news"),
        forms.action(session, "note"),
        forms.table(session, lambda found: found.log(), secrets=True),
        forms.chart(session, lambda found: px.bar(found.log(), x="text"), secrets=True),
    ]
    assert ["mole is" in to_html(tree_of(part)) for part in parts] == [True, False, True, True]
    box = ipywidgets.VBox(parts)
    saved = json.dumps([dependency_state(box), repr(box), repr(session), session._repr_html_()])
    assert "mole is" not in saved


def test_parts_share_one_reader_and_one_thread_that_ends_with_them(session):
    def watchers():
        return [thread for thread in threading.enumerate() if thread.name == "megakit watcher"]

    panels = [forms.panel(opened, "news") for opened in (session, megakit.load(session.path))]
    assert panels[0]._current is panels[1]._current is forms.Live(session)._current
    for panel in panels:
        panel._open_view("a browser")
    (watcher,) = watchers()
    for panel in panels:
        panel.close()
    watcher.join(60)
    assert watchers() == []


def test_a_panel_has_its_own_receipt_and_undo(session):
    panel, phone = forms.panel(session, "paranoia"), Phone(session.path)
    phone.desk = panel._new_page()
    phone.sync()
    assert not any(node.tag == "nav" for node in phone.nodes)
    phone.press("change_paranoia amount=5")
    phone.desk.shown()
    assert (panel.entry.action, session.public()["paranoia"]) == ("change_paranoia", 5)
    phone.press(next(name for name in phone.buttons if name.startswith("undo")))
    assert session.public()["paranoia"] == 0


def test_an_action_does_not_ask_for_what_is_fixed(session):
    phone = Phone(session.path)
    phone.desk = forms.action(session, "opinion_roll", nation="BRA", control=3)._new_page()
    phone.sync()
    assert "Brazil" in phone.text and "Japan" not in phone.text
    phone.press(next(name for name in phone.buttons if name.endswith("die=4")))
    assert session.public()["nations"]["BRA"]["opinion"] == 6


@pytest.mark.parametrize(
    ("game", "begun"),
    slow_except([(g, b) for g in registry.BUILT_IN for b in (False, True)], ("galactica", False)),
)
def test_every_form_and_action_can_stand_alone(game, begun, tmp_path):
    path = tmp_path / "day.megakit"
    session = analysis.demo(game, path, finished=False) if begun else megakit.create(path, game)
    parts = [forms.panel(session, name) for name in forms_of(game)]
    parts += [forms.action(session, code) for code in registry.find(game).by_code]
    for lang in LANGUAGES:
        for part in parts:
            phone = Phone(lang=lang, desk=part._new_page())
            assert phone.text.strip(), part.memory


def test_wrong_names_are_refused_at_once(session):
    for make in (
        lambda: forms.panel(session, "opinon"),
        lambda: forms.action(session, "new"),
        lambda: forms.action(session, "news", txt="Hello"),
        lambda: forms.Live("day.megakit"),
    ):
        with pytest.raises(megakit.MegakitError):
            make()


def test_the_current_game_is_the_halls(session, tmp_path, monkeypatch):
    with refused("error.no_hall"):
        megakit.current()
    hall = Hall.for_folder(tmp_path, "test")
    monkeypatch.setenv(VARIABLE, str(hall.home))
    with refused("error.no_game_on"):
        megakit.current()
    hall.open_game(session.path)
    assert megakit.current().path == megakit.current("watch-the-skies").path == session.path
    with refused("error.other_game_on", wanted="galactica"):
        megakit.current("galactica")
    panel = forms.panel(megakit.current(), "news")
    hall.open_game(megakit.create(tmp_path / "next.megakit", "galactica").path)
    assert worded("notebook.left_behind") in text_of(tree_of(panel))


@pytest.mark.parametrize("game", registry.BUILT_IN)
def test_styles_reach_nothing_outside_a_part(game):
    css = re.sub(
        r"/\*.*?\*/", "", assets.styles() + assets.styles(registry.find(game).folder), flags=re.S
    )
    css = re.sub(r"@keyframes[^{]*\{(?:[^{}]*\{[^}]*\})*\s*\}|@page[^}]*\}", "", css)
    rules = [found for found in re.findall(r"([^{};]+)\{", css) if "@" not in found]
    selectors = [one for found in rules for one in re.sub(r"\(.*?\)", "", found).split(",")]
    assert len(selectors) > 100
    assert [one for one in selectors if ".mk" not in one] == []
