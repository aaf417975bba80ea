"""What a form is written with. A form is a function from a `Form` to a tree of nodes.

It is called again for every tap and every new entry, and keeps nothing between calls.
"""

import time
from collections.abc import Callable, Collection, Mapping
from typing import Any, Generic, NamedTuple, Protocol, cast

from megakit.core.books import Books, S, S_co, T, require
from megakit.core.describe import event_lines
from megakit.core.engine import Engine
from megakit.core.errors import MegakitError
from megakit.core.text import Translator
from megakit.ui.inputs import Inputs, Options, explain
from megakit.ui.nodes import Child, Node, h, text_in, walk
from .inputs import switch

_GO_ON = "go on"
ROW = "#"
"""In an input's name, this begins the mark of a row that the game holds."""


class Attempt(NamedTuple):
    """An entry that is waiting for Control's answer to a question."""

    action: dict[str, Any]
    scope: str
    after: dict[str, Any]
    turn: int
    button: str
    """The button of the form that sent it, if it was one of those."""


class Host(Protocol):
    """What a form asks of the page that shows it. `desks.desk.Desk` is one."""

    name: str
    draft: dict[str, Any]
    uploads: dict[str, tuple[str, bytes]]
    answer: Callable[[Any], Child] | None
    held: dict[str, Any]
    stale_at: float
    has_navigation: bool
    is_dashboard: bool
    can_star: bool

    @property
    def engine(self) -> Engine: ...
    @property
    def state(self) -> Mapping[str, Any]: ...
    def preview(self, action: Mapping[str, Any]) -> Books[Any]: ...
    def board(self) -> Node: ...
    def choices(self, form: "Form[Any]", code: str) -> Mapping[str, Options]: ...
    def enter(
        self, action: dict[str, Any], scope: str, after: Mapping[str, Any], turn: int | None = None
    ) -> None: ...
    def retry(self, attempt: Attempt) -> None: ...
    def undo(self, entry_id: int, also: list[int] | None = None, sure: bool = False) -> None: ...
    def put_back(self, undo_id: int, sure: bool = False) -> None: ...

    def finish(
        self, scope: str, after: Mapping[str, Any] | None = None, goto: str = ""
    ) -> None: ...
    def download(self, name: str, make: Callable[[], bytes]) -> None: ...
    def slowly(self, work: Callable[[], object]) -> None: ...
    def worked_out(self, name: str, source: object, make: Callable[[], T]) -> T | None: ...


