"""Scenarios as TOML and as workbooks, and cast lists."""

import datetime
import io
import json

import pytest
from openpyxl import load_workbook

import megakit
from megakit import registry
from megakit.cli import main
from megakit.core.text import LANGUAGES, Translator
from megakit.pages import paper
from tests.support import ANYTHING, Table, refused, says, slow_except, worded

CAST = """Player,Team,Role,Kind
Player 1,Peru,President,
Player 2,Peru,Scientist,
Player 3,Greys,Captain,aliens
Player 4,Greys,Pilot,
Player 5,Daily Orbit,Editor,press
Player 6,Ottoman Empire,Sultan,team
"""


def state_of(data):
    return registry.first_state(registry.scenario_in("mine.xlsx", data), {})


def edited(change, game="megagame", lang="en"):
    book = load_workbook(io.BytesIO(registry.scenario_workbook(game, lang)))
    change(book)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def with_cell(sheet, cell, value, **which):
    return edited(lambda book: book[sheet].__setitem__(cell, value), **which)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("game", ["megagame", "watch-the-skies"])
def test_the_workbook_gives_the_same_game_as_the_toml(game, lang, tmp_path):
    book = tmp_path / "mine.xlsx"
    assert not main(["scenario", game, "-o", str(book), "--lang", lang])
    found = registry.scenario(book)
    assert found.notes == []
    assert json.dumps(registry.first_state(found, {}), sort_keys=True) == json.dumps(
        registry.first_state(registry.scenario(game), {}), sort_keys=True
    )
    assert all(cell.comment for sheet in load_workbook(book) for cell in sheet[1])


def test_a_workbook_as_an_organiser_leaves_it():
    def change(book):
        book.create_sheet("Compras").append(["Dados"])
        tracks = book["marcadores"]
        tracks.append([None, "Leña", None, "Equipo", "Mineros: 4; La Abadía +2", "0", None, "SALA"])
        tracks["L1"], tracks["L2"] = "Mis notas", "Revisar"
        tracks.insert_rows(1, 2)
        tracks["A1"] = "Mi partida"
        tracks.sheet_state = "hidden"
        book["tramos"].append(["leña", 3, "De sobra"])
        book["reloj"]["B2"] = datetime.time(9, 5)
        book["fases"]["C2"] = "7,5"
        del book["crisis"]

    found = registry.scenario_in("mine.xlsx", edited(change, lang="es"))
    state = registry.first_state(found, {})
    wood = state["tracks"]["lena"]
    assert (wood["start"], wood["seen_by"]) == ({"miners": 4, "abbey": 2}, "room")
    assert wood["bands"] == [{"from": 3, "name": {"en": "De sobra", "es": "De sobra"}}]
    plan = state["scenario"]["clock"]
    assert (plan["start"], plan["phases"][0], state["crises"]) == ("09:05", 7.5, {})
    unused, column, title = found.notes
    assert (unused["sheet"], title["note"]["text"]) == ("Compras", "Mi partida")
    assert column["note"]["columns"] == ["Mis notas"]


BAD_CELLS = [
    ("bands", "A5", "gone", "workbook.no_parent", "bands", "A5"),
    ("teams", "A3", "Town", "house.error.twice", "teams", "A3"),
    ("tracks", "E2", 13, "house.invalid.start", "tracks", "E2"),
    ("tracks", "E5", "twon = 3", "house.error.unknown", "tracks", "E5"),
    ("tracks", "E2", "1.000", "workbook.ambiguous", "tracks", "E2"),
    ("tracks", "E2", "=2+2", "table.unsaved", "tracks", "E2"),
    ("tracks", "H1", "seen_bye", "table.column", "tracks", "H1"),
    ("tracks", "H2", "everyone", "invalid.choice", "tracks", "H2"),
    ("rolls", "D2", "two dice", "house.invalid.dice", "rolls", "D2"),
    ("results", "C4", 5, "house.invalid.order", "results", "C4"),
    ("results", "F3", "pass", "workbook.amounts", "results", "F3"),
    ("results", "F3", "past = 1", "house.error.unknown", "results", "F3"),
    ("minutes", "B2", "5; 5", "house.invalid.phases", "minutes", "B2"),
    ("clock", "B2", "noon", "house.invalid.time", "clock", "B2"),
    ("teams", "E2", "perhaps", "workbook.flag", "teams", "E2"),
]


