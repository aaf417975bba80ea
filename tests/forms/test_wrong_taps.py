"""A tap does what Control saw, and a slip can be taken back."""

import json
import random
from contextlib import suppress

import pytest

import megakit
from megakit import MegakitError, registry
from megakit.core import describe
from megakit.core.text import LANGUAGES
from megakit.hall import Hall
from megakit.session import open_engine
from megakit.ui.nodes import walk
from tests.galactica.play import moves
from tests.house.moves import random_action as house_action
from tests.skies.moves import SECRET, random_action
from tests.support import ANYTHING, Phone, Table, refused, says, text_of, worded


@pytest.fixture
def session(tmp_path):
    return megakit.create(tmp_path / "day.megakit", "watch-the-skies")


def news(session, *headlines):
    return session.submit_all([{"action": "news", "text": text} for text in headlines])


def starting(phone, word):
    return [name for name in phone.buttons if name.startswith(word)]


def test_the_log_holds_still_and_says_what_is_waiting(session):
    news(session, "First")
    phone = Phone(session.path, "log")
    news(session, "Second", "Third")
    phone.sync()
    assert starting(phone, "undo") == ["undo 2 from log"]
    assert worded("log.show_new", count=2) in phone.text
    assert "Third" in phone.text
    phone.press("show new entries")
    assert starting(phone, "undo") == [f"undo {n} from log" for n in (4, 3, 2)]


def test_another_desks_headline_moves_no_withdraw_button(session):
    news(session, "A", "B")
    phone = Phone(session.path, "news")
    news(session, "C")
    phone.sync()
    ids = {story["text"]: story["id"] for story in phone.desk.state["news"]}
    assert starting(phone, "retract") == [f"retract_news {ids[text]}" for text in "BAC"]


def test_an_undo_is_put_back_once_with_its_dice_and_all_that_rested_on_it(session):
    engine = open_engine(session.path)
    mission = engine.submit({"action": "alien_mission", "kind": "abduction", "country": "USA"})
    (name,) = engine.state["now"]["missions"]
    shot = {"mission": name, "unit": "USA-interceptor-1", "intercepted": True}
    later = [
        engine.submit({"action": "intercept", **shot}),
        engine.submit({"action": "opinion_roll", "nation": "USA"}),
    ]
    phone, other = Phone(session.path, "log"), Phone(session.path, "log")
    phone.press(f"undo {mission.id} from log")
    phone.press(f"undo {mission.id} and all")
    other.sync()
    other.press("show new entries")
    phone.press("put back 5 from receipt")
    other.press("put back 5 from log")
    assert other.answer.startswith(worded("desk.button_went"))
    assert open_engine(session.path).standing[1:] == [mission, *later]
    phone.press("undo 6 from receipt")
    assert list(session.log()["action"]) == ["create"]


def test_an_undone_end_of_turn_is_put_back_but_nothing_from_a_closed_turn():
    play = Table("watch-the-skies")
    old = play.engine.undo(play("news", text="Late").id)
    play.engine.put_back(play.engine.undo(play.end_turn().id).id)
    assert play.state["turn"] == 2
    with refused("error.in_the_way"):
        play.engine.put_back(old.id)


def test_changing_the_game_asks_first_and_tells_the_other_desks(session, tmp_path):
    megakit.create(tmp_path / "other.megakit", "galactica")
    hall = Hall.current(session.path)
    phone, other = Phone(form="start", hall=hall), Phone(form="news", hall=hall)
    other.sync()
    phone.press("resume other.megakit")
    assert says(phone.answer, "start.switch_question", now="day", to="other")
    assert hall.get("game") == str(session.path)
    phone.press("confirm resume other.megakit")
    for _ in range(2):
        other.sync()
        phone.sync()
        assert says(other.answer, "desk.other_game", title=ANYTHING)
        assert phone.answer == ""


def drafts(phone):
    changes = [json.loads(node.attributes.get("data-change", "{}")) for node in phone.nodes]
    return [
        change["set"]["news/text"] for change in changes if "news/text" in change.get("set", ())
    ]


