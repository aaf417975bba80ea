import io
from contextlib import suppress

import pytest
from openpyxl import Workbook

import megakit
from megakit import MegakitError, registry
from megakit.core import countries
from megakit.core.text import msg
from tests.support import Table, refused

CLEAN = "nation,opinion,agents,squads,income_6\nGBR,6,2,1,20\nPER,4,1,3,\nCIV,5,0,2,\n"
SPANISH = (
    "País;Opinión;Agentes;Escuadrones;Ingreso_6\r\n"
    "Reino Unido;6;2;1;20\r\nPerú;4;1;3;\r\nCosta de Marfil;5;0;2;\r\n"
)
BUILT_IN = registry.scenario_text("watch-the-skies").decode()


def from_roster(data):
    return Table(
        "watch-the-skies", roster=("teams.csv", data if isinstance(data, bytes) else data.encode())
    ).state


def workbook():
    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Teams")
    for row in (
        [None, "Saturday"],
        [],
        *([None, *line.split(";")] for line in SPANISH.split("\r\n")[:3]),
    ):
        sheet.append(row)
    sheet.append([None, "côte d'ivoire", 5.0, 0, 2])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def test_a_roster_sets_the_teams_and_the_scenario_fills_the_gaps():
    state = from_roster(CLEAN)
    assert list(state["nations"]) == ["GBR", "PER", "CIV"]
    assert [state["nations"]["GBR"][key] for key in ("opinion", "income", "nukes")] == [6, 20, 2]
    assert [key for key in state["units"] if key.startswith("PER-squad")] == [
        f"PER-squad-{n}" for n in (1, 2, 3)
    ]


@pytest.mark.parametrize(
    "data",
    [
        *(
            SPANISH.encode(code)
            for code in ("cp1252", "mac_roman", "cp850", "utf-8-sig", "utf-16", "utf-16-le")
        ),
        "Teams, November;;;;\r\n;;;;\r\n" + SPANISH + ";;;;\r\nTotal;15;3;6;\r\n",
        "sep=;\n" + SPANISH,
        CLEAN.replace("\n", "\r"),
        " SQUADS \tNotes\tNation\tincome 6\tOpinion\tAgents\n"
        "1\t\tr.u.\t20\t6.0\t2\n\n"
        "3\ta, b; c\t peru\xa0\t-\t4,0\t1\n2\t\tIVORY COAST\t\t5\t0",
        workbook(),
    ],
    ids=range(11),
)
def test_a_roster_reads_the_same_however_it_is_saved(data):
    assert from_roster(data) == from_roster(CLEAN)


def test_every_country_is_found_by_both_its_names_with_or_without_accents():
    for code, country in countries.world().items():
        for name in (code.lower(), *country.names.values()):
            assert countries.find(name) == countries.find(countries.fold(name)) == code


def heading(name, level=None):
    return msg(f"skies.roster.heading.{name}", level=level or name)


@pytest.mark.parametrize(
    ("text", "code", "values"),
    [
        (
            "nation\nUSA\n\nBrazl\n",
            "invalid.country",
            {"row": 4, "value": "Brazl", "nearest": "BRA"},
        ),
        (
            "nation\nUSA\nEE. UU.\n",
            "skies.roster.twice",
            {"cell": "A3", "problem": msg("skies.roster.twice", nation="USA", row=2)},
        ),
        (
            "nation,opinion\nUSA,10\n",
            "skies.roster.number",
            {"row": 2, "column": heading("opinion"), "value": "10", "low": 1, "high": 9},
        ),
        (
            "nation,agents\nUSA,2.5\n",
            "skies.roster.number",
            {"row": 2, "column": heading("agents"), "value": "2.5"},
        ),
        ("nation,income_3\nUSA,1.000\n", "workbook.ambiguous", {"cell": "B2", "value": "1.000"}),
        ("nation,opinion\n,5\n", "skies.roster.no_nation", {"row": 2}),
        ("nation,opinion\nUSA,5,5\n", "table.extra_cells", {"row": 2}),
        ("nation,opinon\nUSA,5\n", "table.column", {"nearest": "opinion"}),
        ("nation,opinion,opinión\nUSA,5,6\n", "table.column_twice", {"column": "opinión"}),
        ("nation,opinion at the start\nUSA,8\n", "table.column", {"nearest": "opinion"}),
        ("USA,5\n", "skies.roster.no_heading", {}),
        ("nation\n", "house.roster.empty", {}),
        ("", "skies.roster.no_heading", {}),
        ("PK\x03\x04 broken", "table.unreadable", {}),
        pytest.param("nation\n" + "USA\n" * 3000, "table.too_long", {"limit": 2000}, id="long"),
        pytest.param("x" * 2_000_001, "error.file_too_big", {"limit": 2000}, id="big"),
    ],
)
def test_a_bad_roster_is_refused_with_its_row_and_leaves_no_game(tmp_path, text, code, values):
    (tmp_path / "teams.csv").write_text(text, "utf-8")
    with refused(code, **values):
        megakit.create(tmp_path / "game.megakit", "watch-the-skies", roster=tmp_path / "teams.csv")
    assert [path.name for path in tmp_path.iterdir()] == ["teams.csv"]


