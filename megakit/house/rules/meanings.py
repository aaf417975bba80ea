"""The names in a formula: from what was written to ids, what they read, and back into words."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from megakit.core.errors import MegakitError
from megakit.core.text import LANGUAGES, Message, msg
from megakit.reading.values import IN_FORMULAS
from ..view import Words
from .formulas import Expression, Word, parse, refusal, tidy
from .naming import Named, find, match
from .state import Formula, HouseState

TEAM, TARGET, TOTAL, TURN = "team", "target", "total", "turn"
_ALSO = {word: usual for words in IN_FORMULAS.values() for usual, word in words.items()}
KEYWORDS = {TURN: TURN, TOTAL: TOTAL, TARGET: TARGET}
KEYWORDS |= {word: usual for word, usual in _ALSO.items() if usual in KEYWORDS}
_MANY = range(1, 100)
_TAKES = {
    "min": _MANY,
    "max": _MANY,
    "floor": [1],
    "ceil": [1],
    "if": [3],
    "sum": [1],
    "count": [1],
}


class Read(NamedTuple):
    """One number that a formula reads: a `track`, `things`, the `turn` or the `total`."""

    what: str
    key: str = ""
    whose: str = TEAM
    """Or `target`, or `sum` for every team's."""
    number: str = ""
    """Of things: which of their numbers is added up. Without one, they are counted."""


def decks(state: HouseState) -> Named:
    return {thing["kind"]: {"name": {"en": thing["kind"]}} for thing in state["things"].values()}


def kinds(state: HouseState) -> Named:
    """What can be counted: each kind, and each thing."""
    return {**decks(state), **state["things"]}


def resolved(state: HouseState, formula: Formula, has: Collection[str]) -> Formula:
    """With ids for names. `has` lists which of the team, the target and the total it may read."""
    if isinstance(formula, int):
        return formula
    text, words = tidy(formula), _Resolver(state, formula, has).words(parse(formula), False)
    for word, new in sorted(words, key=lambda pair: -pair[0].start):
        text = text[: word.start] + new + text[word.end :]
    return text.strip()


class _Resolver(NamedTuple):
    state: HouseState
    text: str
    has: Collection[str]

    def words(self, term: Expression, in_sum: bool) -> Iterator[tuple[Word, str]]:
        if term.kind == "call":
            yield from self._call(term, in_sum)
        elif term.kind == "name":
            yield from self._name(term.parts, in_sum)
        for part in term.parts if term.kind in ("minus", "chain") else ():
            yield from self.words(part, in_sum) if isinstance(part, Expression) else ()

    def _require(self, holds: object, word: Word, key: str, **values: object) -> None:
        if not holds:
            problem = msg(f"house.formula.{key}", value=word.text[:40], **values)
            raise refusal(self.text, word.start, problem)

    def _find(self, known: Named, word: Word, what: str) -> str:
        try:
            return find(known, word.text, what)
        except MegakitError as error:
            raise refusal(self.text, word.start, error.message) from None

    def _is_target(self, steps: tuple[Word, ...]) -> bool:
        return len(steps) > 1 and KEYWORDS.get(steps[0].text.lower()) == TARGET

    def _call(self, term: Expression, in_sum: bool) -> Iterator[tuple[Word, str]]:
        word, *given = term.parts
        name = _ALSO.get(word.text.lower(), word.text.lower())
        self._require(name in _TAKES, word, "function", choices=list(_TAKES))
        self._require(len(given) in _TAKES[name], word, "arguments", count=_TAKES[name][0])
        yield word, name
        steps = given[0].parts if given[0].kind == "name" else ()
        if name == "count" or (name == "sum" and len(steps) - self._is_target(steps) == 2):
            yield from self._things(word, name, steps, in_sum)
            return
        self._require(not (in_sum and name == "sum"), word, "sum_in_sum")
        for part in given:
            yield from self.words(part, in_sum or name == "sum")

    def _whose(self, steps: tuple[Word, ...], in_sum: bool) -> list[tuple[Word, str]]:
        if self._is_target(steps):
            self._require(TARGET in self.has and not in_sum, steps[0], "no_target")
            return [(steps[0], TARGET)]
        return []

    def _things(
        self, call: Word, name: str, steps: tuple[Word, ...], in_sum: bool
    ) -> Iterator[tuple[Word, str]]:
        yield from (target := self._whose(steps, in_sum))
        self._require(len(steps) - len(target) == 1 + (name == "sum"), call, "counts")
        self._require(target or in_sum or TEAM in self.has, call, "no_team")
        kind, *number = steps[len(target) :]
        key = self._find(kinds(self.state), kind, "thing")
        yield kind, f"[{key}]"
        alike = (t for k, t in self.state["things"].items() if key in (k, t["kind"]))
        numbers = {n: {"name": {"en": n}} for thing in alike for n in thing["numbers"]}
        yield from ((word, f"[{self._find(numbers, word, 'number')}]") for word in number)

    def _name(self, steps: tuple[Word, ...], in_sum: bool) -> Iterator[tuple[Word, str]]:
        yield from (target := self._whose(steps, in_sum))
        word, tracks = steps[-1], self.state["tracks"]
        self._require(len(steps) - len(target) == 1, steps[0], "dotted")
        keyword = None if word.is_bracketed or target else KEYWORDS.get(word.text.lower())
        if keyword in (TURN, TOTAL) and not match(tracks, word.text):
            self._require(keyword == TURN or TOTAL in self.has, word, "no_total")
            yield word, keyword
            return
        key = self._find(tracks, word, "track")
        has_an_owner = tracks[key]["per"] == "world" or target or in_sum or TEAM in self.has
        self._require(has_an_owner, word, "no_team")
        yield word, f"[{key}]"


