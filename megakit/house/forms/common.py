"""Lists of choices and ways of laying out that the house forms share."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from megakit.core.errors import MegakitError
from megakit.core.fields import in_every_language, shorten
from megakit.core.text import Message, msg
from megakit.ui.form import Card, Form
from megakit.ui.inputs import Options
from megakit.ui.nodes import Node, h
from ..rules.state import NARROWEST_FIRST, HouseState
from ..view import Words

HouseForm = Form[HouseState]

MOST_BUTTONS = 24
"""A menu costs a second tap, so lists stay as buttons for longer here."""


def named(form: HouseForm, things: Mapping[str, Mapping[str, Any]]) -> Options:
    return [(key, form.t.say(thing["name"])) for key, thing in things.items()]


def picker(form: HouseForm, name: str, options: Options) -> tuple[Any, Node]:
    """What to look at. It stays after an entry."""
    if len(options) <= MOST_BUTTONS:
        return form.tabs(name, options)
    card, first = form.inputs("view"), options[0][0]
    return card.menu(name, options, first) or first, card.node(css="bare")


def told(form: HouseForm, action: Mapping[str, Any], *keys: str) -> list[str]:
    """The lines of these kinds that an action's receipt would have."""
    books = form.preview(action)
    events = [] if isinstance(books, MegakitError) else books.events
    return [form.t.say(e.value) for e in events if e.op == "tell" and e.value["msg"] in keys]


def words(card: Card, name: str, before: Words | None, label: str = "", lines: int = 1) -> Any:
    """A text by language. One that has been translated is changed only in this desk's."""
    shown = card.t.say(before) if before else ""
    typed = card.text(name, shown, label, lines).strip()
    if not typed or typed == shown:
        return before if typed and before and "msg" not in before else typed
    if not before or "msg" in before or len(set(before.values())) == 1:
        return in_every_language(typed)
    others = [shorten(text) for lang, text in before.items() if lang != card.t.lang]
    card.add(h("p.hint", card.t("house.form.other_language", texts=others)))
    return {**before, card.t.lang: typed}


@contextmanager
def side_by_side(card: Card) -> Iterator[Card]:
    """Two inputs on a line. Their values are not fields of the action."""
    yield (part := card.part())
    card.add(h(".pair-of-inputs", part.node(css="bare")))


def growing(before: Sequence[Any], most: int, row: Callable[[int, Any], Any]) -> list[Any]:
    """Rows for what there is, and then one more. `row` returns None for one that is blank."""
    found: list[Any] = []
    for n in range(most):
        found.append(row(n, before[n] if n < len(before) else {}))
        if found[-1] is None and n >= len(before):
            break
    return [item for item in found if item is not None]


def seen_by(viewer: str, name: Words) -> tuple[int, Message]:
    """For `Forms.audiences`."""
    return NARROWEST_FIRST.index(viewer), msg(f"house.form.show_to.{viewer}", name=name)
