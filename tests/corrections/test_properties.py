"""What holds of corrections in every game, under any entries."""

import json
import random
import re
from collections import Counter
from contextlib import suppress

import pytest

from megakit import DependentEntriesError, MegakitError, Session, analysis, registry
from megakit.analysis import plenary
from megakit.core import stored, undo
from megakit.core.dice import Dice
from megakit.core.engine import Engine
from megakit.core.events import leaves, replay
from megakit.core.text import Translator
from megakit.house.debrief import hidden, story
from megakit.session import engine_of, record_of
from megakit.ui.nodes import h, walk
from tests.corrections import plays
from tests.debrief.plays import page
from tests.galactica.play import table
from tests.house import moves as house
from tests.support import Table, slow_except

each_game = pytest.mark.parametrize("game", plays.GAMES)
each_seed = pytest.mark.parametrize("seed", slow_except(range(4), 0))


def assert_the_books_are_true(play):
    """Each entry that stands is what the rules make of it, after those that stand before it."""
    rules, state = play.engine.rules, {}
    first, *rest = play.engine.standing
    replay([first], state)
    for entry in rest:
        assert entry.turn == state["turn"]
        action = rules.parse({"action": entry.action, **entry.fields})
        books = rules.decide(state, action, entry, Dice(random.Random(0), entry.dice))
        assert undo._effects(books.events) == undo._effects(entry.events), entry
    assert repr(state) == repr(play.state)
    assert repr(Engine(play.engine.rows, registry.find, lambda: 0).state) == repr(play.state)


@each_game
@each_seed
def test_undo_and_then_put_back_leaves_the_state_equal(game, seed):
    rng = random.Random(seed)
    play, tried = plays.new_game(game, rng), 0
    for _ in range(60):
        plays.enter_some(play, rng, 5)
        before, standing = repr(play.state), play.engine.standing
        if undone := plays.undo_any(play, rng):
            play.engine.put_back(undone.id)
            assert (repr(play.state), play.engine.standing) == (before, standing)
            tried += 1
    assert tried > 30


@each_game
@each_seed
def test_with_entries_between_it_restores_the_same_effects_or_names_what_is_in_the_way(game, seed):
    rng = random.Random(seed)
    play, undos, ends = plays.new_game(game, rng), [], Counter()
    for _ in range(70):
        plays.enter_some(play, rng, 4)
        undos += filter(None, [plays.undo_any(play, rng)])
        plays.enter_some(play, rng, 5)
        if not undos:
            continue
        undone, before = undos.pop(rng.choice([-1, -1, -min(3, len(undos))])), repr(play.state)
        try:
            play.engine.put_back(undone.id)
        except MegakitError as error:
            assert error.code == "error.in_the_way"
            assert all(number > undone.voids[0] for number in error.message["entries"])
            assert f"#{error.message['entries'][0]} " in error.text("es")
            assert repr(play.state) == before
            ends["refused"] += 1
        else:
            assert set(undone.voids) <= {entry.id for entry in play.engine.standing}
            ends["restored"] += 1
    assert_the_books_are_true(play)
    assert ends["restored"] > 15
    assert ends["refused"] > 0


def about_a_nation(code, state, rng):
    n, unit = rng.randint(1, 3), f"{code}-{rng.choice(['agent', 'interceptor'])}-1"
    cards = [key for key, card in state["cards"].items() if card["holder"] == code]
    return [
        ("allocate", {"nation": code, "media": n, "research": n, "council": 2}),
        ("opinion_roll", {"nation": code, "replaces": n == 1}),
        (
            "adjust",
            {"path": f"nations.{code}.opinion", "amount": 1, "reason": "x", "last_turn": True},
        ),
        ("adjust", {"path": f"nations.{code}.temporary", "amount": n, "reason": "x"}),
        ("add_temporary", {"nation": code, "box": "research", "tokens": 1}),
        ("deploy", {"unit": unit, "country": code}),
        ("add_unit", {"nation": code, "kind": "agent"}),
        ("start_building", {"nation": code, "kind": "laboratory"}),
        ("give_card", {"technology": "hull", "to": code}),
        ("research", {"card": rng.choice(cards or ["none"]), "tokens": 4}),
        ("pledge", {"nation": code, "crisis": next(iter(state["crises"]))}),
        ("radio_broadcast", {"nation": code, "text": "Peace"}),
        ("cast_vote", {"country": code, "vote": rng.choice(["yes", "no"])}),
        ("take_back", {"fact": f"nations.{code}.reports.hull", "reason": "x"}),
        ("alien_mission", {"kind": "abduction", "country": code, "succeeded": True}),
    ]


