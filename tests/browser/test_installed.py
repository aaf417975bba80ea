"""Installed away from the checkout, megakit finds its data and notebooks and runs the same."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

import megakit
from tests.browser.rig import LAPTOP

ROOT = Path(__file__).parents[2]


def run(*command, cwd):
    done = subprocess.run([*map(str, command)], capture_output=True, encoding="utf-8", cwd=cwd)
    assert done.returncode == 0, done.stderr
    return done.stdout


def from_wheel(folder):
    run(
        find_uv_bin(), "build", "--out-dir", folder / "dist", ROOT, cwd=folder
    )  # by way of the sdist
    return next((folder / "dist").glob("*.whl"))


def from_git(folder):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("This copy is not a git checkout.")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_an_installed_copy_creates_a_game_and_serves_it(source, tmp_path, serve, device):
    run(find_uv_bin(), "venv", "--python", sys.executable, "env", cwd=tmp_path)
    run(find_uv_bin(), "pip", "install", "--python", "env", source(tmp_path), cwd=tmp_path)
    command = shutil.which(
        "megakit", path=tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    )
    run(command, "new", "day.megakit", "--scenario", "watch-the-skies", cwd=tmp_path)
    shown = json.loads(run(command, "show", "day.megakit", "--json", cwd=tmp_path))
    assert shown == megakit.create(tmp_path / "here.megakit", "watch-the-skies").public()
    server = serve("day.megakit", command=[command])
    device(server.control).sees("End turn 1")
    projector = device(server.projector, LAPTOP)
    projector.wait_for_charts()
    projector.sees("Turn 1 of 12")
