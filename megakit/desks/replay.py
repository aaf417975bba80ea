"""The replay: the board as each turn closed and, only while its switch is on, the secrets."""

from functools import partial
from typing import Any

from megakit import registry
from megakit.core.engine import Engine
from megakit.desks.projector import Projector
from megakit.hall.following import CurrentGame
from megakit.pages import board
from megakit.pages.page import Frame, Said
from megakit.parts.debrief.record import Record
from megakit.parts.debrief.slides import starred
from megakit.ui.inputs import switch
from megakit.ui.nodes import Node, h
from megakit.ui.panels import language_buttons

MOST_STEPS = 16
"""More turns than this are chosen from a menu."""
PAGE_LINES = 25
LINE_LENGTH = 36
"""About what the panel of secrets holds. What is left over goes on a further page."""
LONGEST = 8 * LINE_LENGTH

Secret = tuple[str, str]
"""A heading and one line under it."""


class Replay(Projector):
    def __init__(self, current: CurrentGame) -> None:
        super().__init__(current)
        self._chosen: dict[str, Any] = {}
        self._chosen_for: str | None = None

    def receive(self, said: Said) -> None:
        super().receive(said)
        self._chosen, self._chosen_for = dict(said.values), said.game

    def frame(self) -> Frame:
        engine = self.current.engine
        if engine is None or self.current.problem:
            return super().frame()
        read = partial(_whole_record, engine, engine.last.id)
        record = self.worked_out("record", engine.version, read)
        if record is None or not engine.submitted(record.entries[-1].submission):
            return {"tree": h(".screen", h(".board.waiting", self.t("server.loading"))), "game": ""}
        game = str(self.current.hall.get("game"))
        if self._chosen_for != game:  # a switch left on must not carry over to another game
            self._chosen = {}
        return {"tree": self._draw(record), "game": game}

    def _draw(self, record: Record[Any]) -> Node:
        last = len(record.views) - 1
        turn = self._number("view/turn", last)
        revealed = self._chosen.get("view/secrets") is True
        moment = self.t("board.turn", turn=turn) if turn else self.t("report.start")
        label = h(".replay-label", h("span", self.t("debrief.replay")), h("b", moment))
        return h(
            ".replay",
            h(".screen", _without_clock(board.draw(record.views[turn], self.t), label)),
            self._secrets(record, turn) if revealed else None,
            self._controls(turn, last, revealed),
            data_secrets=revealed,
        )

    def _number(self, key: str, last: int) -> int:
        written = str(self._chosen.get(key, 0))
        return min(last, int(written)) if written.isdecimal() else 0

    def _controls(self, turn: int, last: int, revealed: bool) -> Node:
        t = self.t

        def arrow(sign: str, label: str, by: int, keys: str) -> Node:
            step = {"key": "view/turn", "from": 0, "by": by, "low": 0, "high": last}
            change = {"step": step, "set": {"view/page": 0}}
            return h("button", sign, aria_label=label, aria_keyshortcuts=keys, data_change=change)

        names = {n: str(n) if n else t("report.start") for n in range(last + 1)}
        steps = [
            switch(name, n == turn, {"set": {"view/turn": n, "view/page": 0}})
            for n, name in names.items()
        ]
        options = [h("option", name, value=n) for n, name in names.items()]
        menu = h(
            "select", options, data_key="view/turn", data_initial=0, aria_label=t("field.turn")
        )
        return h(
            ".replay-bar",
            h("b", t("replay.position", turn=turn, last=last) if turn else t("replay.start")),
            arrow("◀", t("replay.previous"), -1, "ArrowLeft PageUp"),
            h(".steps", steps if last <= MOST_STEPS else menu),
            arrow("▶", t("replay.next"), 1, "ArrowRight PageDown"),
            switch(
                t("replay.secrets"), revealed, {"set": {"view/secrets": not revealed}}, "toggle"
            ),
            language_buttons(t),
        )

    def _secrets(self, record: Record[Any], turn: int) -> Node:
        t = record.rules.translator(self.t.lang)
        notes = [note["text"] for note in record.state["notes"] if note["turn"] == turn]
        found = registry.of(record.state).debrief().turn_secrets(record, turn, t) | {
            t("plenary.stars"): [star.text for star in starred(record, t) if star.turn == turn],
            t("news.notes"): notes,
        }
        pages = _paged([(heading, line) for heading, lines in found.items() for line in lines])
        page = self._number("view/page", len(pages) - 1)
        lines = [
            [h("h3", heading), [h("p", line) for under, line in pages[page] if under == heading]]
            for heading in dict(pages[page])
        ]
        more = h(
            "button",
            t("replay.more", page=page + 1, pages=len(pages)),
            data_change={"set": {"view/page": (page + 1) % len(pages)}},
        )
        return h(
            "aside.replay-secrets",
            h("h2", t("replay.unknown_then")),
            h("div", lines or h("p.hint", t("replay.no_secrets"))),
            more if len(pages) > 1 else None,
        )


def _whole_record(engine: Engine, entries: int) -> Record[Any]:
    record = Record(engine.rules, engine.log.read(1, entries))
    _ = record.views  # the slow part
    return record


def _paged(secrets: list[Secret]) -> list[list[Secret]]:
    pages: list[list[Secret]] = [[]]
    for heading, line in secrets:
        secret = (heading, line if len(line) <= LONGEST else f"{line[:LONGEST]}…")
        if _height([*pages[-1], secret]) > PAGE_LINES:
            pages.append([])
        pages[-1].append(secret)
    return pages


def _height(page: list[Secret]) -> float:
    return 1.4 * len(dict(page)) + sum(1 + len(line) // LINE_LENGTH for _, line in page)


def _without_clock(node: Node, instead: Node) -> Node:
    """A clock that was running then must not run, or chime, now."""
    if "data-clock" in node.attributes:
        return instead
    inside = [_without_clock(c, instead) if isinstance(c, Node) else c for c in node.children]
    return node._replace(children=inside)