def about_a_team(team, state, rng):
    n, track = rng.randint(1, 3), f"of-{team}".lower()
    waiting = [k for k, r in state["requests"].items() if r["team"] == team] or ["none"]
    results = [{"id": "yes", "changes": {track: n}}]
    return [
        ("change_track", {"track": "oil", "team": team, "amount": n}),
        ("change_track", {"track": track, "amount": -n}),
        ("add_track", {"id": track, "low": -4, "seen_by": "room"}),
        ("edit_track", {"id": track, rng.choice(["start", "high"]): n}),
        ("edit_track", {"id": track, "seen_by": "control"}),
        ("remove_track", {"track": track}),
        ("add_roll", {"id": track, "dice": "d6", "results": results}),
        ("edit_roll", {"id": track, "dice": f"{n}d6"}),
        ("house_roll", {"roll": track, "team": team, "inform_team": True}),
        ("add_modifier", {"label": "x", "roll": track, "amount": n}),
        ("edit_team", {"id": team, "briefing": f"Plan {n}"}),
        ("request", {"team": team, "text": "Dig"}),
        ("request", {"team": team, "asks": {"action": "statement", "text": "Hello"}}),
        ("answer_request", {"request": rng.choice(waiting), "accept": n > 1, "reply": "So"}),
        ("withdraw_request", {"team": team, "request": rng.choice(waiting)}),
        ("remind", {"text": team, "turn": 3}),
        ("edit_news", {"text": team, "new_text": team}),
    ]


def about_a_player(name, state, rng):
    resource, place = {"roslin": ("fuel", "ftl_control"), "helo": ("food", "armory")}[name]
    return [
        ("change_resource", {"resource": resource, "amount": rng.choice([-1, 1])}),
        ("damage_galactica", {"token": place}),
        ("repair_location", {"location": place}),
        ("use_ability", {"character": name}),
        ("take_back", {"fact": f"players.{name}.ability_used", "reason": "x"}),
        ("change_player", {"character": name, "name": str(rng.random())}),
    ]


def two_subjects(game):
    if game == "galactica":
        return table(["roslin", "helo", "adama"]), ("roslin", "helo"), [about_a_player]
    play = Table(game, {"tracks": [{"id": "oil", "per": "team", "high": 9}], "rolls": []})
    play.end_turn()
    if game == "megagame":
        return play, ("town", "farms"), [about_a_team]
    play("open_crisis", crisis=next(iter(play.state["crises"])))
    play("open_vote", title="Aid")
    return play, ("USA", "RUS"), [about_a_team, about_a_nation]


@each_game
@each_seed
def test_an_entry_never_rests_on_one_that_touched_only_other_things(game, seed):
    rng, (play, subjects, kinds), whose = random.Random(seed), two_subjects(game), {}
    for _ in range(110):
        subject = rng.choice(subjects)
        own = [move for kind in kinds for move in kind(subject, play.state, rng)]
        code, fields = rng.choice(
            [*own, *((c, {"text": subject}) for c in ("news", "retract_news"))]
        )
        with suppress(MegakitError):
            whose[play(code, **fields, override="Control says so").id] = subject
    resting = 0
    for number, subject in whose.items():
        try:
            play.engine.put_back(play.engine.undo(number).id)
        except DependentEntriesError as error:
            assert {whose[other] for other in error.entries} == {subject}, number
            resting += 1
    assert len(whose) > 50
    assert resting > 3


