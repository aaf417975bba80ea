"""What a game's author gets wrong is refused in words, and harms no saved game."""

from pathlib import Path

import pytest

import megakit
from megakit import MegakitError, analysis, kit, registry
from megakit.core.text import LANGUAGES, catalogue
from megakit.session import engine_of


def set_up(tables, options):
    return {"parties": {"red": {"funds": 9}}, "promises": ["Buses"]}


@pytest.fixture
def install(monkeypatch, tmp_path):
    def installed(rule=lambda books: None, **changes):
        class Act(kit.Action):
            code = "act"

            def decide(self, books):
                rule(books)

        given = {"name": "vote", "folder": str(tmp_path), "actions": [Act], "set_up": set_up}
        game = kit.Game(**given | changes)
        monkeypatch.setattr(registry, "find", lambda name: game)
        monkeypatch.setattr(registry, "names", lambda: ["vote"])
        return game

    return installed


def code_of(attempt):
    with pytest.raises(MegakitError) as refusal:
        attempt()
    assert all(refusal.value.text(lang) for lang in LANGUAGES)
    return refusal.value.code


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        (lambda b: (b.state.setdefault("dirt", {}), b.set("dirt.red", 1)), "changed_directly"),
        (lambda b: b.state["parties"]["red"].update(funds=0), "changed_directly"),
        (
            lambda b: (b.state["promises"].clear(), kit.require(False, "rule.game_over")),
            "game_over",
        ),
        (lambda b: b.add("parties.red.fund", -4), "bad_path"),
        (lambda b: b.add_within("partys.red.funds", -4, "", 0, 9), "bad_path"),
        (lambda b: (b.add("parties.red.funds", 1), b.remove("promises.1")), "bad_path"),
        (lambda b: b.set("promises", {"a", "b"}), "not_plain"),
        (lambda b: b.set("parties.red", {1: 2}), "not_plain"),
        (lambda b: b.tell("told.text", text=float("nan")), "not_plain"),
    ],
)
def test_a_slip_in_a_rule_changes_neither_the_file_nor_the_state(install, tmp_path, rule, code):
    install(rule)
    session = megakit.create(tmp_path / "day.megakit", "vote")
    before = session.path.read_bytes(), analysis.state_at(session)
    for attempt in (session.submit, session._engine.preview):
        assert code_of(lambda attempt=attempt: attempt({"action": "act"})).endswith(code)
        assert (session.path.read_bytes(), session._engine.state) == before


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"set_up": lambda tables, options: None}, "error.not_plain"),
        ({"set_up": lambda tables, options: {"seen": set()}}, "error.not_plain"),
        ({"public": lambda state: {"parties": state["parties"]}}, "error.missing_key"),
        ({"paper": kit.Paper()}, "error.part_not_a_function"),
    ],
)
def test_a_slip_in_the_declaration_makes_no_game(install, tmp_path, changes, code):
    path = tmp_path / "day.megakit"
    assert code_of(lambda: (install(**changes), megakit.create(path, "vote"))) == code
    assert not path.exists()


def test_a_forgotten_upgrade_step_is_pointed_out(install, tmp_path):
    install()
    path = megakit.create(tmp_path / "day.megakit", "vote").path

    def public(state):
        return {**kit.base_view(state), "morale": state["morale"]}

    install(public=public)
    assert code_of(lambda: megakit.load(path)) == "error.missing_key"
    install(public=public, upgrades=[kit.new_field("morale", 5)])
    assert megakit.load(path).public()["morale"] == 5


def test_the_turn_passes_without_the_game_saying_so(install, tmp_path):
    class Payday(kit.BaseEndTurn):
        def close_turn(self, books):
            books.add("parties.red.funds", 5)

    install(actions=[Payday])
    session = megakit.create(tmp_path / "day.megakit", "vote")
    session.submit(Payday(turn=1))
    assert code_of(lambda: session.submit(Payday(turn=1))) == "error.turn_ended"


def test_a_copied_scenario_that_still_names_the_original_is_refused(install, tmp_path):
    install()
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios" / "vote.toml").write_text('game = "tiny"')
    assert code_of(lambda: registry.scenario("vote")) == "error.foreign_scenario"


@pytest.mark.parametrize(
    "line",
    [b'msgstr "Partidos', b"msgstr Partidos", b'msgtsr "Partidos"', b'msgstr "Esc\xe1ndalo"'],
)
def test_a_broken_line_of_a_catalogue_is_named_and_skipped(tmp_path, caplog, line):
    (tmp_path / "text").mkdir()
    (tmp_path / "text" / "es.po").write_bytes(b'msgid "a"\n' + line + b'\n\nmsgid "b"\nmsgstr "B"')
    assert list(catalogue(tmp_path, "es")) == ["b"]
    assert f"{Path('text', 'es.po')}, line 2" in caplog.text


def test_a_scenario_that_names_no_game_is_told_to(tmp_path):
    (tmp_path / "empty.toml").write_text("")
    with pytest.raises(MegakitError) as refused:
        megakit.create(tmp_path / "day.megakit", tmp_path / "empty.toml")
    assert refused.value.code == "error.scenario_names_no_game"


@pytest.mark.parametrize(
    "slip",
    [
        lambda books: kit.require(False, "rule.game_over"),
        lambda books: books.state["parties"].clear(),
        lambda books: books.state["parties"]["blue"],
    ],
)
def test_undo_still_works_after_a_refusal(install, tmp_path, slip):
    rules = [lambda books: books.add("parties.red.funds", -7)]
    install(lambda books: rules[-1](books))
    session = megakit.create(tmp_path / "day.megakit", "vote")
    spent = session.submit({"action": "act"})
    rules.append(slip)
    with pytest.raises((MegakitError, KeyError)):
        session.submit({"action": "act"})
    rules.pop()
    parties = engine_of(session).state["parties"]
    undone = session.undo(spent.id)
    assert parties == {"red": {"funds": 9}}
    session.put_back(undone.id)
    assert parties == {"red": {"funds": 2}}
