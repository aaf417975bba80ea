"""One Control page: which form is open, what a tap does, and the receipt or question after it."""

import logging
import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from megakit import registry
from megakit.backups.missing import MISSING
from megakit.core import limits
from megakit.core.books import Books, require
from megakit.core.engine import Engine
from megakit.core.errors import DependentEntriesError, MegakitError, RuleError, TurnChangedError
from megakit.core.events import Entry
from megakit.core.log import DAMAGE
from megakit.core.text import Message
from megakit.desks import answers
from megakit.desks.desk_form import DeskForm
from megakit.desks.header import header
from megakit.desks.shared import SHARED_FORMS
from megakit.desks.warnings import warnings
from megakit.hall.following import CurrentGame
from megakit.pages import board
from megakit.pages.page import Frame, Page, Said, Tap
from megakit.ui.form import Attempt, Form, notice
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, Node, h

logger = logging.getLogger("megakit")

DrawAny = Callable[[DeskForm], Child]


def forms_of(game: str) -> dict[str, DrawAny]:
    return {**registry.find(game).forms().by_name, **SHARED_FORMS}


class Desk(Page):
    can_star = True

    def __init__(
        self,
        current: CurrentGame,
        first_form: str = "",
        alone: bool = False,
        only: DrawAny | None = None,
    ) -> None:
        """`alone` makes a dashboard of the first form. `only` makes a panel of any one."""
        super().__init__()
        self.current, self._only = current, only
        self.is_dashboard, self.has_navigation = alone, not (alone or only)
        self.on_entry: Callable[[Entry], None] = lambda entry: None
        self._unreported: list[Entry] = []
        self.draft: dict[str, Any] = {}
        self.uploads: dict[str, tuple[str, bytes]] = {}
        self.name = ""
        self.answer: Callable[[Any], Child] | None = None
        """What is shown along the bottom: a receipt, a refusal or a question."""
        self.held: dict[str, Any] = {}
        self._buttons_of_the_form: set[str] = set()
        self._first_form = first_form
        self._game_chosen_here = ""
        self._number = 0
        self._press = Tap()
        self._reply = Frame()
        self._draft_game: str | None = None
        self._last_frame = Frame()
        self._is_working = self._may_have_switched = False

    def receive(self, said: Said) -> None:
        super().receive(said)
        if self._is_working:
            return  # the browser says it all again once it is woken
        self._number, self._draft_game = said.number, said.game
        self.name = said.desk[: limits.NAME_LENGTH]
        if upload := said.upload:
            self.uploads[upload.key] = (upload.name, upload.data)
        form_before, press = self.draft.get("view/form"), said.press
        if press and press.submission != self._press.submission:
            self.draft, self._press = dict(press.values), press
            self._reply = Frame(settled=press.submission, clear=None, set={})
            self._guarded(self._run_press)
        self.draft = dict(said.values)
        if press:  # the browser has not yet seen the answer, so its values are from before it
            self._reply["unfinished"] = self._reply["clear"] is None and self.answer is not None
            self._apply_reply()
        elif self.draft.get("view/form") != form_before:
            self.answer, self.held = None, {}

    def shown(self) -> None:
        while self._unreported:
            self.on_entry(self._unreported.pop(0))

    def frame(self) -> Frame:
        is_working = self._is_working  # another thread ends it
        if is_working and self._last_frame:
            return self._last_frame
        if self._may_have_switched:
            self.current.look_again()
            self.current.refresh()
            self._game_chosen_here, self._may_have_switched = self._game_id, False
        if self._draft_game not in (None, self._game_id):
            by_another = self._draft_game and self._game_id not in ("", self._game_chosen_here)
            if by_another and self.has_navigation:
                self.answer, self._game_chosen_here = answers.other_game, ""
            self.draft, self.held, self._draft_game = {}, {}, None
        engine = self.current.engine
        turn = engine.state["turn"] if engine else 0
        about = Frame(game=self._game_id, form=self._form_name, turn=turn, number=self._number)
        self._last_frame = Frame(tree=self._tree()) | about
        return self._last_frame if is_working else self._last_frame | self._reply

    def enter(
        self, action: dict[str, Any], scope: str, after: Mapping[str, Any], turn: int | None = None
    ) -> None:
        """Submit an action for the button being pressed, or ask what must be asked first."""
        if turn is None:
            turn = min(self._press.turn, self.draft.get(f"{scope}/_turn") or self._press.turn)
        button = self._press.id if self._press.id in self._buttons_of_the_form else ""
        self.retry(Attempt(action, scope, dict(after), turn, button))

    def retry(self, attempt: Attempt) -> None:
        self._require_sound()
        try:
            # Ending a turn names its own turn, and has a better answer for the slower desk.
            expected = None if attempt.action["action"] == "end_turn" else attempt.turn
            entry = self._submit(attempt.action, expected)
        except RuleError as error:
            self.answer = partial(answers.ask_reason, error, attempt)
        except TurnChangedError as error:
            self.answer = partial(answers.ask_turn, error, attempt)
        else:
            self._give_receipt(entry)
            self.finish(attempt.scope, attempt.after)

    def undo(self, entry_id: int, also: list[int] | None = None, sure: bool = False) -> None:
        self._require_sound()
        engine = self.engine
        ids = [*(engine.entry(entry_id).restores or [entry_id]), *(also or ())]
        ids = [n for n in ids if not sure and engine.can_undo(engine.entry(n))]
        if shown := self._shown_by(ids):
            go_on = partial(self.undo, entry_id, also, True)
            self.answer = partial(answers.ask_to_show, shown, "action.undo", go_on)
            return
        try:
            self._reversed(engine.undo(entry_id, also, self.name, self._submission))
        except DependentEntriesError as error:
            self.answer = partial(answers.ask_dependents, entry_id, error.entries)

    def put_back(self, undo_id: int, sure: bool = False) -> None:
        self._require_sound()
        undone = self.engine.entry(undo_id)
        ids = undone.voids if not sure and self.engine.can_put_back(undone) else []
        if shown := self._shown_by(ids):
            go_on = partial(self.put_back, undo_id, True)
            self.answer = partial(answers.ask_to_show, shown, "desk.put_back", go_on)
            return
        try:
            self._reversed(self.engine.put_back(undo_id, self.name, self._submission))
        except MegakitError as error:
            if error.code != "error.in_the_way":
                raise
            self.answer = partial(answers.in_the_way, error)

    def finish(self, scope: str, after: Mapping[str, Any] | None = None, goto: str = "") -> None:
        """Empty a card's inputs, fill in `after`, and send the browser to `goto` if given."""
        self._reply |= Frame(clear=scope, set=dict(after or {}), goto=goto)
        self.uploads = {k: v for k, v in self.uploads.items() if not k.startswith(f"{scope}/")}

    def slowly(self, work: Callable[[], object]) -> None:
        """For a button that makes or restores a game. It is answered when that is done."""

        def work_and_answer() -> None:
            self._guarded(work)
            self._may_have_switched, self._is_working = True, False

        self._is_working = True
        self.apart(work_and_answer)

    def download(self, name: str, make: Callable[[], bytes]) -> None:
        def work() -> None:
            data = make()
            self.answer = answers.done(self.t("desk.downloading", name=name))
            if self.send:
                self.send({"type": "download", "name": name}, [data])

        self.answer = answers.done(self.t("desk.preparing", name=name))
        self.apart(lambda: self._guarded(work))

    @property
    def engine(self) -> Engine:
        assert self.current.engine is not None
        return self.current.engine

    @property
    def state(self) -> Mapping[str, Any]:
        return self.engine.state

    def preview(self, action: Mapping[str, Any]) -> Books[Any]:
        return self.engine.preview(action)

    def board(self) -> Node:
        return board.draw(self.engine.public(), self.t)

    def choices(self, form: Form[Any], code: str) -> Mapping[str, Options]:
        return registry.of(self.engine.state).forms().choices(form, code)

    @property
    def _submission(self) -> str:
        return self._press.submission

    def _submit(self, action: dict[str, Any], turn: int | None) -> Entry:
        return self.engine.submit(action, self.name, self._submission, turn)

    def _receipt(self, entry: Entry) -> answers.Answer:
        return partial(answers.receipt, entry)

    def _sayable(self, error: Exception) -> MegakitError:
        """A failure, as this page may be told of it."""
        if isinstance(error, MegakitError):
            return error
        logger.exception("A form failed")
        return MegakitError("desk.fault", fault=repr(error)[:200])

    def _top(self, form: DeskForm, name: str) -> tuple[Child, Child]:
        """The header, and what stands above the form."""
        top = header(form, list(self._forms), name) if self.has_navigation else None
        return top, warnings(form)

    def _require_sound(self) -> None:
        """No backup would hold an entry that went into a damaged file."""
        problem = self.current.problem
        require(not self.current.left_behind, "notebook.left_behind")
        require(not (problem and problem.code in DAMAGE), "desk.repair_first")
        require(not (problem and problem.code in MISSING), "desk.restore_first")

    def _shown_by(self, reversing: list[int]) -> list[Message]:
        """A question for each secret that would be seen more widely."""
        audiences = registry.of(self.engine.state).forms().audiences
        if not (reversing and (before := audiences(self.state))):
            return []
        with self.engine.trying_to_reverse(reversing):
            after = audiences(self.state)
        return [after[k][1] for k in before if k in after and after[k][0] > before[k][0]]

    def _reversed(self, entry: Entry) -> None:
        self._give_receipt(entry)
        as_typed = registry.of(self.engine.state).forms().as_typed
        for number in entry.reverses:
            typed = as_typed(self.state, self.engine.entry(number))
            self._reply["set"] |= typed if entry.voids else dict.fromkeys(typed)

    def _give_receipt(self, entry: Entry) -> None:
        self.answer = self._receipt(entry)
        self._unreported.append(entry)

    def _new_form(self) -> DeskForm:
        """The start page speaks of every game, so it is not tied to one's texts."""
        t = self.t if self._form_name == "start" else self.engine.rules.translator(self.t.lang)
        return DeskForm(self, t, self.current)

    @property
    def _game_id(self) -> str:
        engine = self.current.engine
        if engine is None:  # a file that cannot be opened just now is not another game
            return self._draft_game or "" if self.current.problem else ""
        return f"{engine.identity} {engine.log.path}"

    @property
    def _forms(self) -> dict[str, DrawAny]:
        if self._only:
            return {self._first_form: self._only}
        if self.current.engine is None:
            return {"start": SHARED_FORMS["start"]}
        return forms_of(self.current.engine.rules.name)

    @property
    def _form_name(self) -> str:
        wanted = (self.draft.get("view/form") if self.has_navigation else None, self._first_form)
        return next(name for name in (*wanted, *self._forms) if name in self._forms)

    def _run_press(self) -> None:
        engine, name = self.current.engine, self._press.id
        readable = self.current.problem is None  # a damaged game must not block the way out of it
        if engine and readable and (entry := engine.submitted(self._submission)):
            # It went in, but the answer was lost with the connection.
            self.answer = self._receipt(entry)
            scopes = {key.rpartition("/")[0] for key in self.draft} - {"view"}
            self.finish(
                max((s for s in scopes if f"{name} ".startswith(f"{s} ")), key=len, default="")
            )
            return
        form = self._new_form()
        self._draw(form)
        if name not in form.commands or self._draft_game != self._game_id:
            raise self.current.problem or self._why_the_button_went()
        self.answer, self.held = None, {}
        form.commands[name]()
        self._may_have_switched = True

    def _why_the_button_went(self) -> MegakitError:
        engine, turn = self.current.engine, self._press.turn
        if engine and self._draft_game == self._game_id and engine.state["turn"] > turn:
            return MegakitError("desk.turn_went", turn=turn, open=engine.state["turn"])
        return MegakitError("desk.button_went")

    def _apply_reply(self) -> None:
        cleared = f"{self._reply['clear']}/"
        kept = {key: value for key, value in self.draft.items() if not key.startswith(cleared)}
        self.draft = {k: v for k, v in (kept | self._reply["set"]).items() if v is not None}

    def _guarded(self, run: Callable[[], object]) -> None:
        """An exception in a widget's handler would otherwise appear nowhere."""
        try:
            run()
        except Exception as error:
            self.answer = answers.refusal(self._sayable(error))

    def _tree(self) -> Node:
        return self._draw(self._new_form())

    def _draw(self, form: DeskForm) -> Node:
        self.stale_at = math.inf
        name = self._form_name
        if not self.has_navigation and name != self._first_form:
            return h(".desk", h("main", warnings(form), notice(self.t("board.waiting"))))
        top, above = self._top(form, name)
        locked_out = (
            self.current.engine is None
            and getattr(self.current.problem, "code", "") == "error.game_busy"
        )
        shown = None if locked_out else self._drawn(self._forms[name], form)
        self._buttons_of_the_form = set(form.entries)
        body = h("main", above, shown, data_card=name)
        answer = self.answer and self._drawn(self.answer, form)
        return h(".desk", top, body, h("footer", form.footnotes, answer))

    def _drawn(self, draw: DrawAny, form: DeskForm) -> Child:
        try:
            return h("", draw(form)).children
        except Exception as error:  # one broken form must not take the others with it
            unreadable = isinstance(error, MegakitError) and self.current.problem
            return None if unreadable else notice(form.t.say(self._sayable(error).message), "bad")
