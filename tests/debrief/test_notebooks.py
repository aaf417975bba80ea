"""nbval runs the analysis notebooks on the demos. Here they get a user's own file instead."""

import json

import pytest

import megakit
from megakit import analysis
from megakit.core.bundled import NOTEBOOKS
from tests.debrief.plays import GAMES
from tests.support import slow_except


@pytest.mark.parametrize("game", slow_except(GAMES, "galactica"))
@pytest.mark.parametrize("begun", slow_except([False, True], False))
def test_changing_one_line_runs_a_notebook_on_another_game(game, begun, tmp_path):
    path = tmp_path / "mine.megakit"
    session = analysis.demo(game, path, finished=False) if begun else megakit.create(path, game)
    cells = json.loads((NOTEBOOKS / "analysis" / f"{game}.ipynb").read_text("utf-8"))["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    names = {}
    exec(code.replace(f'analysis.demo("{game}")', f"megakit.load({str(path)!r})"), names)
    assert names["game"].path == path
    assert names["turns"]["turn"].max() == session.public()["turn"]
