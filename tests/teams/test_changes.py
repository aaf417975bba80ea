"""An update holds what changed, and gives the same tree as a whole one."""

import json
import random

from megakit.ui.changes import changes
from megakit.ui.nodes import Node, h


def applied(old, found):
    """As dom.js does."""
    new = []
    for change in found:
        if not isinstance(change, dict):
            new.append(change)
        elif "keep" in change:
            new += old[slice(*change["keep"])]
        else:
            tag, attributes, children = old[change["at"]]
            new.append(Node(tag, change.get("with", attributes), applied(children, change["in"])))
    return new


def tree(rng, depth):
    if not depth or rng.random() < 0.2:
        return rng.choice("ab")
    children = [tree(rng, depth - 1) for _ in range(rng.randint(0, 5))]
    return h(rng.choice(["p", "p.x", "b"]), children, title=rng.choice([None, "1"]))


def test_any_tree_becomes_any_other():
    rng = random.Random(1)
    for _ in range(500):
        old, new = ([tree(rng, 3) for _ in range(2)] for _ in range(2))
        assert applied(old, changes(old, new)) == new


def test_a_line_on_top_of_a_long_list_costs_only_itself():
    lines = [h("p", f"Line {n}") for n in range(200)]
    found = changes([h("ul", lines)], [h("ul", h("p", "New"), lines)])
    assert len(json.dumps(found)) < 100
