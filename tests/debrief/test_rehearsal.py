import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import megakit
from megakit import analysis
from megakit.cli import main
from megakit.core import countries
from megakit.core.text import LANGUAGES, msg
from megakit.parts.debrief import estimates
from megakit.skies.bots.budget import Assumptions
from tests.debrief.plays import GAMES, SKIES
from tests.support import ANYTHING, says, slow_except


def scenario(folder, text):
    path = folder / "mine.toml"
    path.write_text(f'game = "watch-the-skies"\n{text}', "utf-8")
    return path


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_seed_decides_the_games_and_the_workers_do_not(game):
    alone, shared = (analysis.simulate(game, 3, 5, workers=n) for n in (1, 2))
    assert alone.outcomes == shared.outcomes
    assert alone.game(2).entries() == shared.game(2).entries()
    assert alone.outcomes != analysis.simulate(game, 3, 6).outcomes
    assert list(alone.frame()["game"]) == [1, 2, 3]


@pytest.mark.slow
def test_the_built_in_values_make_panic_a_risk_late_in_the_day():
    outcomes = analysis.simulate(SKIES, 40).outcomes
    panics = [outcome["panic_turn"] for outcome in outcomes if outcome["panic_turn"]]
    assert 4 <= len(panics) <= 24
    assert min(panics) >= 7
    climb = [sum(outcome["paranoia"][turn] for outcome in outcomes) for turn in range(13)]
    assert climb == sorted(set(climb))


@pytest.mark.slow
def test_the_answers_follow_the_scenario_and_the_assumptions(tmp_path):
    fragile = scenario(tmp_path, "[paranoia]\npanic = 30\n[team_defaults]\nopinion = 1")
    careless = {"media": 0, "worried_at": 0, "air_success": 0, "research_tokens": 0}
    for outcome in analysis.simulate(fragile, 2, assume=careless).outcomes:
        assert outcome["panic_turn"] <= 4
        assert outcome["governments_fallen"] > 0
        assert outcome["researched"] == 0
    quiet = dict.fromkeys(["missions_first", "missions_last", "go_public", "veto"], 0)
    [outcome] = analysis.simulate(SKIES, 1, assume=quiet | {"support": 1}).outcomes
    assert outcome["final_paranoia"] == 0


def any_value(field):
    low, high = (getattr(bound, "ge", getattr(bound, "le", None)) for bound in bounds(field))
    return st.sampled_from([low, field.default, min(high, 12)])


def bounds(field):
    return [item for item in field.metadata if hasattr(item, "ge") or hasattr(item, "le")]


@pytest.mark.slow
@settings(max_examples=25)
@given(
    teams=st.lists(st.sampled_from(sorted(countries.world())), min_size=1, max_size=6, unique=True),
    income=st.sampled_from([0, 1, 9, 30]),
    units=st.integers(0, 7),
    lists=st.sampled_from(["", "technologies = []\ncrises = []"]),
    assume=st.fixed_dictionaries({n: any_value(f) for n, f in Assumptions.model_fields.items()}),
)
def test_the_bots_break_no_rule_in_any_scenario(
    tmp_path_factory, teams, income, units, lists, assume
):
    listed = ", ".join(f'{{ nation = "{code}" }}' for code in teams)
    defaults = f"income = {[income] * 9}\ninterceptors = {units}\nsquads = {units // 2}\nnukes = 1"
    text = f"teams = [{listed}]\n{lists}\n[clock]\nturns = 9\n[team_defaults]\n{defaults}"
    path = scenario(tmp_path_factory.mktemp("scenario"), text)
    game = analysis.simulate(path, 1, assume=assume).game()
    assert game.public()["over"]
    assert not any(entry.fields.get("override") for entry in game.entries())


@pytest.mark.parametrize("game", slow_except(GAMES, "galactica"))
@pytest.mark.parametrize("lang", slow_except(LANGUAGES, "es"))
def test_the_command_saves_a_game_and_a_chart_that_say_they_are_simulated(
    game, lang, tmp_path, capsys
):
    saved, chart = tmp_path / "one.megakit", tmp_path / "chart.html"
    flags = ["--games", "2", "-o", str(saved), "--chart", str(chart), "--lang", lang]
    assert main(["simulate", game, *flags]) == 0
    printed = capsys.readouterr()
    assert ("Seed: 1" if lang == "en" else "Semilla: 1") in printed.out
    assert "95%" in printed.out or game == "megagame"  # it has no winner to estimate
    assert "0/2" in printed.err
    public = megakit.load(saved).public()
    assert (public["over"], public["simulated"]) == (True, True)
    assert {"en": "Simulated games", "es": "Partidas simuladas"}[lang] in chart.read_text("utf-8")


def test_a_roster_sets_the_teams(tmp_path):
    roster, saved = tmp_path / "teams.csv", tmp_path / "one.megakit"
    roster.write_text("nation\nArgentina\nChile\n")
    flags = ["--roster", str(roster), "--assume", "media=1,5", "-o", str(saved)]
    assert main(["simulate", SKIES, *flags]) == 0
    assert list(megakit.load(saved).public()["nations"]) == ["ARG", "CHL"]


def invalid(field, problem, **values):
    return "invalid.field", {"field": field, "problem": msg(f"invalid.{problem}", **values)}


@pytest.mark.parametrize(
    ("arguments", "key", "values"),
    [
        ([SKIES, "--games", "0"], *invalid("games", "ge", value=0, limit=1)),
        ([SKIES, "--games", "1000000"], *invalid("games", "le", value=1000000, limit=10000)),
        ([SKIES, "--workers", "0"], *invalid("workers", "ge", value=0, limit=1)),
        (
            [SKIES, "--assume", "air_sucess=0.5"],
            *invalid("air_sucess", "unknown_field", nearest="air_success"),
        ),
        ([SKIES, "--assume", "veto=2"], *invalid("veto", "le", value=2, limit=1)),
        ([SKIES, "--assume", "veto"], "rehearsal.error.setting", {"value": "veto"}),
        (["galactica", "--assume", "veto=1"], "rehearsal.error.no_settings", {}),
        (["chess"], "error.no_scenario", {"path": "chess", "names": ANYTHING}),
    ],
)
def test_a_bad_request_is_refused_with_a_remedy(arguments, key, values, capsys):
    assert main(["simulate", *arguments]) == 1
    err = capsys.readouterr().err.replace("1.0", "1")
    assert says(err, key, **values), err


def test_intervals():
    # Wilson's interval for no success in n trials ends at z² / (n + z²).
    assert estimates.share(0, 20) == pytest.approx((0, 0, 3.8415 / 23.8415), abs=1e-4)
    assert estimates.share(50, 100) == pytest.approx((0.5, 0.4038, 0.5962), abs=1e-4)
    assert estimates.typical(range(1, 101)) == (50.5, 11, 90)
    assert estimates.typical([7]) == (7, 7, 7)
