import re
import subprocess
import sys
from pathlib import Path

import pytest

from megakit import registry
from megakit.core.rules import actions_in
from megakit.galactica import actions as galactica_actions
from megakit.megagame import actions as megagame_actions
from megakit.skies import actions as skies_actions
from tests.support import slow_except

ROOT = Path(__file__).parents[2]
PAGES = {
    str(page.relative_to(ROOT)): page
    for page in (*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md")))
}


def examples(name):
    return re.findall(r"```python\n(.*?)```", PAGES[name].read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "name", slow_except([name for name in PAGES if examples(name)], "README.md")
)
def test_the_examples_run(name, tmp_path):
    command = [sys.executable, "-c", "\n".join(examples(name))]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_links_lead_somewhere():
    links = [
        page.parent / target
        for page in PAGES.values()
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


@pytest.mark.parametrize(
    ("name", "module"),
    [
        ("watch-the-skies", skies_actions),
        ("galactica", galactica_actions),
        ("megagame", megagame_actions),
    ],
)
def test_every_action_is_exported(name, module):
    exported = {action.code: action for action in actions_in(module)}
    for code, action in registry.find(name).by_code.items():
        assert exported[code] in (action, action.__base__)
