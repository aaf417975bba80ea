"""Rosters as organisers keep them, and what they are told of how each was read."""

import csv
import io

import pytest
from openpyxl import Workbook

import megakit
from megakit import analysis
from megakit.cli import main
from megakit.core import countries
from megakit.core.text import LANGUAGES, msg
from megakit.hall import Hall
from megakit.skies import starting
from megakit.skies.game import GAME
from megakit.skies.rules import roster
from tests.support import Phone, Table, refused, worded


def workbook(*sheets, change=lambda book: None):
    book = Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Year {number}") if number else book.active
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(saved := io.BytesIO())
    return "teams.xlsx", saved.getvalue()


def levels(upload):
    return {code: row.get("opinion") for code, row in roster.read(upload, {}).nations.items()}


def second_open(book):
    book.active = 1


def test_the_sheet_that_was_open_is_read_if_it_lists_teams():
    old, new = [["nation", "opinion", "agents"], ["Peru", 2, 1]], [["País"], ["Kenia"]]
    upload = workbook(old, new, change=second_open)
    assert levels(upload) == {"KEN": None}
    assert roster.read(upload, {}).notes == [msg("table.sheet_read", sheet="Year 1")]
    assert levels(workbook(old, [["Team"], ["Buy dice"]], change=second_open)) == {"PER": 2}


def test_a_merged_cell_counts_in_each_of_its_places():
    def merge(book):
        for cells in ("A1:C1", "B2:C2", "B3:C4", "B6:XFD6"):
            book.active.merged_cells.add(cells)

    rows = [["Saturday"], ["nation", "opinion"], ["Peru", 7], ["Chile"], ["Uruguay", 3]]
    assert levels(workbook(rows, change=merge)) == {"PER": 7, "CHL": 7, "URY": 3}


def test_a_formula_with_no_stored_value_is_refused_where_it_matters():
    rows = [["nation", "opinion", "Mine"], ["Peru", 7, "=1+1"], ["Total", "=SUM(B2:B2)"]]
    assert levels(workbook(rows)) == {"PER": 7}
    for last, cell in ((["Chile", "=B2"], "B3"), (["=A2"], "A3")):
        with refused("table.unsaved", cell=cell):
            levels(workbook([*rows[:2], last]))


def test_hidden_rows_and_unused_columns_are_named():
    def hide(book):
        book.active.row_dimensions[3].hidden = True

    rows = [["nation", "Table", "Press contact", "Fleet admiral"], ["Peru"], ["Chile"]]
    assert [said["note"] for said in roster.read(workbook(rows, change=hide), {}).notes] == [
        msg("table.hidden", row=3, text="Chile"),
        msg("table.unused_columns", columns=rows[0][1:]),
    ]


def test_another_editions_headings_and_forces():
    text = "Country,PR Level,PR 3,PR 4,Infantry,Fleets,Nukes\nKenya,4,2,5,6,0,2\n"
    kenya = Table("watch-the-skies", roster=("a.csv", text.encode())).state["nations"]["KEN"]
    assert (kenya["opinion"], kenya["income"], kenya["nukes"]) == (4, 5, 2)
    assert (kenya["units_numbered"]["infantry"], kenya["units_numbered"]["fleet"]) == (6, 0)


def test_official_common_and_former_names():
    names = {
        "The Commonwealth of Australia": "AUS", "Mancomunidad de Australia": "AUS", "RSA": "ZAF",
        "State of Palestine": "PSE", "eSwatini (Swaziland)": "SWZ", "Zaire": "COD",
        "Republic of the Union of Myanmar": "MMR", "Alto Volta": "BFA", "Ceilán": "LKA",
        "Congo (Kinshasa)": "COD", "Korea (North)": None, "Sudan (South)": None, "Yugoslavia": None,
    }  # fmt: skip
    assert {name: countries.find(name) for name in names} == names
    assert countries.nearest("Preu") == "PER"


def test_a_leased_base_is_no_border():
    assert countries.world()["USA"].borders == {"CAN", "MEX"}
    assert not countries.world()["CUB"].borders


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_template_gives_the_built_in_teams(lang):
    upload = "teams.csv", starting.template(GAME.translator(lang))
    assert roster.read(upload, {}).notes == []
    assert Table("watch-the-skies", roster=upload).state == Table("watch-the-skies").state


def test_new_shows_what_it_understood(tmp_path, capsys):
    (teams := tmp_path / "teams.csv").write_text("nation,opinion,Table\nZaire,7,B2\n")
    (scenario := tmp_path / "mine.toml").write_text('game = "watch-the-skies"')
    command = ["new", str(tmp_path / "day"), "--scenario", str(scenario), "--roster", str(teams)]
    assert not main([*command, "--dry-run"])
    said = capsys.readouterr().out
    assert "(COD)  7 " in said and worded("table.unused_columns", columns=["Table"]) in said
    assert not (tmp_path / "day").exists()
    assert not main(command)
    title = megakit.load(tmp_path / "day").public()["title"]
    assert title == {"en": "Watch the Skies", "es": "Vigilen los Cielos"}


def test_the_start_page_shows_it_before_the_game_is_made(tmp_path):
    phone = Phone(hall=Hall.for_folder(tmp_path, "test"))
    (key,) = (
        n.attributes["data-upload"]
        for n in phone.nodes
        if "roster" in n.attributes.get("data-upload", "")
    )
    phone.sync(upload={"key": key, "name": "a.csv"}, data=b"nation\nAtlantis\n")
    assert "Atlantis" in phone.text
    phone.sync(upload={"key": key, "name": "a.csv"}, data=b"nation,Table\nZaire,1\n")
    assert "(COD)" in phone.text and worded("table.unused_columns", columns=["Table"]) in phone.text
    assert list(tmp_path.glob("*.megakit")) == []
    phone.fill({key.replace("roster", "title"): "Leeds"})
    phone.press("create watch-the-skies")
    assert phone.desk.engine.state["title"]["es"] == "Leeds"


@pytest.mark.parametrize("mark", ["\x0b", "\x0c", "\r", "\r\n", "\u2028"])
def test_any_line_break_keeps_two_words_apart(mark, play):
    play("news", text=f"Lights{mark}seen")
    assert play.public["news"][-1]["text"] == "Lights\nseen"


@pytest.mark.parametrize("separator", ",;")
def test_a_note_stays_text_under_either_separator(separator, tmp_path):
    session = megakit.create(tmp_path / "day", "watch-the-skies")
    for text in ("x;=1+1;y", 'x;"=1+1', "x\n@SUM(1)", "x; +1+1", "=1,=2"):
        session.submit({"action": "note", "text": text})
    analysis.export(session, tmp_path / "log.csv")
    with (tmp_path / "log.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file, delimiter=separator) for cell in row]
    assert any("1+1" in cell for cell in cells)
    assert [cell for cell in cells if cell.lstrip().startswith(("=", "+", "@"))] == []
