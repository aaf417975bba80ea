"""What a form is written with. A form is a function from a `Form` to a tree of nodes.

It is called again for every tap and every new entry, and keeps nothing between calls.
"""

import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from megakit.core.books import Books
from megakit.core.errors import MegakitError
from megakit.core.keeper import Keeper
from megakit.forms.card import Card, Options
from megakit.forms.generated import add_fields
from megakit.ui.nodes import Child, Node, h

if TYPE_CHECKING:
    from megakit.forms.desk import Desk

S = TypeVar("S", bound=Mapping[str, Any])


class Form(Generic[S]):
    def __init__(self, desk: "Desk") -> None:
        self.desk = desk
        self.t = desk.t
        self.draft = desk.draft
        self.hall = desk.current.hall
        self.commands: dict[str, Callable[[], object]] = {}

    @property
    def keeper(self) -> Keeper:
        assert self.desk.current.keeper is not None
        return self.desk.current.keeper

    @property
    def state(self) -> S:
        return cast(S, self.keeper.state)

    def now(self) -> float:
        """The time. A form that asks for it is redrawn as time passes."""
        self.desk.follows_the_clock = True
        return time.time()

    def card(self, code: str, /, **fixed: Any) -> Card:
        """A card that builds one action. `fixed` holds the fields that need no input."""
        return Card(self, code, fixed)

    def generated(
        self, code: str, fixed: Mapping[str, Any] | None = None, /, **options: Options
    ) -> Node:
        """A folded card made from the action's own fields. `options` lists what ids can be."""
        card = self.card(code, **(fixed or {}))

        def fill() -> Node:
            add_fields(card, options)
            return card.node()

        return self.fold(code, self.t(f"action.{code}"), fill)

    def enter(self, label: Child, code: str, /, css: str = "", **fields: Any) -> Node:
        """A button that enters an action in one tap."""
        return self.card(code, **fields).button(label, css)

    def command(self, label: Child, name: str, run: Callable[[], object], css: str = "") -> Node:
        """A button that calls `run`. Its `name` must say what it acts on: a tap is matched to a
        button by name, so one on a page that has since changed does nothing."""
        self.commands[name] = run
        return h(f"button.{css}", label, data_id=name)

    def download(self, label: str, file_name: str, make: Callable[[], bytes]) -> Node:
        """A button that saves a file. `make` runs in a thread, so it must open its own session."""
        return self.command(
            label, f"download {file_name}", lambda: self.desk.download(file_name, make)
        )

    def link(self, label: Child, form: str, also: Mapping[str, Any] | None = None) -> Node:
        """A button that opens another form, with `also` filled in there."""
        return h("button", label, data_change={"set": {"view/form": form, **(also or {})}})

    def tabs(self, name: str, options: Options, default: Any = None) -> tuple[Any, Node]:
        """A choice of what to look at. Unlike a card's input, it stays after an entry."""
        values = [value for value, _ in options]
        chosen = self.draft.get(f"view/{name}", default)
        if chosen not in values:
            chosen = default if default in values else next(iter(values), None)
        buttons = [
            h(
                "button",
                label,
                aria_pressed=value == chosen or "false",
                data_change={"set": {f"view/{name}": value}},
            )
            for value, label in options
        ]
        pin = None if chosen is None else {f"view/{name}": chosen}
        return chosen, h(".row.fill", buttons, role="group", data_card=f"tabs {name}", data_pin=pin)

    def fold(self, name: str, label: Child, fill: Callable[[], Child]) -> Node:
        """A section that is only built once it is opened."""
        key = f"view/open {name}"
        is_open = bool(self.draft.get(key))
        change = {"toggle": {"key": key, "from": False}}
        button = h("button.unfold", label, aria_expanded=is_open or "false", data_change=change)
        return h(
            ".fold", button, h(".stack", fill()) if is_open else None, data_card=f"fold {name}"
        )

    def charts(self, name: str, label: Child, fill: Callable[[], Child]) -> Child:
        """Open on a dashboard, but folded among the forms: loading plotly.js stalls a phone."""
        return self.fold(name, label, fill) if self.desk.has_navigation else fill()

    def preview(self, action: Mapping[str, Any]) -> Books[Any] | MegakitError:
        try:
            return self.keeper.preview(action)
        except MegakitError as error:
            return error


def section(title: Child, *children: Child) -> Node:
    return h("section.card", h("h2", title), children)


def item(text: Child, *buttons: Child) -> Node:
    """One line of a list, with its buttons at the end."""
    return h(".item", h("div", text), buttons)


def notice(text: Child, tone: str = "warn") -> Node:
    return h(f"p.notice.{tone}", text)
