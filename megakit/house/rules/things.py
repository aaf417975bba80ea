"""Cards, items, units and places: where each copy is, and how it changes hands."""

from collections.abc import Iterator
from itertools import starmap

from megakit.core.books import require
from megakit.core.events import only
from megakit.core.text import Message, msg
from ..view import SeenCopy
from .results import inform
from .state import Copy, HouseBooks, HouseState, playing

KIND = "kind:"
Ref = tuple[str, str]
"""A thing's id, and the number of one of its copies."""


def copies(state: HouseState, what: str) -> Iterator[tuple[Ref, Copy]]:
    """Of a thing, or of `kind:` and a kind."""
    things = state["things"]
    for key in (
        [what] if what in things else [k for k in things if KIND + things[k]["kind"] == what]
    ):
        yield from (((key, number), copy) for number, copy in things[key]["copies"].items())


def held(state: HouseState, team: str, key: str) -> list[Ref]:
    return [ref for ref, copy in copies(state, key) if copy["holder"] == team]


def is_in_play(copy: Copy) -> bool:
    return bool(copy["holder"] or copy["at"])


def spare(state: HouseState, what: str) -> list[Ref]:
    """In the deck, or among the discards."""
    return [ref for ref, copy in copies(state, what) if not is_in_play(copy)]


def deck(state: HouseState, what: str) -> list[Ref]:
    return [ref for ref, copy in copies(state, what) if not (is_in_play(copy) or copy["discarded"])]


def path(ref: Ref, field: str) -> str:
    return f"things.{ref[0]}.copies.{ref[1]}.{field}"


def one_of(books: HouseBooks, refs: list[Ref], at_random: bool = False) -> Ref:
    """While Undo decides an entry again, the copy that it took then, so that few rest on others."""
    usual = books.pick(refs) if at_random else refs[0]
    took = (ref for ref in refs if books.wrote(path(ref, "holder")) or books.wrote(path(ref, "at")))
    return next(took, usual)


def put(books: HouseBooks, ref: Ref, why: str, **fields: object) -> None:
    copy = books.state["things"][ref[0]]["copies"][ref[1]]
    for name, value in ({"discarded": False} | fields).items():
        if name in fields or copy["discarded"]:
            books.set(path(ref, name), value, why)


def tell(books: HouseBooks, team: str, key: str, line: str) -> None:
    """On Control's receipt; and on the team's page, if it sees the thing."""
    thing, name = books.state["things"][key], books.state["teams"][team]["name"]
    books.tell(f"house.told.{line}", team=name, thing=thing["name"])
    if thing["seen_by"] != "control":
        inform(books, team, f"house.told.{line}", team=name, thing=thing["name"])


def deal(books: HouseBooks, team: str, what: str, count: int, must: bool = True) -> None:
    """Copies of a thing, or a draw from a kind. An empty deck takes its discards back."""
    state = books.state
    left, kind = len(spare(state, what)), what.removeprefix(KIND)
    name = state["things"][what]["name"] if what in state["things"] else kind
    require(count <= left or not must, "house.error.too_few_left", name=name, count=left)
    for _ in range(min(count, left)):
        if not (found := deck(state, what)) and what not in state["things"]:
            for ref in spare(state, what):
                books.set(path(ref, "discarded"), False, "draw")
            books.tell("house.told.reshuffled", kind=kind)
        ref = one_of(books, found or spare(state, what), at_random=what not in state["things"])
        put(books, ref, "draw", holder=team)
        tell(books, team, ref[0], "gets")
    if count > left:
        books.tell("house.error.too_few_left", name=name, count=0)


def spend(books: HouseBooks, team: str, key: str, count: int, why: str) -> None:
    for _ in range(min(count, len(held(books.state, team, key)))):
        ref = one_of(books, held(books.state, team, key))
        put(books, ref, why, holder=None, at=None, discarded=True)
        tell(books, team, key, "discards")


def hand_over(books: HouseBooks, giver: str, taker: str, key: str, count: int) -> None:
    for _ in range(count):
        put(books, one_of(books, held(books.state, giver, key)), "trade", holder=taker)


def seen_by(state: HouseState, own: set[str]) -> list[SeenCopy]:
    """What the room sees, and what these teams hold. Their order tells nothing more."""
    things = state["things"]
    if not things:
        return []
    teams = own | {key for key, team in playing(state).items() if not team["hidden"]}
    shown = [
        (key, copy)
        for key, thing in things.items()
        if thing["seen_by"] == "room" or (own and thing["seen_by"] == "team")
        for copy in thing["copies"].values()
        if thing["seen_by"] == "room" or copy["holder"] in own
    ]
    places = {key for key, _ in shown}
    order = {key: place for place, key in enumerate(things)}

    def as_seen(key: str, copy: Copy) -> SeenCopy:
        holder = copy["holder"] if copy["holder"] in teams else None
        at = copy["at"] if copy["at"] in places else None
        return only(
            SeenCopy, things[key], id=key, holder=holder, at=at, discarded=copy["discarded"]
        )

    found = starmap(as_seen, shown)
    return sorted(
        found,
        key=lambda one: (order[one["id"]], one["holder"] or "", one["at"] or "", one["discarded"]),
    )


def whereabouts(state: HouseState, copy: Copy) -> Message:
    where = [state["teams"][copy["holder"]]["name"]] if copy["holder"] else []
    where += [msg("house.at", place=state["things"][copy["at"]]["name"])] if copy["at"] else []
    nowhere = msg("house.in_discards" if copy["discarded"] else "house.in_deck")
    return msg("told.text", text=where) if where else nowhere
