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


def install(folder, source):
    """Into an environment of its own. Returns its `megakit` command."""
    if not (folder / "env").exists():
        run(find_uv_bin(), "venv", "--python", sys.executable, "env", cwd=folder)
    run(find_uv_bin(), "pip", "install", "--python", "env", source, cwd=folder)
    scripts = "Scripts" if sys.platform == "win32" else "bin"
    return shutil.which("megakit", path=folder / "env" / scripts)


@pytest.fixture(scope="module")
def wheel_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("installed")


@pytest.fixture(scope="module")
def from_wheel(wheel_folder):
    run(find_uv_bin(), "build", "--out-dir", "dist", ROOT, cwd=wheel_folder)  # by way of the sdist
    return install(wheel_folder, next(wheel_folder.glob("dist/*.whl")))


@pytest.fixture
def from_git(tmp_path):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("This copy is not a git checkout.")
    return install(tmp_path, f"git+{ROOT.as_uri()}")


@pytest.mark.parametrize("source", ["from_wheel", "from_git"])
def test_an_installed_copy_creates_a_game_and_serves_it(source, request, tmp_path, serve, device):
    command = request.getfixturevalue(source)
    run(command, "new", "day.megakit", "--scenario", "watch-the-skies", cwd=tmp_path)
    shown = json.loads(run(command, "show", "day.megakit", "--json", cwd=tmp_path))
    assert shown == megakit.create(tmp_path / "here.megakit", "watch-the-skies").public()
    server = serve("day.megakit", command=[command])
    device(server.control).sees("End turn 1")
    projector = device(server.projector, LAPTOP)
    projector.wait_for_charts()
    projector.sees("Turn 1 of 12")


@pytest.mark.usefixtures("from_wheel")
def test_a_game_from_outside_is_installed_played_and_missed(wheel_folder, tmp_path, serve, device):
    own = shutil.copytree(ROOT / "examples" / "tiny_game", tmp_path / "own")
    command = install(wheel_folder, own)
    shutil.rmtree(own)
    run(command, "new", "day.megakit", "--scenario", "tiny", cwd=tmp_path)
    server = serve("day.megakit", command=[command])
    phone, audience = device(server.control, lang="es"), device(server.audience, LAPTOP, "es")
    for choice in ("Garza", "Fosa"):
        phone.choose(choice, phone.card("dive"))
    phone.sees("1/3", ".odds")
    phone.tap("dive die=6")
    audience.sees("Garza4", ".board table")
    audience.wait_for_charts()
    assert audience.overflows() == [False, False]
    assert "Tiburón" not in audience.page.content()
    run(command, "report", "day.megakit", "-o", "day.html", cwd=tmp_path)
    with pytest.raises(megakit.MegakitError) as refused:  # here, it is not installed
        megakit.load(tmp_path / "day.megakit")
    assert (refused.value.code, refused.value.message["name"]) == ("error.unknown_game", "tiny")
