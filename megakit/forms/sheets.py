"""What slides in along the bottom after a tap: a receipt, a refusal, or a question."""

from collections.abc import Callable
from typing import Any, NamedTuple

from megakit.core import describe
from megakit.core.errors import MegakitError
from megakit.core.events import Entry
from megakit.core.text import Translator
from megakit.forms.card import explain
from megakit.forms.form import Form
from megakit.ui.nodes import Child, Node, h

Sheet = Callable[[Form[Any]], Node]


class Attempt(NamedTuple):
    """An entry that is waiting for Control's answer."""

    action: dict[str, Any]
    scope: str
    after: dict[str, Any]
    turn: int


def entry_text(entry: Entry, t: Translator) -> tuple[Node, list[Node]]:
    lines = [h("p", line) for line in describe.details(entry, t)]
    return h("b", f"#{entry.id} {describe.title(entry, t)}"), lines


def undo_button(form: Form[Any], entry: Entry, place: str) -> Node:
    name = f"undo {entry.id} from {place}"
    return form.command(form.t("action.undo"), name, lambda: form.desk.undo(entry.id))


def receipt(entry: Entry) -> Sheet:
    def draw(form: Form[Any]) -> Node:
        can_undo = form.keeper.can_undo(entry) and form.keeper.submitted(entry.submission)
        button = undo_button(form, entry, "receipt") if can_undo else None
        title, lines = entry_text(entry, form.t)
        return h(".sheet-up.receipt", title, button, _close(form), h("div", lines), role="status")

    return draw


def done(text: str) -> Sheet:
    return lambda form: h(".sheet-up", h("div", text), _close(form), role="status")


def refusal(error: MegakitError) -> Sheet:
    return lambda form: h(
        ".sheet-up.refused", h("div", explain(error, form.t)), _close(form), role="alert"
    )


def ask_reason(error: MegakitError, attempt: Attempt) -> Sheet:
    def draw(form: Form[Any]) -> Node:
        t, card = form.t, form.card("reason")
        card.scope = attempt.scope  # so that it is emptied with the card that it belongs to
        reason = card.text("override").strip()

        def allow() -> None:
            form.desk.enter(attempt.action | {"override": reason}, *attempt[1:])

        books = form.preview(attempt.action)  # the refusal stopped at the first rule broken
        rules = getattr(books, "breaches", None) or [error.message["rule"]]
        text = [[h("p", h("b", t.say(rule))) for rule in rules], h("p", t("desk.needs_reason"))]
        button = form.command(t("desk.allow"), f"{attempt.scope} allow", allow, "primary")
        return _question(form, text, card.node(css="bare"), button)

    return draw


def ask_turn(error: MegakitError, attempt: Attempt) -> Sheet:
    def draw(form: Form[Any]) -> Node:
        turn = error.message["open"]

        def enter() -> None:
            form.desk.enter(*attempt._replace(turn=turn))

        label = form.t("desk.enter_in_turn", turn=turn)
        button = form.command(label, f"{attempt.scope} in turn {turn}", enter, "primary")
        return _question(form, error.text(form.t.lang), None, button)

    return draw


def ask_dependents(entry_id: int, resting: list[int]) -> Sheet:
    def draw(form: Form[Any]) -> Node:
        t, keeper = form.t, form.keeper
        listed = h("ul", (h("li", entry_text(keeper.entry(n), t)) for n in resting))
        label = t("desk.undo_all", count=len(resting) + 1)
        button = form.command(
            label, f"undo {entry_id} and all", lambda: form.desk.undo(entry_id, resting), "primary"
        )
        return _question(form, [h("p", t("desk.dependents", entry=entry_id)), listed], None, button)

    return draw


def confirm(text: Child, button: Callable[[Form[Any]], Node]) -> Sheet:
    """Kept for what cannot easily be taken back: ending a turn, and replacing the token."""
    return lambda form: _question(form, text, None, button(form))


def _question(form: Form[Any], text: Child, inputs: Child, button: Node) -> Node:
    cancel = form.command(form.t("desk.cancel"), "dismiss", lambda: None)
    return h(
        ".sheet-up.asks", h("div", text), inputs, h(".row.fill", cancel, button), role="alertdialog"
    )


def _close(form: Form[Any]) -> Node:
    button = form.command("✕", "dismiss", lambda: None)
    button.attributes["aria-label"] = form.t("desk.close")
    return button
