"""Names in strings, which mypy cannot check, in every game."""

import ast
import importlib
import inspect
import re
from collections import defaultdict
from pathlib import Path

import pytest

import megakit
from megakit import analysis, registry
from megakit.core.events import locate
from megakit.desks.desk import forms_of
from megakit.session import record_of
from tests.shapes import ANY_STEP, has_path, misfits, state_type

PACKAGE = Path(megakit.__file__).parent
WRITE = ("add", "add_within", "set", "append", "remove", "copy", "ensure")
TAKE_A_CODE = {"card": 0, "folded": 0, "enter": 1, "generated": 1}
PUBLIC_MODULES = ["", ".analysis", ".forms", ".kit"]
PUBLIC_MODULES += [f".{game}{part}" for game in ("skies", "galactica") for part in ("", ".actions")]
PUBLIC_MODULES += [".megagame.actions"]


@pytest.fixture(params=registry.BUILT_IN)
def game(request):
    return registry.find(request.param)


def nodes_in(folder):
    """The house rules count as the megagame's own."""
    house = PACKAGE.glob("house/**/*.py") if folder.name == "megagame" else ()
    for file in (*folder.rglob("*.py"), *house):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            yield f"{file.name}:{getattr(node, 'lineno', '')}", node


def calls_in(folder):
    for place, node in nodes_in(folder):
        if isinstance(node, ast.Call):
            yield place, getattr(node.func, "id", getattr(node.func, "attr", "")), node


def strings(node):
    """What an argument can be, with `ANY_STEP` for each part that is worked out."""
    if isinstance(node, ast.IfExp):
        return strings(node.body) + strings(node.orelse)
    if isinstance(node, ast.JoinedStr):
        return [
            "".join(
                getattr(p, "value", "") if isinstance(p, ast.Constant) else ANY_STEP
                for p in node.values
            )
        ]
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def test_every_path_that_a_rule_writes_is_in_the_state(game):
    written = [
        (place, path)
        for place, name, call in calls_in(game.folder)
        if name in WRITE and ast.unparse(call.func) == f"books.{name}"
        for path in strings(call.args[0])
    ]
    assert len(written) > 30

    def steps(path):
        return [ANY_STEP if ANY_STEP in step else step for step in path.split(".")]

    assert [found for found in written if not has_path(state_type(game), steps(found[1]))] == []


@pytest.mark.slow
def test_a_whole_game_keeps_the_shape_of_its_state_and_its_view(game):
    record = record_of(analysis.demo(game.name))
    view_type = inspect.get_annotations(game.public)["return"]
    for state, view in zip(record.closings, record.views, strict=True):
        assert misfits(state, state_type(game), extra=["radio"]) == []
        assert misfits(view, view_type, extra=["radio"]) == []
        for path in game.by_code["adjust"].dials(state):
            parent, key = locate(state, path)
            assert isinstance(parent[key], int)


def test_every_action_and_form_named_in_a_game_exists(game):
    codes, forms = [], []
    for _, name, call in calls_in(game.folder):
        if TAKE_A_CODE.get(name, 9) < len(call.args):
            codes += strings(call.args[TAKE_A_CODE[name]])
        forms += strings(call.args[1]) if name == "link" else []
    for _, node in nodes_in(game.folder):
        for key, value in (
            zip(node.keys, node.values, strict=True) if isinstance(node, ast.Dict) else ()
        ):
            codes += strings(value) if strings(key) == ["action"] else []
            forms += strings(value) if strings(key) == ["view/form"] else []
    assert len(codes) > 30
    assert {code for code in codes if ANY_STEP not in code} - game.by_code.keys() == set()
    assert forms
    assert {form for form in forms if ANY_STEP not in form} - forms_of(game.name).keys() == set()


def test_every_scenario_of_a_game_sets_it_up(game):
    names = [file.stem for file in game.folder.glob("scenarios/*.toml")]
    assert game.name in names
    for name in names:
        state = registry.first_state(registry.scenario(name), {})
        assert misfits(state, state_type(game)) == []


def test_no_shared_file_names_a_game():
    own = [registry.find(name).folder for name in registry.BUILT_IN]
    shared = [
        file
        for file in (*PACKAGE.rglob("*"), *PACKAGE.parent.glob("data/text/*"))
        if file.suffix in (".py", ".js", ".css", ".j2", ".po") and not set(own) & set(file.parents)
    ]
    naming = re.compile("skies|galactica|cielos|cylon|paranoia|bsg", re.IGNORECASE)
    assert [file.name for file in shared if naming.search(file.read_text("utf-8"))] == [
        "registry.py"
    ]


@pytest.mark.slow
def test_one_class_name_means_one_thing():
    """Apart from those that each game has its own of, and private ones."""
    homes = defaultdict(list)
    for place, node in nodes_in(PACKAGE):
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
            if any(f".{node.name}" in ast.unparse(base) for base in node.bases):
                continue  # it extends its namesake
            homes[node.name].append(place)
    each_games = {"State", "View", "EndTurn", "EndGame", "Adjust", "DropTeam", "TakeBack"}
    assert {name for name in homes if homes[name][1:]} == each_games


@pytest.mark.slow
@pytest.mark.parametrize("module", PUBLIC_MODULES)
def test_every_public_name_has_a_docstring(module):
    found = importlib.import_module(f"megakit{module}")
    things = [getattr(found, name) for name in found.__all__]
    things += [analysis.rehearsal.Rehearsal] * (found is analysis)
    classes = [thing for thing in things if inspect.isclass(thing)]
    sources = [
        inspect.getsource(thing)
        for thing in things
        if inspect.isfunction(thing) or thing in classes
    ]
    definitions = [ast.parse(source).body[0] for source in sources]
    if not module.endswith(".actions"):  # an action's own methods are not for callers
        definitions += [
            method
            for definition in definitions
            for method in definition.body
            if isinstance(definition, ast.ClassDef) and isinstance(method, ast.FunctionDef)
            if not method.name.startswith("_")
            and (method.name != "decide" or definition.name == "Action")
        ]
    assert definitions
    assert [
        definition.name for definition in definitions if not ast.get_docstring(definition)
    ] == []
