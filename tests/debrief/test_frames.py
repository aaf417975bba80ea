from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import megakit
from megakit import MegakitError, analysis
from megakit.analysis.frames import tables_of
from megakit.parts.debrief.rows import columns
from megakit.session import record_of
from tests.debrief.plays import GAMES, SKIES, finished, session_of, untidy
from tests.support import Table, refused, slow_except

UNUSED = {
    SKIES: ["tracks", "moves", "messages", "things", "ballots"],
    "galactica": ["votes", "modifiers", "news", "requests", "transfers"],
    "megagame": ["votes", "messages"],
}


def whole_numbers(value, path=()):
    if isinstance(value, dict):
        found = (whole_numbers(item, (*path, key)) for key, item in value.items())
        return {name: number for part in found for name, number in part.items()}
    counts = type(value) is int and value and path[0] != "requests"
    return {".".join(path): value} if counts else {}


@pytest.mark.parametrize("game", slow_except(GAMES, "galactica"))
@settings(max_examples=12)
@given(seed=st.integers(0, 10_000), length=st.integers(0, 200))
def test_the_ledger_adds_up_to_every_number_of_the_final_state(game, seed, length):
    table = untidy(game, seed, length)
    ledger = analysis.ledger(session_of(table))
    sums = ledger.groupby("path")["amount"].sum()
    assert sums[sums != 0].to_dict() == whole_numbers(table.state)
    assert set(ledger["id"]) <= {entry.id for entry in table.engine.standing}
    counted = ledger.dropna(subset="amount")
    assert (counted.groupby("path")["amount"].cumsum() == counted["balance"]).all()


def test_an_undone_entry_is_in_no_table():
    table = Table(SKIES)
    table("change_paranoia", amount=5, reason="Riots")
    table.engine.undo(table("opinion_roll", nation="BRA", die=6, media=1).id)
    session = session_of(table)
    assert list(session.log()["action"]) == ["create", "change_paranoia"]
    assert analysis.rolls(session).empty
    opinion = analysis.ledger(session).query("subject == 'BRA' and measure == 'nations.opinion'")
    assert list(opinion["why"]) == ["start"]


@pytest.mark.parametrize("game", GAMES)
def test_a_table_has_the_same_types_whether_empty_or_full(game):
    empty, full = session_of(Table(game)), finished(game)
    for name in tables_of(record_of(full)):
        frame = analysis.table(full, name)
        assert frame.dtypes.to_dict() == analysis.table(empty, name).dtypes.to_dict()
        assert [c for c in frame if frame[c].dtype == object] == (["fields"] * (name == "log"))
        assert not frame.empty or name in UNUSED[game]


def test_a_roll_keeps_the_odds_that_it_was_made_against():
    table = Table(SKIES)
    table("opinion_roll", nation="BRA", die=5, media=2)  # 7 or more needs a 5 or a 6
    [roll] = analysis.rolls(session_of(table)).itertuples()
    assert (roll.subject, roll.die, roll.modifier, roll.outcome) == ("BRA", 5, 2, "up")
    assert (roll.good_chance, roll.luck) == pytest.approx((2 / 6, 4 / 6))


def test_votes_has_every_member_and_marks_the_veto():
    table = Table(SKIES)
    table("open_vote", title="Aid")
    table("cast_vote", country="RUS", vote="no")
    table("cast_vote", country="CHL", vote="absent")
    table("cast_rest")
    table("close_vote")
    votes = analysis.votes(session_of(table))
    assert votes["ballot"].value_counts().to_dict() == {"yes": 13, "no": 1, "absent": 1}
    assert list(votes.query("veto")["member"]) == ["RUS"]


