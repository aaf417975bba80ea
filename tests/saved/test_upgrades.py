"""A rehearsal of the next format, in which a nation has gained `morale`."""

import dataclasses
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import megakit
from megakit import analysis, backups, registry
from megakit.core.events import Entry, Event
from megakit.core.upgrades import new_field
from megakit.hall import Hall
from megakit.skies.actions import ChangeParanoia
from megakit.skies.game import GAME
from megakit.skies.rules import setup
from tests.saved import guard
from tests.support import refused

STEP = new_field("nations.*.morale", 5)


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(Path(__file__).with_name("skies-mid-turn.megakit"), tmp_path))


@pytest.fixture
def release(monkeypatch):
    """`release(**changes)` installs a later Watch the Skies, whose opinion form reads morale."""
    forms, new_nation = GAME.forms(), setup.new_nation

    def opinion(form):
        levels = [nation["morale"] for nation in form.state["nations"].values()]
        return [levels, forms.by_name["opinion"](form)]

    def install(**changes):
        changed = dataclasses.replace(forms, by_name={**forms.by_name, "opinion": opinion})
        later = dataclasses.replace(GAME, forms=lambda: changed, **changes)
        monkeypatch.setattr(
            registry,
            "find",
            lambda name, find=registry.find: later if name == GAME.name else find(name),
        )
        monkeypatch.setattr(setup, "new_nation", lambda *given: new_nation(*given) | {"morale": 7})

    return install


def formats(path):
    with closing(sqlite3.connect(path)) as db:
        return [found for (found,) in db.execute("SELECT format FROM entries ORDER BY id")]


def rows(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT * FROM entries ORDER BY id").fetchall()


@pytest.mark.slow
def test_the_guard_fails_without_the_step_and_passes_with_it(old, release, tmp_path):
    release()
    guard.draws_every_page(megakit.create(tmp_path / "new.megakit", GAME.name), "en")
    with pytest.raises(AssertionError, match="morale"):
        guard.draws_every_page(megakit.load(old), "en")
    release(upgrades=[*GAME.upgrades, STEP])
    guard.draws_every_page(megakit.load(old), "en")


def test_every_nation_gains_the_field_and_the_old_rows_stay_as_they_were(old, release):
    before = rows(old)
    release(upgrades=[*GAME.upgrades, STEP])
    session = megakit.load(old)
    nations = analysis.state_at(session)["nations"]
    assert "ARG" in nations  # it joined in turn 3
    assert {nation["morale"] for nation in nations.values()} == {5}
    session.submit({"action": "news", "text": "Later"})
    session.undo(before[-1][0])
    assert rows(old)[:-2] == before
    assert formats(old) == [1] * len(before) + [GAME.format + 1] * 2


def test_steps_run_in_order_and_only_on_older_rows(old, release):
    def doubled(entry):
        return entry._replace(desk=entry.desk * 2)

    def marked(entry):
        return entry._replace(desk=entry.desk + "!")

    release(upgrades=[*GAME.upgrades, doubled])
    megakit.load(old).submit({"action": "note", "text": "Second"}, desk="b")
    release(upgrades=[*GAME.upgrades, doubled, marked])
    session = megakit.load(old)
    session.submit({"action": "note", "text": "Third"}, desk="c")
    assert [entry.desk for entry in session.entries()[-3:]] == ["MapaMapa!", "b!", "c"]


def test_copies_backups_exports_and_restores_keep_each_rows_format(old, release, tmp_path):
    release(upgrades=[*GAME.upgrades, STEP])
    session = megakit.load(old)
    session.submit({"action": "pause_clock"})
    session.submit({"action": "end_turn", "turn": 3})
    assert set(formats(old)) == {1, GAME.format + 1}
    backups.Backups(Hall.current(old)).make_missing()
    [backup] = backups.folder_beside(old).glob("*.megakit")
    backups.restore(backup, tmp_path / "restored.megakit")
    analysis.copy_from_turn(session, tmp_path / "copy.megakit", 4)
    analysis.export(session, tmp_path / "log.jsonl")
    analysis.import_jsonl(tmp_path / "log.jsonl", tmp_path / "imported.megakit")
    for path in (backup, *tmp_path.glob("*.megakit")):
        assert rows(path) == rows(old), path.name
    lines = (tmp_path / "log.jsonl").read_text("utf-8").splitlines()
    assert [json.loads(line)["format"] for line in lines] == formats(old)


def test_a_game_played_on_in_a_newer_release_is_refused_by_this_one(old, release, monkeypatch):
    following = megakit.load(old)
    release(upgrades=[*GAME.upgrades, STEP])
    megakit.load(old).submit({"action": "news", "text": "Later"})
    monkeypatch.setattr(registry, "find", lambda name: GAME)
    before = old.read_bytes()
    for attempt in (lambda: megakit.load(old), lambda: following.submit({"action": "pause_clock"})):
        with refused("error.newer_format"):
            attempt()
    assert old.read_bytes() == before


def test_a_rule_mended_since_does_not_tie_an_old_entry_to_one_being_undone(tmp_path, monkeypatch):
    session = megakit.create(tmp_path / "day.megakit", GAME.name)
    note = session.submit({"action": "note", "text": "A slip"})
    session.submit(ChangeParanoia(amount=5))
    monkeypatch.setattr(
        ChangeParanoia, "decide", lambda _, books: books.add("paranoia", 9, "control")
    )
    session.undo(note.id)
    assert session.public()["paranoia"] == 5


@pytest.mark.parametrize(
    ("path", "event", "expected"),
    [
        ("a.*.new", ("set", "a", {"x": {}, "y": {"new": 1}}), {"x": {"new": 0}, "y": {"new": 1}}),
        ("a.*.new", ("set", "a.x", {}), {"new": 0}),
        ("a.*.new", ("set", "a", [{}, None]), [{"new": 0}, None]),
        ("a.*.new", ("append", "a", {}), {"new": 0}),
        ("a.*.b.new", ("set", "a.x", {"b": {}, "c": {}}), {"b": {"new": 0}, "c": {}}),
        ("a.new", ("set", "a", None), None),
        ("a.*.new", ("set", "a.x.b", {}), {}),
        ("a.*.new", ("set", "b.x", {}), {}),
    ],
)
def test_a_new_field_goes_wherever_its_table_is_written(path, event, expected):
    entry = Entry(2, None, "", 1, "play", "any", {}, [], [Event(*event)], "")
    assert [event.value for event in new_field(path, 0)(entry).events] == [expected]


def test_a_new_key_of_the_state_joins_the_first_entry(old, release):
    release(upgrades=[*GAME.upgrades, new_field("treaties", [])])
    session = megakit.load(old)
    assert analysis.state_at(session, turn=0)["treaties"] == []
    assert sum(event.path == "treaties" for e in session.entries() for event in e.events) == 1
