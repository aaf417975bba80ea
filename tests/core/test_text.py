import ast
import string
import tomllib
from collections import Counter
from pathlib import Path

import pytest

import megakit
from megakit import games
from megakit.core.bundled import DATA
from megakit.core.text import Translator, catalogue, flatten, msg, system_language

TAKE_A_KEY = {"t": 0, "msg": 0, "tell": 0, "problem": 0, "MegakitError": 0, "rule": 1, "require": 1}


def placeholders(template):
    return {(name, spec) for _, name, spec, _ in string.Formatter().parse(template) if name}


def test_every_text_has_both_languages_with_the_same_placeholders():
    for key, (english, spanish) in catalogue().items():
        assert english, key
        assert spanish, key
        assert placeholders(english) == placeholders(spanish), key


def test_no_key_is_defined_twice():
    files = (DATA / "text").rglob("*.toml")
    keys = Counter(
        key for file in files for key, _ in flatten(tomllib.loads(file.read_text("utf-8")))
    )
    assert [key for key, count in keys.items() if count > 1] == []


def test_every_key_written_in_the_source_exists_and_is_given_its_values():
    checked, wrong = 0, []
    for file in Path(megakit.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(file.read_text("utf-8"))):
            if not isinstance(call, ast.Call):
                continue
            position = TAKE_A_KEY.get(getattr(call.func, "id", getattr(call.func, "attr", "")), 99)
            key = getattr(call.args[position], "value", None) if position < len(call.args) else None
            if isinstance(key, str):
                checked += 1
                given = {keyword.arg for keyword in call.keywords}
                needed = {name for name, _ in placeholders(catalogue().get(key, ["{missing}"])[0])}
                if key not in catalogue() or (None not in given and not needed <= given):
                    wrong.append(f"{file.name}: {key}")
    assert checked > 100
    assert wrong == []


@pytest.mark.parametrize("name", games.PACKAGES)
def test_every_action_has_a_name(name):
    assert [code for code in games.find(name).actions if f"action.{code}" not in catalogue()] == []


def test_braces_in_a_value_are_not_read_as_a_template():
    assert Translator("es").say(msg("told.text", text="{text.__class__}")) == "{text.__class__}"


@pytest.mark.parametrize(
    ("value", "lang"), [("es_AR.UTF-8", "es"), ("en_GB", "en"), ("fr_FR", "en"), ("C", "en")]
)
def test_the_default_language_follows_the_system(monkeypatch, value, lang):
    for variable in ("MEGAKIT_LANG", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LANG", value)
    assert system_language() == lang