@pytest.mark.parametrize(
    "data",
    [
        BUILT_IN.replace("\n", "\r\n").encode("utf-8-sig"),
        BUILT_IN.encode("utf-16"),
        BUILT_IN.encode("cp1252"),
        BUILT_IN.replace('"USA"', "“ ee. uu. ”").encode(),
        BUILT_IN.replace("[clock]", "[Clock]")
        .replace("turns = ", "TURNS\xa0= ")
        .replace('"hull"', '"Hull"')
        .encode(),
        b'game = "Watch-The-Skies"\ntitle = {en = "Watch the Skies", es = "Vigilen los Cielos"}',
    ],
    ids=range(6),
)
def test_a_scenario_reads_the_same_however_it_is_saved(tmp_path, data):
    (tmp_path / "mine.toml").write_bytes(data)
    assert Table(tmp_path / "mine.toml").state == Table("watch-the-skies").state


@pytest.mark.parametrize(
    ("text", "code", "values"),
    [
        ("[clock]\nturns = twelve", "error.toml", {"line": 3}),
        (
            "[clock]\nturnz = 3",
            "invalid.unknown_field",
            {"field": "clock.turnz", "nearest": ["turns"]},
        ),
        ("[clock]\nphases = []", "invalid.min_length", {"field": "clock.phases"}),
        (
            "[clock]\nphases = [1, 1, 1, 1, 1, nan]",
            "invalid.other",
            {"field": "clock.phases.6.minutes"},
        ),
        ("[paranoia]\nstart = 300", "invalid.le", {"value": 300}),
        (
            "[[teams]]\nnation = 'USA'\n[[teams]]\nnation = 'Frnace'",
            "invalid.country",
            {"field": "teams.2.nation", "value": "Frnace"},
        ),
        (
            "[[teams]]\nnation = 'USA'\n[[teams]]\nnation = 'US'",
            "skies.invalid.twice",
            {"names": ["USA"]},
        ),
        (
            "[[technologies]]\nid = 'a'\nname = 'A'\nlevel = 1\nrequires = ['a']",
            "skies.invalid.circle",
            {},
        ),
        (
            "[[technologies]]\nid = 'a'\nname = 'A'\nlevel = 1\nrequires = ['b']",
            "skies.invalid.requires",
            {"unknown": ["b"]},
        ),
        (
            "[council]\nelected = [{ends = 4, members = ['CHL']}]",
            "skies.invalid.seats",
            {"needed": 10},
        ),
        pytest.param("x = " + "[" * 100_000, "error.too_deep", {}, id="brackets"),
        pytest.param("a." * 100_000 + "a = 1", "error.too_deep", {}, id="dots"),
        pytest.param("#" * 500_001, "error.file_too_big", {"limit": 500}, id="big"),
        pytest.param("[clock]\nturns = " + "9" * 9000, "error.toml", {"line": 3}, id="digits"),
    ],
)
def test_a_bad_scenario_is_refused_with_the_place(tmp_path, text, code, values):
    (tmp_path / "mine.toml").write_text(f"game = 'watch-the-skies'\n{text}", "utf-8")
    with refused(code, **values):
        megakit.create(tmp_path / "game.megakit", tmp_path / "mine.toml")
    assert not (tmp_path / "game.megakit").exists()


def test_editing_a_scenario_does_not_change_a_saved_game(tmp_path):
    (tmp_path / "mine.toml").write_text("game = 'watch-the-skies'\n[paranoia]\nstart = 40", "utf-8")
    megakit.create(tmp_path / "game.megakit", tmp_path / "mine.toml")
    (tmp_path / "mine.toml").unlink()
    assert megakit.load(tmp_path / "game.megakit").public()["paranoia"] == 40


def test_a_flood_of_unknown_countries_costs_one_suggestion(monkeypatch):
    asked = []
    monkeypatch.setattr(countries, "nearest", asked.append)
    with pytest.raises(MegakitError):
        Table("watch-the-skies", {"areas": {f"nowhere {n}": "EU" for n in range(200)}})
    assert asked == ["nowhere 0"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16-be", "utf-32"])
def test_punctuation_saved_by_windows_is_not_taken_for_spanish(tmp_path, encoding):
    text = 'game = "watch-the-skies"\r\ntitle = "Saturday’s game – Leeds"\r\n'
    (tmp_path / "mine.toml").write_bytes(text.encode(encoding))
    assert Table(tmp_path / "mine.toml").public["title"]["en"] == "Saturday’s game – Leeds"


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850", "cp1252"])
def test_every_country_is_found_in_each_of_excels_code_pages(encoding):
    for code, country in countries.world().items():
        for name in country.names.values():
            for written in (name, name.upper()):
                with suppress(UnicodeEncodeError):
                    read = written.encode(encoding).decode("cp1252", "replace")
                    assert countries.find(read) == code, written