def test_to_news_drafts_only_what_the_press_could_know_below_what_was_typed(session):
    for kind in ("decoy", "terror_raid", "infiltration"):
        session.submit({"action": "alien_mission", "kind": kind, "country": "FRA"})
    session.submit({"action": "note", "text": "The president is a clone"})
    session.submit({"action": "place_base", "nation": "RUS", "country": "MNG", "place": "Gobi"})
    phone = Phone(session.path, "log")
    phone.fill({"news/text": "Half a head"})
    assert drafts(phone) == ["Half a head\nStrange lights are reported over France."] * 3


def test_no_secret_action_gives_the_press_more_than_a_sighting():
    rng, play, stories = random.Random(1), Table("watch-the-skies"), set()
    for _ in range(1500):
        with suppress(MegakitError):
            entry = play.engine.submit(random_action(play.state, rng, SECRET))
            for t in map(play.engine.rules.translator, LANGUAGES):
                stories |= set(describe.for_the_press(entry, t).split()[:1] * (t.lang == "en"))
    assert "Strange" in stories
    assert stories <= {"Strange", "Something"}


def promises(phone):
    """By button, what its card says that it will do: its outlook's lines, and a face's outcome."""
    found = {}
    for card in (node for node in phone.nodes if node.tag == "section"):
        own = [child for child in card.children if not isinstance(child, str)]
        lines = [text_of(n) for n in own if "outlook" in n.attributes.get("class", "").split()]
        if lines and "data-card" in card.attributes:
            found[card.attributes["data-card"]] = lines
        for faces in (n for n in own if "faces" in n.attributes.get("class", "").split()):
            for face in faces.children:
                if shown := [text_of(n) for n in walk(face) if n.tag == "small"]:
                    found[face.attributes["data-id"]] = shown
    return {name: shown for name, shown in found.items() if name in phone.buttons}


