"""A page drawn in Python and patched in a browser. `ui/static/screen.js` is its other half."""

import math
import threading
import time
from collections.abc import Callable, Hashable
from typing import Annotated, Any, Literal, TypedDict, cast

from pydantic import Base64Bytes, BaseModel, Field

from megakit.core import limits
from megakit.core.books import T
from megakit.core.rules import Rules
from megakit.core.text import Translator
from megakit.ui import assets
from megakit.ui.changes import changes
from megakit.ui.nodes import Node

_Value = str | bool | int | float | None
_Pushed = Annotated[list[_Value | list[_Value]], Field(max_length=limits.LIST_LENGTH)]
Draft = Annotated[dict[str, _Value | _Pushed], Field(max_length=limits.DRAFT_VALUES)]
Send = Callable[[dict[str, Any], list[bytes]], None]
SCREEN_ID = "megakit-"
"""How the id begins of each widget that shows a page."""


class Tap(BaseModel):
    """A tap on a button that does something, with the draft as it stood."""

    id: str = ""
    submission: str = ""
    turn: int = 0
    values: Draft = {}


class Upload(BaseModel):
    key: str
    name: str
    data: Base64Bytes


class Said(BaseModel):
    """All that any page may say, to a kernel or to the server."""

    type: Literal["sync", "ping", "leave", "asset"] = "sync"
    view: str = ""
    number: int = 0
    lang: str = "en"
    desk: str = ""
    styled: str | None = None
    game: str | None = None
    whole: bool = False
    values: Draft = {}
    press: Tap | None = None
    upload: Upload | None = None
    name: str = ""
    """Of an asset."""


class Frame(TypedDict, total=False):
    """A page's tree, and whatever else `screen.js` needs to show it."""

    tree: Node
    game: str
    form: str
    turn: int
    number: int
    reload: bool
    # The answer to a press:
    settled: str
    clear: str | None
    set: dict[str, Any]
    goto: str
    unfinished: bool


class _Job:
    source: object = None
    result: object = None
    fault: Exception | None = None
    is_running = False


class Page:
    """What one browser view is showing."""

    t = Translator("en")
    stale_at = math.inf
    """When it may change with nothing entered. From then on, a heartbeat redraws it."""
    send: Send | None = None
    """None while no browser is looking."""
    alike: dict[Hashable, Any] | None = None
    """While many pages are redrawn for one change, what they can share."""

    def __init__(self) -> None:
        self._jobs: dict[str, _Job] = {}

    def receive(self, said: Said) -> None:
        self.t = Translator(said.lang)

    def shown(self) -> None:
        """Called once the browser has its answer."""

    def frame(self) -> Frame:
        raise NotImplementedError

    def shared(self, key: Hashable, make: Callable[[], T]) -> T:
        if self.alike is None:
            return make()
        if key not in self.alike:
            self.alike[key] = make()
        found: T = self.alike[key]
        return found

    def apart(self, work: Callable[[], object]) -> None:
        """A slow job, which holds up no page. It must leave the shared engine alone."""
        if (send := self.send) is None:
            work()
            return

        def work_and_wake() -> None:
            work()
            send({"type": "pong", "known": False}, [])

        threading.Thread(target=work_and_wake, daemon=True).start()

    def worked_out(self, name: str, source: object, make: Callable[[], T]) -> T | None:
        """What `make` gave last, or at first None. It runs again, apart, for another `source`."""
        job = self._jobs.setdefault(name, _Job())

        def work() -> None:
            try:
                job.result, job.fault = make(), None
            except Exception as error:
                job.fault = error
            job.is_running = False

        if job.source != source and not job.is_running:
            job.source, job.is_running = source, True
            self.apart(work)
        if job.fault:
            raise job.fault
        return cast("T | None", job.result)


class Viewer:
    """One browser's copy of a page. It is sent only what has changed."""

    def __init__(self, page: Page, send: Send) -> None:
        self.page, self._send, page.send = page, send, send
        self.heard = time.monotonic()
        self._shown: Frame | None = None
        self._trees: list[Node] = []
        self._serial = 0
        self._styled: str | None = None

    def sync(self, said: Said) -> None:
        self.page.receive(said)
        self._shown, self._styled = None, said.styled
        if said.whole:
            self._trees = []

    def draw(self, rules: Rules[Any, Any] | None) -> None:
        frame, t = self.page.frame(), self.page.t
        if frame == self._shown:
            return
        sent: dict[str, Any] = {"type": "frame", "lang": t.lang, **frame}
        before, trees = self._trees, [sent.pop("tree")]
        if self._shown is None:
            sent["offline"] = [t("desk.offline"), t("desk.offline_lab"), t("notebook.busy")]
        pair = ("changes", *map(id, [*before, *trees]))  # they are kept, so no id is reused
        sent["changes"] = self.page.shared(pair, lambda: (changes(before, trees), before, trees))[0]
        sent["base"] = self._serial if before else None
        self._shown, self._trees, self._serial = frame, trees, self._serial + 1
        if rules and rules.name != self._styled:
            self._styled = rules.name
            sent |= {"styled": rules.name, "styles": assets.styles(rules.folder)}
        self._send(sent | {"serial": self._serial}, [])
