"""What slides in along the bottom after a tap: a receipt, a refusal, or a question."""

import zlib
from collections.abc import Callable
from typing import Any

from megakit.core import describe
from megakit.core.errors import MegakitError
from megakit.core.events import Entry
from megakit.core.text import Message, Translator
from megakit.ui.form import Attempt, Draw, Form
from megakit.ui.inputs import Inputs, explain
from megakit.ui.nodes import Child, Node, h

Answer = Draw[Any]

MOST_LISTED = 10


def entry_text(entry: Entry, t: Translator) -> tuple[Node, list[Node]]:
    lines = [h("p", line) for line in describe.details(entry, t)]
    return h("b", f"#{entry.id} {describe.title(entry, t)}"), lines


def reversed_by(form: Form[Any], entry: Entry) -> Node | None:
    """In words, what was undone or put back."""
    listed = [h("li", entry_text(form.host.engine.entry(n), form.t)) for n in entry.reverses]
    return h("ul", listed) if listed else None


def reverse_button(form: Form[Any], entry: Entry, place: str) -> Node | None:
    """Undo; or, for an undo, Put back."""
    host, t = form.host, form.t
    if host.engine.can_undo(host.engine.entry(entry.restores[0]) if entry.restores else entry):
        name = f"undo {entry.id} from {place}"
        return form.command(t("action.undo"), name, lambda: host.undo(entry.id))
    if host.engine.can_put_back(entry):
        name = f"put back {entry.id} from {place}"
        return form.command(t("desk.put_back"), name, lambda: host.put_back(entry.id))
    return None


def star_button(form: Form[Any], entry: Entry, place: str = "log") -> Node | None:
    """It asks for a caption, along the bottom."""
    if not form.host.can_star or entry.action in ("star", "unstar") or entry.reverses:
        return None

    def ask(asked: Form[Any]) -> Node:
        t, card = asked.t, asked.card("star", entry=entry.id)
        card.about(zlib.crc32(entry.submission.encode()))  # a restored game reuses its number
        star = asked.state["plenary"]["stars"].get(str(entry.id))
        card.text("caption", star["caption"] if star else "", t("plenary.caption"))
        card.add(h("p.hint", t("plenary.caption_hint")))
        remove = asked.enter(t("action.unstar"), "unstar", entry=entry.id) if star else None
        buttons = [remove, card.button(t("plenary.star"), "primary")]
        return asked.question(entry_text(entry, t), buttons, card.node(css="bare"))

    starred = str(entry.id) in form.state["plenary"]["stars"]
    name = f"ask to star {entry.id} from {place}"
    button = form.opening("★" if starred else "☆", name, ask)
    return button.having(aria_label=form.t("plenary.star"))


def receipt(entry: Entry, form: Form[Any], may_undo: bool = True) -> Node:
    in_this_game = form.host.engine.submitted(entry.submission)
    button = reverse_button(form, entry, "receipt") if in_this_game and may_undo else None
    title, lines = entry_text(entry, form.t)
    body = h("div", lines, reversed_by(form, entry) if in_this_game else None)
    star = star_button(form, entry, "receipt") if in_this_game else None
    return h(".answer.receipt", title, star, button, _close(form), body, role="status")


def done(text: Child, css: str = "", role: str = "status") -> Answer:
    return lambda form: h(f".answer.{css}", h("div", text), _close(form), role=role)


def listing(title: str, lines: list[str]) -> Answer:
    return done([h("b", title), [h("p", line) for line in lines]], "long")


def other_game(form: Form[Any]) -> Child:
    return done(form.t("desk.other_game", title=form.state["title"]), "warns", "alert")(form)


def refusal(error: MegakitError) -> Answer:
    return lambda form: done(explain(error, form.t), "refused", "alert")(form)


def _as_it_stands(form: Form[Any], attempt: Attempt) -> Attempt | None:
    """Its inputs can be changed while the question is open. None if its button has gone."""
    if not attempt.button:
        return attempt
    make = form.entries.get(attempt.button)
    reason = {key: value for key, value in attempt.action.items() if key == "override"}
    return attempt._replace(action=make() | reason) if make else None


def ask_reason(error: MegakitError, asked: Attempt, form: Form[Any]) -> Child:
    if not (attempt := _as_it_stands(form, asked)):
        return done(form.t("desk.card_changed"))(form)
    t, card = form.t, Inputs(attempt.scope, form.draft, form.t)  # emptied with its own card
    name, books = f"{attempt.scope} allow", form.preview(attempt.action)
    if isinstance(books, MegakitError):
        return refusal(books)(form)
    if not books.breaches and attempt.action != asked.action:
        enter = form.command(t("card.enter"), name, lambda: form.host.retry(attempt), "primary")
        return form.question(t("desk.no_reason_now"), enter)
    allowed = attempt._replace(action=attempt.action | {"override": card.text("override").strip()})
    rules = books.breaches or [error.message["rule"]]  # the refusal stopped at the first
    text = [[h("p", h("b", t.say(rule))) for rule in rules], h("p", t("desk.needs_reason"))]
    button = form.command(t("desk.allow"), name, lambda: form.host.retry(allowed), "primary")
    return form.question(text, button, card.node(css="bare"))


def ask_turn(error: MegakitError, asked: Attempt, form: Form[Any]) -> Child:
    if not (attempt := _as_it_stands(form, asked)):
        return done(form.t("desk.card_changed"))(form)
    turn = error.message["open"]
    label, name = form.t("desk.enter_in_turn", turn=turn), f"{attempt.scope} in turn {turn}"
    button = form.command(
        label, name, lambda: form.host.retry(attempt._replace(turn=turn)), "primary"
    )
    return form.question(error.text(form.t.lang), button)


def in_the_way(error: MegakitError, form: Form[Any]) -> Node:
    t, entries = form.t, map(form.host.engine.entry, error.message["entries"][:MOST_LISTED])
    listed = h("ul", (h("li", entry_text(entry, t), reversed_by(form, entry)) for entry in entries))
    text = h("div", h("p", t("desk.in_the_way")), listed, h("p", t("desk.in_the_way_remedy")))
    return h(".answer.refused", text, _close(form), role="alert")


def ask_dependents(entry_id: int, resting: list[int], form: Form[Any]) -> Node:
    t, engine = form.t, form.host.engine
    listed = h("ul", (h("li", entry_text(engine.entry(n), t)) for n in resting))
    label = t("desk.undo_all", count=len(resting) + max(1, len(engine.entry(entry_id).restores)))
    button = form.command(
        label, f"undo {entry_id} and all", lambda: form.host.undo(entry_id, resting), "primary"
    )
    return form.question([h("p", t("desk.dependents", entry=entry_id)), listed], button)


def ask_to_show(
    questions: list[Message], label: str, go_on: Callable[[], None], form: Form[Any]
) -> Node:
    button = form.command(form.t(label), "show it all the same", go_on, "primary")
    return form.question([h("p", form.t.say(asked)) for asked in questions], button)


def _close(form: Form[Any]) -> Node:
    return form.command("✕", "dismiss", lambda: None).having(aria_label=form.t("desk.close"))
