"""Coming back from an accident with a file, a stick or a laptop."""

import errno
import shutil
import sqlite3
from pathlib import Path

import pytest

import megakit
from megakit import analysis, backups
from megakit.backups import making
from megakit.cli import main, serving
from megakit.core.text import Translator
from megakit.hall import Hall, links
from megakit.hall.following import CurrentGame
from megakit.hall.links import Link, Links
from megakit.session import engine_of
from tests.support import Phone, worded

USA, RUSSIA = Link("team", "USA"), Link("team", "RUS")


@pytest.fixture
def session(tmp_path):
    (tmp_path / "stick").mkdir()
    return megakit.create(tmp_path / "day.megakit", "watch-the-skies")


def start(path, stick=None):
    """What `megakit serve` does before it listens."""
    hall = serving._hall(Path(path), "8866", Translator("en"))
    hall.set("addresses", ["http://127.0.0.1:8866"])
    links.prepare()
    if stick:
        backups.stick.choose(hall, stick)
    backups.missing.expect_backups(hall, Path(hall.get("game")))
    return hall, backups.Backups(hall)


def news(session, text="Lights"):
    return session.submit({"action": "news", "text": text})


def on_another_laptop(monkeypatch, folder):
    folder.mkdir(exist_ok=True)
    monkeypatch.setenv("MEGAKIT_HOME", str(folder / "state"))
    return folder / "day.megakit"


def keys_of(hall):
    return Links(hall, engine_of(megakit.load(hall.get("game")))).keys()


def test_the_same_command_stays_on_the_line_played_last(session, tmp_path, capsys):
    session.submit({"action": "end_turn", "turn": 1})
    hall, _ = start(session.path)
    analysis.copy_from_turn(session, earlier := tmp_path / "again.megakit", 1)
    hall.open_game(earlier)
    for _ in range(2):
        assert start(session.path)[0].get("game") == str(earlier)
    said = worded("cli.serve.went_on", named="day.megakit", path="again.megakit")
    assert said in capsys.readouterr().out
    hall.open_game(session.path)
    assert start(session.path)[0].get("game") == str(session.path)


def test_but_not_on_another_game_nor_once_the_named_file_has_changed(session, tmp_path):
    hall, _ = start(session.path)
    hall.open_game(megakit.create(tmp_path / "other.megakit", "megagame").path)
    assert start(session.path)[0].get("game") == str(session.path)
    hall.open_game(Path(shutil.copy(session.path, tmp_path / "copy.megakit")))
    news(session)
    assert start(session.path)[0].get("game") == str(session.path)


@pytest.fixture
def played(session, tmp_path):
    shutil.copy(session.path, tmp_path / "morning")
    hall, copier = start(session.path, tmp_path / "stick")
    news(session, "By noon")
    copier.make_missing()
    return hall, copier


def overwrite(path):
    shutil.copy(path.with_name("morning"), path)


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize(("accident", "said"), [(overwrite, "older"), (Path.unlink, "gone")])
def test_missing_entries_stop_play_until_they_are_back(session, played, accident, said, restarted):
    hall, copier = played
    phone = Phone(hall=hall, form="news")
    phone.fill({"news/text": "Too soon"})
    accident(session.path)
    if restarted:
        phone = Phone(hall=start(session.path)[0], form="news")
    else:
        phone.press("news")
        assert worded("desk.restore_first") in phone.answer
        assert [story["text"] for story in phone.desk.current.public()["news"]] == ["By noon"]
    copier.make_missing()
    assert worded(f"desk.{said}", path="day.megakit") in phone.text
    phone.press("bring back")
    assert phone.desk.current.problem is None
    assert [story["text"] for story in megakit.load(session.path).public()["news"]] == ["By noon"]


def test_control_can_go_on_from_the_older_copy(session, played):
    overwrite(session.path)
    phone = Phone(hall=played[0])
    phone.press("ask carry on")
    phone.press("carry on")
    assert phone.desk.current.problem is None
    assert Phone(hall=start(session.path)[0]).desk.current.problem is None


def test_restoring_an_earlier_backup_on_purpose_is_no_accident(session, played, tmp_path):
    (current := CurrentGame(played[0])).refresh()
    first = tmp_path / "morning"
    backups.restore(first, session.path)
    current.refresh()
    assert (current.problem, current.engine.last.id) == (None, 1)
    assert Phone(hall=start(session.path)[0]).desk.current.problem is None


