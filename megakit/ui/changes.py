"""What differs between two trees, so that an update is as small as the change.

`applied` in `static/dom.js` is its other half. In a list of changes, text and a node stand for
themselves, `{"keep": [i, j]}` for those old children, and `{"at": i}` for that one, altered.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from megakit.ui.nodes import Node

_NEARBY = (0, -1, 1, -2, 2, -3, 3)
"""How far along its list an unchanged child is looked for."""


def changes(old: Sequence[Node | str], new: Sequence[Node | str]) -> list[Any]:
    places: dict[object, list[int]] = defaultdict(list)
    for place, child in enumerate(old):
        places[_identity(child)].append(place)
    found: list[Any] = []
    passed: dict[object, int] = defaultdict(int)
    for child in new:
        alike, start = places[key := _identity(child)], passed[key]
        near = (start + step for step in _NEARBY if 0 <= start + step < len(alike))
        same = next((n for n in near if old[alike[n]] == child), None)
        passed[key] = (start if same is None else same) + 1
        if same is not None:
            _keep(found, alike[same])
        elif isinstance(child, Node) and start < len(alike):
            found.append(_altered(old[alike[start]], child) | {"at": alike[start]})
        else:
            found.append(child)
    return found


def _identity(child: Node | str) -> object:
    if isinstance(child, str):
        return None
    named = child.attributes.get
    return child.tag, named("data-id") or named("data-card") or named("class", "").split(" ")[0]


def _keep(found: list[Any], place: int) -> None:
    run = found[-1].get("keep") if found and isinstance(found[-1], dict) else None
    if run and run[1] == place:
        run[1] += 1
    else:
        found.append({"keep": [place, place + 1]})


def _altered(old: Any, new: Node) -> dict[str, Any]:
    attributes = {} if old.attributes == new.attributes else {"with": new.attributes}
    return attributes | {"in": changes(old.children, new.children)}
