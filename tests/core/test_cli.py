import json
import socket
from pathlib import Path

import pytest

import megakit
from megakit.cli import main, serving
from megakit.core.text import LANGUAGES
from megakit.hall import Hall
from tests.support import ANYTHING, says, worded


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
    ("line", "key", "values"),
    [
        ("show nowhere", "error.game_missing", {"path": f"{ANYTHING}nowhere"}),
        ("serve nowhere", "error.game_missing", {"path": f"{ANYTHING}nowhere"}),
        ("lab nowhere", "error.game_missing", {"path": f"{ANYTHING}nowhere"}),
        (
            "new g --scenario chess",
            "error.no_scenario",
            {"path": "chess", "names": ["watch-the-skies", ANYTHING]},
        ),
        ("new no/folder/g --scenario galactica", "error.no_folder", {"path": Path("no/folder")}),
        ("new g", "cli.wrong.required", {"name": "--scenario"}),
        ("serve --port many", "cli.wrong.number", {"name": "--port", "value": "'many'"}),
        ("serve --port 99999", "server.bad_port", {"port": 99999}),
        ("show g --jsno", "cli.wrong.unknown", {"name": "--jsno"}),
        ("dance", "cli.wrong.choice", {"name": ANYTHING, "value": "'dance'", "choices": ANYTHING}),
    ],
)
def test_a_refusal_is_one_message_on_standard_error(run, line, key, values):
    errors = {}
    for lang in LANGUAGES:
        code, out, errors[lang] = run(f"{line} --lang {lang}")
        assert (code, out) == (1, "")
        assert says(errors[lang], key, lang, **values), errors[lang]
    assert errors["es"] != errors["en"]
    assert list(Path().iterdir()) == []


def test_a_busy_port_is_explained(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        code, _, err = run(f"serve --no-browser --port {port}")
    assert code == 1
    assert worded("server.port_busy", port=port) in err


def test_help_is_in_spanish_too(capsys):
    with pytest.raises(SystemExit):
        main(["serve", "--help", "--lang", "es"])
    assert capsys.readouterr().out.startswith("uso: megakit serve")


def test_lab_has_the_game_of_the_server_in_its_folder(tmp_path):
    first, second = (megakit.create(tmp_path / f"{n}.megakit", "megagame").path for n in "ab")
    (server := Hall.for_folder(tmp_path, "8866")).open_game(first)
    serving._lead_the_lab(server)
    lab = serving._lab_hall(second, megakit.translator())
    assert lab.get("game") == str(first)
    server.open_game(second)
    assert lab.get("game") == str(second)
