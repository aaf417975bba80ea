"""Reading formulas and dice as they are written. `reckoning` gives their names a meaning."""

import re
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from megakit.core import limits
from megakit.core.books import require
from megakit.core.errors import MegakitError
from megakit.core.fields import shorten
from megakit.core.text import Message, msg

_GRAMMAR = r"""
?formula: sum (COMPARE sum)* -> chain
?sum: product (ADD product)* -> chain
?product: signed (MULTIPLY signed)* -> chain
?signed: ADD* atom
?atom: NUMBER -> number
    | (NAME | BRACKETED) ("." (NAME | BRACKETED))* -> name
    | NAME "(" formula (("," | ";") formula)* ")" -> call
    | "(" formula ")"

dice: [ADD] term (ADD term)*
term: COUNT | (COUNT | OPEN formula CLOSE)? SIDES

COMPARE: /<=|>=|<>|!=|==|[<>=]/
ADD: /[+-]/
MULTIPLY: "*" | "/"
NUMBER: /([0-9]+(\.[0-9]+)?|\.[0-9]+)(?!\w)/
NAME: /[0-9]*[^\W0-9]\w*/
BRACKETED: /\[[^\]]+\]/
OPEN: "("
CLOSE: ")"
COUNT: /[0-9]{1,6}/
SIDES: /d *([0-9]{1,6}|%)( *k[hl] *[0-9]{1,6})?/i
%ignore /\s+/
"""
_AS_TYPED = str.maketrans("−–×÷", "--*/")
_IN_BRACKETS = re.compile(r"\[[^\]]{1,120}\]")


class Expression(NamedTuple):
    """A `number`; a `name`, by its steps; a `call`; a `minus`; or a `chain` of operations."""

    kind: str
    parts: tuple[Any, ...]


class Word(NamedTuple):
    text: str
    start: int
    end: int
    is_bracketed: bool


class Handful(NamedTuple):
    """One term of a roll. With no `sides`, it is just that `number`."""

    sign: int
    number: int | str
    sides: int = 0
    keep: int = 0
    """The highest so many, or below zero the lowest."""
    as_digits: bool = False


def refusal(text: str, place: int, problem: Message) -> MegakitError:
    around = text if len(text) <= 80 else f"…{text[max(0, place - 30) : place + 30]}…"
    about = {"formula": around, "place": place + 1, "value": problem.get("value")}
    return MegakitError("house.formula.at", problem=problem, **about)


def tidy(text: str) -> str:
    """Of the same length, so that a place in it is one in what was written."""
    parts = re.split(r"(\[[^\]]*\])", re.sub(r"^(\s*)=", r"\1 ", text))
    return "".join(part if n % 2 else _signs(part) for n, part in enumerate(parts))


def _signs(text: str) -> str:
    return text.translate(_AS_TYPED).replace("=<", "<=").replace("=>", ">=")


def _require_no_decimal_comma(text: str) -> None:
    """`max(a * 2,5)` has two numbers. Among semicolons, or as a factor of 0 or 1, it has one."""
    bare = _IN_BRACKETS.sub(lambda name: "x" * len(name[0]), text)
    depths = list(accumulate((sign == "(") - (sign == ")") for sign in bare))
    for found in re.finditer(r"(?<![\w.])([0-9]+),[0-9]+", bare):
        place, depth = found.start(), depths[found.start()]
        start = max((n for n in range(place) if depths[n] < depth), default=0)
        end = next((n for n in range(place, len(bare)) if depths[n] < depth), len(bare))
        beside = {bare[n] for n in range(start, end) if depths[n] == depth}
        is_a_factor = found[1] in ("0", "1") and bare[:place].rstrip().endswith(("*", "/"))
        if not depth or ";" in beside or is_a_factor:
            raise refusal(text, place, msg("workbook.decimal_comma", value=found[0]))


@lru_cache(maxsize=20_000)
def parse(text: str) -> Expression:
    return _term(_tree(text, "formula"))


@lru_cache(maxsize=1_000)
def parse_dice(text: str) -> tuple[Handful, ...]:
    parts = _tree(text, "dice").children
    return tuple(_dice(text, *pair) for pair in zip(parts[::2], parts[1::2], strict=True))


def written(dice: tuple[Handful, ...]) -> str:
    def one(term: Handful) -> str:
        count = f"({term.number})" if isinstance(term.number, str) else str(term.number)
        keep = f"k{'h' if term.keep > 0 else 'l'}{abs(term.keep)}" if term.keep else ""
        plain = f"{count}d{term.sides}{keep}" if term.sides else count
        return ("-" if term.sign < 0 else "+") + ("d66" if term.as_digits else plain)

    return "".join(map(one, dice)).removeprefix("+")


@cache
def _parser() -> Any:
    from lark import Lark  # most games do without it

    return Lark(_GRAMMAR, parser="lalr", start=["formula", "dice"])


def _tree(text: str, start: str) -> Any:
    from lark import UnexpectedInput

    bare, most = _IN_BRACKETS.sub("x", text), limits.FORMULA_LENGTH  # a kept one has longer names
    require(len(bare) <= most, "house.formula.too_long", limit=most)
    depth = max(accumulate((sign == "(") - (sign == ")") for sign in f" {bare}"))
    require(depth <= limits.NESTING, "house.formula.too_deep", limit=limits.NESTING)
    _require_no_decimal_comma(text)
    try:
        return _parser().parse(tidy(text), start)
    except UnexpectedInput as error:
        if start == "dice":
            raise MegakitError("house.invalid.dice", value=shorten(text)) from None
        if getattr(getattr(error, "token", None), "type", "") == "$END":
            raise refusal(text, len(text) - 1, msg("house.formula.unfinished")) from None
        place = error.pos_in_stream or 0
        found = msg("house.formula.unexpected", value=shorten(text[place:].split()[0]))
        raise refusal(text, place, found) from None


def _word(token: Any) -> Word:
    is_bracketed = token.type == "BRACKETED"
    text = token[1:-1].strip() if is_bracketed else str(token)
    return Word(text, token.start_pos, token.end_pos, is_bracketed)


def _term(tree: Any) -> Expression:
    first, *rest = parts = tree.children
    match tree.data:
        case "number":
            return Expression("number", (Fraction(first) if "." in first else int(first),))
        case "name":
            return Expression("name", tuple(map(_word, parts)))
        case "call":
            return Expression("call", (_word(first), *map(_term, rest)))
        case "signed":
            inner = _term(parts[-1])
            return Expression("minus", (inner,)) if parts[:-1].count("-") % 2 else inner
    linked = (str(part) if n % 2 else _term(part) for n, part in enumerate(parts))
    return Expression("chain", tuple(linked)) if rest else _term(first)


def _dice(text: str, sign: str | None, tree: Any) -> Handful:
    by, (*counted, last) = -1 if sign == "-" else 1, tree.children
    if last.type == "COUNT":
        return Handful(by, int(last))
    sides, _, kept = last[1:].lower().replace(" ", "").replace("%", "100").partition("k")
    if (counted, sides, kept) == ([], "66", ""):
        return Handful(by, 2, 6, as_digits=True)
    inside = counted[1:] and text[counted[0].end_pos : counted[2].start_pos]
    count = inside or int(counted[0] if counted else 1)
    keep = int(kept[1:]) * (1 if kept[0] == "h" else -1) if kept else 0
    require(keep or not kept, "house.invalid.dice", value=shorten(text))
    return Handful(by, count, int(sides), keep)