class Form(Generic[S_co]):
    """One drawing of one page. Read `state`, word with `t`, and build cards and buttons."""

    def __init__(self, host: Host, t: Translator) -> None:
        self.host, self.t, self.draft = host, t, host.draft
        self.commands: dict[str, Callable[[], object]] = {}
        self.entries: dict[str, Callable[[], dict[str, Any]]] = {}
        """By its name, the action that each button would enter as the inputs now stand."""
        self.footnotes: list[Child] = []

    @property
    def state(self) -> S_co:
        """For Control, the whole state, secrets included. Only actions change it."""
        return cast(S_co, self.host.state)

    def now(self) -> float:
        """The time. A form that asks for it is redrawn as time passes."""
        self.redraw_at(0)
        return time.time()

    def redraw_at(self, moment: float) -> None:
        """Have the form drawn again at this time, although nothing has been entered."""
        self.host.stale_at = min(self.host.stale_at, moment)

    def held(self, name: str, value: T) -> T:
        """`value` as it was when this form was opened or last tapped, so a list can hold still."""
        return cast(T, self.host.held.setdefault(name, value))

    def overtaken(self, name: str, subject: T | None) -> T | None:
        """What this desk was looking at, if another has since put `subject` in its place.

        Draw `go_on` then, so that the next subject never turns up under the same buttons.
        """
        self.commands[_GO_ON] = lambda: None
        if subject is None:
            self.host.held.pop(name, None)
            return None
        seen = self.held(name, subject)
        return None if seen == subject else seen

    def go_on(self, text: str) -> Node:
        """Says what another desk has done, and waits for a tap."""
        button = h("button", self.t("desk.go_on"), data_id=_GO_ON)
        return h("section.card", notice(text), button, data_card=_GO_ON, role="status")

    def typed(self, scope: str) -> dict[str, Any]:
        """What the draft holds for a card, by name."""
        found = {key.rpartition("/"): value for key, value in self.draft.items()}
        return {
            name: value
            for (own, _, name), value in found.items()
            if own == scope and not name.startswith("_") and value != ""
        }

    def scopes(self, start: str) -> list[str]:
        """The cards that have anything in the draft, among those whose scope begins so."""
        found = dict.fromkeys(key.rpartition("/")[0] for key in self.draft if key.startswith(start))
        return [scope for scope in found if self.typed(scope)]

    def emptied(self, scope: str) -> dict[str, None]:
        """Draft values that empty a card."""
        return {key: None for key in self.draft if key.startswith(f"{scope}/")}

    def discard(self, label: Child, scope: str) -> Node:
        """A button that empties a card."""
        return h("button", label, data_change={"set": self.emptied(scope)})

    def stranded(self, keys: Collection[str]) -> None:
        """Show what the draft holds for inputs that have gone, until it is discarded."""
        notes = {key: key.replace("/", "/_said ") for key in keys if "/_" not in key}
        if lines := [h("div", self.draft.get(notes[key], self.draft[key])) for key in notes]:
            said = h("div", h("b", self.t("card.stranded")), lines)
            change = {"set": dict.fromkeys([*keys, *notes.values()])}
            discard = h("button", self.t("card.discard"), data_change=change)
            self.footnotes.append(h(".answer.asks", said, discard, role="alert"))

    def card(self, code: str, /, **fixed: Any) -> "Card":
        """A card that builds one action. `fixed` holds the fields that need no input."""
        self.host.engine.rules.action(code)
        return Card(self, code, fixed)

    def inputs(self, name: str, /, **fixed: Any) -> "Card":
        """A card whose inputs are for something other than an action."""
        return Card(self, name, fixed)

    def folded(self, code: str, fill: Callable[["Card"], object], /, **fixed: Any) -> Node:
        """A card for an action that is seldom needed. `fill` is called once it is opened."""

        def build() -> Node:
            fill(card := self.card(code, **fixed))
            return card.node()

        return self.fold(code, self.t(f"action.{code}"), build)

    def enter(self, label: Child, code: str, /, css: str = "", **fields: Any) -> Node:
        """A button that enters an action in one tap."""
        return self.card(code, **fields).button(label, css)

    def command(self, label: Child, name: str, run: Callable[[], object], css: str = "") -> Node:
        """A button that calls `run`. Its `name` must say what it acts on: a tap is matched to a
        button by name, so one on a page that has since changed does nothing."""
        self.commands[name] = run
        return h(f"button.{css}", label, data_id=name)

    def confirm(
        self, label: Child, name: str, question: Child, yes: "Draw[S_co]", css: str = ""
    ) -> Node:
        """A button that asks first, for what cannot easily be taken back. `yes` draws the next."""
        return self.opening(label, name, lambda form: form.question(question, yes(form)), css)

    def opening(self, label: Child, name: str, answer: "Draw[Any]", css: str = "") -> Node:
        """A button that shows `answer` along the bottom."""
        return self.command(label, name, lambda: setattr(self.host, "answer", answer), css)

    def asking(self, button: Node, question: Child) -> Node:
        """Likewise, for a button that is made already. Without a `question`, it is as it was."""
        name, css = (button.attributes.get(key, "") for key in ("data-id", "class"))
        if not question:
            return button
        return self.confirm(button.children, f"ask {name}", question, lambda _: button, css)

    def question(self, text: Child, button: Child, inputs: Child = None) -> Node:
        """An answer that waits for Control: `button`, or Cancel."""
        row = h(".row.fill", self.command(self.t("desk.cancel"), "dismiss", lambda: None), button)
        return h(".answer.asks", h("div", text), inputs, row, role="alertdialog")

    def download(self, label: str, file_name: str, make: Callable[[], bytes]) -> Node:
        """A button that saves a file. `make` runs in a thread, so it must open its own session."""
        return self.command(
            label, f"download {file_name}", lambda: self.host.download(file_name, make)
        )

    def link(self, label: Child, form: str, also: Mapping[str, Any] | None = None) -> Child:
        """A button that opens another form, with `also` filled in there. A lone form has none."""
        if not self.host.has_navigation:
            return None
        values = {"view/form": form, "view/menu": None, **(also or {})}
        return h("button", label, data_change={"set": values})

    def page_link(self, label: Child, address: str) -> Node:
        """A button that opens one of the server's pages in another tab, in this language."""
        href = f"{address}{'&' if '?' in address else '?'}lang={self.t.lang}"
        return h("a.button", label, href=href, target="_blank")

    def tabs(self, name: str, options: Options, default: Any = None) -> tuple[Any, Node]:
        """A choice of what to look at. Unlike a card's input, it stays after an entry."""
        values = [value for value, _ in options]
        if default is not None and self.held(f"tabs {name}", default) in values:
            default = self.held(f"tabs {name}", default)  # another desk's entry does not move it
        chosen = self.draft.get(f"view/{name}", default)
        if chosen not in values:
            chosen = default if default in values else next(iter(values), None)
        buttons = [
            switch(label, value == chosen, {"set": {f"view/{name}": value}})
            for value, label in options
        ]
        pin = None if chosen is None else {f"view/{name}": chosen}
        return chosen, h(".row.fill", buttons, role="group", data_card=f"tabs {name}", data_pin=pin)

    def fold(
        self, name: str, label: Child, fill: Callable[[], Child], is_open: bool = False
    ) -> Node:
        """A section that is only built once it is open."""
        key = f"view/open {name}"
        is_open = bool(self.draft.get(key, is_open))
        change = {"toggle": {"key": key, "from": is_open}}
        button = h("button.unfold", label, aria_expanded=is_open or "false", data_change=change)
        return h(
            ".fold.open" if is_open else ".fold",
            button,
            h(".stack", fill()) if is_open else None,
            data_card=f"fold {name}",
        )

    def charts(self, name: str, label: Child, fill: Callable[[], Child]) -> Child:
        """Open on a dashboard, but folded among the forms, where a chart would stall a phone."""
        return fill() if self.host.is_dashboard else self.fold(name, label, fill)

    def board(self) -> Child:
        """The board, as the room sees it."""
        return self.charts("board", self.t("board.public"), self.host.board)

    def preview(self, action: Mapping[str, Any]) -> Books[Any] | MegakitError:
        """What an action would do, or why it would be refused. Nothing is entered."""
        try:
            return self.host.preview(action)
        except MegakitError as error:
            return error


