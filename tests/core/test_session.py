import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath
from unittest.mock import ANY

import pytest

import megakit
from megakit import DependentEntriesError, MegakitError
from megakit.core import log, stored
from megakit.core.text import msg
from megakit.skies.actions import ChangeParanoia, EndTurn, OpinionRoll
from tests.support import refused


@pytest.fixture
def path(tmp_path):
    return tmp_path / "sábado 100% #1.megakit"


@pytest.fixture
def session(path):
    return megakit.create(path, "watch-the-skies")


def paranoia(amount):
    return {"action": "change_paranoia", "amount": amount, "reason": "Riots"}


def test_a_session_follows_what_another_wrote_and_undid(session, path):
    other = megakit.load(path)
    entry = session.submit(ChangeParanoia(amount=5, reason="Riots"))
    assert other.public()["paranoia"] == 5
    other.undo(other.log()["id"].iloc[-1])
    assert session.public()["paranoia"] == 0
    assert entry.id not in set(session.log()["id"])
    assert [e.action for e in session.entries()] == ["create", "change_paranoia", "undo"]


def test_what_a_caller_is_given_is_its_own_copy(session):
    session.submit({"action": "news", "text": "Lights"}).events[0].value["text"] = "Changed"
    session.public()["nations"].clear()
    session.undo(session.submit(paranoia(1)).id)
    assert json.loads(json.dumps(session.public())) == session.public()
    assert (len(session.public()["nations"]), session.public()["news"][0]["text"]) == (8, "Lights")


def test_an_entry_sent_twice_counts_once(session, path):
    first = session.submit(paranoia(5), submission="tap-1", desk="Map")
    assert megakit.load(path).submit(paranoia(5), submission="tap-1") == first
    assert (session.public()["paranoia"], first.desk) == (5, "Map")


def test_a_roll_with_no_die_is_drawn_and_logged(session, path):
    entry = session.submit(OpinionRoll(nation="USA"))
    assert len(entry.dice) == 1
    assert megakit.load(path).entries()[-1] == entry


def test_undo_names_the_entries_that_rest_on_it_and_leaves_the_others(session):
    raid = session.submit(
        {"action": "alien_mission", "kind": "terror_raid", "country": "USA", "succeeded": True}
    )
    session.submit({"action": "opinion_roll", "nation": "RUS"})
    roll = session.submit({"action": "opinion_roll", "nation": "USA", "die": 1})
    names = [msg("log.reference", entry=roll.id, action="opinion_roll")]
    with refused("error.dependents", DependentEntriesError, entry=raid.id, names=names) as caught:
        session.undo(raid.id)
    assert session.public()["nations"]["USA"]["opinion"] == 4
    session.undo(raid.id, also=caught.value.entries)
    assert list(session.log()["action"]) == ["create", "opinion_roll"]
    assert session.public()["nations"]["USA"]["opinion"] == 5


def test_only_the_open_turn_or_a_last_end_of_turn_can_be_undone(session):
    old = session.submit(paranoia(5))
    ending = session.submit({"action": "end_turn", "turn": 1})
    later = session.submit(paranoia(1))
    for entry_id in (1, old.id, ending.id, 99, "x", None):
        with pytest.raises(MegakitError):
            session.undo(entry_id)
    for entry in (later, ending, old):
        session.undo(entry.id)
    with refused("error.no_entry", entry=old.id):
        session.undo(old.id)
    assert (session.public()["turn"], session.public()["paranoia"]) == (1, 0)


@pytest.mark.parametrize(
    ("action", "code", "values"),
    [
        ("news", "error.not_an_action", {}),
        ({"text": "x"}, "error.not_an_action", {}),
        ({"action": "nwes"}, "error.unknown_action", {"nearest": ["news", ANY, ANY]}),
        ({"action": "news"}, "invalid.missing", {"field": "text"}),
        ({"action": "news", "text": " \x00 "}, "invalid.missing", {"field": "text"}),
        ({"action": "news", "txet": "x"}, "invalid.unknown_field", {"nearest": ["text"]}),
        ({"action": "news", "text": "x" * 5001}, "invalid.max_length", {"limit": 5000}),
        ({"action": "news", "text": "\ud800"}, "invalid.text", {"field": "text"}),
        ({"action": "news", "text": "x", 1: 2}, "invalid.unknown_field", {"field": "1"}),
        (paranoia(10**5000), "invalid.le", {"field": "amount"}),
        (paranoia(float("nan")), "invalid.other", {"field": "amount"}),
        (paranoia(1.5), "invalid.whole", {}),
        (paranoia(True), "invalid.whole", {}),
        (ChangeParanoia(amount=1).model_copy(update={"amount": "many"}), "invalid.whole", {}),
        ({"action": "go_public", "nation": "ARG"}, "skies.error.not_a_team", {"nation": "ARG"}),
    ],
    ids=range(15),
)
def test_a_bad_action_is_refused_in_words_and_writes_nothing(session, path, action, code, values):
    before = path.read_bytes()
    with refused(code, **values) as caught:
        session.submit(action)
    assert caught.value.text("es") != caught.value.text("en")
    assert path.read_bytes() == before


def test_create_never_overwrites(session, path):
    session.submit(paranoia(5))
    with refused("error.file_exists", path=str(path)):
        megakit.create(path, "watch-the-skies")
    assert [file.name for file in path.parent.iterdir()] == [path.name]
    assert session.public()["paranoia"] == 5


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE entries (id)")


