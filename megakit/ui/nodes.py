"""A page as a tree. Text only ever becomes a text node, so what users type cannot be markup."""

import json
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import Any, NamedTuple, TypeAlias

from megakit.core.direction import contained, is_directional

_TEXT_ONLY = frozenset({"option", "title", "textarea"})
_VOID_TAGS = frozenset({"br", "hr", "img", "input", "meta"})
_compact_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


class Node(NamedTuple):
    """One element of a page. Make it with `h`."""

    tag: str
    attributes: dict[str, str]
    children: list["Node | str"]

    def having(self, **attributes: Any) -> "Node":
        """The same element, with these attributes too."""
        return self._replace(attributes=self.attributes | h("", **attributes).attributes)


Child: TypeAlias = "Node | str | int | Iterable[Child] | None"


def h(selector: str, *children: Child, **attributes: Any) -> Node:
    """`h("p.hint", "text", data_x=1)`. None and False are left out; dicts and lists become JSON."""
    tag, *classes = selector.split(".")
    found = {
        name.replace("_", "-"): _attribute(value)
        for name, value in attributes.items()
        if value is not None and value is not False
    }
    if any(classes):
        found["class"] = " ".join(filter(None, classes))
    inside = [
        _apart(child, tag) if isinstance(child, str) and is_directional(child) else child
        for child in _flatten(children)
    ]
    return Node(tag or "div", found, inside)


def table(headings: Sequence[Child], rows: Iterable[Sequence[Child]]) -> Node:
    """A table that scrolls sideways where it does not fit."""
    head = h("thead", h("tr", (h("th", cell) for cell in headings)))
    body = h("tbody", (h("tr", (h("td", cell) for cell in row)) for row in rows))
    return h(".scrolls", h("table", head, body))


def to_html(node: Node | str) -> str:
    if isinstance(node, str):
        return escape(node)
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in node.attributes.items())
    if node.tag in _VOID_TAGS:
        return f"<{node.tag}{attributes}>"
    return f"<{node.tag}{attributes}>{''.join(map(to_html, node.children))}</{node.tag}>"


def walk(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children:
        if isinstance(child, Node):
            yield from walk(child)


def text_in(node: Node | str) -> str:
    return node if isinstance(node, str) else "".join(map(text_in, node.children))


def _apart(text: str, parent: str) -> Node | str:
    return contained(text) if parent in _TEXT_ONLY else Node("bdi", {}, [contained(text)])


def _attribute(value: Any) -> str:
    return _compact_json(value) if isinstance(value, (dict, list, bool)) else str(value)


def _flatten(children: Iterable[Child]) -> Iterator[Node | str]:
    for child in children:
        if isinstance(child, (Node, str)):
            yield child
        elif isinstance(child, int):
            yield str(child)
        elif child is not None:
            yield from _flatten(child)
