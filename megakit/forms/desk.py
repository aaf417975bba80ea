"""One Control page: which form is open, what a tap does, and the receipt or question after it."""

import logging
import threading
from collections.abc import Callable, Mapping
from typing import Any

from megakit import games
from megakit.core import limits
from megakit.core.errors import DependentEntriesError, MegakitError, RuleError, TurnChangedError
from megakit.forms import sheets
from megakit.forms.form import Form, notice
from megakit.forms.header import header, warnings
from megakit.forms.screen import Page
from megakit.forms.shared import SHARED_FORMS
from megakit.hall import CurrentGame
from megakit.ui.nodes import Child, Node, h

logger = logging.getLogger("megakit")

Draw = Callable[[Form[Any]], Child]


def forms_of(game: str) -> dict[str, Draw]:
    return {**games.part("megakit.forms", game).FORMS, **SHARED_FORMS}


class Desk(Page):
    def __init__(self, current: CurrentGame, first_form: str = "", alone: bool = False) -> None:
        self.current = current
        self.draft: dict[str, Any] = {}
        self.uploads: dict[str, tuple[str, bytes]] = {}
        self.name = ""
        self.sheet: Draw | None = None
        """What is shown along the bottom: a receipt, a refusal or a question."""
        self._first_form, self._alone = first_form, alone
        self._number = 0
        self._press: dict[str, Any] = {}
        self._reply: dict[str, Any] = {}
        self._draft_game: str | None = None

    def receive(self, message: dict[str, Any], buffers: list[bytes]) -> None:
        super().receive(message, buffers)
        self._number, self._draft_game = message["number"], message["game"]
        self.name = str(message["desk"])[: limits.NAME_LENGTH]
        if upload := message.get("upload"):
            self.uploads[upload["key"]] = (upload["name"], buffers[0] if buffers else b"")
        form_before = self.draft.get("view/form")
        press = message.get("press")
        if press and press["submission"] != self._press.get("submission"):
            self.draft = dict(press["values"])
            self._press = press
            self._reply = {"settled": press["submission"], "clear": None, "set": {}}
            self._guarded(self._run_press)
            self._reply["unfinished"] = self._reply["clear"] is None and self.sheet is not None
        self.draft = dict(message["values"])
        if press:  # the browser has not yet seen the answer, so its values are from before it
            self._apply_reply()
        elif self.draft.get("view/form") != form_before:
            self.sheet = None

    def frame(self) -> dict[str, Any]:
        if self._draft_game not in (None, self._game_id):
            self.draft, self._draft_game = {}, None
        keeper = self.current.keeper
        return {
            "tree": self._draw(Form(self)),
            "game": self._game_id,
            "form": self._form_name,
            "turn": keeper.state["turn"] if keeper else 0,
            "number": self._number,
            **self._reply,
        }

    def enter(
        self,
        action: dict[str, Any],
        scope: str,
        after: Mapping[str, Any] | None = None,
        turn: int | None = None,
    ) -> None:
        """Submit an action for the button being pressed, or ask what must be asked first."""
        keeper = self.current.keeper
        assert keeper is not None
        if turn is None:
            turn = min(self._press["turn"], self.draft.get(f"{scope}/_turn") or self._press["turn"])
        attempt = sheets.Attempt(action, scope, dict(after or {}), turn)
        try:
            # Ending a turn names its own turn, and has a better answer for the slower desk.
            expected = None if action["action"] == "end_turn" else turn
            entry = keeper.submit(action, self.name, self._press["submission"], expected)
        except RuleError as error:
            self.sheet = sheets.ask_reason(error, attempt)
        except TurnChangedError as error:
            self.sheet = sheets.ask_turn(error, attempt)
        else:
            self.sheet = sheets.receipt(entry)
            self.finish(scope, after)

    def undo(self, entry_id: int, also: list[int] | None = None) -> None:
        keeper = self.current.keeper
        assert keeper is not None
        try:
            entry = keeper.undo(entry_id, also, self.name, self._press["submission"])
            self.sheet = sheets.receipt(entry)
        except DependentEntriesError as error:
            self.sheet = sheets.ask_dependents(entry_id, error.entries)

    def finish(self, scope: str, after: Mapping[str, Any] | None = None, goto: str = "") -> None:
        """Empty a card's inputs, fill in `after`, and send the browser to `goto` if given."""
        self._reply |= {"clear": scope, "set": dict(after or {}), "goto": goto}
        self.uploads = {k: v for k, v in self.uploads.items() if not k.startswith(f"{scope}/")}

    def download(self, name: str, make: Callable[[], bytes]) -> None:
        def work() -> None:
            self.send({"type": "download", "name": name}, [make()])
            self.sheet = sheets.done(self.t("desk.downloaded", name=name))

        def work_and_redraw() -> None:
            self._guarded(work)
            self.send({"type": "pong", "known": False}, [])

        # In a thread, because a kernel that stops answering is taken for dead.
        self.sheet = sheets.done(self.t("desk.preparing", name=name))
        threading.Thread(target=work_and_redraw, daemon=True).start()

    @property
    def has_navigation(self) -> bool:
        return not self._alone

    @property
    def _game_id(self) -> str:
        keeper = self.current.keeper
        return f"{keeper.identity} {self.current.hall.get('game')}" if keeper else ""

    @property
    def _forms(self) -> dict[str, Draw]:
        if self.current.keeper is None:
            return {"start": SHARED_FORMS["start"]}
        return forms_of(self.current.keeper.game.name)

    @property
    def _form_name(self) -> str:
        wanted = (None if self._alone else self.draft.get("view/form"), self._first_form)
        return next(name for name in (*wanted, *self._forms) if name in self._forms)

    def _run_press(self) -> None:
        keeper, name = self.current.keeper, self._press["id"]
        readable = self.current.problem is None  # a damaged game must not block the way out of it
        if keeper and readable and (entry := keeper.submitted(self._press["submission"])):
            # It went in, but the answer was lost with the connection.
            self.sheet = sheets.receipt(entry)
            scopes = {key.rpartition("/")[0] for key in self.draft} - {"view"}
            self.finish(
                max((s for s in scopes if f"{name} ".startswith(f"{s} ")), key=len, default="")
            )
            return
        form: Form[Any] = Form(self)
        self._draw(form)
        if name not in form.commands or self._draft_game != self._game_id:
            raise self._why_the_button_went()
        self.sheet = None
        form.commands[name]()
        self.current.refresh()

    def _why_the_button_went(self) -> MegakitError:
        keeper, turn = self.current.keeper, self._press["turn"]
        if keeper and self._draft_game == self._game_id and keeper.state["turn"] > turn:
            return MegakitError("desk.turn_went", turn=turn, open=keeper.state["turn"])
        return MegakitError("desk.button_went")

    def _apply_reply(self) -> None:
        cleared = f"{self._reply['clear']}/"
        kept = {key: value for key, value in self.draft.items() if not key.startswith(cleared)}
        self.draft = kept | self._reply["set"]

    def _guarded(self, run: Callable[[], object]) -> None:
        """An exception in a widget's handler would otherwise appear nowhere."""
        try:
            run()
        except MegakitError as error:
            self.sheet = sheets.refusal(error)
        except Exception as error:
            logger.exception("A button failed")
            self.sheet = sheets.refusal(MegakitError("desk.fault", fault=repr(error)[:200]))

    def _draw(self, form: Form[Any]) -> Node:
        self.follows_the_clock = False
        name = self._form_name
        if self._alone and name != self._first_form:
            return h(".desk", h("main", warnings(form), notice(self.t("board.waiting"))))
        top = None if self._alone else header(form, list(self._forms), name)
        body = h("main", warnings(form), self._drawn(self._forms[name], form), data_card=name)
        return h(".desk", top, body, h("footer", self.sheet and self._drawn(self.sheet, form)))

    def _drawn(self, draw: Draw, form: Form[Any]) -> Child:
        try:
            return h("", draw(form)).children
        except MegakitError as error:  # the game file has become unreadable
            return None if self.current.problem else notice(error.text(self.t.lang), "bad")
        except Exception as error:  # one broken form must not take the others with it
            logger.exception("A form could not be drawn")
            return notice(self.t("desk.fault", fault=repr(error)[:200]), "bad")
