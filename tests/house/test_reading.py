"""Workbooks and cast lists as people make them: each filled row is read, named or refused."""

import datetime
import io
import shutil
import subprocess
from zipfile import ZipFile

import pytest

from megakit import registry
from megakit.core import countries, limits
from megakit.core.errors import MegakitError
from megakit.core.text import LANGUAGES, percent
from megakit.house.rules import cast
from tests.house.test_setting_up import edited, state_of, with_cell
from tests.support import refused, worded


def with_rows(sheet, *rows):
    return edited(lambda book: [book[sheet].append(row) for row in rows])


def notes_of(data):
    return [said.get("note", said) for said in registry.scenario_in("mine.xlsx", data).notes]


def names_in(data, table="teams"):
    return [row["name"]["en"] for row in state_of(data)[table].values()]


def cells_refused(data):
    with pytest.raises(MegakitError) as caught:
        state_of(data)
    places = (error.message["field"] for error in caught.value.every)
    return [f"{place['sheet']}!{place['cell']}" for place in places]


def rezipped(data, change):
    source = ZipFile(io.BytesIO(data))
    with ZipFile(saved := io.BytesIO(), "w") as copy:
        for name in source.namelist():
            copy.writestr(name, change(source.read(name)))
    return saved.getvalue()


@pytest.mark.parametrize(
    "names", [("Squad α", "Squad β"), ("Дом 1", "Флот 1"), ("红队", "蓝队"), ("A+", "A-")]
)
def test_names_that_differ_in_any_script_are_two_teams(names):
    text = "team,player\n" + "".join(f"{name},Player {n}\n" for n, name in enumerate(names))
    troupes, _ = cast.read(("cast.csv", text.encode()))
    assert [(troupe.name, len(troupe.players)) for troupe in troupes] == [(n, 1) for n in names]
    assert names_in(with_rows("teams", *([None, name] for name in names)))[-2:] == list(names)


def test_a_team_can_start_with_a_hash_and_a_remark_is_named():
    data = with_rows("teams", [None, "#1 Squadron"], ["# ask about a seventh"])
    assert names_in(data)[-2:] == ["The Smuggler", "#1 Squadron"]
    assert [(n["row"], n["why"], n["text"]) for n in notes_of(data)] == [
        (10, "comment", "# ask about a seventh")
    ]
    troupes, notes = cast.read(("cast.csv", b"team\n#1 Squadron\n# a remark\n"))
    assert ([troupe.name for troupe in troupes], notes[0]["row"]) == (["#1 Squadron"], 3)


@pytest.mark.parametrize(
    ("sheet", "cell", "error"),
    [("phases", "A3", "#REF!"), ("teams", "F2", "#N/A"), ("tracks", "E2", "#DIV/0!")],
)
def test_an_error_in_a_cell_that_is_used_is_refused(sheet, cell, error):
    with refused("table.error", sheet=sheet, cell=cell, value=error):
        state_of(with_cell(sheet, cell, error))


def test_an_error_in_the_organisers_own_column_is_not():
    def change(book):
        book["teams"]["K1"], book["teams"]["K2"] = "Mine", "#REF!"

    assert notes_of(edited(change))[0]["columns"] == ["Mine"]
    assert len(names_in(edited(change))) == 7


@pytest.mark.parametrize("row", [limits.TABLE_ROWS + 1, 4001, 1_048_576])
def test_a_row_past_the_limit_is_refused(row):
    with refused("table.too_long", limit=limits.TABLE_ROWS):
        state_of(with_cell("teams", f"B{row}", "Stragglers"))


def test_a_windows_line_break_is_one():
    data = with_cell("teams", "F2", "Hold the pass._x000D_\nTrust nobody.")
    assert state_of(data)["teams"]["town"]["briefing"]["en"] == "Hold the pass.\nTrust nobody."