@pytest.mark.parametrize(
    ("sheet", "cell", "value", "code", "in_sheet", "in_cell"),
    slow_except(BAD_CELLS, *BAD_CELLS[:3]),
)
def test_a_bad_cell_is_named(sheet, cell, value, code, in_sheet, in_cell):
    with refused(code, sheet=in_sheet, cell=in_cell):
        state_of(with_cell(sheet, cell, value))


def test_a_bad_cell_of_watch_the_skies_and_a_misspelt_sheet_are_named():
    with refused("skies.invalid.twice", sheet="naciones", cell="A3"):
        state_of(with_cell("naciones", "A3", "EE. UU.", game="watch-the-skies", lang="es"))
    with refused("workbook.sheet_name", nearest="tracks"):
        state_of(edited(lambda book: setattr(book["tracks"], "title", "traks")))


@pytest.mark.parametrize(
    ("path", "value", "code", "said"),
    [
        ("tracks.1.id", "Unrest", "house.error.twice", {"field": "tracks.2.id"}),
        ("tracks.1.start", {"dokers": 1}, "house.error.unknown", {"nearest": "dockers"}),
        ("tracks.1.start", {"herald": 1}, "house.error.press", {"field": "tracks.2.start.herald"}),
        ("tracks.0.start", 11, "house.invalid.start", {"field": "tracks.1.start", "bound": 10}),
        ("tracks.0.seen_by", "team", "house.invalid.world_by_team", {}),
        ("tracks.0.hihg", 3, "invalid.unknown_field", {"nearest": ["high"]}),
        ("rolls.0.dice", "2x6", "house.invalid.dice", {"field": "rolls.1.dice"}),
        ("rolls.0.dice", "41d6", "house.invalid.dice_size", {}),
        ("rolls.0.dice", "1d101", "house.invalid.dice_size", {}),
        ("rolls.0.results.0.from", 9, "house.invalid.gap", {"field": "rolls.1.results.1.from"}),
        ("rolls.0.results.1.id", "Repelled", "house.error.twice", {}),
        ("rolls.0.results.1.form", 2, "invalid.unknown_field", {"nearest": ["from"]}),
        ("rolls.0.results.1.changes", {"coim": 1}, "house.error.unknown", {"nearest": "coin"}),
        ("teams", [{"id": "a"}] * 301, "invalid.max_length", {"limit": 300}),
        ("tracks", [{"id": "a"}] * 101, "invalid.max_length", {"limit": 100}),
        ("rolls", [{"id": "a"}] * 101, "invalid.max_length", {"limit": 100}),
        ("clock.phases", [1] * 21, "invalid.max_length", {"limit": 20}),
    ],
)
def test_a_bad_table_is_refused_by_its_key(tables, path, value, code, said):
    *steps, key = path.split(".")
    parent = tables
    for step in steps:
        parent = parent[int(step) if step.isdigit() else step]
    parent[key] = value
    with refused(code, **said):
        Table("megagame", tables)


def test_a_cast_list_gives_teams_whose_players_stay_off_public_pages(tmp_path):
    (cast := tmp_path / "cast.csv").write_text(CAST)
    session = megakit.create(tmp_path / "day.megakit", "watch-the-skies", roster=cast)
    kinds = {key: team["kind"] for key, team in session.public()["teams"].items()}
    assert kinds == {
        "PER": "nation",
        "greys": "aliens",
        "daily-orbit": "press",
        "ottoman-empire": "team",
    }
    assert "Player" not in json.dumps(session.public())
    for flag in ("--briefings", "--badges"):
        assert not main(["paper", str(session.path), flag, "-o", str(tmp_path / "out.html")])
        assert all(f"Player {n}" in (tmp_path / "out.html").read_text("utf-8") for n in range(1, 7))
    cards = ["paper", str(session.path), "--cards", "-o", str(tmp_path / "out.html")]
    assert main(cards) == 1
    session.submit({"action": "add_thing", "name": "Lantern", "copies": 3})
    assert not main(cards) and (tmp_path / "out.html").read_text("utf-8").count("Lantern") == 3


