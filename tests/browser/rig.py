"""The real server and real Chromium, for the browser tests, the benchmark and the screenshots."""

import os
import queue
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

PHONE, LAPTOP, PROJECTOR = (390, 844), (1280, 720), (1920, 1080)
PATIENCE_MS = int(os.environ.get("MEGAKIT_PATIENCE_MS", 60_000))
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--disable-gpu",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

# Runs after the page's own handler, which marks a tap that it takes as unanswered.
NOTE_TAPS = """
addEventListener("click", ({ target }) => {
  const button = target.closest(".mk button[data-id], .mk button[data-change]");
  const lost = button && !button.closest("[data-unanswered]");
  window.lastTap = { id: button?.dataset.id, at: performance.now(), lost };
});
"""
# The same button twice within 0.4 s is taken for a double tap.
LIKE_A_PERSON = """({ dataset: { id } }) => {
  const wait = id && id === window.lastTap?.id ? lastTap.at + 450 - performance.now() : 0;
  if (wait > 0) return new Promise((done) => setTimeout(done, wait));
}"""

expect.set_options(timeout=PATIENCE_MS)


def find_chromium(playwright):
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    found = [
        os.environ.get("MEGAKIT_CHROMIUM"),
        *map(shutil.which, names),
        playwright.chromium.executable_path,
    ]
    return next((path for path in found if path and Path(path).exists()), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def tuned(**values):
    """The command, with some of the server's timers and limits set: `core__limits__TEAMS=3`."""
    lines = [
        "import megakit.{0}; megakit.{0}.{1} = {2!r}".format(
            *name.replace("__", ".").rsplit(".", 1), value
        )
        for name, value in values.items()
    ]
    return [sys.executable, "-c", "\n".join([*lines, "from megakit.cli import main; main()"])]


class Server:
    def __init__(self, folder, *arguments, command=(sys.executable, "-m", "megakit")):
        self.folder, self.port = folder, free_port()
        self.base = f"http://127.0.0.1:{self.port}"
        self.command = [
            *command,
            "serve",
            *map(str, arguments),
            "--no-browser",
            "--port",
            str(self.port),
            "--lang",
            "en",
        ]
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            self.command,
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        self.output, lines = [], queue.Queue()

        def read(stream, output):
            for line in stream:
                output.append(line)
                lines.put(line)
            lines.put(None)

        threading.Thread(target=read, args=[self.process.stdout, self.output], daemon=True).start()
        urls = {}
        while "Audience:" not in urls:
            line = lines.get(timeout=PATIENCE_MS / 1000)
            assert line is not None, "".join(self.output)
            if words := line.split():
                # Always by loopback, even where --lan prints another address.
                urls[words[0]] = self.base + "/" + words[-1].split("/", 3)[-1]
        self.control, self.projector, self.audience = (
            urls[f"{n}:"] for n in ("Control", "Projector", "Audience")
        )
        self.token = self.control.split("token=")[1].split("&")[0]

    def url(self, path):
        return f"{self.base}{path}?token={self.token}"

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)


class Relay:
    """The hall's Wi-Fi: a loopback port that passes traffic on to the server, until it does not."""

    def __init__(self, server_port, bits_a_second=None):
        self.bits_a_second, self.bytes_down, self._air = bits_a_second, 0, threading.Lock()
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port, self.server_port = self.listener.getsockname()[1], server_port
        self.connected = self.answers_get_through = True
        self.sockets = []
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.disconnect()
        self.listener.close()

    def disconnect(self):
        self.connected = False
        while self.sockets:
            with suppress(OSError), self.sockets.pop() as end:
                end.shutdown(socket.SHUT_RDWR)

    def reconnect(self):
        self.disconnect()
        self.connected = self.answers_get_through = True

    def _accept(self):
        with suppress(OSError):
            while phone := self.listener.accept()[0]:
                if not self.connected:
                    phone.close()
                    continue
                server = socket.create_connection(("127.0.0.1", self.server_port))
                self.sockets += [phone, server]
                for ends in ((phone, server, False), (server, phone, True)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _carry(self, size):
        with self._air:
            self.bytes_down += size
            time.sleep(8 * size / self.bits_a_second if self.bits_a_second else 0)

    def _pass_on(self, source, target, is_answer):
        with suppress(OSError):
            while data := source.recv(65536):
                if is_answer:
                    self._carry(len(data))
                if self.answers_get_through or not is_answer:
                    target.sendall(data)
            target.shutdown(socket.SHUT_WR)


class Device:
    """One browser profile with one page. It counts taps, and notes errors and outside requests."""

    was_cut_off = False

    def __init__(self, browser, url, size=PHONE, lang="en", before=""):
        self.context = browser.new_context(viewport={"width": size[0], "height": size[1]})
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(NOTE_TAPS + before)
        self.page = self.context.new_page()
        self.taps, self.errors, self.outside = 0, [], []
        self.context.on("request", lambda sent: is_local(sent.url) or self.outside.append(sent.url))
        self.page.on("websocket", lambda ws: is_local(ws.url) or self.outside.append(ws.url))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.page.goto(f"{url}{'&' if '?' in url else '?'}lang={lang}")
        self.page.wait_for_selector(".mk .page > *", state="attached")

    def problems(self):
        """A browser logs each connection that fails, so a test that cuts one sets `was_cut_off`."""
        return self.outside + ([] if self.was_cut_off else self.errors)

    def tap(self, target):
        """Tap a locator, or the button with this name in `data-id`, and wait for the answer."""
        if isinstance(target, str):
            target = self.page.locator(f'[data-id="{target}"]')
        target.evaluate(LIKE_A_PERSON)
        target.click()
        self.taps += 1
        # Also for a tap that only changes the draft, or the next would land on the old page.
        answered = self.page.wait_for_function(
            "!document.querySelector('.mk.saving, .mk[data-unanswered]') && [window.lastTap]"
        )
        assert not (answered.json_value()[0] or {}).get("lost"), answered.json_value()

    def choose(self, label, within=None):
        """Tap the button with exactly this text."""
        self.tap(
            (within or self.page.locator("main")).get_by_role("button", name=label, exact=True)
        )

    def open(self, form):
        expect(tab := self.page.locator(f'nav [data-form="{form}"]')).to_be_attached()
        if not tab.is_visible():
            self.tap(self.page.locator("nav .all-forms"))
        self.tap(tab)
        expect(self.page.locator(f'main[data-card="{form}"]')).to_be_visible()

    def card(self, scope):
        return self.page.locator(f'section[data-card="{scope}"]')

    def sees(self, text, within=".mk"):
        expect(self.page.locator(within).first).to_contain_text(text)

    def overflows(self):
        """Whether the page is wider, and whether it is taller, than the screen."""
        return self.page.locator("html").evaluate(
            "page => [page.scrollWidth > innerWidth, page.scrollHeight > innerHeight]"
        )

    def wait_for_charts(self):
        self.page.wait_for_function(
            "[...document.querySelectorAll('[data-figure]')]"
            ".every(c => !c.clientWidth || c.querySelector('svg'))"
        )


def is_local(address):
    parts = urlsplit(address)
    return parts.scheme in ("data", "blob", "file") or parts.hostname == "127.0.0.1"