def test_a_total_is_skipped_and_named_if_it_is_last_and_adds_up():
    data = with_rows("phases", ["Total", None, 30])
    assert state_of(data)["scenario"]["clock"]["phases"] == [8, 15, 7]
    assert [(note["row"], note["why"]) for note in notes_of(data)] == [(5, "total")]
    assert "Total" not in names_in(with_rows("tracks", [None, "Total", None, None, 12]), "tracks")
    data = edited(lambda b: [b["phases"].append(["Total", None, 4]), b["minutes"].delete_rows(2)])
    assert state_of(data)["scenario"]["clock"]["phases"] == [8, 15, 7, 4]
    assert [note["msg"] for note in notes_of(data)] == ["table.total_read"]


def test_rows_of_unticked_boxes_are_no_rows():
    data = with_rows("teams", *[[None] * 4 + [False]] * 50)
    assert (len(names_in(data)), notes_of(data)) == (7, [])


@pytest.mark.parametrize(
    ("written", "read"),
    [("9:30 AM", "09:30"), ("12:05 a. m.", "00:05"), ("2:00pm", "14:00"), ("12:00 PM", "12:00")],
)
def test_a_start_on_a_twelve_hour_clock(written, read):
    assert state_of(with_cell("clock", "B2", written))["scenario"]["clock"]["start"] == read


@pytest.mark.parametrize("written", ["0:15", datetime.time(0, 15), datetime.timedelta(minutes=15)])
def test_minutes_as_a_clock_shows_them(written):
    assert state_of(with_cell("phases", "C2", written))["scenario"]["clock"]["phases"][0] == 15


def test_fifteen_hours_are_not_taken_for_minutes():
    with refused("workbook.hours", cell="C2"):
        state_of(with_cell("phases", "C2", datetime.time(15, 0)))


def test_strict_open_xml_gives_the_same_game():
    def strict(part):
        usual = b"schemas.openxmlformats.org/"
        part = part.replace(usual + b"spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml")
        return part.replace(usual + b"officeDocument/2006", b"purl.oclc.org/ooxml/officeDocument")

    data = registry.scenario_workbook("megagame", "en")
    assert state_of(rezipped(data, strict)) == state_of(data)


def as_ods(sheets):
    def row(cells):
        return f"<t:table-row>{''.join(cells)}</t:table-row>"

    spaces = {"o": "office", "t": "table", "x": "text", "c": "calcext"}
    declared = " ".join(f'xmlns:{short}="urn:{name}"' for short, name in spaces.items())
    tables = "".join(
        f'<t:table t:name="{name}">{"".join(map(row, rows))}</t:table>'
        for name, rows in sheets.items()
    )
    with ZipFile(saved := io.BytesIO(), "w") as archive:
        text = f"<o:document {declared}><o:spreadsheet>{tables}</o:spreadsheet></o:document>"
        archive.writestr("content.xml", text)
    return saved.getvalue()


def cell(text, marks=""):
    return f"<t:table-cell {marks}><x:p>{text}</x:p></t:table-cell>"


def test_an_error_in_an_ods_is_not_an_empty_cell():
    game = [[cell("game")], [cell("megagame")]]
    teams = [[cell("name"), cell("hidden")], [cell("Spies"), cell("", 'c:value-type="error"')]]
    with refused("table.error", sheet="teams", cell="B2"):
        state_of(as_ods({"game": game, "teams": teams}))
    teams[1][1] = cell("WAHR", 'o:boolean-value="true"')
    assert state_of(as_ods({"game": game, "teams": teams}))["teams"]["spies"]["hidden"]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
@pytest.mark.parametrize("game", ["megagame", "watch-the-skies"])
def test_a_workbook_that_libreoffice_saved_gives_the_same_game(game, tmp_path):
    (book := tmp_path / "mine.xlsx").write_bytes(registry.scenario_workbook(game, "es"))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "ods", book.name]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    saved = book.with_suffix(".ods").read_bytes()
    assert (state_of(saved), notes_of(saved)) == (state_of(book.read_bytes()), [])


