"""The grid of an allocation, for Control and for a team: one tap fills a box."""

from collections.abc import Mapping

from megakit.core.text import Message, msg
from megakit.ui.form import Card, notice
from megakit.ui.inputs import switch
from megakit.ui.nodes import Child, Node, h

QUICK = 4
MOST_TAPPED = 20
"""With a larger income than this, numbers are typed."""


def add_boxes(card: Card, start: Mapping[str, int], income: int) -> dict[str, int]:
    if income > MOST_TAPPED:
        return {
            box: card.stepper(box, n, label=card.t(f"option.{box}")) for box, n in start.items()
        }
    part = card.part()  # for its checks on what the draft holds; it is not shown
    amounts = {box: part.stepper(box, n) for box, n in start.items()}
    card.values |= part.values
    card.add(h(".token-boxes", (_row(card, box, n) for box, n in amounts.items())))
    return amounts


def changed(card: Card, start: Mapping[str, int]) -> list[Message]:
    """The boxes in which the draft differs from `start`."""
    typed = {box: card.get(box, n) for box, n in start.items()}
    return [
        msg("skies.in_box", box=b, tokens=n) for b, n in typed.items() if str(n) != str(start[b])
    ]


def caveats(
    card: Card, start: Mapping[str, int], cuts: list[Message], unseen: bool = False
) -> Child:
    """Why the boxes are not simply last turn's. `unseen` if they are folded away."""
    t, turn = card.t, card.form.state["turn"]
    began, boxes = card.get("_turn", turn), changed(card, start)
    left_over = None
    if boxes and (unseen or began < turn):
        reset = card.form.discard(t("skies.form.drop_changes"), card.scope)
        left_over = [notice(t("skies.form.left_over", turn=began, boxes=boxes)), reset]
    return [notice(t("skies.form.cut_to_fit", boxes=cuts)) if cuts else None, left_over]


def _row(card: Card, box: str, amount: int) -> Node:
    """Tapping the chosen number again empties the box. The last button counts on from the rest."""
    label = card.t(f"option.{box}")

    def button(text: Child, to: int, chosen: bool, name: str) -> Node:
        return switch(text, chosen, {"set": {card.key(box): to}}, aria_label=f"{label} {name}")

    quick = [button(n, 0 if n == amount else n, n == amount, str(n)) for n in range(1, QUICK + 1)]
    beyond = amount > QUICK
    shown: Child = [amount, h("small", "+")] if beyond else QUICK + 1
    more = button(shown, max(QUICK, amount) + 1, beyond, "+")
    return h("", h("span", label), quick, more, data_card=box)
