"""The forms' behaviour, through the same messages that a browser sends."""

import json
import random
from contextlib import suppress

import plotly.graph_objects as go
import pytest

import megakit
from megakit import MegakitError, forms
from megakit.core.text import Translator, msg
from megakit.desks.desk import forms_of
from megakit.hall import Hall
from megakit.pages import board
from megakit.session import open_engine
from megakit.ui.nodes import to_html, walk
from tests.skies.moves import TEXT, random_action
from tests.support import Phone, refused, says, slow_except, worded


@pytest.fixture
def session(tmp_path):
    return megakit.create(tmp_path / "day.megakit", "watch-the-skies")


def actions(session):
    return [entry.action for entry in session.entries()[1:]]


def test_an_entry_gives_a_receipt_with_undo_and_empties_its_card(session):
    phone = Phone(session.path, "news")
    phone.fill({"news/text": "Lights", "note/text": "Half a th"})
    phone.press("news")
    assert (session.entries()[-1].desk, "#2 News" in phone.answer) == ("Test", True)
    assert ("news/text" in phone.values, phone.values["note/text"]) == (False, "Half a th")
    phone.press("undo 2 from receipt")
    assert session.public()["news"] == []


def test_a_bad_number_is_refused_by_its_label_and_kept_for_correction(session):
    phone = Phone(session.path, "paranoia", "es")
    phone.fill({"change_paranoia/amount": "4x"})
    phone.press("change_paranoia")
    problem = msg("invalid.whole", value="4x")
    assert worded("invalid.field", "es", field=msg("field.amount"), problem=problem) in phone.answer
    assert (actions(session), phone.values["change_paranoia/amount"]) == ([], "4x")


def test_a_form_filled_in_one_turn_and_sent_in_the_next_asks_first(session):
    phone = Phone(session.path, "news")
    phone.fill({"news/text": "Lights"})
    session.submit({"action": "end_turn", "turn": 1})
    phone.sync()
    phone.press("news")
    assert worded("error.turn_changed", turn=1, open=2) in phone.answer
    assert session.public()["news"] == []
    phone.press("news in turn 2")
    assert session.public()["news"][0]["turn"] == 2


def test_a_die_tapped_as_the_turn_ends_does_not_land_in_the_next(session):
    phone = Phone(session.path, "opinion")
    session.submit({"action": "end_turn", "turn": 1})
    phone.press("opinion_roll USA die=6")
    assert worded("error.turn_changed", turn=1, open=2) in phone.answer
    assert actions(session) == ["end_turn"]


def test_two_desks_end_one_turn_and_the_slower_is_told(session):
    desks = [Phone(session.path, "clock") for _ in range(2)]
    for phone in desks:
        phone.press("ask to end turn 1 from list")
        assert "No opinion roll: United States" in phone.answer
    for phone in desks:
        phone.press("end_turn 1")
    assert "already ended turn 1" in desks[1].answer
    assert session.public()["turn"] == 2


def test_breaking_a_rule_asks_for_a_reason_and_logs_it(session):
    phone = Phone(session.path, "resources")
    phone.fill({"allocate USA/research": 12})
    assert worded("skies.form.over_by", tokens=3) in phone.text
    phone.press("allocate USA")
    phone.press("allocate USA allow")
    assert worded("skies.rule.over_budget", nation="USA", over=3, income=9) in phone.answer
    assert actions(session) == []
    phone.fill({"allocate USA/override": "War bonds"})
    phone.press("allocate USA allow")
    assert session.entries()[-1].fields["override"] == "War bonds"


def test_undo_offers_to_take_the_entries_that_rest_on_it(session):
    allocation = session.submit({"action": "allocate", "nation": "USA", "media": 3})
    session.submit({"action": "opinion_roll", "nation": "USA", "die": 4})
    phone = Phone(session.path, "log")
    phone.press(f"undo {allocation.id} from log")
    assert "#3 Opinion roll" in phone.answer
    phone.press(f"undo {allocation.id} and all")
    assert list(session.log()["action"]) == ["create"]


def test_a_tap_sent_again_to_a_new_kernel_counts_once(session):
    for _ in range(2):
        phone = Phone(session.path, "news")
        phone.fill({"news/text": "Lights"})
        phone.press("news", submission="same tap")
        assert ("#2 News" in phone.answer, "news/text" in phone.values) == (True, False)
    assert actions(session) == ["news"]


def test_the_unit_that_was_shown_is_the_unit_that_is_entered(session):
    session.submit({"action": "alien_mission", "kind": "abduction", "country": "ARG"})
    phone = Phone(session.path, "aliens")
    session.submit(
        {"action": "deploy", "unit": "JPN-interceptor-1", "country": "ARG"}
    )  # now first in line
    (mission,) = phone.desk.state["now"]["missions"]
    phone.press(f"intercept {mission} air intercepted=True")
    assert session.entries()[-1].fields["unit"] == "BRA-interceptor-1"


def test_a_tap_meant_for_one_game_does_not_land_in_another(session, tmp_path):
    hall = Hall.current(session.path)
    phone = Phone(form="opinion", hall=hall)
    hall.open_game((other := megakit.create(tmp_path / "other.megakit", "watch-the-skies")).path)
    phone.press("opinion_roll USA die=6")
    assert actions(session) == actions(other) == []


