"""The guard of format 1: frozen games, exports and scenarios, and the states that they had.

Bots played them, with a few entries added to cover undo and corrections. Nothing regenerates these
files. If a test here fails, games that people have saved would break: mend the code.
"""

import json
import shutil
from pathlib import Path

import pytest

import megakit
from megakit import analysis, board
from megakit.analysis.record import Record
from megakit.core.text import LANGUAGES, Translator

HERE = Path(__file__).parent


@pytest.fixture(params=sorted(path.stem for path in HERE.glob("*.megakit")))
def saved(request, tmp_path):
    return megakit.load(shutil.copy(HERE / f"{request.param}.megakit", tmp_path))


def test_a_saved_game_has_the_state_that_it_had_after_each_turn(saved):
    lines = (HERE / f"{saved.path.stem}.states.jsonl").read_text("utf-8").splitlines()
    expected = [json.loads(line) for line in lines]
    log = saved.log()
    assert [moment["entry"] for moment in expected] == [1, *log.groupby("turn")["id"].max()]
    for moment in expected:
        state = analysis.state_at(saved, entry=moment["entry"])
        assert {key: state[key] for key in moment["state"]} == moment["state"]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_saved_game_can_still_be_shown_and_told(saved, lang, tmp_path):
    """A text that a stored entry needs and the catalogue has lost fails this too."""
    for view in Record.of(saved).views:
        board.draw(view, Translator(lang))
    analysis.report(saved, tmp_path / "report.html", secrets=True, lang=lang)
    analysis.export(saved, tmp_path / "log.csv", lang=lang)
    for name in ("report.html", "log.csv"):
        assert "Señal en el hielo" in (tmp_path / name).read_text("utf-8")


def test_a_saved_game_can_be_played_on(saved, tmp_path):
    turn = min(2, saved.public()["turn"])
    copy = analysis.copy_from_turn(saved, tmp_path / "copy.megakit", turn)
    copy.submit({"action": "end_turn", "turn": turn})
    assert copy.public()["turn"] == turn + 1


@pytest.mark.parametrize("name", ["galactica", "galactica-full-step", "skies-mid-turn"])
def test_a_saved_export_is_still_imported(name, tmp_path):
    imported = analysis.import_jsonl(HERE / f"{name}.export.jsonl", tmp_path / "new.megakit")
    original = megakit.load(shutil.copy(HERE / f"{name}.megakit", tmp_path))
    assert imported.entries() == original.entries()


@pytest.mark.parametrize("name", ["watch-the-skies", "galactica"])
def test_a_saved_scenario_still_gives_its_game(name, tmp_path):
    state = analysis.state_at(megakit.create(tmp_path / "new.megakit", HERE / f"{name}.toml"))
    expected = json.loads((HERE / f"{name}.start.json").read_text("utf-8"))
    assert {key: state[key] for key in expected} == expected