def test_each_turns_changes_add_up_to_its_totals():
    session = finished(SKIES)
    turns, ledger = analysis.turns(session), analysis.ledger(session)
    moves = ledger.query("path == 'paranoia'").groupby("turn")["amount"].sum().cumsum()
    assert turns.groupby("turn")["paranoia"].first()[moves.index].tolist() == moves.tolist()
    tokens = analysis.table(session, "tokens").groupby("nation")["tokens"].sum()
    drawn = ledger.query("measure == 'nations.temporary' and why == 'spent'")
    drawn = drawn.groupby("subject")["amount"].sum()
    assert tokens.add(drawn, fill_value=0).to_dict() == dict(
        turns.groupby("nation")["income"].sum()
    )


def test_a_turn_closes_with_its_own_income_and_the_paranoia_of_its_end():
    table = Table(SKIES)
    first = table("opinion_roll", nation="USA", die=6, media=1)
    table("alien_mission", kind="terror_raid", country="PER")
    table("end_turn", turn=1, post_paranoia=True)
    session = session_of(table)
    closed, now = analysis.state_at(session, turn=1), analysis.state_at(session)
    assert (closed["turn"], closed["paranoia"], closed["nations"]["USA"]["income"]) == (1, 5, 9)
    assert now["nations"]["USA"]["income"] == 11
    assert analysis.state_at(session, turn=0)["nations"]["USA"]["opinion"] == 5
    after = analysis.state_at(session, entry=first.id)
    assert (after["nations"]["USA"]["opinion"], after["now"]["missions"]) == (6, {})


@pytest.mark.parametrize(
    "asked", [{"turn": 2}, {"turn": "x"}, {"entry": 9}, {"turn": 1, "entry": 1}]
)
def test_a_moment_that_never_was_is_refused(asked):
    with pytest.raises(MegakitError):
        analysis.state_at(session_of(Table(SKIES)), **asked)


def test_a_cylon_counts_as_hidden_until_revealed():
    table = Table("galactica", characters=["roslin", "adama", "apollo"])
    table.end_turn()
    table("reveal_cylon", character="adama")
    sides = analysis.table(session_of(table), "loyalties").groupby("character")["side"].agg(list)
    assert (sides["adama"], sides["roslin"]) == (["hidden", "revealed"], ["unknown", "unknown"])


@pytest.mark.parametrize("game", slow_except(GAMES, "galactica"))
def test_a_copy_restarts_from_an_earlier_turn_and_the_original_stays_whole(game, tmp_path):
    original = analysis.demo(game, tmp_path / "day.megakit")
    before = original.path.read_bytes()
    copy = analysis.copy_from_turn(original, tmp_path / "copy.megakit", 3)
    assert copy.entries() == [entry for entry in original.entries() if entry.turn < 3]
    assert (copy.public()["turn"], copy.public()["simulated"]) == (3, True)
    copy.submit({"action": "end_turn", "turn": 3})
    assert len(analysis.copy_from_turn(original, tmp_path / "first.megakit", 1).entries()) == 1
    with refused("error.file_exists"):
        analysis.copy_from_turn(copy, original.path, 2)
    assert original.path.read_bytes() == before


def test_a_copy_waits_with_its_clock_paused_at_the_start_of_the_turn(tmp_path):
    table = Table(SKIES)
    table("start_clock")
    table.time += 1800
    table.end_turn(2)
    analysis.copy_from_turn(session_of(table), tmp_path / "copy.megakit", 2)
    clock = megakit.load(tmp_path / "copy.megakit").public()["clock"]
    assert (clock["since"], clock["elapsed"]) == (None, 0)


@pytest.mark.parametrize("game", GAMES)
def test_the_manual_names_every_column(game):
    manual = (Path(__file__).parents[2] / "docs" / "debrief.md").read_text("utf-8").splitlines()
    for name, table in tables_of(record_of(finished(game))).items():
        described = " ".join(line for line in manual if line.startswith(f"| `{name}`"))
        own = set(columns(table)) - ({"id", "time", "turn", "phase"} if "●" in described else set())
        assert [column for column in own if f"`{column}`" not in described] == [], name
