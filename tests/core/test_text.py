import ast
import os
import shutil
import string
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

import megakit
from megakit import registry
from megakit.core.bundled import DATA
from megakit.core.text import Translator, catalogue, msg, system_language

PACKAGE = Path(megakit.__file__).parent
EXAMPLE = PACKAGE.parent / "examples" / "tiny_game" / "tiny_game"
GAME_FOLDERS = [*(registry.find(name).folder for name in registry.BUILT_IN), EXAMPLE]
FOLDERS = [DATA, *GAME_FOLDERS]
TAKE_A_KEY = {"t": 0, "msg": 0, "tell": 0, "problem": 0, "MegakitError": 0, "rule": 1, "require": 1}
TAKE_A_KEY |= {"inform": 2, "tell_both": 2}

each_folder = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def placeholders(template):
    return {(name, spec) for _, name, spec, _ in string.Formatter().parse(template) if name}


@each_folder
def test_every_text_has_both_languages_and_every_translation_the_same_placeholders(folder):
    english = catalogue(folder, "en")
    assert english
    assert catalogue(folder, "es").keys() == english.keys()
    everything = {key: text for each in FOLDERS for key, text in catalogue(each, "en").items()}
    for file in folder.glob("text/*.po"):
        for key, wording in catalogue(folder, file.stem).items():
            wanted = placeholders((english.get(key) or everything[key]).templates[-1])
            assert all(placeholders(template) == wanted for template in wording.templates), key
            assert wording.counted in ("", *dict(wanted)), key


@each_folder
def test_no_key_is_defined_twice_and_every_file_is_well_formed(folder):
    for file in folder.glob("text/*.po"):
        lines = file.read_text("utf-8").splitlines()
        keys = Counter(line for line in lines if line.startswith("msgid "))
        assert [key for key, count in keys.items() if count > 1] == []
        assert len(read_po(lines, abort_invalid=True)) == len(keys) - 1  # less the header
    shadowed = catalogue(folder, "en").keys() & catalogue(DATA, "en").keys()
    assert folder == DATA or not shadowed


def test_every_key_written_in_the_source_exists_where_it_is_used_and_is_given_its_values():
    checked, wrong = 0, []
    for file in (*PACKAGE.rglob("*.py"), *EXAMPLE.rglob("*.py")):
        own = next((folder for folder in GAME_FOLDERS if folder in file.parents), DATA)
        texts = catalogue(DATA, "en") | catalogue(own, "en")
        for call in ast.walk(ast.parse(file.read_text("utf-8"))):
            if not isinstance(call, ast.Call):
                continue
            position = TAKE_A_KEY.get(getattr(call.func, "id", getattr(call.func, "attr", "")), 99)
            key = getattr(call.args[position], "value", None) if position < len(call.args) else None
            if isinstance(key, str):
                checked += 1
                given = {keyword.arg for keyword in call.keywords}
                needed = dict(placeholders(texts[key].templates[0])) if key in texts else None
                if needed is None or (None not in given and not needed.keys() <= given):
                    wrong.append(f"{file.name}: {key}")
    assert checked > 100
    assert wrong == []


@pytest.mark.parametrize("name", registry.BUILT_IN)
def test_every_action_has_a_name(name):
    game = registry.find(name)
    assert [code for code in game.by_code if not game.translator("en").has(f"action.{code}")] == []


def test_braces_in_a_value_are_not_read_as_a_template():
    assert Translator("es").say(msg("told.text", text="{text.__class__}")) == "{text.__class__}"


def test_a_number_picks_the_plural():
    t = registry.find("watch-the-skies").translator("es")
    said = [t("skies.form.left", tokens=tokens) for tokens in (0, 1, 2)]
    assert said == ["Quedan 0", "Queda 1", "Quedan 2"]


POLISH = """
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n<10 || n>20) ? 1 : 2);\\n"

msgid "language"
msgstr "Polski"

msgid "skies.tokens"
msgid_plural "tokens"
msgstr[0] "{tokens} żeton"
msgstr[1] "{tokens} żetony"
msgstr[2] "{tokens} żetonów"

msgid "skies.board.turn_of"
msgstr "Tura {tura}"

#, fuzzy
msgid "board.game"
msgstr "Zgadywanka"
"""
IN_POLISH = """
import megakit
from megakit.pages import board
from megakit import cli
from megakit import registry
from megakit.core.text import Translator
from megakit.ui.nodes import to_html
session = megakit.create("day.megakit", "watch-the-skies")
cli.main(["show", "day.megakit", "--lang", "pl"])
print([registry.find("watch-the-skies").translator("pl")("skies.tokens", tokens=n) for n in (1, 3)])
print(to_html(board.screen(session.public(), Translator("es"), None)))
"""


@pytest.mark.slow
def test_a_language_is_added_as_one_file_and_what_it_lacks_is_in_english(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "megakit")
    shutil.copytree(DATA, tmp_path / "data")
    (tmp_path / "data" / "text" / "pl.po").write_text(POLISH, "utf-8")
    command, utf8 = [sys.executable, "-c", IN_POLISH], os.environ | {"PYTHONUTF8": "1"}
    shown = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8", env=utf8)
    for text in ("9 żetonów", "['1 żeton', '3 żetony']", "Brazylia", ">Polski<", ">English<"):
        assert text in shown
    assert "Turn 1 of 12" in shown  # its translation has a slip in a placeholder
    assert shown.split()[:4] == ["Game", "Watch", "the", "Skies"]


@pytest.mark.parametrize(
    ("value", "lang"),
    [
        ("es_AR.UTF-8", "es"),
        ("Spanish_Argentina", "es"),
        ("es-419", "es"),
        ("Estonian_Estonia", "en"),
        ("en_GB", "en"),
        ("fr_FR", "en"),
        ("C", "en"),
    ],
)
def test_the_default_language_follows_the_system(monkeypatch, value, lang):
    for variable in ("MEGAKIT_LANG", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LANG", value)
    assert system_language() == lang