def test_the_start_page_creates_from_a_roster_and_refuses_a_bad_one(tmp_path):
    hall, scope = Hall(), "new watch-the-skies"
    hall.set("folder", str(tmp_path))
    phone = Phone(hall=hall)
    assert "Table of teams" in phone.text  # the megagame comes first
    upload = {"key": f"{scope}/roster", "name": "teams.csv"}
    second_row = {"path": "teams.csv", "row": 2, "cell": "A2"}
    for name, table, key, values in [
        ("../up", b"nation\nPeru", "start.bad_name", {}),
        ("day", b"nation\nPreu", "table.cell", second_row),
    ]:
        phone.fill({f"{scope}/file_name": name})
        phone.sync(upload=upload, data=table)
        phone.press("create watch-the-skies")
        assert says(phone.answer, key, **values), phone.answer
        assert list(tmp_path.iterdir()) == []
    phone.sync(upload=upload, data=b"nation\nPeru")
    phone.press("create watch-the-skies")
    assert list(megakit.load(tmp_path / "day.megakit").public()["nations"]) == ["PER"]
    assert phone.frame["form"] == "clock"


def test_a_game_file_that_goes_missing_is_said_so(session):
    phone = Phone(session.path, "news")
    session.path.unlink()
    phone.sync()
    assert worded("error.game_missing", path=session.path) in phone.text


def test_a_notebook_must_name_a_form_that_exists():
    with refused("error.no_such", value="opnion", choices=list(forms_of("watch-the-skies"))):
        forms.show("opnion", "watch-the-skies")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_every_form_draws_in_any_state_and_keeps_text_as_text(session, seed):
    rng, engine, lang = random.Random(seed), open_engine(session.path), ["en", "es"][seed % 2]
    phone = Phone(session.path, lang=lang)
    for _ in range(5):
        for _ in range(120):
            with suppress(MegakitError):
                engine.submit(random_action(engine.state, rng))
        trees = [board.screen(session.public(), Translator(lang), "http://127.0.0.1/")]
        for form in forms_of("watch-the-skies"):
            phone.open(form)
            phone.unfold_all()
            assert len(phone.buttons) == len(set(phone.buttons)), form
            trees.append(phone.frame["tree"])
        assert not any(TEXT in to_html(tree) for tree in trees)
    for node in (node for tree in trees for node in walk(tree) if "data-figure" in node.attributes):
        assert "<b>" not in node.attributes["data-figure"]
        go.Figure(
            json.loads(node.attributes["data-figure"])
        )  # refuses any property that Plotly lacks


@pytest.mark.parametrize(
    "form",
    slow_except(
        [
            name
            for name in forms_of("watch-the-skies")
            if name not in ("start", "room", "links", "plenary", "debrief", "overview")
        ],
        "news",
    ),
)
def test_tapping_at_random_never_hits_a_fault(session, form):
    rng, engine = random.Random(form), open_engine(session.path)
    for _ in range(150):
        with suppress(MegakitError):
            engine.submit(
                random_action(
                    engine.state, rng, [c for c in engine.rules.by_code if "end_" not in c]
                )
            )
    engine.submit({"action": "add_track", "id": "oil"})
    engine.submit({"action": "add_roll", "id": "drill", "dice": "d6", "results": [{"id": "dry"}]})
    team = next(key for key, found in engine.state["teams"].items() if found["active"])
    engine.submit({"action": "request", "team": team, "text": "Oil"})
    phone, before = Phone(session.path, form), len(session.entries())
    for _ in range(40):
        phone.unfold_all()
        phone.fill_at_random(rng)
        # Numbers at random mostly break a rule, so its question is often answered.
        allowing = [name for name in phone.buttons if name.endswith(" allow")]
        if phone.buttons:
            phone.press(rng.choice(allowing if allowing and rng.random() < 0.5 else phone.buttons))
    assert len(session.entries()) > before


def test_a_late_ballot_does_not_land_on_the_next_vote(session):
    session.submit({"action": "open_vote", "title": "First"})
    phone = Phone(session.path, "council")
    session.submit({"action": "close_vote"})
    session.submit({"action": "open_vote", "title": "Second"})
    phone.press("cast_vote 2 USA no")
    assert worded("desk.button_went") in phone.answer
    assert session.public()["vote"]["votes"]["USA"] == "pending"


def test_correcting_a_seat_keeps_its_term(session):
    phone = Phone(session.path, "council")
    phone.fill(
        {"view/open change_seat": True, "change_seat/seat": "JPN", "change_seat/country": "ARG"}
    )
    phone.press("change_seat")
    assert session.public()["seats"]["ARG"] == 8


def test_control_is_shown_every_rule_that_its_reason_would_set_aside(session):
    phone = Phone(session.path, "resources")
    phone.fill({"allocate USA/media": 4, "allocate USA/research": 40})
    phone.press("allocate USA")
    assert worded("skies.rule.media_most", most=3) in phone.answer
    assert worded("skies.rule.over_budget", nation="USA", over=35, income=9) in phone.answer


def test_an_optional_choice_can_be_taken_back(session):
    phone = Phone(session.path, "teams")
    phone.unfold_all()
    phone.fill(
        {
            f"add_modifier/{k}": v
            for k, v in {"label": "x", "roll": "opinion", "team": "USA"}.items()
        }
    )
    assert "Every team" in phone.text
    phone.fill({"add_modifier/team": ""})
    phone.press("add_modifier")
    assert "team" not in session.entries()[-1].fields
