"""Killing processes and damaging files. The tests do it a few times, and a benchmark many."""

import itertools
import multiprocessing
import random
import time
from collections import Counter
from contextlib import suppress

import megakit
from megakit import MegakitError, backups
from megakit.hall import Hall
from megakit.session import open_engine

TOKENS = 500
WAYS_FORWARD = {"error.game_damaged", "error.not_a_game", "error.newer_format"}


def _write(folder, pipe):
    """Each entry has two effects, so half of one would show as a change in the total."""
    session = megakit.load(folder / "day.megakit")
    for n in itertools.count():
        giver, taker = ("USA", "GBR") if n % 2 else ("GBR", "USA")
        trade = {"action": "trade_temporary", "nation": giver, "to": taker, "tokens": 1}
        pipe.send(session.submit(trade).submission)


def _back_up(folder, pipe):
    session = megakit.load(folder / "day.megakit")
    copier = backups.Backups(Hall.current(session.path))
    while True:
        pipe.send(session.submit({"action": "note", "text": "So that a backup is due"}).submission)
        copier.make_missing()


def _restore(folder, pipe):
    while True:
        backups.restore(folder / "day-backups", folder / "spare.megakit")
        pipe.send("")


def _new_hall(folder):
    folder.mkdir()
    session = megakit.create(folder / "day.megakit", "watch-the-skies")
    for nation in ("USA", "GBR"):
        path = f"nations.{nation}.temporary"
        session.submit({"action": "adjust", "path": path, "amount": TOKENS, "reason": "Start"})
    backups.Backups(Hall.current(session.path)).make_missing()
    return folder


def _whole(path):
    engine = open_engine(path)
    assert sum(engine.state["nations"][n]["temporary"] for n in ("USA", "GBR")) == 2 * TOKENS, path
    return [entry.submission for entry in engine.entries]


def kill_at_random(root, rounds, seed):
    """Each round kills two processes at work. Returns how many of each kind, and entries kept."""
    forks = "forkserver" in multiprocessing.get_all_start_methods()
    context, rng = (
        multiprocessing.get_context("forkserver" if forks else "spawn"),
        random.Random(seed),
    )
    context.set_forkserver_preload([__name__, "megakit.skies.game", "megakit.skies.paper"])
    pairs = itertools.cycle([(_write, _write), (_write, _back_up), (_back_up, _restore)])
    counts = Counter()
    for number in range(rounds):
        if number % 30 == 0:  # or checking an ever longer game would take all the time
            folder, acknowledged = _new_hall(root / str(number)), set()
        started = []
        for work in next(pairs):
            answers, pipe = context.Pipe(duplex=False)
            (process := context.Process(target=work, args=(folder, pipe), daemon=True)).start()
            pipe.close()
            started.append((work, process, answers))
        for work, process, answers in started:
            said = [answers.recv()]
            time.sleep(rng.uniform(0, 0.02 if work is _write else 0.15))
            assert process.is_alive(), work
            process.kill()
            process.join()
            with suppress(EOFError, OSError), answers:
                while True:
                    said.append(answers.recv())
            acknowledged |= set(filter(None, said))
            counts[work.__name__.strip("_")] += 1
            counts["acknowledged"] += sum(map(bool, said))
        log = _whole(folder / "day.megakit")
        assert acknowledged <= set(log)
        for path in folder.rglob("*.megakit"):
            assert (rows := _whole(path)) == log[: len(rows)], path
        for path in folder.glob("*-replaced-*"):
            path.unlink()
    return counts


def spoilt(data, rng):
    """Cut short, one byte changed, or a stretch overwritten. A third of places are in a header."""
    page = rng.randrange(len(data) // 4096) * 4096
    place = rng.choice(
        [rng.randrange(len(data)), rng.randrange(len(data)), page + rng.randrange(24)]
    )
    place = rng.randrange(200) if rng.random() < 0.1 else place
    kind = rng.choice(["cut", "byte", "byte", "zeros", "noise"])
    if kind == "cut":
        return data[:place]
    patch = {
        "byte": bytes([data[place] ^ rng.randint(1, 255)]),
        "zeros": bytes(rng.choice([16, 512, 4096])),
        "noise": rng.randbytes(rng.choice([16, 512, 4096])),
    }[kind]
    return data[:place] + patch + data[place + len(patch) :]


def damage_at_random(session, folder, times, seed):
    """Read correctly or refused. Salvage is then whole with a backup, and honest without."""
    rng, entries, counts = random.Random(seed), session.entries(), Counter()
    data, path, mended = session.path.read_bytes(), folder / "day.megakit", folder / "new.megakit"
    (stick := folder / "stick").mkdir()
    (stick / "day-turn-01-x.megakit").write_bytes(data)
    for _ in range(times):
        path.write_bytes(broken := spoilt(data, rng))
        try:
            assert megakit.load(path).entries() == entries
            counts["read correctly"] += 1
            continue
        except MegakitError as error:
            assert error.code in WAYS_FORWARD and "salvage" in error.text("en"), error
        counts["refused"] += 1
        assert backups.salvage(path, mended, [stick]).lost == []
        assert megakit.load(mended).entries() == entries
        mended.unlink()
        try:
            lost = backups.salvage(path, mended).lost
        except MegakitError as error:
            assert error.code == "salvage.no_start"
            counts["needed a backup"] += 1
        else:
            kept = megakit.load(mended).entries()
            assert [new.id for new, old in zip(kept, entries, strict=False) if new != old] == lost
            assert megakit.load(mended).public()
            mended.unlink()
        assert path.read_bytes() == broken
    return counts
