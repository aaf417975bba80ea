"""A team's view and requests as JSON, and Control's list of every link."""

import json
import uuid
from typing import Any

from tornado.web import RequestHandler, stream_request_body

from megakit import registry
from megakit.core import limits
from megakit.core.books import require
from megakit.core.errors import MegakitError
from megakit.core.events import clone
from megakit.core.fields import Model, Name
from megakit.desks.linked import sayable, submission_of
from megakit.hall.links import Link
from megakit.server.audience import language_of
from megakit.server.desk_pages import key_of
from megakit.server.login import logged_in
from megakit.server.switchboard import Switchboard

_STATUS = {"link.wrong_key": 403, "link.too_large": 413, "link.unavailable": 503}
_STATUS |= dict.fromkeys(
    ("link.too_fast", "house.error.too_many_waiting", "house.error.too_many_requests"), 429
)
_DRAINED = 20_000_000
"""A body is read this far, so that its sender gets the refusal and not a broken connection."""


class _Posted(Model):
    text: Any = None
    asks: Any = None
    replaces: Any = None
    withdraw: Any = None
    submission: Name | None = None


class _Json(RequestHandler):
    @property
    def board(self) -> Switchboard:
        board: Switchboard = self.settings["switchboard"]
        return board

    def refuse(self, error: MegakitError) -> None:
        error = sayable(error)
        self.set_status(_STATUS.get(error.code, 400))
        self.finish({"error": error.text(language_of(self))})


@stream_request_body
class TeamJson(_Json):
    def prepare(self) -> None:
        self._body = b""
        self.request.connection.set_max_body_size(_DRAINED)  # type: ignore[union-attr]

    def data_received(self, chunk: bytes) -> None:
        self._body += chunk[: limits.REQUEST_BYTES + 1 - len(self._body)]

    async def get(self) -> None:
        await self._answer(self._view)

    async def post(self) -> None:
        await self._answer(self._request)

    async def _answer(self, work: Any) -> None:
        def for_its_team() -> Any:
            link = self.board.opened_by(key_of(self))
            require(link and link.kind == "team", "link.wrong_key")
            return work(link)

        self.set_header("Cache-Control", "no-store")
        try:
            self.write(await self.board.reader.run(for_its_team, enters=work == self._request))
        except MegakitError as error:
            self.refuse(error)

    def _engine(self) -> Any:
        require(not self.board.reader.current.problem, "link.unavailable")
        return self.board.reader.current.engine

    def _view(self, link: Link) -> Any:
        require(self.board.allows_message(link), "link.too_fast", burst=limits.REQUEST_BURST)
        state = self._engine().state
        return clone(registry.of(state).team_view(state, link.name))

    def _request(self, link: Link) -> dict[str, Any]:
        self.board.allow_entry(link)
        posted, engine = self._posted(), self._engine()
        fields = {k: v for k, v in posted if v is not None and k not in ("submission", "withdraw")}
        action = {"action": "request", "team": link.name, **fields}
        if posted.withdraw is not None:
            action |= {"action": "withdraw_request", "request": posted.withdraw}
        submission = submission_of(link, posted.submission or uuid.uuid4().hex)
        entry = engine.submit(action, link.name, submission)
        made = (e.value["id"] for e in entry.events if e.path.rpartition(".")[0] == "requests")
        return {"id": next(made, posted.withdraw)}

    def _posted(self) -> _Posted:
        most = limits.REQUEST_BYTES
        require(len(self._body) <= most, "link.too_large", limit=most // 1000)
        try:
            body = json.loads(self._body)
        except (ValueError, RecursionError):
            body = None
        require(isinstance(body, dict), "link.not_json")
        return _Posted(**body)


class LinksJson(_Json):
    async def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        if not logged_in(self):
            self.set_status(403)
            self.write({"error": MegakitError("server.log_in").text(language_of(self))})
            return
        urls = await self.board.reader.run(lambda: (it := self.board.links) and it.urls())
        hall, found = self.settings["hall"], (urls or {}).items()
        listed: dict[str, Any] = {
            f"{kind}s": {link.name: url for link, url in found if link.kind == kind}
            for kind in ("team", "desk")
        }
        self.write(listed | {"projector": hall.get("addresses")[0] + hall.projector_path})
