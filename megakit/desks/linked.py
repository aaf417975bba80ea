"""The pages that a private link opens: a team's own, and a trusted helper's one job."""

import hashlib
from collections.abc import Callable, Mapping
from itertools import takewhile
from typing import Any

from megakit import registry
from megakit.core.books import Books, require
from megakit.core.errors import DependentEntriesError, MegakitError, RuleError
from megakit.core.events import Entry, Event, clone
from megakit.core.text import Translator
from megakit.desks import answers
from megakit.desks.desk import Desk, DrawAny
from megakit.desks.desk_form import DeskForm
from megakit.desks.header import bar, tab
from megakit.desks.projector import slide_on_show
from megakit.hall.following import CurrentGame
from megakit.hall.links import Link
from megakit.house.board import status_line
from megakit.pages import board
from megakit.pages.page import Said
from megakit.parts.forms import Job
from megakit.ui.form import Form, notice
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, Node, h
from megakit.ui.panels import marks, simulated_tag

MOST_COUNTED = 20
_TO_MEND = ("desk.repair_first", "desk.restore_first")


def submission_of(link: Link, chosen: str) -> str:
    """A link chooses its own ids, so it must not be able to name anyone else's entry."""
    return hashlib.sha256(f"{link}{chosen!a}".encode()).hexdigest()


def sayable(error: MegakitError) -> MegakitError:
    """A fault of the laptop's is told without its paths."""
    about_the_file = "path" in error.message or error.code in ("desk.fault", *_TO_MEND)
    return MegakitError("link.unavailable") if about_the_file else error


class LinkedDesk(Desk):
    """`allow` is called before each entry, and refuses one that comes too soon after the rest."""

    can_star = False

    def __init__(self, current: CurrentGame, link: Link, allow: Callable[[], None]) -> None:
        super().__init__(current)
        self.link, self._allow = link, allow

    def choices(self, form: Form[Any], code: str) -> Mapping[str, Options]:
        return {}

    @property
    def _game_id(self) -> str:
        return "linked"  # its key belongs to one game

    @property
    def _submission(self) -> str:
        return submission_of(self.link, super()._submission)

    def _submit(self, action: dict[str, Any], turn: int | None) -> Entry:
        self._allow()
        require(not action.get("override"), "link.not_this_job")
        try:
            return super()._submit(self._permitted(action), turn)
        except RuleError as error:
            raise MegakitError("link.only_control_allows", rule=error.message["rule"]) from None

    def _permitted(self, action: Mapping[str, Any]) -> dict[str, Any]:
        raise NotImplementedError

    def preview(self, action: Mapping[str, Any]) -> Books[Any]:
        return super().preview(self._permitted(action))

    def _give_receipt(self, entry: Entry) -> None:
        self.answer = self._receipt(entry)

    def _sayable(self, error: Exception) -> MegakitError:
        return sayable(super()._sayable(error))

    def _top(self, form: DeskForm, name: str) -> tuple[Child, Child]:
        t, problem = form.t, self.current.problem
        public: Any = self.shared("public", lambda: clone(self.engine.public()))
        trouble = notice(board.trouble(problem.code, t), "bad") if problem else None
        slide = self.shared(("slide", t.lang), lambda: slide_on_show(self.engine, t.lang))
        tag = simulated_tag(public, t)
        return bar(t, status_line(public, t), self._tabs(form.t, name)), [
            trouble,
            board.banner(public),
            slide,
            tag and h("p", tag),
        ]

    def _tabs(self, t: Translator, open_name: str) -> Node | None:
        return None


