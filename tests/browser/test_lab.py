import subprocess
import sys
from contextlib import suppress

from playwright.sync_api import TimeoutError as BrowserTimeout
from playwright.sync_api import expect

import megakit
from tests.browser.rig import PATIENCE_MS, free_port


def run_the_cell(page):
    """JupyterLab ignores the keys until it has started, and gives no sure sign of that."""
    for _ in range(8):
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Control+Enter")
        with suppress(BrowserTimeout):
            page.wait_for_selector(".mk main", timeout=15_000)
            return


def test_a_form_and_its_map_work_in_jupyterlab(browser, tmp_path, monkeypatch):
    session = megakit.create(tmp_path / "day.megakit", "watch-the-skies")
    edited = tmp_path / "megakit-notebooks" / "control.ipynb"
    edited.parent.mkdir()
    edited.write_text("my own edits")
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
            page.goto(f"http://127.0.0.1:{port}/lab/tree/skies/2-map.ipynb?token=test")
            expect(page.locator(".jp-Notebook-ExecutionIndicator")).to_have_attribute(
                "data-status", "idle"
            )
            run_the_cell(page)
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
            page.close()
        finally:
            lab.terminate()
            lab.communicate()
    assert edited.read_text() == "my own edits"