Draw = Callable[[Form[S]], Child]
"""A form, or the answer along the bottom of one."""


class Card(Inputs):
    """The inputs of one action, and the buttons that enter it."""

    _has_stranded = _is_unchanged = False

    def __init__(self, form: Form[Any], code: str, fixed: Mapping[str, Any]) -> None:
        super().__init__(" ".join([code, *map(_plain, fixed.values())]), form.draft, form.t)
        self.form, self.code, self.values = form, code, dict(fixed)
        self.after: dict[str, Any] = {}
        """Draft values to set once the entry is in, such as the next tab to open."""

    @property
    def name(self) -> str:
        """How the names of its buttons begin. A tap from before input was stranded misses."""
        return f"{self.scope} without" if self._has_stranded else self.scope

    def part(self) -> "Card":
        """More inputs, to be laid out apart. They are emptied with this card."""
        part = Card(self.form, self.code, {})
        part.scope, part.subject, part.t = self.scope, self.subject, self.t
        part._draft, part.usual, part.row = self._draft, self.usual, self.row
        return part

    def upload(self, name: str, label: str, accept: str, limit: int) -> tuple[str, bytes] | None:
        """A file's name and content. It is not part of the action."""
        uploads, key = self.form.host.uploads, self.key(name)
        chosen = uploads.get(key)
        box = h("input", type="file", accept=accept, data_upload=key, data_limit=limit)
        shown = h("b", chosen[0] if chosen else self.t("card.choose_file"))
        self.add(h("label.field.upload", h("span", label), box, shown, data_card=name))
        if chosen:
            remove = self.t("card.remove_file")
            self.add(self.form.command(remove, f"remove {key}", lambda: uploads.pop(key)))
        return chosen

    def action(self, **more: Any) -> dict[str, Any]:
        """The action in dict form, as the inputs stand."""
        values = self.values | more
        return {"action": self.code, **{k: v for k, v in values.items() if v is not None}}

    def button(self, label: Child, css: str = "", **more: Any) -> Node:
        """A button that enters the action, with `more` fields of its own."""
        name = " ".join([self.name, *(f"{key}={_plain(value)}" for key, value in more.items())])
        return self.named_button(label, name, css, **more)

    def named_button(self, label: Child, name: str, css: str = "", /, **more: Any) -> Node:
        """Likewise, under a name of your own."""
        make = self.form.entries[name] = lambda: self.action(**more)

        def enter() -> None:
            require(not self._is_unchanged, "card.unchanged")
            try:
                self.form.host.enter(make(), self.scope, self.after)
            except MegakitError as error:
                raise self._labelled(error) from None

        return self.form.command(label, name, enter, css)

    def submit(self, label: str = "", question: Child = None) -> None:
        """Add the button that enters the action. With a `question`, it asks that first."""
        self.add(self.form.asking(self.button(label or self.t("card.enter"), "primary"), question))

    def correct(self, fill: Callable[["Card"], object]) -> None:
        """Add inputs that start from what is there. Only those that were changed are entered."""
        untouched, fixed = self.part(), dict(self.values)
        untouched._draft = {}
        fill(untouched)
        fill(self)
        own = [key for key in self._draft if key.startswith(f"{self.scope}/")]
        rows = {word for key in _boxes(untouched) for word in key.split()}
        gone = [key for key in own if any(w[0] == ROW and w not in rows for w in key.split())]
        for key, menu in _boxes(self).items():
            offered = [option.attributes.get("value") for option in walk(menu)]
            if menu.tag == "select" and str(self._draft.get(key, "")) not in ("", *offered):
                gone.append(key)
        self.form.stranded(gone)
        self._has_stranded = bool(gone)
        usual = untouched.values
        self.values = fixed | {k: v for k, v in self.values.items() if v != usual.get(k)}
        self._is_unchanged = self.values == fixed

    def finish(self, *, results: bool = True) -> None:
        """End the card with its outlook and its button."""
        self.outlook(results=results)
        self.submit()

    def outlook(self, *, results: bool = True, **more: Any) -> None:
        """Show what entering would do, and any rule that it would break."""
        if books := self.tried(**more):
            if results and not books.dice.drawn:
                self.add([h("p.hint.outlook", line) for line in event_lines(books.events, self.t)])
            self.add([notice(self.t.say(breach)) for breach in books.breaches])

    def tried(self, **more: Any) -> Books[Any] | None:
        """What entering would do. If it would be refused, the card says why instead."""
        books = self.form.preview(self.action(**more))
        if isinstance(books, MegakitError):
            self.add(self.obstacle(books))
            return None
        return books

    def obstacle(self, error: MegakitError) -> Node | None:
        """Why the card cannot be entered, unless that is just a field still to fill in."""
        if error.code == "invalid.missing":
            return None
        return h("p.notice.bad", explain(self._labelled(error), self.t))

    def _labelled(self, error: MegakitError) -> MegakitError:
        """So that a refusal calls a menu's choice by its label, and a row by its name."""
        if error.message["msg"] == "invalid.field":
            options = (node for node in walk(self.node()) if node.tag == "option")
            labels = error.message["labels"] = {o.attributes["value"]: text_in(o) for o in options}
            labels[""] = self.t("field.name")
            rows = self.values.get(str(error.message["field"]).partition(".")[0])
            for n, row in enumerate(rows if isinstance(rows, list) else (), 1):
                labels[str(n)] = self.t.say((isinstance(row, dict) and row.get("name")) or n)
        return error


def _boxes(card: Card) -> dict[str, Node]:
    return {key: node for node in walk(card.node()) if (key := node.attributes.get("data-key"))}


def pressed(button: Node, is_chosen: bool) -> Node:
    """For a button that enters something, and shows what stands."""
    return button.having(aria_pressed=is_chosen or "false")


def _plain(value: Any) -> str:
    return str(value).replace("/", "|")


def section(title: Child, *children: Child) -> Node:
    """A titled box on a form."""
    return h("section.card", h("h2", title), children)


def columns(left: Child, right: Child) -> Node:
    """Two stacks, side by side where there is room."""
    return h(".columns.two", h(".stack", left), h(".stack", right))


def item(text: Child, *buttons: Child) -> Node:
    """One line of a list, with its buttons at the end."""
    return h(".item", h("div", text), buttons)


def notice(text: Child, tone: str = "warn") -> Node:
    """A line that stands out. Its tone is `good`, `warn` or `bad`."""
    return h(f"p.notice.{tone}", text)