def newer(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {stored.LAYOUT + 1}")


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda path: path.unlink(), "error.game_missing"),
        (lambda path: path.write_bytes(b""), "error.not_a_game"),
        (lambda path: path.write_bytes(b"nation,opinion\n" * 99), "error.not_a_game"),
        (foreign, "error.not_a_game"),
        (newer, "error.newer_format"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "error.game_damaged"),
        (
            lambda path: path.write_bytes(
                path.read_bytes().replace(b'"paranoia",5', b'"paranoia",7')
            ),
            "error.game_damaged",
        ),
        (
            lambda path: path.write_bytes(
                path.read_bytes().replace(b"Riots", b"\xff\xfe\xff\xfe\xff")
            ),
            "error.game_damaged",
        ),
    ],
    ids=["missing", "empty", "text", "foreign", "newer", "cut short", "a digit", "not UTF-8"],
)
def test_a_file_that_cannot_be_opened_is_explained_and_untouched(session, path, spoil, code):
    session.submit(paranoia(5))
    spoil(path)
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    with refused(code, path=str(path)):
        megakit.load(path)
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


def test_rows_cannot_be_changed_or_deleted(session, path):
    with closing(sqlite3.connect(path)) as db:
        for statement in ("DELETE FROM entries", "UPDATE entries SET turn = 2"):
            with pytest.raises(sqlite3.IntegrityError, match="append only"):
                db.execute(statement)


def test_a_copy_of_a_live_file_is_whole_and_can_be_put_back(session, path, tmp_path):
    session.submit(paranoia(5))
    shutil.copy(path, tmp_path / "copy")
    session.submit(paranoia(5))
    shutil.copy(tmp_path / "copy", path)
    megakit.load(path).submit(paranoia(1))
    assert session.public()["paranoia"] == 6


@pytest.mark.parametrize(
    "pragma", ["query_only = ON", "max_page_count = 1"], ids=["read-only", "full"]
)
def test_a_disk_that_refuses_loses_nothing_and_play_resumes(session, path, monkeypatch, pragma):
    def connect(*arguments, real=sqlite3.connect, **options):
        db = real(*arguments, **options)
        db.execute(f"PRAGMA {pragma}")  # SQLite then fails as it does on such a disk
        return db

    with monkeypatch.context() as broken:
        broken.setattr(sqlite3, "connect", connect)
        with refused("error.not_saved"):
            session.submit(paranoia(5) | {"reason": "x" * 5000})
        assert session.public()["paranoia"] == 0
    session.submit(paranoia(2))
    assert session.public()["paranoia"] == megakit.load(path).public()["paranoia"] == 2


def test_a_notebook_shows_only_the_public_view_and_as_text(session):
    session.submit({"action": "note", "text": "The president is a clone"})
    session.submit({"action": "news", "text": "<script>alert(1)</script>"})
    shown = session._repr_html_() + repr(session)
    assert "clone" not in shown
    assert "&lt;script&gt;" in shown


def test_a_reason_for_one_rule_does_not_hide_that_an_entry_rests_on_another(session):
    session.submit({"action": "allocate", "nation": "USA", "media": 0})
    pact = session.submit(
        {"action": "set_relation", "nation": "USA", "country": "MEX", "relation": "allied"}
    )
    march = session.submit(
        {"action": "deploy", "unit": "USA-infantry-1", "country": "MEX", "override": "On credit"}
    )
    with pytest.raises(DependentEntriesError) as caught:
        session.undo(pact.id)
    assert caught.value.entries == [march.id]


@pytest.mark.parametrize(
    ("written", "uri"),
    [
        (r"C:\Games\day 1", "file:///C:/Games/day%201"),
        (r"\\host\share\day", "file:////host/share/day"),
    ],
)
@pytest.mark.filterwarnings("ignore:pathlib.PurePath.as_uri")  # on Windows it is a whole Path
def test_windows_paths_become_the_uris_that_sqlite_expects(written, uri):
    assert log.uri_of(PureWindowsPath(written)) == f"{uri}?mode=rw"


def test_a_subclass_with_a_rule_of_its_own_is_refused_and_not_run_as_its_parent(session):
    class Doubled(ChangeParanoia):
        def decide(self, books):
            books.add("paranoia", 2 * self.amount, "control")

    class Renamed(ChangeParanoia):
        code = "riot"

    class Shorter(OpinionRoll):
        sides = 4

    class Unpaid(EndTurn):
        def close_turn(self, books):
            pass

    for action in (Doubled(amount=5), Renamed(amount=5), Shorter(nation="USA"), Unpaid(turn=1)):
        with refused("error.own_rule") as caught:
            session.submit(action)
    for lang in ("en", "es"):
        [page] = re.findall(r"\S+\.md", caught.value.text(lang))
        assert (Path(__file__).parents[2] / page).is_file()
    assert len(session.entries()) == 1


def test_a_subclass_that_only_adds_defaults_and_helpers_is_its_parent(session):
    class Riot(ChangeParanoia):
        amount: int = 7

        def headline(self):
            return "Riots"

    assert session.submit(Riot(reason=Riot().headline())).fields == {"amount": 7, "reason": "Riots"}
