import errno
import os
import random
import shutil
import time
from pathlib import Path
from unittest.mock import Mock

import pytest

import megakit
from megakit import MegakitError, backups
from megakit.backups import making
from megakit.cli import main
from megakit.hall import Hall
from tests.support import ANYTHING, refused, says


@pytest.fixture(params=["watch-the-skies", "galactica"])
def session(request, tmp_path):
    return megakit.create(tmp_path / "day.megakit", request.param)


@pytest.fixture
def hall(session):
    return Hall.current(session.path)


def end_turn(session):
    return session.submit({"action": "end_turn", "turn": session.public()["turn"]})


def news(session, text="Lights"):
    return session.submit({"action": "news", "text": text})


def entries_in(folder):
    return sorted(len(megakit.load(path).entries()) for path in folder.glob("*.megakit"))


@pytest.fixture
def stick(hall, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    backups.stick.choose(hall, folder)
    return folder


@pytest.fixture
def ticks(monkeypatch):
    """The seconds that have passed, for the test to set."""
    passed = [1e6]
    monkeypatch.setattr(making, "time", Mock(monotonic=lambda: passed[0], time=time.time))
    return passed


def test_turn_one_each_end_and_the_latest_entry_are_in_both_folders_with_a_sheet(
    session, hall, stick, tmp_path
):
    copier = backups.Backups(hall)
    copier.make_missing()
    end_turn(session)
    end_turn(session)
    session.submit({"action": "note", "text": "The latest"})
    copier.make_missing()
    assert entries_in(tmp_path / "day-backups") == entries_in(stick) == [1, 2, 3, 4]
    (sheet,) = stick.glob("*.html")
    assert sheet.name == "LATEST-SECRET-sheet.html"
    assert "The latest" in sheet.read_text("utf-8")


def test_an_entry_waits_fifteen_seconds_at_most_and_an_ending_not_at_all(tmp_path, ticks):
    session = megakit.create(tmp_path / "day.megakit", "watch-the-skies")
    copier, seen = backups.Backups(Hall.current(session.path)), []
    for wait, action in ((0, "start_clock"), (5, "pause_clock"), (10, None), (1, "end_game")):
        ticks[0] += wait
        if action:
            session.submit({"action": action})
        copier.make_missing(now=False)
        seen.append(entries_in(tmp_path / "day-backups")[-1])
    assert seen == [2, 2, 3, 4]


def test_the_folder_stays_small(session, hall, stick, monkeypatch):
    monkeypatch.setattr(making, "TURNS_KEPT", 2)
    copier = backups.Backups(hall)
    (abandoned := stick / f".{'0' * 32}.part").touch()
    os.utime(abandoned, (1e9, 1e9))
    for _ in range(4):
        for step in (news, news, lambda game: game.undo(end_turn(game).id), end_turn):
            step(session)
            copier.make_missing()
    assert entries_in(stick) == [16, 17, 18, 20, 21]
    assert len(list(stick.iterdir())) == 5 + 2  # and the sheet and the mark


def test_an_older_copy_of_the_game_removes_no_newer_backup(session, hall, stick, tmp_path):
    (spare := tmp_path / "spare").mkdir()
    stale = megakit.load(shutil.copy(session.path, spare))
    for _ in range(6):
        news(session)
    backups.Backups(hall).make_missing()
    backups.stick.choose(other := Hall.current(stale.path), stick)
    copier = backups.Backups(other)
    for _ in range(12):
        news(stale, "On the spare")
        copier.make_missing()
    assert entries_in(stick) == [7, 11, 12, 13]


def test_a_missing_folder_warns_stops_nothing_and_is_caught_up_with(session, hall, tmp_path):
    backups.stick.choose(hall, stick := tmp_path / "stick")
    copier = backups.Backups(hall)
    end_turn(session)
    copier.make_missing()
    assert hall.get("backups")["problems"] == [{"msg": "backup.failed", "folder": str(stick)}]
    assert entries_in(tmp_path / "day-backups") == [2]
    stick.mkdir()
    copier.make_missing()
    assert (hall.get("backups")["problems"], entries_in(stick)) == ([], [2])


def test_a_drive_with_no_links_that_refuses_a_rename_keeps_no_empty_file(
    session, hall, stick, monkeypatch, tmp_path
):
    copier = backups.Backups(hall)
    monkeypatch.setattr(os, "link", Mock(side_effect=OSError(errno.EPERM, "FAT32")))
    with monkeypatch.context() as drive:
        drive.setattr(Path, "replace", Mock(side_effect=OSError(errno.EIO, "Refused")))
        copier.make_missing()
        with refused("error.cannot_write"):
            megakit.create(stick / "new.megakit", "galactica")
    assert list(stick.iterdir()) == []
    copier.make_missing()
    (made,) = stick.glob("*.megakit")
    made.write_bytes(b"")
    copier.make_missing()
    assert entries_in(stick) == [1]
    assert megakit.create(stick / "new.megakit", "galactica").public()["turn"] == 1


@pytest.mark.parametrize("seed", range(3))
def test_the_newest_is_chosen_by_content(session, hall, stick, tmp_path, seed, monkeypatch):
    copier = backups.Backups(hall)
    for _ in range(5):
        last = end_turn(session)
        copier.make_missing()
    monkeypatch.setattr(time, "time", lambda real=time.time: real() - 3600)
    session.undo(last.id)
    news(session)
    copier.make_missing()
    for path in stick.iterdir():
        os.utime(path, (1e9, 1e9 + random.Random(f"{seed}{path.name[:25]}").random()))
    backups.restore(stick, spare := tmp_path / "spare.megakit")
    assert megakit.load(spare).entries() == session.entries()


def test_after_going_back_the_line_that_was_played_last_wins(session, hall, stick, tmp_path):
    copier = backups.Backups(hall)
    for _ in range(4):
        end_turn(session)
        copier.make_missing()
    backups.restore(next(stick.glob("*-turn-01-*.megakit")), session.path)
    time.sleep(0.002)
    news(session, "Again from turn 2")
    copier.make_missing()
    backups.restore(stick, spare := tmp_path / "spare.megakit")
    assert megakit.load(spare).entries() == session.entries()


def test_restore_says_what_it_chose_passed_over_and_kept(session, hall, stick, capsys):
    copier = backups.Backups(hall)
    for step in (end_turn, lambda game: news(game, "Spoilt"), news):
        step(session)
        copier.make_missing()
    news(session)
    older, middle, newest = sorted(stick.glob("*.megakit"))
    newest.write_bytes(newest.read_bytes()[:5000])
    middle.write_bytes(middle.read_bytes().replace(b"Spoilt", b"Spoile"))
    assert main(["restore", str(stick), str(session.path)]) == 0
    said, (aside,) = capsys.readouterr().out, session.path.parent.glob("*-replaced-*")
    assert says(
        said, "cli.restore.from", path=str(older), what=f"End of turn 1, entry #2{ANYTHING}"
    )
    assert all(says(said, "cli.restore.skipped", path=str(path)) for path in (middle, newest))
    assert says(said, "cli.restore.had_more", what=ANYTHING, path=str(aside), backup=str(stick))
    assert (len(session.entries()), len(megakit.load(aside).entries())) == (2, 5)


def test_restoring_sets_the_old_file_aside_and_open_sessions_follow(session, hall, tmp_path):
    end_turn(session)
    backups.Backups(hall).make_missing()
    end_turn(session)
    aside = backups.restore(tmp_path / "day-backups", session.path).aside
    assert (session.public()["turn"], megakit.load(aside).public()["turn"]) == (2, 3)


def test_a_bad_backup_replaces_nothing(session, tmp_path):
    (tmp_path / "bad").write_text("not a game")
    before = session.path.read_bytes()
    for backup in (tmp_path / "bad", tmp_path):
        with pytest.raises(MegakitError):
            backups.restore(backup, session.path)
    assert session.path.read_bytes() == before


def test_a_folder_gives_the_newest_backup_of_that_game_under_any_name(session, hall, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    end_turn(session)
    backups.restore(session.path, tmp_path / "renamed.megakit")
    other = megakit.create(tmp_path / "other.megakit", "galactica")
    for age, game in enumerate((session, megakit.load(tmp_path / "renamed.megakit"), other)):
        if age:
            end_turn(game)
        copy = shutil.copy(game.path, stick / f"{game.path.stem}-turn-01-x.megakit")
        os.utime(copy, (1e9 + age, 1e9 + age))
    backups.restore(stick, tmp_path / "day.megakit")
    assert session.public()["turn"] == 3
    with refused("backup.which"):
        backups.restore(stick, tmp_path / "unknown.megakit")
    with pytest.raises(MegakitError):
        backups.restore(stick / ("x" * 300), tmp_path / ("x" * 300))
