import csv
import io
import json
from contextlib import suppress
from unicodedata import normalize

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openpyxl.utils.escape import unescape

from megakit import analysis
from megakit.analysis.jsonl import checksum
from megakit.cli import main
from megakit.core import limits
from megakit.core.errors import MegakitError
from tests.debrief.plays import GAMES, SKIES, finished, session_of, untidy
from tests.support import Table, refused, slow_except, worded

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", '=HYPERLINK("x","y")']


@pytest.fixture
def short_game():
    table = Table(SKIES)
    table("change_paranoia", amount=9, reason="Pánico en São Paulo, «ñ»\u2028y más")
    table("change_paranoia", amount=-4)
    table.engine.undo(table("note", text="A slip").id)
    for text in FORMULAS:
        table.engine.submit({"action": "news", "text": text}, desk=text)
    return session_of(table)


@pytest.fixture
def lines(short_game, tmp_path):
    analysis.export(short_game, tmp_path / "log.jsonl")
    return (tmp_path / "log.jsonl").read_text("utf-8").splitlines()


def not_imported(tmp_path, lines, code, /, **values):
    source = tmp_path / "log.jsonl"
    source.write_text("\n".join(lines), "utf-8")
    with refused(code, **values):
        analysis.import_jsonl(source, tmp_path / "new.megakit")
    assert list(tmp_path.iterdir()) == [source]


def forged(line, **changes):
    values = json.loads(line) | changes
    return json.dumps(values | {"checksum": checksum(values)})


def test_the_csv_opens_in_excel(short_game, tmp_path):
    analysis.export(short_game, tmp_path / "log.csv", lang="es")
    data = (tmp_path / "log.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    assert len(rows) == len(short_game.entries())
    assert all(row["turn"] and row["phase"] and row["time"] for row in rows)
    assert rows[1]["text"].startswith("Pánico en São Paulo")
    assert (rows[2]["amount"], rows[2]["what"]) == ("-4", "Cambio de paranoia")
    assert [row["id"] for row in rows if row["undone"] == "True"] == ["4"]
    for column in ("text", "desk", "details"):
        assert [row[column] for row in rows[5:]] == [f"'{text}" for text in FORMULAS]


def test_the_workbook_has_no_formula_and_keeps_numbers(short_game, tmp_path):
    analysis.export(short_game, tmp_path / "log.XLSX")
    book = openpyxl.load_workbook(tmp_path / "log.XLSX")
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}
    headings, *rows = book["Log"].values
    assert [row[headings.index("text")] for row in rows[5:]] == FORMULAS
    assert rows[2][headings.index("amount")] == -4


@pytest.mark.parametrize(
    ("game", "lang"),
    slow_except(list(zip(GAMES, ("en", "es", "en"), strict=True)), ("galactica", "es")),
)
def test_every_row_of_a_workbook_says_when_and_that_it_is_simulated(game, lang, tmp_path):
    analysis.export(analysis.demo(game, finished=False), tmp_path / "log.xlsx", lang=lang)
    wanted = {"en": "turn phase time simulated", "es": "turno fase hora simulada"}[lang].split()
    book = openpyxl.load_workbook(tmp_path / "log.xlsx", read_only=True)
    assert len(book.sheetnames) >= 6
    for sheet in book:
        headings, *rows = sheet.values
        for row in rows:
            *when, simulated = (row[headings.index(name)] for name in wanted)
            assert None not in when
            assert simulated is True
    book.close()


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=5)
@given(seed=st.integers(0, 10_000), length=st.integers(0, 150))
def test_an_export_is_imported_into_an_equal_game(game, tmp_path_factory, seed, length):
    folder, original = tmp_path_factory.mktemp("trip"), session_of(untidy(game, seed, length))
    analysis.export(original, folder / "log.jsonl")
    copy = analysis.import_jsonl(folder / "log.jsonl", folder / "copy.megakit")
    assert copy.entries() == original.entries()
    assert json.dumps(copy.public()) == json.dumps(original.public())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_other_spellings_of_the_file_give_the_same_game(short_game, lines, tmp_path, encoding):
    text = normalize("NFD", "\r\n" + " \r\n\r\n".join(lines)).replace("+00:00", "Z")
    (tmp_path / "log.jsonl").write_bytes(text.encode(encoding))
    copy = analysis.import_jsonl(tmp_path / "log.jsonl", tmp_path / "copy.megakit")
    assert copy.entries() == short_game.entries()