def test_an_empty_sheet_of_phases_gives_the_usual_ones():
    def without(change):
        return state_of(edited(lambda book: [change(book), book["minutes"].delete_rows(2)]))

    emptied = without(lambda book: book["phases"].delete_rows(2, 3))
    assert emptied == without(lambda book: book.remove(book["phases"]))


def test_a_name_with_a_comma_can_be_given_a_start():
    def change(book):
        book["teams"].append([None, "Smith, Jones & Co"])
        book["tracks"]["E5"] = "town = 6, Smith, Jones & Co = 4, miners = 3"

    start = state_of(edited(change))["tracks"]["grain"]["start"]
    assert list(start.values()) == [6, 4, 3]


def test_the_holy_see_and_macau():
    assert [countries.find(name) for name in ("Holy See", "Santa Sede", "Macau")] == [
        "VAT",
        "VAT",
        "MAC",
    ]


def test_mistakes_are_told_together_and_those_that_follow_from_them_are_not():
    def change(book):
        book["tracks"]["E2"], book["rolls"]["D2"], book["teams"]["E2"] = 13, "two dice", "perhaps"

    assert sorted(cells_refused(edited(change))) == ["rolls!D2", "teams!E2", "tracks!E2"]


def test_twenty_mistakes_are_told_and_that_there_are_more():
    data = with_rows("teams", *([None, f"Team {n}", None, None, "perhaps"] for n in range(30)))
    with pytest.raises(MegakitError) as caught:
        state_of(data)
    for lang in LANGUAGES:
        assert caught.value.text(lang).count("perhaps") == limits.MISTAKES


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(1 / 7776, "<0.1%"), (1 - 1 / 7776, ">99.9%"), (0, "0.0%"), (1, "100.0%"), (0.5, "50.0%")],
)
def test_only_the_impossible_and_the_certain_show_as_such(chance, shown):
    assert percent(chance, 1) == shown


@pytest.mark.parametrize(
    ("rows", "cell"),
    [
        ('Al,Miners,"Boss\nAnn,Miners,Clerk\nBob,Abbey,Monk', "C2"),
        ('Al,Miners,Boss\n"Ann,Miners,Clerk\nBob,Abbey,Monk', "A3"),
        ('Al,Miners,"Boss\nAnn,Miners,Clerk\nBob,Abbey,Monk"\nCy,Abbey,Monk', "C2"),
    ],
)
def test_a_stray_quote_swallows_no_row(rows, cell):
    with refused("table.quote", cell=cell):
        cast.read(("cast.csv", f"player,team,role\n{rows}\n".encode()))


def test_a_cast_lists_footers_and_repeated_headings_are_no_teams():
    rows = [
        "Al,Miners,Boss,x",
        "PLAYER,Team,Role",
        "Bo,Total Recall",
        "Total players,9",
        "Total: 9",
    ]
    text = "\n".join(["Player,Team,Role,Notes", *rows])
    troupes, notes = cast.read(("cast.csv", text.encode()))
    assert [troupe.name for troupe in troupes] == ["Miners", "Total Recall"]
    assert [note["row"] for note in notes if "row" in note] == [3, 5, 6]


@pytest.mark.parametrize(
    ("sheet", "cell", "heading", "meant"),
    [
        ("teams", "E1", "Secret", "hidden"),
        ("teams", "E1", "Hidden from room", "hidden"),
        ("reminders", "D1", "hidden", "secret"),
    ],
)
def test_a_column_that_was_meant_to_hide_is_never_left_unread(sheet, cell, heading, meant):
    with refused("table.column", cell=cell, nearest=meant):
        state_of(with_cell(sheet, cell, heading))


def test_a_total_that_does_not_add_up_is_named_beside_what_it_spoils():
    with pytest.raises(MegakitError) as caught:
        state_of(with_rows("phases", ["Total", None, 45]))
    assert worded("table.total_read", row=5) in caught.value.text("en")
