"""The grid of an allocation, for Control and for a team: one tap fills a box."""

from collections.abc import Mapping

from megakit.ui.form import Card
from megakit.ui.nodes import Child, Node, h

QUICK = 5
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


def _row(card: Card, box: str, amount: int) -> Node:
    """Tapping the chosen number again empties the box. The last button counts on from the rest."""
    label = card.t(f"option.{box}")

    def button(text: Child, to: int, chosen: bool, name: str) -> Node:
        change = {"set": {card.key(box): to}}
        pressed = chosen or "false"
        return h(
            "button", text, aria_pressed=pressed, aria_label=f"{label} {name}", data_change=change
        )

    quick = [button(n, 0 if n == amount else n, n == amount, str(n)) for n in range(1, QUICK + 1)]
    beyond = amount > QUICK
    shown: Child = [amount, h("small", "+")] if beyond else QUICK + 1
    more = button(shown, max(QUICK, amount) + 1, beyond, "+")
    return h("", h("span", label), quick, more, data_card=box)
