import json
import subprocess
import sys

import pytest

import megakit
from megakit import analysis
from megakit.core.text import LANGUAGES
from megakit.desks.replay import Replay
from megakit.hall import Hall
from megakit.hall.following import CurrentGame
from megakit.pages.page import Said
from tests.debrief.plays import GAMES, SKIES
from tests.support import Phone, slow_except, text_of


def replay_of(path):
    current = CurrentGame(Hall.current(path))
    current.refresh()
    return Replay(current)


def look(replay, lang="en", game=None, **chosen):
    values = {f"view/{name}": value for name, value in chosen.items()}
    replay.current.refresh()
    replay.receive(Said(lang=lang, values=values, game=game or replay.frame()["game"]))
    return replay.frame()


@pytest.mark.parametrize("game", slow_except(GAMES, "galactica"))
@pytest.mark.parametrize("stage", ["mid_game", "finished"])
def test_the_start_page_opens_a_demo_that_is_labelled(game, stage, tmp_path):
    hall = Hall.for_folder(tmp_path, "test")
    phone = Phone(hall=hall)
    phone.press(f"demo {game} {stage}")
    public = megakit.load(hall.get("game")).public()
    assert (public["game"], public["over"]) == (game, stage == "finished")
    assert public["turn"] > 3
    assert "Simulated game" in phone.text


@pytest.mark.slow
def test_control_goes_back_to_an_earlier_turn_in_a_copy(tmp_path):
    original = analysis.demo(SKIES, tmp_path / "day.megakit", finished=False)
    before = original.path.read_bytes()
    phone = Phone(original.path, "debrief")
    phone.unfold_all()
    phone.fill({"copy/turn": 3})
    phone.press("copy from 3")
    phone.press("confirm copy from 3")
    assert phone.desk.current.engine.log.path == tmp_path / "day-from-turn-3.megakit"
    assert phone.frame["turn"] == 3
    assert original.path.read_bytes() == before


def test_the_replay_sends_no_secret_until_its_switch_is_on(tmp_path):
    frames = []
    for secret in ("Uyuni", "Lima"):
        path = tmp_path / "day.megakit"
        path.unlink(missing_ok=True)
        session = megakit.create(path, SKIES)
        for _ in secret:
            session.submit({"action": "note", "text": secret})
        session.submit({"action": "alien_mission", "kind": "decoy", "country": "PER"})
        session.submit({"action": "end_turn", "turn": 1})
        replay = replay_of(path)
        frames.append(json.dumps([look(replay), *(look(replay, turn=n) for n in (1, 2))]))
        revealed = text_of(look(replay, turn=1, secrets=True)["tree"])
        assert secret in revealed
        assert "Decoy in Peru" in revealed
        assert secret not in json.dumps(look(replay, turn=2, secrets=True))
        assert secret not in json.dumps(look(replay, game="another", turn=1, secrets=True))
    assert frames[0] == frames[1]


def test_secrets_that_do_not_fit_go_on_further_pages(tmp_path):
    session = megakit.create(tmp_path / "day.megakit", SKIES)
    notes = {f"Note {n:02}" for n in range(50)}
    for note in notes:
        session.submit({"action": "note", "text": note})
    replay = replay_of(session.path)
    pages = [text_of(look(replay, turn=1, secrets=True, page=n)["tree"]) for n in range(3)]
    assert "More (1 of 3)" in pages[0]
    assert all(sum(note in page for page in pages) == 1 for note in notes)


@pytest.mark.parametrize(
    ("game", "lang"),
    slow_except([(g, lang) for g in GAMES for lang in LANGUAGES], ("galactica", "es")),
)
def test_every_turn_of_a_demo_can_be_replayed(game, lang, tmp_path):
    session = analysis.demo(game, tmp_path / "day.megakit")
    replay, last = replay_of(session.path), session.public()["turn"]
    shown = [look(replay, lang, turn=n, secrets=True)["tree"] for n in range(last + 1)]
    assert len({json.dumps(tree) for tree in shown}) == last + 1
    for tree in shown:
        assert "data-clock" not in json.dumps(tree)
        assert {"en": "Simulated game", "es": "Partida simulada"}[lang] in text_of(tree)


@pytest.mark.slow
def test_forms_and_commands_start_without_the_large_libraries():
    heavy = "{'pandas', 'plotly', 'openpyxl', 'voila'}"
    code = f"import sys, megakit.forms, megakit.cli; print(*{heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
