"""An undo replays only the latest entries, and must give what replaying them all would."""

import random
from contextlib import suppress

import pytest

import megakit
from megakit import MegakitError, registry
from megakit.core import engine as engine_module
from megakit.core import recent
from megakit.core.engine import Engine
from megakit.core.errors import DependentEntriesError
from megakit.session import open_engine
from tests.skies.moves import random_action
from tests.support import Table, slow_except


@pytest.mark.parametrize("kept", slow_except([3, 300], 3))
def test_every_reader_has_the_state_of_a_fresh_one(kept, monkeypatch):
    for module in (recent, engine_module):
        monkeypatch.setattr(module, "KEPT", kept)
    rng, writer, undone = random.Random(kept), Table("watch-the-skies").engine, 0
    reader = Engine(writer.rows, registry.find, lambda: 0)
    for step in range(400):
        with suppress(MegakitError):
            if (action := random_action(writer.state, rng))["action"] != "end_game":
                writer.submit(action)
        if step % 4 == 0:
            target = writer.last.id - rng.choice([0, 0, 1, 2, 9])
            with suppress(MegakitError):
                try:
                    writer.undo(target)
                except DependentEntriesError as error:
                    writer.undo(target, error.entries if rng.random() < 0.5 else [])
                undone += 1
        for row in writer.log.read(reader.last.id + 1, writer.last.id):
            reader.log.append(row)
        reader.catch_up()
        if step % 20 == 0:
            fresh = Engine(writer.rows, registry.find, lambda: 0)
            for engine in (writer, reader):
                assert repr(engine.state) == repr(fresh.state)  # in the same order, too
                assert (engine.voided, engine.turn_ends) == (fresh.voided, fresh.turn_ends)
    assert undone > 30


def test_an_undo_reads_no_old_row_in_any_process(tmp_path, monkeypatch):
    session = megakit.create(tmp_path / "day.megakit", "watch-the-skies")
    entries = session.submit_all({"action": "note", "text": str(n)} for n in range(900))
    writer, reader, read = open_engine(session.path), open_engine(session.path), []
    for engine in (writer, reader):
        whole = engine.log.read
        monkeypatch.setattr(
            engine.log, "read", lambda a, b, whole=whole: read.append(a) or whole(a, b)
        )
    writer.undo(entries[-5].id)
    reader.catch_up()
    assert len(reader.state["notes"]) == 899
    assert min(read) == entries[-5].id
