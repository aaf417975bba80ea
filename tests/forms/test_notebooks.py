"""Which notebooks are served, listed and copied; and those that ship, in both languages."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import megakit
from megakit import analysis, forms, galactica, skies
from megakit.core import limits
from megakit.core.text import LANGUAGES
from megakit.forms.drawn import Drawn
from megakit.hall import VARIABLE, Hall, notebooks
from tests.galactica.play import ready_to_jump, table
from tests.support import Phone, refused, save_notebook, slow_except

SHIPPED = notebooks.shipped()
OF_A_GAME = [name for name in SHIPPED if notebooks.about(name).game]


def test_only_notebooks_inside_the_folder_are_found(tmp_path):
    folder, outside = tmp_path / "mine", save_notebook(tmp_path / "outside.ipynb", "1")
    wanted = save_notebook(folder / "día 1" / "mesa.ipynb", "1")
    save_notebook(folder / ".ipynb_checkpoints" / "old.ipynb", "1")
    (folder / "secrets.txt").write_text("no")
    (folder / "folder.ipynb").mkdir()
    (folder / "link.ipynb").symlink_to(outside)
    (folder / "text.ipynb").symlink_to(folder / "secrets.txt")
    (folder / "up").symlink_to(tmp_path)
    assert notebooks.find(folder, "día 1/mesa") == wanted
    wrong = ["../outside", str(tmp_path / "outside"), "..\\outside", "link", "text", "up/outside"]
    wrong += [".ipynb_checkpoints/old", "secrets.txt", "folder", "", "a\0", "x" * 5000]
    assert [name for name in wrong if notebooks.find(folder, name)] == []
    assert notebooks.own(folder) == ["día 1/mesa"]


def test_a_calculator_is_there_until_the_folder_takes_its_name(tmp_path):
    assert notebooks.find(tmp_path / "none", "skill-check") == SHIPPED["skill-check"]
    mine = save_notebook(tmp_path / "skill-check.ipynb", "1")
    assert notebooks.find(tmp_path, "skill-check") == mine


@pytest.mark.parametrize("content", ["", "[]", '{"cells": [1]}', '{"cells": [{}]}', "[" * 10**5])
def test_a_file_that_is_no_notebook_is_refused(content, tmp_path):
    (tmp_path / "a.ipynb").write_text(content)
    with refused("notebook.unreadable", name="a.ipynb"):
        notebooks.read(tmp_path / "a.ipynb")


def test_a_huge_notebook_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "NOTEBOOK_BYTES", 1000)
    with refused("error.file_too_big"):
        notebooks.read(save_notebook(tmp_path / "a.ipynb", "#" * 1000))


def test_an_edited_copy_is_never_lost(tmp_path):
    assert notebooks.copy_to(tmp_path)[0] == notebooks.own(tmp_path) == []
    edited = save_notebook(tmp_path / "skies" / "clock.ipynb", "mine = 1").read_bytes()
    saved = json.loads((tmp_path / "control.ipynb").read_text("utf-8"))
    saved["cells"][-1]["execution_count"] = 7  # run and saved, which is no edit
    (tmp_path / "control.ipynb").write_text(json.dumps(saved))
    assert notebooks.copy_to(tmp_path)[0] == notebooks.own(tmp_path) == ["skies/clock"]
    assert (tmp_path / "skies" / "clock.ipynb").read_bytes() == edited
    _, first = notebooks.copy_to(tmp_path, refresh=True)
    assert (tmp_path / "skies" / "clock.ipynb").read_bytes() == SHIPPED["skies/clock"].read_bytes()
    save_notebook(tmp_path / "skies" / "clock.ipynb", "mine = 2")
    _, second = notebooks.copy_to(tmp_path, refresh=True)
    assert (first / "skies" / "clock.ipynb").read_bytes() == edited
    assert "mine = 2" in (second / "skies" / "clock.ipynb").read_text()


def test_control_lists_the_calculators_and_the_organisers_notebooks(tmp_path):
    hall = Hall.for_folder(tmp_path, "test")
    hall.set("addresses", ["http://127.0.0.1:1"])

    def links(phone):
        found = (node.attributes.get("href", "") for node in phone.nodes)
        return {link.removesuffix("?lang=es") for link in found if link.startswith("/notebook/")}

    names = ("opinion-roll", "diplomacy-odds", "council-vote", "jump-tracker", "skill-check")
    assert links(Phone(hall=hall, lang="es")) == {f"/notebook/{name}" for name in names}
    save_notebook(hall.notebooks / "mesa #1?.ipynb", "1")
    hall.open_game(megakit.create(tmp_path / "day.megakit", "galactica").path)
    room = Phone(hall=hall, form="room", lang="es")
    assert links(room) == {"/notebook/mesa%20%231%3F"}
    room.unfold_all()
    assert "/notebook/galactica/jump" in links(room)
    assert [link for link in links(room) if "dashboards/galactica" in link] == []
    assert not any("skies" in link for link in links(room))


@pytest.fixture(scope="module")
def games_at(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")

    def at(game, begun):
        if not (path := folder / f"{game}-{begun}.megakit").exists():
            analysis.demo(game, path, finished=False) if begun else megakit.create(path, game)
        return path

    return at


@pytest.mark.parametrize(
    ("name", "begun"),
    slow_except([(n, b) for n in OF_A_GAME for b in (False, True)], ("council-vote", False)),
)
def test_no_chart_or_table_of_a_shipped_notebook_fails(
    name, begun, games_at, tmp_path, monkeypatch
):
    """nbval would not notice: a part shows its exception instead of raising it."""
    about, hall, made = notebooks.about(name), Hall.for_folder(tmp_path, "test"), []
    hall.open_game(games_at(about.game, begun))
    monkeypatch.setenv(VARIABLE, str(hall.home))
    monkeypatch.setattr(forms.cells, "belongs_to_the_cell", made.append)
    monkeypatch.setenv("MEGAKIT_LANG", lang := LANGUAGES[begun])
    code = [cell.source for cell in about.cells_in(lang) if cell.kind == "code"]
    entries = len(megakit.current().entries())
    exec("\n".join(code), {"display": lambda part: None})
    assert len({about.title(lang) for lang in LANGUAGES}) == len(LANGUAGES)
    assert {part.error for part in made if isinstance(part, Drawn)} == {None}
    assert len(megakit.current().entries()) == entries
    if name.startswith("dashboards/"):
        assert not any("secrets" in cell or "analysis" in cell for cell in code)


def test_what_the_calculators_ask_of_the_rules():
    lines = skies.opinion_modifiers(media=2, terror_at_home=True, disclosure="first")
    assert lines == {"media": 2, "terror_at_home": -2, "first_disclosure": -6}
    assert skies.opinion_roll(1, disclosure="first").outcome == "down_two"
    assert skies.diplomacy_modifiers(own_agent=True, control=1) == {"own_agent": -2, "control": 1}
    assert [skies.diplomacy_roll(die, 9, own_agent=True) for die in (5, 6)] == [
        "success",
        "failure",
    ]
    vote = skies.council_vote({"USA": "yes", "RUS": "no"}, elected={"yes": 8, "no": 2})
    assert vote == ("vetoed", ("RUS",), 9, 3, 0)
    with refused("skies.error.too_many_voters", found=11):
        skies.council_vote({"BRA": "yes"}, elected={"yes": 10})
    early = galactica.jump_outlook(3, 3, "deep_space")
    assert (early.at_risk, early.chance, early.ready) == (3, Fraction(3, 4), False)
    assert early.reasons[1]["msg"] == "galactica.todo.sleeper"
    assert not galactica.jump_outlook(2, 0, "deep_space", 8).ready
    assert galactica.jump_outlook(5, 8, "deep_space")[2:5] == (True, 8, {})


@pytest.mark.parametrize("destination", galactica.DESTINATIONS)
@pytest.mark.parametrize(("track", "die"), [(3, 6), (4, 7), (5, None)])
def test_the_jump_tracker_agrees_with_a_game(destination, track, die):
    game = table(depth="dials")
    ready_to_jump(game, track)
    before = dict(game.state["resources"])
    game("jump", destination=destination, die=die)
    moved = {name: left - before[name] for name, left in game.state["resources"].items()}
    ahead = galactica.jump_outlook(track, 0, destination, die)
    assert ahead.ready and ahead.distance == game.state["distance"]
    assert ahead.changes == {name: amount for name, amount in moved.items() if amount}


@pytest.mark.parametrize(
    ("destination", "expected"),
    [
        ("asteroid_field", "civilian"),
        ("remote_planet", "raptor"),
        ("cylon_ambush", "basestar"),
        ("tylium_planet", "3/4"),
    ],
)
def test_the_jump_tracker_says_all_that_a_destination_does(destination, expected):
    t, ahead = megakit.translator("galactica"), galactica.jump_outlook(5, 3, destination)
    assert expected in " ".join(map(t.say, ahead.effects)).lower()
    assert "galactica.todo.sleeper" in [line["msg"] for line in ahead.effects]


def test_a_session_that_was_left_behind_enters_nothing(tmp_path, monkeypatch):
    hall = Hall.for_folder(tmp_path, "test")
    monkeypatch.setenv(VARIABLE, str(hall.home))
    hall.open_game(megakit.create(tmp_path / "first.megakit", "megagame").path)
    first = megakit.current()
    hall.open_game(megakit.create(tmp_path / "second.megakit", "megagame").path)
    with refused("notebook.left_behind"):
        first.submit({"action": "news", "text": "Astray"})
    assert megakit.current().path.name == "second.megakit"


@pytest.mark.parametrize("page", ["dashboards.md", "es/dashboards.md"])
def test_the_manuals_own_dashboard_draws(page, games_at, tmp_path, monkeypatch):
    hall, names = Hall.for_folder(tmp_path, "test"), {}
    hall.open_game(games_at("watch-the-skies", False))
    monkeypatch.setenv(VARIABLE, str(hall.home))
    manual = (Path(__file__).parents[2] / "docs" / page).read_text("utf-8")
    cells = notebooks.about("dashboards/watch-the-skies").cells_in("en")
    own = manual.split("```py\n")[1].split("```")[0].replace("forms.dash", "made = forms.dash")
    exec("\n".join([*(cell.source for cell in cells[:-1] if cell.kind == "code"), own]), names)
    assert names["made"].error is None