def read_by(term: Expression, whose: str = TEAM) -> Read | None:
    """What a term of a resolved formula reads, if it is nothing more than that."""
    of_things = term.kind == "call" and term.parts[0].text in ("count", "sum")
    inner = term.parts[1] if of_things else term
    if inner.kind != "name":
        return None
    names = [word.text for word in inner.parts if word.is_bracketed]
    whose = TARGET if len(names) < len(inner.parts) else whose
    if of_things:
        is_sum = term.parts[0].text == "sum"
        return Read("things", names[0], whose, *names[1:]) if len(names) > is_sum else None
    return Read("track", names[0], whose) if names else Read(inner.parts[0].text)


@lru_cache(maxsize=20_000)
def reads(formula: Formula) -> tuple[Read, ...]:
    def inside(term: Expression, whose: str) -> Iterator[Read]:
        if found := read_by(term, whose):
            yield found
            return
        whose = "sum" if term.kind == "call" and term.parts[0].text == "sum" else whose
        for part in term.parts:
            yield from inside(part, whose) if isinstance(part, Expression) else ()

    return () if isinstance(formula, int) else tuple(dict.fromkeys(inside(parse(formula), TEAM)))


def name_of(state: HouseState, read: Read) -> Message:
    if read.what in (TURN, TOTAL):
        return msg(f"house.formula.{read.what}")
    known: Named = state["tracks"] if read.what == "track" else state["things"]
    name: Any = known[read.key]["name"] if read.key in known else read.key
    name = msg("house.track_of", track=name, team=read.number) if read.number else name
    return name if read.whose == TEAM else msg(f"house.formula.of_{read.whose}", name=name)


def worded(state: HouseState, formula: Formula) -> Words:
    """As it could be typed again, with today's names."""

    def in_language(lang: str) -> str:
        words = IN_FORMULAS.get(lang, {})
        said = re.sub(r"\[[^\]]*\]|\w+", lambda word: words.get(word[0], word[0]), str(formula))
        first, *rest = said.split("[")
        for key, _, after in (part.partition("]") for part in rest):
            found = state["tracks"].get(key) or state["things"].get(key)
            names = found["name"] if found else {}
            name = names.get(lang) or names.get("en", key)
            name = key if "]" in name or match(state["tracks"], name) not in (key, None) else name
            is_plain = name.isidentifier() and name.lower() not in KEYWORDS
            first += (name if is_plain else f"[{name}]") + after
        return first

    return {lang: in_language(lang) for lang in LANGUAGES}
