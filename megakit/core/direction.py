"""Right-to-left text is kept apart, so that it neither loses its order nor disturbs another's."""

import re

_FIRST_STRONG, _END = "\u2068", "\u2069"
_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_DIRECTIONAL = re.compile(f"[{_RIGHT_TO_LEFT}\u200f\u202a-\u202e\u2066-\u2069]")
_OVERRIDES = re.compile("[\u202a-\u202e]")


def is_directional(text: str) -> bool:
    return not text.isascii() and _DIRECTIONAL.search(text) is not None


def contained(text: str) -> str:
    """Without overrides, and with each isolate closed, so that nothing in it reaches further."""
    kept, depth = [], 0
    for letter in _OVERRIDES.sub("", text):
        if letter != _END or depth:
            kept.append(letter)
            depth += (letter in "\u2066\u2067\u2068") - (letter == _END)
    return "".join(kept) + _END * depth


def isolated(text: str) -> str:
    """For a value inside a sentence. Any other text is returned as it is."""
    return f"{_FIRST_STRONG}{contained(text)}{_END}" if is_directional(text) else text