def ids_given(entry):
    written = json.dumps([event for event in entry.events if event.op in ("set", "append")])
    return set(re.findall(r"[A-Za-z0-9]+-[0-9a-f]{12}", written))


@each_game
@each_seed
def test_no_id_is_given_twice_in_any_undo_or_copy(game, seed, tmp_path):
    play, rng = plays.corrected_day(game, seed, 25), random.Random(seed)
    seen = set().union(*map(ids_given, play.engine.entries))
    copy = analysis.copy_from_turn(Session(play.engine), tmp_path / "copy.megakit", 1)
    given = 0
    for engine in (play.engine, Engine(engine_of(copy).rows, registry.find, lambda: play.time)):
        play.engine = engine
        for _ in range(150):
            known = set(re.findall(r"[A-Za-z0-9]+-[0-9a-f]{12}", json.dumps(play.state)))
            for entry in plays.enter_some(play, rng, 1):
                new = ids_given(entry) - known
                assert not new & seen
                seen, given = seen | new, given + len(new)
                if rng.random() < 0.3:
                    play.engine.undo(entry.id)
    assert given > 5


def plotted(node):
    """By each line's label, its points."""
    for found in walk(h("", node)):
        if "data-figure" in found.attributes:
            figure = json.loads(found.attributes["data-figure"])
            labels = [
                text.partition(" ")[2]
                for _, text, _ in figure["layout"].get("meta", {}).get("labels", ())
            ]
            for trace, label in zip(figure["data"], labels or [None] * 99, strict=False):
                points = zip(trace["x"], trace["y"], strict=True)
                yield trace.get("name", label), {x: y for x, y in points if y is not None}


@pytest.mark.parametrize("game", ["megagame", "watch-the-skies"])
@each_seed
def test_every_figure_of_a_track_equals_the_logs_for_the_turn_that_it_names(game, seed):
    rng, t = random.Random(seed), Translator("en")
    play, log = plays.new_game(game, rng), []
    codes = ["change_track", "transfer", "edit_track", "add_team", "drop_team", "add_track"]

    def close():
        """The values, and which of them the room sees."""
        state, seen = play.state, play.public["tracks"]
        log.append(
            {
                (key, "" if track["per"] == "world" else owner): (
                    value,
                    key in seen and (track["per"] == "world" or owner in seen[key]),
                )
                for key, track in state["tracks"].items()
                for owner, value in track["values"].items()
                if track["per"] == "world" or state["teams"][owner]["active"]
            }
        )

    close()
    for turn in range(6):
        for _ in range(14):
            house.attempt(play, house.random_action(play.state, rng, codes) | {"override": "x"})
        house.attempt(play, {"action": "edit_team", "id": f"t{turn % 2}", "hidden": turn < 2})
        close()
        for key, gauge in play.public["gauges"].items():  # the projector's chart
            for point in gauge["past"]:
                for owner, value in point["values"].items():
                    whose = "" if gauge["per"] == "world" else owner
                    assert log[point["turn"]][key, whose] == (value, True)
        play.end_turn() if turn < 5 else None
    record = record_of(Session(play.engine))
    true, public = hidden.true_courses(record), story.courses(v["gauges"] for v in record.views)

    def cells(courses):
        lines = (
            (k, who, line) for k, course in courses.items() for who, line in course.lines.items()
        )
        return {(turn, k, who): n for k, who, line in lines for turn, n in line.items()}

    everything = {(n, *cell): pair for n, turn in enumerate(log) for cell, pair in turn.items()}
    assert cells(true) == {cell: value for cell, (value, _) in everything.items()}
    hidden_now = {key for key, team in play.state["teams"].items() if team["hidden"]}
    assert cells(public) == {
        (turn, key, who): value
        for (turn, key, who), (value, seen) in everything.items()
        if seen and key in play.public["tracks"] and who not in hidden_now
    }
    ids = {t.say(team["name"]): key for key, team in play.state["teams"].items()}
    slides = [s for s in plenary.deck(record, "en") if s.id.startswith("track-")]
    assert slides
    for slide in slides:
        lines = true[slide.id.removeprefix("track-").partition(".")[0]].lines
        for label, points in plotted(slide.picture):
            assert points == lines[ids.get(label.removesuffix(" (left)"), "")]
    for chapter in filter(None, story.chapters(record.views, t)):
        for _, points in plotted(chapter):
            assert any(points in course.lines.values() for course in public.values())
    for team, facts in story.team_facts(record.views, t).items():
        for fact in facts:
            for value, turn in re.findall(r"(-?\d+) in turn (\d+)", fact):
                (key,) = (k for k in public if fact.startswith(f"{t.say(public[k].name)}:"))
                assert log[int(turn)][key, team] == (int(value), True)