def test_the_first_laptop_learns_from_the_stick_that_play_went_on(
    session, played, tmp_path, monkeypatch
):
    with monkeypatch.context() as spare:
        game = on_another_laptop(spare, tmp_path / "spare")
        backups.restore(tmp_path / "stick", game)
        news(megakit.load(game), "From the spare")
        start(game, tmp_path / "stick")[1].make_missing()
    phone = Phone(hall=start(session.path)[0])
    phone.press("bring back")
    assert megakit.load(session.path).public()["news"][-1]["text"] == "From the spare"


@pytest.mark.parametrize("by_hand", [False, True])
def test_this_games_keys_travel_and_replaced_ones_stay_dead(
    session, played, tmp_path, monkeypatch, by_hand
):
    (hall, copier), stick = played, tmp_path / "stick"
    leaked = keys_of(hall)[USA]
    Links(hall, engine_of(session)).replace(USA)
    copier.make_missing()
    printed, secret = keys_of(hall), Hall.shared().get("secret")
    assert leaked != printed[USA]
    on_the_stick = b"".join(path.read_bytes() for path in stick.iterdir())
    assert secret.encode() not in on_the_stick
    assert leaked.encode() not in on_the_stick
    assert on_the_stick.count(printed[USA].encode()) == 1
    game = on_another_laptop(monkeypatch, tmp_path / "spare")
    shutil.copy(session.path, game) if by_hand else backups.restore(stick, game)
    hall, copier = start(game, stick)
    copier.make_missing()
    assert keys_of(hall) == printed
    Links(hall, engine_of(session)).replace(RUSSIA)
    backups.restore(stick, game)
    assert {link for link, key in keys_of(hall).items() if key != printed[link]} == {RUSSIA}


def test_a_remembered_folder_is_used_only_if_it_is_the_same(session, played, tmp_path, capsys):
    stick = tmp_path / "stick"
    stick.rename(tmp_path / "in a pocket")
    stick.mkdir()
    hall, copier = start(session.path)
    copier.make_missing()
    assert list(stick.iterdir()) == []
    assert worded("backup.other_folder", folder=str(stick)) in Phone(hall=hall).text
    stick.rmdir()
    (tmp_path / "in a pocket").rename(stick)
    serving._name_the_stick(hall, Translator("en"))
    assert worded("backups.saved", folder=str(stick)) in capsys.readouterr().out
    copier.make_missing()
    assert hall.get("backups")["problems"] == []


def test_a_full_stick_is_called_full(session, played, tmp_path, monkeypatch):
    hall, copier = played
    connect = sqlite3.connect

    def cramped(path, *args, **options):
        db = connect(path, *args, **options)
        if Path(path).parent.name == "stick":
            db.execute("PRAGMA max_page_count = 2")
        return db

    monkeypatch.setattr(sqlite3, "connect", cramped)
    news(session)
    copier.make_missing()
    assert hall.get("backups")["problems"] == [
        {"msg": "backup.full", "folder": str(tmp_path / "stick")}
    ]
    assert making.problem_with(tmp_path, OSError(errno.EROFS, ""))["msg"] == "backup.failed"


@pytest.mark.parametrize("command", [["paper"], ["paper", "--teams"], ["slides"]])
def test_paper_and_slides_say_that_they_hold_secrets(session, tmp_path, capsys, command):
    assert not main([*command, str(session.path), "-o", str(page := tmp_path / "out.html")])
    assert "secrets" in capsys.readouterr().out.replace(str(page), "")
    assert '">SECRET. ' in page.read_text("utf-8")


def test_a_deleted_file_is_offered_back_at_the_next_start_on_the_line_played_last(
    session, tmp_path
):
    hall, copier = start(session.path)
    hall.open_game(later := Path(shutil.copy(session.path, tmp_path / "day-from-turn-1.megakit")))
    news(megakit.load(later), "On the new line")
    copier.make_missing()
    later.unlink()
    assert serving._checked(str(later)) == later
    phone = Phone(hall=start(session.path)[0])
    phone.press("bring back")
    assert phone.desk.current.public()["news"][-1]["text"] == "On the new line"
    assert {backup.game_name for backup in backups.newest_first(tmp_path)} == {"day-from-turn-1"}