class TeamDesk(LinkedDesk):
    """Its forms are given the team's view for a state, and whatever they enter is a request."""

    view: Mapping[str, Any] = {}
    _on_show: object = None

    def look(self) -> bool:
        """Take in the game as it stands. False if nothing that the team may know has changed."""
        state = self.engine.state
        private = require(registry.of(state).private, "error.no_team_pages")
        public = self.shared("public", lambda: clone(self.engine.public()))
        own = self.shared(self.link, lambda: public | clone(private(state, self.link.name)))
        before, self.view = self.view, own
        was_on, self._on_show = self._on_show, self.shared("show", lambda: repr(state["plenary"]))
        return bool(self.view != before or was_on != self._on_show)

    def _tree(self) -> Node:
        """A team's phones mostly show the same."""
        if self.answer:
            return super()._tree()
        key, draw = (self.link, self.t.lang, repr(self.draft), repr(self.held)), super()._tree
        tree, held, self.stale_at = self.shared(key, lambda: (draw(), self.held, self.stale_at))
        self.held = dict(held)
        return tree

    @property
    def state(self) -> Mapping[str, Any]:
        return self.view

    @property
    def _forms(self) -> dict[str, DrawAny]:
        return dict(registry.of(self.view).forms().team_forms)

    def _tabs(self, t: Translator, open_name: str) -> Node:
        """Each counts what has come since it was last on screen."""
        items = registry.of(self.view).forms().team_items(self.view)
        counted = {name: marks(items.get(name, ())[-MOST_COUNTED:]) for name in self._forms}
        tabs = []
        for name, own in counted.items():
            seen = str(self.draft.get(f"view/kept seen {name}", "")).split()
            count = 0 if name == open_name else len(set(own) - set(seen))
            also = {f"view/kept seen {n}": " ".join(counted[n]) for n in (open_name, name)}
            tabs.append(tab(t(f"form.{name}"), name, name == open_name, count, also))
        return h("nav", tabs)

    def preview(self, action: Mapping[str, Any]) -> Books[Any]:
        """Only what the team can foresee, and nothing of what would go in at once."""
        books = super().preview(action)
        books.events = list(takewhile(lambda event: event.op != "copy", books.events))
        return books

    def _permitted(self, action: Mapping[str, Any]) -> dict[str, Any]:
        fields, own = dict(action), {"team": self.link.name}
        if fields["action"] in ("request", "withdraw_request"):
            return fields | own
        replaces = fields.pop("replaces", None)
        return {"action": "request", "asks": fields, "replaces": replaces, **own}

    def receive(self, said: Said) -> None:
        self.look()
        super().receive(said)
        if said.press:
            self.look()

    def _receipt(self, entry: Entry) -> answers.Answer:
        """Left on screen, it would pass for the next turn's."""
        done = answers.done(self.t(f"link.done.{entry.action}"))
        return lambda form: done(form) if self.view["turn"] == entry.turn else None


class JobDesk(LinkedDesk):
    """Its form is given a part of the state, and can enter only that job's actions."""

    @property
    def _job(self) -> Job:
        return registry.of(self.engine.state).forms().jobs[self.link.name]

    @property
    def state(self) -> Mapping[str, Any]:
        return self._job.sees(self.engine.state)

    @property
    def _forms(self) -> dict[str, DrawAny]:
        title = h("h1", self.t(f"job.{self.link.name}"))
        return {self.link.name: lambda form: [title, self._job.draw(form)]}

    def _permitted(self, action: Mapping[str, Any]) -> dict[str, Any]:
        require(action["action"] in self._job.actions, "link.not_this_job")
        return dict(action)

    def preview(self, action: Mapping[str, Any]) -> Books[Any]:
        books = super().preview(action)
        books.events = self._readable(books.events)
        return books

    def undo(self, entry_id: int, also: list[int] | None = None, sure: bool = False) -> None:
        """Only its own receipt has the button. What rests on the entry may be secret."""
        self._require_sound()
        self._allow()
        may = self._job.undoes(self.engine.state, self.engine.entry(entry_id))
        require(may, "link.not_this_job")
        try:
            self._give_receipt(self.engine.undo(entry_id, None, self.name, self._submission))
        except DependentEntriesError:
            raise MegakitError("link.ask_control_to_undo") from None

    def _receipt(self, entry: Entry) -> answers.Answer:
        if entry.voids:
            return answers.done(self.t("told.undone", entries=[f"#{entry.voids[0]}"]))
        seen = entry._replace(events=self._readable(entry.events))
        return lambda form: answers.receipt(seen, form, self._job.undoes(self.engine.state, entry))

    def _readable(self, events: list[Event]) -> list[Event]:
        told = ("told.text", *self._job.told)
        return [e for e in events if e.op == "tell" and e.value["msg"].startswith(told)]
