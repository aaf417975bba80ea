"""A group of inputs. Each method adds an input and returns its present value."""

from collections.abc import Mapping, Sequence
from typing import Any

from megakit.core import countries, limits
from megakit.core.countries import fold
from megakit.core.errors import MegakitError
from megakit.core.text import Translator
from megakit.ui.nodes import Child, Node, h, text_in

Options = Sequence[tuple[Any, Child]]
"""Values with their labels, so that a translation never becomes data."""

MOST_BUTTONS = 12
MOST_UNSEARCHED = 40


class Inputs:
    """What has been tapped and typed lives in the browser's draft, under the keys `scope/name`."""

    def __init__(self, scope: str, draft: Mapping[str, Any], t: Translator) -> None:
        self.scope, self.t = scope, t
        self.values: dict[str, Any] = {}
        self.subject = ""
        self.row = ""
        """What the inputs correct. The browser notes it beside their values, in case it goes."""
        self.usual: Mapping[str, Any] = {}
        """By name, what inputs start from in place of their defaults."""
        self._draft = draft
        self._children: list[Child] = []

    def add(self, *children: Child) -> None:
        """Put nodes or text after what is there so far."""
        self._children.extend(children)

    def node(self, title: Child = None, css: str = "") -> Node:
        """The finished card, to be placed on a form."""
        heading = None if title is None else h("h2", title)
        card = h(f"section.card.{css}", heading, self._children, data_card=self.scope)
        return card.having(data_row=self.row, data_clash=self.t("card.clash")) if self.row else card

    def key(self, name: str) -> str:
        """An input's key in the draft."""
        plain = f"{self.scope}/{name}"  # as it was filled in before any subject was chosen
        return plain if plain in self._draft or not self.subject else f"{plain} {self.subject}"

    def about(self, *subjects: object) -> None:
        """The inputs after this belong to these choices, and do not move to other ones."""
        chosen = (str(subject) for subject in subjects if subject is not None)
        self.subject = " ".join(chosen).replace("/", "|")

    def get(self, name: str, default: Any = None) -> Any:
        """An input's value as it stands in the draft, unchecked."""
        return self._draft.get(self.key(name), default)

    def choice(
        self,
        name: str,
        options: Options,
        default: Any = None,
        label: str = "",
        most: int = MOST_BUTTONS,
    ) -> Any:
        """One of several, or a menu if more than `most`. Only a `default` is chosen already."""
        if len(options) > most:
            return self.menu(name, options, default, label, shortcuts=self._found(name, options))
        value = self._among(name, options, default)
        label = label or field_name(name, self.t)
        buttons = self.option_buttons(name, options) or h("span.hint", self.t("card.nothing"))
        group = h(".row.fill", buttons, role="group", aria_label=label)
        self._add_field(name, label, default, group)
        return value

    def one_of(self, name: str, options: Options, default: Any = None, label: str = "") -> Any:
        """A choice in which a lone option is chosen already."""
        return self.choice(name, options, options[0][0] if len(options) == 1 else default, label)

    def optional(
        self, name: str, none: str, options: Options, label: str = "", most: int = MOST_BUTTONS
    ) -> Any:
        """A choice that begins at None, for which it has the label `none`."""
        if self.choice(name, [("", none), *options], "", label, most) == "":
            self.values[name] = None
        return self.values[name]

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
        look = ".shortcuts" if len(shortcuts) > 8 else ".row.fill"
        quick = h(look, self.option_buttons(name, shortcuts)) if shortcuts else None
        self._add_field(name, label, default, [quick, box])
        return value

    def country(
        self,
        name: str = "country",
        default: str | None = None,
        label: str = "",
        shortcuts: Options = (),
    ) -> Any:
        """Any country, from a menu."""
        names = [(code, self.t.country(code)) for code in countries.alphabetical(self.t.lang)]
        return self.menu(name, names, default, label, shortcuts=shortcuts)

    def stepper(
        self, name: str, default: int = 0, low: int = 0, high: int = limits.AMOUNT, label: str = ""
    ) -> int:
        """A number. What is typed goes to the action unchanged: a bad one is refused, not bent."""
        written = self.get(name, default := self.usual.get(name, default))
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
        """Yes or no."""
        self.values[name] = value = bool(self.get(name, default := self.usual.get(name, default)))
        change = {"toggle": {"key": self.key(name), "from": default}}
        label = label or field_name(name, self.t)
        self.add(switch(label, value, change, "toggle", data_card=name))
        return value

    def text(
        self, name: str, default: str = "", label: str = "", lines: int = 1, keys: str = ""
    ) -> str:
        """Free text. `keys` is the keyboard that a phone shows, such as `numeric`."""
        self.values[name] = value = str(self.get(name, default := self.usual.get(name, default)))
        tag, rows = ("textarea", lines) if lines > 1 else ("input", None)
        label = label or field_name(name, self.t)
        box = h(tag, data_key=self.key(name), data_initial=default, rows=rows, autocomplete="off")
        box = box.having(inputmode=keys or None, aria_label=label)
        self.add(h("label.field", h("span", label), box, data_card=name))
        return value

    def _found(self, name: str, options: Options) -> Options:
        """A box to search a very long list with, and the first few that it finds."""
        if len(options) <= MOST_UNSEARCHED:
            return ()
        words = fold(self.text(f"find {name}", label=self.t("card.find"))[:100])
        del self.values[f"find {name}"]
        return [o for o in options if words and words in fold(text_in(h("", o[1])))][:8]

    def _among(self, name: str, options: Options, default: Any) -> Any:
        # Matched by id, so a selection survives a change in the list; a menu sends its ids as text.
        by_text = {str(option): option for option, _ in options}
        self.values[name] = value = by_text.get(str(self.get(name, self.usual.get(name, default))))
        return value

    def option_buttons(self, name: str, options: Options) -> list[Node]:
        """Buttons that set an input which has been added already."""
        return [
            switch(text, option == self.values[name], {"set": {self.key(name): option}})
            for option, text in options
        ]

    def _add_field(self, name: str, label: str, default: Any, choices: Child) -> None:
        """A default is sent back with the tap, in case another desk has changed it meanwhile."""
        pin = None if self.values[name] is None else {self.key(name): self.values[name]}
        field = h(".field", h("span", label), choices, data_card=name, data_pin=pin)
        self.add(field.having(data_usual=default or "") if self.row else field)


def field_name(name: str, t: Translator) -> str:
    return t(f"field.{name}")


def explain(error: MegakitError, t: Translator) -> str:
    """A refusal in words, calling a field by the label that the form gives it."""
    message = error.message
    if message["msg"] == "invalid.field" and isinstance(message["field"], str):
        steps, labels = message["field"].removesuffix(".en").split("."), message.get("labels", {})
        named = (field_name(s, t) if t.has(f"field.{s}") else labels.get(s, s) for s in steps)
        message = message | {"field": " · ".join(named)}
    return t.say(message)


def switch(label: Child, pressed: bool, change: dict[str, Any], css: str = "", **more: Any) -> Node:
    """A button that changes the draft, and shows whether it is chosen."""
    return h(f"button.{css}", label, aria_pressed=pressed or "false", data_change=change, **more)
