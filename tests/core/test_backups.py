import os
import shutil

import pytest

import megakit
from megakit import MegakitError, backups
from megakit.hall import Hall
from tests.support import refused


@pytest.fixture(params=["watch-the-skies", "galactica"])
def session(request, tmp_path):
    return megakit.create(tmp_path / "day.megakit", request.param)


@pytest.fixture
def hall(session):
    return Hall.current(session.path)


def end_turn(session):
    return session.submit({"action": "end_turn", "turn": session.public()["turn"]})


def turns_in(folder):
    return sorted(megakit.load(path).public()["turn"] for path in folder.glob("*.megakit"))


def test_every_end_of_turn_is_copied_to_both_folders_with_a_printable_sheet(
    session, hall, tmp_path
):
    (stick := tmp_path / "stick").mkdir()
    hall.set("backup_folder", str(stick))
    copier = backups.Backups(hall)
    copier.make_missing()
    end_turn(session)
    end_turn(session)
    session.submit({"action": "news", "text": "After the backups"})
    copier.make_missing()
    assert turns_in(tmp_path / "day-backups") == turns_in(stick) == [2, 3]
    assert len(list(stick.glob("*.html"))) == 2
    assert megakit.load(max(stick.glob("*.megakit"))).public()["news"] == []


def test_a_missing_folder_warns_stops_nothing_and_is_caught_up_with(session, hall, tmp_path):
    hall.set("backup_folder", str(stick := tmp_path / "stick"))
    copier = backups.Backups(hall)
    end_turn(session)
    copier.make_missing()
    assert hall.get("backup_report")["problems"] == [{"msg": "backup.failed", "folder": str(stick)}]
    assert turns_in(tmp_path / "day-backups") == [2]
    stick.mkdir()
    copier.make_missing()
    assert (hall.get("backup_report")["problems"], turns_in(stick)) == ([], [2])


def test_restoring_sets_the_old_file_aside_and_open_sessions_follow(session, hall, tmp_path):
    end_turn(session)
    backups.Backups(hall).make_missing()
    end_turn(session)
    aside = backups.restore(tmp_path / "day-backups", session.path)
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
