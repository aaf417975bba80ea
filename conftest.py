"""What the tests and the notebooks share."""

import gc
import os
import sys

import pytest

from megakit import analysis
from megakit.hall import VARIABLE, Hall, notebooks

# Or each of a hundred servers would compile the package anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# The phases' notebooks are all of a kind, and tests/forms/test_notebooks.py runs each of them.
collect_ignore_glob = ["notebooks/skies/*", "notebooks/galactica/*"]


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    """nbval runs each notebook as `megakit lab` would: with its game on, in a scratch folder."""
    notebook = item.parent
    if notebook.path.suffix != notebooks.SUFFIX or hasattr(notebook, "hall"):
        return
    folder = item.config._tmp_path_factory.mktemp("notebook")
    notebook.hall = Hall(folder)
    notebook.hall.set("folder", str(folder))
    about = notebooks.read(notebook.path)
    if about.game and not about.calculator:
        analysis.demo(about.game, folder / "demo.megakit", finished=False)
        notebook.hall.open_game(folder / "demo.megakit")
    enter = f"import os; os.chdir({str(folder)!r}); os.environ[{VARIABLE!r}] = {str(folder)!r}"
    notebook.kernel.kc.execute(enter, silent=True)


def pytest_collection_modifyitems(items):
    """The browser's files often wait, so they are dealt out among those that only compute."""
    files = list(dict.fromkeys(item.path for item in items))
    waiting = [path for path in files if path.parent.name == "browser"]
    computing = [path for path in files if path not in waiting]
    place = {path: at / len(kind) for kind in (waiting, computing) for at, path in enumerate(kind)}
    items.sort(key=lambda item: (place[item.path], item.path))
    gc.freeze()  # or each collection would go through all that has been imported
    gc.set_threshold(50_000)  # pages and states are big trees, with no cycle to find
