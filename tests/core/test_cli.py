import json
import socket
from pathlib import Path

import pytest

import megakit
from megakit.cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(line):
        code = main(line.split())
        return code, *capsys.readouterr()

    return command


def test_from_a_scenario_of_ones_own_to_the_public_view(run):
    assert run("scenario watch-the-skies -o mine.toml")[0] == 0
    Path("mine.toml").write_text(
        Path("mine.toml").read_text("utf-8").replace("start = 0", "start = 7"), "utf-8"
    )
    Path("teams.csv").write_text("país;opinión\nPerú;8", "utf-8")
    assert run("new g.megakit --scenario mine.toml --roster teams.csv")[0] == 0
    assert json.loads(run("show g.megakit --json")[1]) == megakit.load("g.megakit").public()
    shown = run("show g.megakit --lang es")[1]
    assert "7 / 250" in shown
    assert "Perú" in shown
    assert "is sound" in run("check g.megakit")[1]


@pytest.mark.parametrize("scenario", ["watch-the-skies", "galactica"])
def test_paper_never_replaces_a_game(run, scenario):
    run(f"new g.megakit --scenario {scenario}")
    assert (
        run("paper g.megakit -o sheet.html")[0]
        == run("paper g.megakit -o sheet.html --teams")[0]
        == 0
    )
    assert run("paper g.megakit -o g.megakit")[0] == 1
    assert run("check g.megakit")[0] == 0


@pytest.mark.parametrize(
    ("line", "english", "spanish"),
    [
        ("show nowhere", "There is no game", "No hay ninguna partida"),
        ("serve nowhere", "There is no game", "No hay ninguna partida"),
        ("lab nowhere", "There is no game", "No hay ninguna partida"),
        ("new g --scenario chess", "watch-the-skies", "No existe el escenario"),
        ("new no/folder/g --scenario galactica", "does not exist", "no existe"),
        ("new g", "This is missing: --scenario", "Falta indicar: --scenario"),
        ("serve --port many", "needs a number", "necesita un número"),
        ("serve --port 99999", "cannot be used", "No se puede usar"),
        ("show g --jsno", "not understood: --jsno", "No se entiende: --jsno"),
        ("dance", "cannot be 'dance'", "no puede ser 'dance'"),
    ],
)
def test_a_refusal_is_one_message_on_standard_error(run, line, english, spanish):
    for lang, said in (("en", english), ("es", spanish)):
        code, out, err = run(f"{line} --lang {lang}")
        assert (code, out) == (1, "")
        assert said in err
    assert list(Path().iterdir()) == []


def test_a_busy_port_is_explained(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, err = run(f"serve --no-browser --port {taken.getsockname()[1]}")
    assert code == 1
    assert "already in use" in err


def test_help_is_in_spanish_too(capsys):
    with pytest.raises(SystemExit):
        main(["serve", "--help", "--lang", "es"])
    assert capsys.readouterr().out.startswith("uso: megakit serve")
