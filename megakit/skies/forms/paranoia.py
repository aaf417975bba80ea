"""The Global Paranoia gauge."""

from megakit.core import limits
from megakit.ui.form import Card, columns, notice
from megakit.ui.nodes import Child, Node, h
from ..rules import paranoia
from ..rules.crises import open_crises
from .common import SkiesForm

QUICK = (-10, -5, -1, 1, 5, 10)


def draw(form: SkiesForm) -> Child:
    t, state = form.t, form.state
    card = form.card("change_paranoia")
    card.add(h("p", h("b.big", state["paranoia"]), f" / {paranoia.steps(state)['panic']}"))
    if paranoia.in_panic(state):
        card.add(notice(t("skies.told.panic"), "bad"))
    card.text("reason", label=t("skies.form.secret_reason"))
    card.add(
        h(
            ".faces.amounts",
            (card.button(h("b", f"{amount:+d}"), amount=amount) for amount in QUICK),
        )
    )
    card.stepper("amount", 0, -limits.AMOUNT, label=t("skies.form.other_amount"))
    card.submit()
    limit = form.folded("change_panic_limit", _panic_limit)
    return columns(card.node(t("skies.paranoia")), [due(form), limit])


def _panic_limit(card: Card) -> None:
    card.stepper("panic", paranoia.steps(card.form.state)["panic"], 1)
    card.finish()


def due(form: SkiesForm) -> Node:
    t, state, card = form.t, form.state, form.card("post_paranoia")
    unrest = state["now"]["unrest"]
    card.add(h("p.hint", t("skies.form.unrest_hint" if unrest else "skies.form.no_unrest")))
    _steppers(form, card)
    if unrest:
        card.values = {"amounts": card.values}
        card.submit(t("skies.form.post"))
    if from_crises := sum(crisis["paranoia"] for crisis in open_crises(state).values()):
        card.add(h("p.warn", t("skies.form.from_crises", amount=from_crises)))
    return card.node(t("skies.form.due"))


def edits(form: SkiesForm) -> dict[str, int]:
    """How far this desk has moved each amount that is due."""
    shown, unrest = _steppers(form, form.card("post_paranoia")), form.state["now"]["unrest"]
    return {cause: shown[cause] - due for cause, due in unrest.items() if shown[cause] != due}


def _steppers(form: SkiesForm, card: Card) -> dict[str, int]:
    shown = {}
    for cause, amount in form.state["now"]["unrest"].items():
        card.about(form.state["turn"], amount)
        shown[cause] = card.stepper(cause, amount, label=form.t(f"why.{cause}"))
    return shown
