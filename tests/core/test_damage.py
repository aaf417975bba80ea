"""A file that is damaged or held: it is noticed, named, and mended."""

import shutil
import sqlite3
from contextlib import closing

import pytest

import megakit
from megakit import analysis, backups
from megakit.backups import watch
from megakit.cli import main
from megakit.hall import Hall
from tests.accidents import damage_at_random
from tests.saved import guard
from tests.support import ANYTHING, Phone, refused, says, slow_except, worded


@pytest.fixture
def session(tmp_path):
    return megakit.create(tmp_path / "day.megakit", "watch-the-skies")


def spoil(session, *entries):
    """One letter of each entry's time."""
    data = session.path.read_bytes()
    for entry in entries:
        stored = f"{entry.time.isoformat()}{entry.desk}".encode()
        assert stored in data
        data = data.replace(stored, b"3" + stored[1:])
    session.path.write_bytes(data)


def enter(session, action, **fields):
    return session.submit({"action": action, **fields}, desk=f"desk {len(session.entries())}")


@pytest.mark.parametrize("game", slow_except(["watch-the-skies", "galactica"]))
def test_a_file_damaged_anywhere_is_read_correctly_or_refused_and_salvaged(game, tmp_path):
    session = analysis.demo(game, tmp_path / "demo.megakit", finished=False)
    counts = damage_at_random(session, tmp_path, 20, seed=2)
    assert counts["refused"] > 12


def test_damage_to_an_old_entry_is_noticed_spares_the_backups_and_is_repaired_in_a_tap(session):
    hall = Hall.current(session.path)
    watcher, phone = watch.Watch(hall), Phone(form="news", hall=hall)
    old = enter(session, "news", text="Old")
    watcher.round(last=True)
    enter(session, "news", text="Not backed up")
    entries, folder = session.entries(), backups.folder_beside(session.path)
    phone.sync()
    kept = {path: path.read_bytes() for path in folder.iterdir()}
    spoil(session, old)
    watcher._rest = 0
    watcher.round(last=True)
    phone.desk.current.look_again()
    phone.fill({"news/text": "Typed meanwhile"})
    assert worded("desk.damaged", path="day.megakit") in phone.text
    assert hall.get("backups")["problems"] == []
    assert {path: path.read_bytes() for path in folder.iterdir()} == kept
    phone.press("news")
    assert worded("desk.repair_first") in phone.answer
    phone.press("repair the game")
    assert says(phone.answer, "salvage.recovered", readable=2, borrowed=1)
    assert session.entries() == entries
    phone.press("news")
    assert session.public()["news"][-1]["text"] == "Typed meanwhile"
    assert len(list(session.path.parent.glob("*-replaced-*"))) == 1


def test_with_no_backup_salvage_lists_what_is_lost_and_what_needed_it(session, tmp_path, capsys):
    mission = enter(session, "alien_mission", kind="abduction", country="USA")
    (name,) = analysis.state_at(session)["now"]["missions"]
    enter(session, "settle_mission", mission=name)
    end = enter(session, "end_turn", turn=1)
    enter(session, "news", text="Turn two")
    spoil(session, mission, end)
    new = tmp_path / "new.megakit"
    assert main(["salvage", str(session.path), "-o", str(new)]) == 0
    said, mended = capsys.readouterr().out, megakit.load(new)
    assert says(said, "salvage.lost", entry=2, turn=1, time=ANYTHING)
    assert says(said, "salvage.rested", entry=f"#3 {ANYTHING}", turn=1, time=ANYTHING)
    assert says(said, "salvage.turn_ended", entry=4, turn=1)
    assert (mended.public()["turn"], mended.public()["news"][0]["text"]) == (2, "Turn two")
    guard.draws_every_page(mended, "es")
    analysis.export(mended, tmp_path / "log.jsonl")
    assert analysis.import_jsonl(tmp_path / "log.jsonl", tmp_path / "again.megakit").public()


def test_a_lost_last_entry_is_listed_too(session):
    enter(session, "news", text="Kept")
    spoil(session, enter(session, "news", text="Lost"))
    assert backups.salvage(session.path).lost == [3]
    assert len(session.entries()) == 3


def test_a_newer_backup_one_folder_down_is_the_one_restored(session, tmp_path):
    (inner := tmp_path / "stick" / "copias").mkdir(parents=True)
    for folder in (inner.parent, inner):
        enter(session, "news", text=folder.name)
        shutil.copy(session.path, folder / "day-turn-01.megakit")
    assert backups.restore(inner.parent, tmp_path / "spare.megakit").backup.entries == 3


def test_a_line_of_play_that_was_abandoned_lends_nothing_after_the_fork(session, tmp_path):
    hall, shared = Hall.current(session.path), enter(session, "news", text="Shared")
    enter(session, "end_turn", turn=1)
    (copier := backups.Backups(hall)).make_missing()
    (fork,) = backups.folder_beside(session.path).glob("*.megakit")
    for _ in range(3):
        enter(session, "news", text="Abandoned")
    copier.make_missing()
    backups.restore(fork, session.path)
    fork.unlink()
    own = enter(session, "news", text="Lost")
    enter(session, "news", text="Kept")
    spoil(session, shared, own)
    assert backups.salvage(session.path).lost == [own.id]
    assert [item["text"] for item in session.public()["news"]] == ["Shared", "Kept"]


def test_what_is_no_game_is_not_salvaged(tmp_path):
    (path := tmp_path / "notes.txt").write_text("Hello")
    with refused("salvage.no_start", path=str(path)):
        backups.salvage(path)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.slow
def test_a_page_that_opens_on_a_held_file_says_so_and_keeps_its_draft(session):
    hall = Hall.current(session.path)
    first = Phone(form="news", hall=hall)
    first.fill({"news/text": "Half"})
    with closing(sqlite3.connect(session.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        reloaded = Phone(form="news", hall=hall)
        reloaded.frame, reloaded.values = first.frame, first.values
        reloaded.sync()
        assert worded("desk.file_held", path=session.path) in reloaded.text
    reloaded.desk.current.look_again()
    reloaded.sync()
    reloaded.press("news")
    assert session.public()["news"][0]["text"] == "Half"
