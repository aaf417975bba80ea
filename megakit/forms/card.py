"""A card: the inputs of one action. Each method adds an input and returns its present value."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from megakit.core import countries, limits
from megakit.core.describe import event_lines
from megakit.core.errors import MegakitError
from megakit.core.text import Translator, catalogue
from megakit.ui.nodes import Child, Node, h

if TYPE_CHECKING:
    from megakit.forms.form import Form

Options = Sequence[tuple[Any, Child]]
"""Values with their labels, so that a translation never becomes data."""

MOST_BUTTONS = 12


class Card:
    def __init__(self, form: "Form[Any]", code: str, fixed: Mapping[str, Any]) -> None:
        self.form, self.t, self.code = form, form.t, code
        self.values = dict(fixed)
        self.scope = " ".join([code, *(_plain(value) for value in fixed.values())])
        self.after: dict[str, Any] = {}
        """Draft values to set once the entry is in, such as the next tab to open."""
        self._children: list[Child] = []

    def add(self, *children: Child) -> None:
        self._children.extend(children)

    def node(self, title: Child = None, css: str = "") -> Node:
        heading = None if title is None else h("h2", title)
        return h(f"section.card.{css}", heading, self._children, data_card=self.scope)

    def key(self, name: str) -> str:
        return f"{self.scope}/{name}"

    def get(self, name: str, default: Any = None) -> Any:
        return self.form.draft.get(self.key(name), default)

    def choice(self, name: str, options: Options, default: Any = None, label: str = "") -> Any:
        """One of several. Nothing is chosen unless there is a `default`."""
        if len(options) > MOST_BUTTONS:
            return self.menu(name, options, default, label)
        value = self._among(name, options, default)
        label = label or field_name(name, self.t)
        buttons = self._option_buttons(name, options) or h("span.hint", self.t("card.nothing"))
        group = h(".row.fill", buttons, role="group", aria_label=label)
        self.add(h(".field", h("span", label), group, data_card=name, data_pin=self._pin(name)))
        return value

    def menu(
        self,
        name: str,
        options: Options,
        default: Any = None,
        label: str = "",
        blank: str = "",
        shortcuts: Options = (),
    ) -> Any:
        """One of many, with a button each for the likeliest in `shortcuts`."""
        value = self._among(name, options, default)
        items = [h("option", text, value=option) for option, text in options]
        if default is None or value is None:
            items.insert(0, h("option", blank or self.t("card.choose"), value=""))
        label = label or field_name(name, self.t)
        box = h("select", items, data_key=self.key(name), data_initial=value, aria_label=label)
        quick = h(".row.fill", self._option_buttons(name, shortcuts)) if shortcuts else None
        self.add(
            h(".field", h("span", label), quick, box, data_card=name, data_pin=self._pin(name))
        )
        return value

    def country(
        self,
        name: str = "country",
        default: str | None = None,
        label: str = "",
        shortcuts: Options = (),
    ) -> Any:
        names = [(code, self.t.country(code)) for code in countries.alphabetical(self.t.lang)]
        return self.menu(name, names, default, label, shortcuts=shortcuts)

    def stepper(
        self, name: str, default: int = 0, low: int = 0, high: int = limits.AMOUNT, label: str = ""
    ) -> int:
        """A number. What is typed goes to the action unchanged: a bad one is refused, not bent."""
        written = self.get(name, default)
        try:
            self.values[name] = value = int(str(written).replace("−", "-")[:20])
        except ValueError:
            self.values[name], value = written, default
        label = label or field_name(name, self.t)
        step = {"key": self.key(name), "from": default, "low": low, "high": high}
        less, more = (
            h("button", sign, aria_label=f"{label} {sign}", data_change={"step": step | {"by": by}})
            for sign, by in (("−", -1), ("+", 1))
        )
        keyboard = "numeric" if low >= 0 else None  # a phone's number pad has no minus
        box = h(
            "input",
            data_key=self.key(name),
            data_initial=default,
            inputmode=keyboard,
            aria_label=label,
        )
        self.add(h(".stepper", h("span", label), less, box, more, data_card=name))
        return value

    def toggle(self, name: str, default: bool = False, label: str = "") -> bool:
        self.values[name] = value = bool(self.get(name, default))
        change = {"toggle": {"key": self.key(name), "from": default}}
        label = label or field_name(name, self.t)
        self.add(
            h(
                "button.toggle",
                label,
                aria_pressed=value or "false",
                data_change=change,
                data_card=name,
            )
        )
        return value

    def text(self, name: str, default: str = "", label: str = "", lines: int = 1) -> str:
        self.values[name] = value = str(self.get(name, default))
        tag, rows = ("textarea", lines) if lines > 1 else ("input", None)
        box = h(tag, data_key=self.key(name), data_initial=default, rows=rows, autocomplete="off")
        label = box.attributes["aria-label"] = label or field_name(name, self.t)
        self.add(h("label.field", h("span", label), box, data_card=name))
        return value

    def upload(self, name: str, label: str, accept: str, limit: int) -> tuple[str, bytes] | None:
        """A file's name and content. It is not part of the action."""
        desk, key = self.form.desk, self.key(name)
        chosen = desk.uploads.get(key)
        box = h("input", type="file", accept=accept, data_upload=key, data_limit=limit)
        shown = h("b", chosen[0] if chosen else self.t("card.choose_file"))
        self.add(h("label.field.upload", h("span", label), box, shown, data_card=name))
        if chosen:
            self.add(
                self.form.command(
                    self.t("card.remove_file"), f"remove {key}", lambda: desk.uploads.pop(key)
                )
            )
        return chosen

    def action(self, **more: Any) -> dict[str, Any]:
        values = self.values | more
        return {"action": self.code, **{k: v for k, v in values.items() if v is not None}}

    def button(self, label: Child, css: str = "", **more: Any) -> Node:
        """A button that enters the action, with `more` fields of its own."""
        name = " ".join([self.scope, *(f"{key}={_plain(value)}" for key, value in more.items())])
        desk = self.form.desk
        return self.form.command(
            label, name, lambda: desk.enter(self.action(**more), self.scope, self.after), css
        )

    def submit(self, label: str = "") -> None:
        self.add(self.button(label or self.t("card.enter"), "primary"))

    def outlook(self, *, results: bool = True, **more: Any) -> None:
        """Show what entering would do, and any rule that it would break."""
        books = self.form.preview(self.action(**more))
        if isinstance(books, MegakitError):
            self.add(self.obstacle(books))
            return
        if results and not books.dice.drawn:
            self.add([h("p.hint", line) for line in event_lines(books.events, self.t)])
        self.add([h("p.notice.warn", self.t.say(breach)) for breach in books.breaches])

    def obstacle(self, error: MegakitError) -> Node | None:
        """Why the card cannot be entered, unless that is just a field still to fill in."""
        if error.message.get("problem", {}).get("msg") == "invalid.missing":
            return None
        return h("p.notice.bad", explain(error, self.t))

    def _among(self, name: str, options: Options, default: Any) -> Any:
        # Matched by id, so a selection survives a change in the list; a menu sends its ids as text.
        by_text = {str(option): option for option, _ in options}
        self.values[name] = value = by_text.get(str(self.get(name, default)))
        return value

    def _option_buttons(self, name: str, options: Options) -> list[Node]:
        return [
            h(
                "button",
                text,
                aria_pressed=option == self.values[name] or "false",
                data_change={"set": {self.key(name): option}},
            )
            for option, text in options
        ]

    def _pin(self, name: str) -> dict[str, Any] | None:
        """A default is sent back with the tap, in case another desk has changed it meanwhile."""
        value = self.values[name]
        return None if value is None else {self.key(name): value}


def field_name(name: str, t: Translator) -> str:
    return t(f"field.{name}")


def explain(error: MegakitError, t: Translator) -> str:
    """A refusal in words, calling a field by the label that the form gives it."""
    message = error.message
    if message["msg"] == "invalid.field" and f"field.{message['field']}" in catalogue():
        message = message | {"field": field_name(message["field"], t)}
    return t.say(message)


def _plain(value: Any) -> str:
    return str(value).replace("/", "|")