@pytest.mark.slow
@pytest.mark.parametrize("game", registry.BUILT_IN)
def test_what_a_form_shows_is_what_then_happens(game, tmp_path):
    options = {"depth": "full"} if game == "galactica" else {}
    engine = open_engine(path := megakit.create(tmp_path / "d.megakit", game, **options).path)
    rng, phone, kept = random.Random(5), Phone(path), set()
    t, names = engine.rules.translator("en"), list(registry.find(game).forms().by_name)
    pick = house_action if game == "megagame" else random_action
    for form in [name for name in names if name != "overview"] * (90 // len(names)):
        for _ in range(6 if game == "watch-the-skies" else 2):
            with suppress(MegakitError):
                engine.catch_up()
                move = next(moves(engine, rng.random()), {}) if options else pick(engine.state, rng)
                if move.get("action") != "end_game":
                    engine.submit(move)
        phone.values = {}
        phone.open(form)
        for _ in range(3):
            phone.unfold_all()
            phone.fill_at_random(rng)
        if not (shown := promises(phone)):
            continue
        name, before = rng.choice(sorted(shown)), engine.log.length()
        phone.press(name)
        engine.catch_up()
        if engine.last.id == before:  # it broke a rule or corrected nothing, and said so
            why = map(worded, ("desk.needs_reason", "card.unchanged"))
            assert any(text in phone.answer for text in why), phone.answer
        elif "die=" in name:
            roll = next(event.value for event in engine.last.events if event.op == "roll")
            keys = [
                f"{table}.{roll['faces'][roll['die'] - 1]}"
                for table in ("outcome_short", "outcome")
            ]
            assert shown[name] == [next(t(key) for key in keys if t.has(key))]
            kept.add(engine.last.action)
        else:
            assert shown[name] == describe.event_lines(engine.last.events, t)
            kept.add(engine.last.action)
    assert len(kept) >= 6, kept


def box(phone, label):
    """The input with this label: its key, and what it shows."""
    node = next(n for n in phone.nodes if n.attributes.get("aria-label") == worded(label))
    key = node.attributes["data-key"]
    return key, str(phone.values.get(key, node.attributes["data-initial"]))


@pytest.mark.parametrize("label", ["field.amount", "field.reason"])
def test_a_correction_stays_with_its_nation(session, label):
    subject, one, other = "adjust/path", "nations.USA.opinion", "nations.RUS.opinion"
    phone = Phone(session.path, "log")
    phone.unfold_all()
    phone.fill({subject: one})
    key, blank = box(phone, label)
    phone.fill({key: "2", subject: other})
    assert box(phone, label)[1] == blank
    phone.fill({subject: one})
    assert box(phone, label)[1] == "2"


def test_a_title_and_no_veto_do_not_reach_the_next_vote(session):
    phone = Phone(session.path, "council")
    phone.fill({"open_vote/title 1": "Orbital weapons", "open_vote/matter 1": "procedural"})
    assert "open_vote/title 1" in str(phone.frame["tree"])
    session.submit_all(
        [{"action": "open_vote", "title": "Another desk's"}, {"action": "close_vote"}]
    )
    phone.sync()
    phone.press("open_vote")
    fields = session.entries()[-1].fields
    assert (fields["title"], fields["matter"]) == (
        worded("skies.form.draft_number", number=2),
        "substantive",
    )


def test_the_log_marks_a_roll_that_was_replaced_and_a_correction_warns_of_the_roll(session):
    roll = {"action": "opinion_roll", "nation": "BRA", "die": 3}
    session.submit({"action": "allocate", "nation": "BRA", "media": 2})
    session.submit(roll)
    second = session.submit(roll | {"replaces": True})
    phone = Phone(session.path, "log")
    assert phone.text.count(worded("log.superseded", entry=second.id)) == 1
    session.submit({"action": "allocate", "nation": "BRA", "media": 1, "override": "A slip"})
    assert worded("skies.told.after_the_roll", nations=["BRA"]) in Phone(session.path, "log").text


def test_hits_stay_with_their_unit(session):
    phone = Phone(session.path, "map")
    phone.unfold_all()
    phone.fill({"hit_unit/unit": "USA-infantry-1"})
    key, blank = box(phone, "field.hits")
    phone.fill({key: "3", "hit_unit/unit": "USA-fleet-1"})
    assert box(phone, "field.hits")[1] == blank
    phone.fill({"hit_unit/unit": "USA-infantry-1"})
    assert box(phone, "field.hits")[1] == "3"


@pytest.mark.parametrize("unit", ["BRA-interceptor-1", "USA-interceptor-1"])
def test_damaged_stays_with_its_unit(session, unit):
    session.submit({"action": "alien_mission", "kind": "terror_raid", "country": "BRA"})
    phone = Phone(session.path, "aliens")
    card = f"intercept {next(iter(phone.desk.state['now']['missions']))} air"
    phone.fill({f"{card}/damaged BRA-interceptor-1": True, f"{card}/unit": unit})
    phone.press(f"{card} intercepted=False")
    fields = session.entries()[-1].fields
    assert (fields["unit"], fields["damaged"]) == (unit, unit.startswith("BRA"))


def test_a_clause_does_not_reach_the_resolution_that_takes_its_number(session):
    def adopt(title):
        steps = [{"action": "open_vote", "title": title}, {"action": "cast_rest"}]
        return session.submit_all([*steps, {"action": "close_vote"}])

    mistaken = adopt("Aid")
    phone = Phone(session.path, "council")
    phone.unfold_all()
    phone.fill({box(phone, "field.demands")[0]: "Grain"})
    assert box(phone, "field.demands")[1] == "Grain"
    for entry in reversed(mistaken):
        session.undo(entry.id)
    adopt("Orbital weapons")
    phone.sync()
    phone.unfold_all()
    assert box(phone, "field.demands")[1] == ""


def test_ending_the_game_in_a_turn_that_nobody_has_played_says_so(session):
    def is_warned():
        phone = Phone(session.path, "clock")
        phone.unfold_all()
        phone.press("ask end_game")
        return worded("house.form.turn_unplayed") in phone.answer

    session.submit({"action": "end_turn", "turn": 1})
    assert is_warned()
    news(session, "Play goes on")
    assert not is_warned()