def test_the_built_in_aliens_and_press_stay_unless_another_is_named():
    def teams(tables=None, **options):
        return list(Table("watch-the-skies", tables, **options).public["teams"])

    assert teams(roster=("a.csv", b"nation\nPeru\n")) == ["PER", "aliens", "gnn"]
    assert teams(roster=("a.csv", b"Player,Team\nA,Peru\nB,GNN\n")) == ["PER", "aliens", "gnn"]
    assert teams({"teams": [{"id": "bbc", "kind": "press"}]})[-3:] == ["IND", "bbc", "aliens"]
    with refused("skies.roster.twice"):
        teams(roster=("a.csv", b"Player,Team,Opinion\nA,Peru,4\nB,Peru,5\n"))


def test_a_badge_does_not_give_a_hidden_team_away(tables):
    cast = "Jugador;Equipo;Rol\nA;Dockers;Boss\nA;Smugglers;Fence\nB;smugglers;Lookout\n"
    state = Table("megagame", tables, roster=("a.csv", cast.encode())).state
    badges = paper.handout("badges", state, Translator("en"))
    assert badges.count('class="badge"') == 2
    assert not any(word in badges for word in ("Smugglers", "Fence", "Lookout"))


def test_a_near_miss_for_a_hidden_team_is_refused_and_not_made_public(tmp_path):
    (cast := tmp_path / "cast.csv").write_text("player,team\nAna,Cellar Club\n")
    with refused("house.error.like_hidden", value="Cellar Club"):
        megakit.create(tmp_path / "day.megakit", "megagame", roster=cast)


def test_the_preview_names_what_is_left_of_the_example_and_what_cannot_come_up(tmp_path, capsys):
    main(["scenario", "megagame", "-o", str(path := tmp_path / "mio.xlsx"), "--lang", "es"])
    book = load_workbook(path)
    book["juego"]["B2"], book["resultados"]["C4"] = "La sequía", 17
    book.save(path)
    assert main(["new", "x.megakit", "--scenario", str(path), "--dry-run"]) == 0
    said = capsys.readouterr().out
    assert says(said, "workbook.half_changed", text="La sequía", kept="The Long Winter")
    assert says(said, "house.out_of_reach", roll=ANYTHING, result="A breakthrough", most=14)
    book["marcadores"]["H2"] = "todos"
    book.save(path)
    with refused("invalid.choice") as caught:
        state_of(path.read_bytes())
    assert "sala, equipo, control" in caught.value.text("es")


def test_a_spanish_workbook_calls_things_by_their_names_and_suggests_one():
    book = load_workbook(io.BytesIO(registry.scenario_workbook("megagame", "es")))
    assert book["marcadores"]["E5"].value.startswith("Ayuntamiento = 6, Mineros = 3")
    assert book["resultados"]["F2"].value.endswith("Esperanza = -1")
    assert book["resultados"]["A2"].value == book["tiradas"]["B2"].value
    with refused("house.error.unknown", nearest="Esperanza"):
        state_of(with_cell("resultados", "F2", "Esperansa = 2", lang="es"))


def test_each_turn_past_the_end_is_noted(tables):
    tables["crises"], tables["reminders"] = (
        [{"turn": 30, "title": "A"}],
        [{"turn": 40, "text": "B"}],
    )
    state = Table("megagame", tables).state
    assert registry.of(state).paper().preview(state, {}, {}, Translator("en")).notes[:2] == [
        worded("house.after_the_end", turn=turn, turns=tables["clock"]["turns"])
        for turn in (40, 30)
    ]


def test_two_tracks_with_one_name_are_noted(tables):
    tables["tracks"][1]["name"] = "unrest"
    state = Table("megagame", tables).state
    notes = registry.of(state).paper().preview(state, {}, {}, Translator("en")).notes
    assert worded("house.one_name", name="unrest") in notes


@pytest.mark.parametrize(
    ("written", "hint"), [("grian", "Did you mean grain?"), ("zzz", "that the game has, such as")]
)
def test_only_a_name_that_is_alike_is_offered_as_the_one_meant(written, hint):
    with refused("house.error.unknown") as caught:
        state_of(with_cell("results", "F2", f"{written} = 2"))
    assert hint in caught.value.text("en")
