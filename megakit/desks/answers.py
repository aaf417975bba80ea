"""What slides in along the bottom after a tap: a receipt, a refusal, or a question."""

from typing import Any, NamedTuple

from megakit.core import describe
from megakit.core.errors import MegakitError
from megakit.core.events import Entry
from megakit.core.text import Translator
from megakit.ui.form import Draw, Form
from megakit.ui.inputs import Inputs, explain
from megakit.ui.nodes import Node, h

Answer = Draw[Any]


class Attempt(NamedTuple):
    """An entry that is waiting for Control's answer."""

    action: dict[str, Any]
    scope: str
    after: dict[str, Any]
    turn: int


def entry_text(entry: Entry, t: Translator) -> tuple[Node, list[Node]]:
    lines = [h("p", line) for line in describe.details(entry, t)]
    return h("b", f"#{entry.id} {describe.title(entry, t)}"), lines


def undone(form: Form[Any], entry: Entry) -> Node | None:
    """In words, what an undo took back."""
    voided = [h("li", entry_text(form.host.engine.entry(n), form.t)) for n in entry.voids]
    return h("ul", voided) if voided else None


def reverse_button(form: Form[Any], entry: Entry, place: str) -> Node | None:
    """Undo; or, for an undo, Put back."""
    host, t = form.host, form.t
    if host.engine.can_undo(entry):
        name = f"undo {entry.id} from {place}"
        return form.command(t("action.undo"), name, lambda: host.undo(entry.id))
    if host.engine.can_put_back(entry):
        name = f"put back {entry.id} from {place}"
        return form.command(t("desk.put_back"), name, lambda: host.put_back(entry.id))
    return None


def star_button(form: Form[Any], entry: Entry, place: str = "log") -> Node | None:
    """It asks for a caption, along the bottom."""
    if not form.host.can_star or entry.action in ("star", "unstar") or entry.voids:
        return None

    def ask(asked: Form[Any]) -> Node:
        t, card = asked.t, asked.card("star", entry=entry.id)
        star = asked.state["plenary"]["stars"].get(str(entry.id))
        card.text("caption", star["caption"] if star else "", t("plenary.caption"))
        remove = asked.enter(t("action.unstar"), "unstar", entry=entry.id) if star else None
        buttons = [remove, card.button(t("plenary.star"), "primary")]
        return asked.question(entry_text(entry, t), buttons, card.node(css="bare"))

    starred = str(entry.id) in form.state["plenary"]["stars"]
    name = f"ask to star {entry.id} from {place}"
    button = form.command("★" if starred else "☆", name, lambda: setattr(form.host, "answer", ask))
    button.attributes["aria-label"] = form.t("plenary.star")
    return button


def receipt(entry: Entry, *with_it: Entry) -> Answer:
    def draw(form: Form[Any]) -> Node:
        in_this_game = form.host.engine.submitted(entry.submission)
        button = reverse_button(form, entry, "receipt") if in_this_game else None
        title, lines = entry_text(entry, form.t)
        others = [h("p", entry_text(other, form.t)) for other in with_it]
        body = h("div", lines, others, undone(form, entry) if in_this_game else None)
        star = star_button(form, entry, "receipt") if in_this_game else None
        return h(".answer.receipt", title, star, button, _close(form), body, role="status")

    return draw


def done(text: str) -> Answer:
    return lambda form: h(".answer", h("div", text), _close(form), role="status")


def listing(title: str, lines: list[str]) -> Answer:
    text = h("div", h("b", title), (h("p", line) for line in lines))
    return lambda form: h(".answer.long", text, _close(form), role="status")


def other_game(form: Form[Any]) -> Node:
    text = form.t("desk.other_game", title=form.state["title"])
    return h(".answer.warns", h("div", text), _close(form), role="alert")


def refusal(error: MegakitError) -> Answer:
    return lambda form: h(
        ".answer.refused", h("div", explain(error, form.t)), _close(form), role="alert"
    )


def ask_reason(error: MegakitError, attempt: Attempt) -> Answer:
    def draw(form: Form[Any]) -> Node:
        t, card = form.t, Inputs(attempt.scope, form.draft, form.t)  # emptied with its own card
        reason = card.text("override").strip()

        def allow() -> None:
            form.host.enter(attempt.action | {"override": reason}, *attempt[1:])

        books = form.preview(attempt.action)  # the refusal stopped at the first rule broken
        rules = getattr(books, "breaches", None) or [error.message["rule"]]
        text = [[h("p", h("b", t.say(rule))) for rule in rules], h("p", t("desk.needs_reason"))]
        button = form.command(t("desk.allow"), f"{attempt.scope} allow", allow, "primary")
        return form.question(text, button, card.node(css="bare"))

    return draw


def ask_turn(error: MegakitError, attempt: Attempt) -> Answer:
    def draw(form: Form[Any]) -> Node:
        turn = error.message["open"]

        def enter() -> None:
            form.host.enter(*attempt._replace(turn=turn))

        label = form.t("desk.enter_in_turn", turn=turn)
        button = form.command(label, f"{attempt.scope} in turn {turn}", enter, "primary")
        return form.question(error.text(form.t.lang), button)

    return draw


def ask_dependents(entry_id: int, resting: list[int]) -> Answer:
    def draw(form: Form[Any]) -> Node:
        t, engine = form.t, form.host.engine
        listed = h("ul", (h("li", entry_text(engine.entry(n), t)) for n in resting))
        label = t("desk.undo_all", count=len(resting) + 1)
        button = form.command(
            label, f"undo {entry_id} and all", lambda: form.host.undo(entry_id, resting), "primary"
        )
        return form.question([h("p", t("desk.dependents", entry=entry_id)), listed], button)

    return draw


def _close(form: Form[Any]) -> Node:
    button = form.command("✕", "dismiss", lambda: None)
    button.attributes["aria-label"] = form.t("desk.close")
    return button
