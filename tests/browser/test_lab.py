import subprocess
import sys
from contextlib import suppress

from playwright.sync_api import TimeoutError as BrowserTimeout
from playwright.sync_api import expect

import megakit
from tests.browser.rig import PATIENCE_MS, free_port, is_local
from tests.browser.test_notebooks import OWN, use_own_notebook
from tests.support import save_notebook


def run_all(page, url):
    """JupyterLab ignores its menus until it has started, and gives no sure sign of that."""
    page.goto(url)
    status = page.locator(".jp-Notebook-ExecutionIndicator:visible")
    expect(status).to_have_attribute("data-status", "idle")
    for _ in range(20):
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator('[data-command="runmenu:run-all"]').click()
        with suppress(BrowserTimeout):
            page.wait_for_selector('.jp-InputPrompt:text-matches("[*0-9]")', timeout=3_000)
            break
    page.wait_for_selector(".mk main:visible")


def run_the_last_cell_again(page):
    """Then asks the kernel how many of its parts still follow the game."""
    page.locator(".jp-CodeCell .cm-content", has_text="class Theirs").click()
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".mk footer:has(button)")).to_have_count(0)
    page.wait_for_selector('.mk main[data-card="opinion"]')
    page.locator(".jp-CodeCell .cm-content").last.click()
    page.keyboard.insert_text(
        'print("Live:", sum(isinstance(f.__self__, forms.Live) for f in forms.watcher._followers))'
    )
    page.keyboard.press("Control+Enter")
    expect(page.locator(".jp-OutputArea-output").last).to_have_text("Live: 2")


def test_an_old_copy_and_a_notebook_of_ones_own_work_in_jupyterlab(browser, tmp_path, monkeypatch):
    session = megakit.create(tmp_path / "day.megakit", "watch-the-skies")
    edited = tmp_path / "megakit-notebooks" / "control.ipynb"
    edited.parent.mkdir()
    edited.write_text("my own edits")
    as_first_released = 'from megakit import forms\n\nforms.show("map", "watch-the-skies")'
    save_notebook(edited.parent / "skies" / "2-map.ipynb", as_first_released)
    own = save_notebook(edited.parent / "ours.ipynb", OWN[0], OWN[1].rpartition("\n")[0], OWN[2])
    for variable in ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(variable, str(tmp_path / "jupyter"))
    monkeypatch.setenv("JUPYTER_TOKEN", "test")
    port = free_port()
    command = [
        sys.executable,
        "-m",
        "megakit",
        "lab",
        "day.megakit",
        "--no-browser",
        "--port",
        str(port),
    ]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as lab:
        try:
            assert any("is running at" in line for line in lab.stderr)
            page = browser.new_page(viewport={"width": 1400, "height": 1000})
            page.set_default_timeout(PATIENCE_MS)
            outside, lab_url = [], f"http://127.0.0.1:{port}/lab/workspaces"
            page.on("request", lambda sent: is_local(sent.url) or outside.append(sent.url))
            run_all(page, f"{lab_url}/old/tree/skies/2-map.ipynb?token=test")
            page.get_by_role("button", name="World map").click()
            expect(page.locator(".mk .chart .choroplethlocation").first).to_be_attached()
            page.locator('nav [data-form="paranoia"]').click()
            page.locator('[data-id="change_paranoia amount=5"]').click()
            expect(page.locator(".mk footer")).to_contain_text("now 5")
            session.submit({"action": "change_paranoia", "amount": 2})
            expect(page.locator(".mk .big")).to_have_text("7")
            page.get_by_label("Reason").press_sequentially("a b dd")  # JupyterLab's own shortcuts
            expect(page.get_by_label("Reason")).to_have_value("a b dd")
            expect(page.locator("body")).not_to_contain_text("official Jupyter news")
            session.submit({"action": "change_paranoia", "amount": -7})
            session.submit({"action": "note", "text": "The mole is Brazil"})

            run_all(page, f"{lab_url}/new/tree/ours.ipynb")
            use_own_notebook(page, session)
            run_the_last_cell_again(page)
            page.keyboard.press("Control+s")
            expect(page.locator(".jp-mod-dirty")).to_have_count(0)
            assert "widget-view" in own.read_text() and "mole" not in own.read_text()
            assert outside == []
            page.close()
        finally:
            lab.terminate()
            lab.communicate()
    assert edited.read_text() == "my own edits"
