"""The guard of every format: frozen games, exports and scenarios, and the states that they had.

Bots played them, with entries added to cover undo, corrections and a turn under way. Nothing
regenerates these files. If a test here fails, games that people have saved would break: mend the
code, or write the upgrade step ("A new format" in docs/architecture.md).
"""

import json
import shutil
import string
from pathlib import Path

import pytest

import megakit
from megakit import analysis, registry
from megakit.core.bundled import DATA
from megakit.core.text import LANGUAGES, catalogue
from megakit.session import open_engine
from tests.saved import guard
from tests.shapes import misfits, state_type
from tests.support import slow_except

HERE = Path(__file__).parent


def names(suffix):
    return sorted(path.name.removesuffix(suffix) for path in HERE.glob(f"*{suffix}"))


@pytest.fixture(params=slow_except(names(".megakit"), "skies-first-turn", "galactica-full-step"))
def saved(request, tmp_path):
    return megakit.load(shutil.copy(HERE / f"{request.param}.megakit", tmp_path))


def test_a_saved_game_has_the_state_that_it_had_after_each_turn(saved):
    lines = (HERE / f"{saved.path.stem}.states.jsonl").read_text("utf-8").splitlines()
    expected = [json.loads(line) for line in lines]
    log = saved.log()
    assert [moment["entry"] for moment in expected] == [1, *log.groupby("turn")["id"].max()]
    for moment in expected:
        state = analysis.state_at(saved, entry=moment["entry"])
        assert guard.holds(state, moment["state"]), moment["entry"]
        # With this, a key that it did not have can only be a field of today's types.
        assert misfits(state, state_type(registry.of(state)), extra=["radio"]) == []
    guard.has_todays_shape(saved)


@pytest.mark.parametrize("lang", slow_except(LANGUAGES, "es"))
def test_a_saved_game_can_still_be_shown_and_told(saved, lang, tmp_path):
    """A text that a stored entry needs and the catalogue has lost fails this too."""
    before = saved.path.read_bytes()
    guard.draws_every_page(saved, lang)
    analysis.report(saved, tmp_path / "report.html", secrets=True, lang=lang)
    analysis.export(saved, tmp_path / "log.csv", lang=lang)
    for name in ("report.html", "log.csv"):
        assert "Señal en el hielo" in (tmp_path / name).read_text("utf-8")
    assert saved.path.read_bytes() == before


@pytest.mark.slow
def test_a_saved_game_can_be_played_to_its_end(saved):
    finished = guard.plays_to_the_end(saved)
    guard.has_todays_shape(finished)
    guard.draws_every_page(finished, "es")


def test_a_saved_game_can_be_played_on_from_a_copy(saved, tmp_path):
    turn = min(2, saved.public()["turn"])
    copy = analysis.copy_from_turn(saved, tmp_path / "copy.megakit", turn)
    copy.submit({"action": "end_turn", "turn": turn})
    assert copy.public()["turn"] == turn + 1


def test_the_open_turn_of_a_saved_game_can_be_undone(saved):
    engine = open_engine(saved.path)
    first = next(filter(engine.can_undo, engine.entries))
    before = [entry.id for entry in engine.standing if entry.id < first.id]
    expected = analysis.state_at(saved, entry=before[-1])
    for entry in engine.standing[len(before) :]:  # the oldest first, each with what rests on it
        if engine.stands(entry):
            engine.undo(entry.id, [later.id for later in engine.standing])
    assert analysis.state_at(saved) == expected


@pytest.mark.parametrize("name", names(".export.jsonl"))
def test_a_saved_export_is_still_imported(name, tmp_path):
    imported = analysis.import_jsonl(HERE / f"{name}.export.jsonl", tmp_path / "new.megakit")
    original = megakit.load(shutil.copy(HERE / f"{name}.megakit", tmp_path))
    assert imported.entries() == original.entries()


@pytest.mark.parametrize("name", [name + end for end in (".toml", ".xlsx") for name in names(end)])
def test_a_saved_scenario_still_gives_its_game(name, tmp_path):
    state = analysis.state_at(megakit.create(tmp_path / "new.megakit", HERE / name))
    start = (HERE / name).with_suffix(".start.json")
    assert guard.holds(state, json.loads(start.read_text("utf-8")))


def test_every_text_that_an_entry_can_store_is_kept_and_needs_no_new_value():
    folders = [DATA, *(registry.find(name).folder for name in registry.BUILT_IN)]
    texts = {key: text for folder in folders for key, text in catalogue(folder, "en").items()}
    for key, given in json.loads((HERE / "stored-texts.json").read_text("utf-8")).items():
        needed = {part[1] for part in string.Formatter().parse(texts[key].templates[0])}
        assert needed <= {*given, None}, key