@pytest.mark.parametrize("game", ["watch-the-skies", "galactica"])
@each_seed
def test_a_games_own_charts_equal_its_table_of_turns(game, seed):
    session = Session(plays.corrected_day(game, seed, 30).engine)
    record, turns, t = record_of(session), analysis.turns(session), registry.translator(game, "en")
    slides = [
        s
        for s in plenary.deck(record, "en")
        if s.id.split(".")[0] in ("opinion", "income", "resources")
    ]
    checked = 0
    for slide in slides:
        for label, points in plotted(slide.picture):
            if game == "galactica":
                rows, column = turns, label.lower()
            else:
                rows, column = (
                    turns[turns["nation"].map(t.country) == label],
                    slide.id.split(".")[0],
                )
            assert points.items() <= dict(zip(rows["turn"], rows[column], strict=True)).items()
            checked += len(points)
    for past in record.views[-1]["history"] if game != "galactica" else ():  # the public report's
        rows = turns[turns["turn"] == past["turn"]]
        assert (
            dict(zip(rows["nation"], rows["opinion"], strict=True)).items()
            <= past["opinion"].items()
        )
    assert checked > 10


@each_game
@each_seed
def test_a_corrected_day_is_told_exported_and_gone_back_in(game, seed, tmp_path):
    play = plays.corrected_day(game, seed, 30)
    session = Session(play.engine)
    assert_the_books_are_true(play)
    page(session, "es", secrets=True)
    analysis.export(session, tmp_path / "day.jsonl")
    imported = analysis.import_jsonl(tmp_path / "day.jsonl", tmp_path / "day.megakit")
    assert imported.entries() == session.entries()
    assert repr(analysis.state_at(imported)) == repr(play.state)
    sums = analysis.ledger(session).groupby("path")["amount"].sum()
    booked = leaves({**play.state, "requests": {}})
    numbers = {path: value for path, value in booked if type(value) is int}
    assert {path: sums.get(path, 0) for path in numbers} == numbers
    for turn in range(1, play.state["turn"] + 1):
        copy = analysis.copy_from_turn(session, tmp_path / f"{turn}.megakit", turn)
        assert copy.public()["turn"] == turn


@each_game
def test_a_games_file_grows_in_step_with_what_was_typed(game):
    """However much a game holds already, no entry stores it again."""
    rng = random.Random(1)
    play = plays.new_game(game, rng)
    for number in range(60):
        play("news", text=f"{number} " + "Lorem " * 800)
        play("note", text="Lorem " * 800)
    for _ in range(4):
        play.end_turn()
    plays.enter_some(play, rng, 900)
    sizes = [(len(str(stored.pack(row))), row.entry) for row in play.engine.rows[121:]]
    assert len(sizes) > 200
    for size, entry in sizes:
        quotes_one = entry.action in ("retract_news", "edit_news")
        assert size < (14_000 if entry.action == "end_turn" else 11_000 if quotes_one else 8_000), (
            entry.action
        )
    assert not any(
        event.path in ("history", "news") and event.op == "set"
        for _, e in sizes
        for event in e.events
    )