@pytest.mark.parametrize(
    ("break_it", "code", "values"),
    [
        (lambda line: line[:50], "debrief.line.not_json", {}),
        (lambda line: "[1]", "debrief.line.not_an_entry", {}),
        (lambda line: line.replace("-4", "-5"), "debrief.line.changed", {}),
        (lambda line: line.replace("-4", "NaN"), "debrief.line.not_json", {}),
        (lambda line: line.replace("-4", "9" * 5000), "debrief.line.not_json", {}),
        (lambda line: line.replace("control", "\\ud800"), "debrief.line.foreign", {}),
        (lambda line: "[" * 100_000, "debrief.line.too_deep", {}),
        (
            lambda line: '"' + "x" * limits.IMPORT_LINE,
            "debrief.line.too_long",
            {"limit": limits.IMPORT_LINE},
        ),
        (lambda line: forged(line, id=2), "debrief.line.repeated", {"entry": 2}),
        (lambda line: forged(line, format=99), "error.newer_format", {"found": 99}),
        (lambda line: forged(line, turn=7), "debrief.line.foreign", {}),
        (lambda line: forged(line, desk=7), "invalid.text", {"field": "desk"}),
        (lambda line: forged(line, action="undo"), "debrief.line.foreign", {}),
        (
            lambda line: forged(line, events=[["add", "no.such.path", 1, ""]]),
            "debrief.line.foreign",
            {},
        ),
        (
            lambda line: forged(line, events=[["roll", "opinion", {}, ""]]),
            "debrief.line.foreign",
            {},
        ),
    ],
)
def test_a_broken_line_is_refused_by_its_number(lines, tmp_path, break_it, code, values):
    broken = ["", *lines[:2], break_it(lines[2]), *lines[3:]]
    not_imported(tmp_path, broken, code, line=4, **values)


@pytest.mark.parametrize(
    ("number", "code"),
    [(1, "debrief.line.missing"), (4, "debrief.line.missing"), (10, "debrief.line.cut_short")],
)
def test_a_missing_line_is_refused_by_its_number(lines, tmp_path, number, code):
    assert len(lines) == 10
    not_imported(tmp_path, lines[: number - 1] + lines[number:], code, line=number)


@pytest.mark.parametrize(
    "event",
    [
        ["set", "nations", 3, ""],
        ["remove", "clock", None, ""],
        ["set", "scenario.paranoia.panic", 0, ""],
        ["set", "scenario.clock.turns", 10**11, ""],
    ],
)
def test_a_game_that_could_not_be_drawn_is_refused(lines, tmp_path, event):
    not_imported(tmp_path, [*lines[:-1], forged(lines[-1], events=[event])], "error.bad_entries")


def test_an_empty_file_and_a_huge_one_are_refused(lines, tmp_path, monkeypatch):
    not_imported(tmp_path, ["", " "], "debrief.error.empty")
    monkeypatch.setattr(limits, "IMPORT_BYTES", 5000)
    not_imported(tmp_path, lines, "error.file_too_big", limit=5)


@pytest.mark.parametrize(
    ("command", "name", "key"),
    [
        (["report", "GAME", "-o"], "other.html", "debrief.error.over_a_game"),
        (["export", "GAME", "-o"], "other.csv", "debrief.error.over_a_game"),
        (["export", "GAME", "-o"], "day.megakit", "debrief.error.over_a_game"),
        (["copy", "GAME", "--turn", "1", "-o"], "other.megakit", "error.file_exists"),
        (["import", "EXPORT", "-o"], "other.megakit", "error.file_exists"),
        (["simulate", "galactica", "-o"], "other.megakit", "error.file_exists"),
        (["simulate", "galactica", "--chart"], "other.html", "debrief.error.over_a_game"),
    ],
)
def test_no_command_writes_over_a_game(command, name, key, tmp_path, capsys):
    game, target = tmp_path / "day.megakit", tmp_path / name
    analysis.export(analysis.copy_from_turn(finished(SKIES), game, 2), tmp_path / "log.jsonl")
    before = game.read_bytes()
    target.write_bytes(before)
    paths = {"GAME": str(game), "EXPORT": str(tmp_path / "log.jsonl")}
    assert main([*(paths.get(word, word) for word in command), str(target)]) == 1
    assert worded(key, path=target) in capsys.readouterr().err
    assert target.read_bytes() == before


def test_an_export_replaces_an_earlier_one_and_needs_a_known_ending(short_game, tmp_path):
    (tmp_path / "log.csv").write_text("old")
    analysis.export(short_game, tmp_path / "log.csv")
    assert "A slip" in (tmp_path / "log.csv").read_text("utf-8")
    with refused("debrief.error.suffix", suffixes=[".xlsx", ".csv", ".jsonl"]):
        analysis.export(short_game, tmp_path / "log.ods")


_AWKWARD = st.sampled_from(
    ["\n\u0303", "\t\u0307", "\uffff", "\x00", "\ud800", "_x0041_", "\\", "e"]
)
_ANY_TEXT = st.lists(_AWKWARD | st.text(max_size=3), max_size=6).map("".join)


@settings(max_examples=20)
@given(_ANY_TEXT)
@example("\n\u0303\t\u0307\uffff_x0041_\\e")
def test_whatever_text_is_accepted_reads_back_from_both_exports(tmp_path_factory, text):
    table, folder = Table("megagame"), tmp_path_factory.mktemp("export")
    story = {"action": "news", "text": f"a{text}"}
    for action in (story, {"action": "request", "team": "bell", "asks": story}):
        with suppress(MegakitError):
            table.engine.submit(action, desk=text)
    session = session_of(table)
    analysis.export(session, folder / "log.jsonl")
    analysis.export(session, folder / "log.xlsx")
    again = analysis.import_jsonl(folder / "log.jsonl", folder / "again.megakit")
    assert again.entries() == session.entries()
    heading, *rows = openpyxl.load_workbook(folder / "log.xlsx").worksheets[0].values
    written = [unescape(row[heading.index("fields")]) for row in rows]
    assert list(map(json.loads, written)) == [entry.fields for entry in session.entries()]
