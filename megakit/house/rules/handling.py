"""What is done with things: making, drawing, moving and discarding them."""

from typing import Annotated, Any

from pydantic import Field

from megakit.core import limits
from megakit.core.books import require
from megakit.core.events import only
from megakit.core.fields import Name, OptionalName, Positive, shorten
from megakit.core.text import Message, msg
from . import effects, listing, meanings, things, uses
from .asking import Ask, RealIds
from .naming import Named, at, check, find, match
from .results import tell_of_gift
from .sight import known_teams, own_teams
from .state import Copy, HouseAction, HouseBooks, HouseState, Thing, playing
from .tables import ThingTable
from .things import Ref


def built(state: HouseState, table: ThingTable, others: Named) -> tuple[str, Thing]:
    """Its place may be listed after it, so `place_of` is asked afterwards."""
    key, name = listing.new_identity(table.id, table.name, others)
    with at("holder"):
        holder = find(playing(state), table.holder, "team") if table.holder else None
    with at("numbers"):
        numbers = effects.table_in(table.numbers, {})
        for label, number in numbers.items():
            check(isinstance(number, int), label, "invalid.whole", value=shorten(number))
            check(not set(label) & set(".[]"), label, "invalid.id", value=label)
    copy = Copy(holder=holder, at=None, discarded=False)
    copies = {str(number): copy.copy() for number in range(1, table.copies + 1)}
    counted = {label.casefold(): int(number) for label, number in numbers.items()}
    return key, only(Thing, table.model_dump(), name=name, numbers=counted, copies=copies)


def place_of(state: HouseState, written: str | None) -> str | None:
    with at("at"):
        return find(state["things"], written, "thing") if written else None


def new(state: HouseState, table: ThingTable) -> tuple[str, Thing]:
    """A cost or a formula must be able to tell it from any other thing or track."""
    return built(state, table, {**state["tracks"], **state["things"]})


def lay(state: HouseState, thing: Thing, written: str | None) -> None:
    place = place_of(state, written)
    for copy in thing["copies"].values():
        copy["at"] = place


def require_outside(state: HouseState, thing: Thing) -> None:
    """Of itself, and of whatever is inside it."""
    ahead, passed = [thing], set[str]()
    while ahead:
        for place in {c["at"] for c in ahead.pop()["copies"].values() if c["at"]} - passed:
            require(
                state["things"][place] is not thing, "house.error.inside_itself", name=thing["name"]
            )
            passed.add(place)
            ahead.append(state["things"][place])


class AddThing(ThingTable, HouseAction):
    """Invent a card, an item, a unit or a place. It takes the keys of `[[things]]`."""

    code = "add_thing"

    def decide(self, books: HouseBooks) -> None:
        key, thing = new(books.state, self)
        lay(books.state, thing, self.at)
        listing.add(books, "things", key, thing, limits.THINGS)
        _check(books, key)


class EditThing(ThingTable, HouseAction):
    """Correct the thing `id`. A `holder` or an `at` is given to every copy."""

    code = "edit_thing"
    id: Name

    def decide(self, books: HouseBooks) -> None:
        state = books.state
        thing = state["things"][key := find(state["things"], self.id, "thing")]
        given = listing.given_in(self)
        _, edited = built(state, ThingTable(**{"name": thing["name"], **given}), {})
        plain = (name for name in given if name not in ("copies", "holder", "at"))
        listing.amend(books, "things", key, edited, plain)
        if "copies" in given:
            self._recount(books, key)
        where = {"holder": edited["copies"]["1"]["holder"], "at": place_of(state, self.at)}
        if where := {name: value for name, value in where.items() if name in given}:
            for ref, _ in list(things.copies(state, key)):
                things.put(books, ref, "adjustment", **where)
        _check(books, key)

    def _recount(self, books: HouseBooks, key: str) -> None:
        thing, spare = books.state["things"][key], things.spare(books.state, key)
        fewer, last = len(thing["copies"]) - self.copies, max(map(int, thing["copies"]))
        require(fewer <= len(spare), "house.error.copies_in_play", name=thing["name"])
        for _, number in spare[::-1][: max(0, fewer)]:
            books.remove(f"things.{key}.copies.{number}", "adjustment")
        for new in range(last + 1, last + 1 - fewer):
            books.set(f"things.{key}.copies.{new}", Copy(holder=None, at=None, discarded=False))


def _check(books: HouseBooks, key: str) -> None:
    state, thing = books.state, books.state["things"][key]
    count = sum(len(one["copies"]) for one in state["things"].values())
    require(count <= limits.THINGS, "house.error.too_many", what="thing", limit=limits.THINGS)
    require_outside(state, thing)
    for user in uses.costs_unseen(state) if thing["seen_by"] != "room" else ():
        books.rule(False, "house.rule.cost_unseen", name=user)
    where = things.whereabouts(state, next(iter(thing["copies"].values())))
    numbers = (f"{name} {number}" for name, number in thing["numbers"].items())
    facts = [where, msg(f"house.seen_by.{thing['seen_by']}"), *numbers]
    books.tell("house.roll_line", name=thing["name"], dice=facts)


class DrawThings(HouseAction):
    """A team draws from the deck of a `kind`; or `thing` names the card that it drew by hand."""

    code = "draw"
    team: Name
    kind: Name | None = None
    thing: Name | None = None
    count: Annotated[Positive, Field(le=limits.THINGS)] = 1

    def decide(self, books: HouseBooks) -> None:
        state, team = books.state, find(playing(books.state), self.team, "team")
        check(self.kind or self.thing, "kind", "invalid.missing")
        kind = find(meanings.decks(state), self.kind, "kind") if self.kind else None
        alike = {
            key: thing for key, thing in state["things"].items() if kind in (None, thing["kind"])
        }
        what = find(alike, self.thing, "thing") if self.thing else effects.KIND + (kind or "")
        things.deal(books, team, what, self.count)


class _OneCopy(HouseAction):
    thing: Name
    team: Name | None = None
    """Whose copy, if several hold one."""
    origin: OptionalName | None = None
    """Where the copy is, if it has several. An empty text is no place."""

    def candidates(self, state: HouseState) -> list[Ref]:
        """Those in play that it can mean."""
        thing = state["things"][key := find(state["things"], self.thing, "thing")]
        found = {ref: copy for ref, copy in things.copies(state, key) if things.is_in_play(copy)}
        if self.origin is not None:
            found = {r: c for r, c in found.items() if c["at"] == place_of(state, self.origin)}
        if self.team:
            team = find(state["teams"], self.team, "team")
            found = {ref: copy for ref, copy in found.items() if copy["holder"] == team}
            require(
                found,
                "house.error.not_held",
                team=state["teams"][team]["name"],
                thing=thing["name"],
            )
        unheld = [ref for ref, copy in found.items() if not copy["holder"]]
        whose = {copy["holder"] for copy in found.values()}
        require(unheld or len(whose) < 2, "house.error.whose_copy", thing=thing["name"])
        return unheld or list(found)


class MoveThing(_OneCopy):
    """Give a copy `to` a team, put it `at` another thing, or both. An empty `at` is no place."""

    code = "move_thing"
    to: Name | None = None
    at: OptionalName | None = None

    def decide(self, books: HouseBooks) -> None:
        state, key = books.state, find(books.state["things"], self.thing, "thing")
        require(self.to or self.at is not None, "house.error.nowhere")
        wanted: dict[str, Any] = {} if self.at is None else {"at": place_of(state, self.at)}
        wanted |= {"holder": find(playing(state), self.to, "team")} if self.to else {}
        thing, refs = state["things"][key], self.candidates(state)
        refs = refs or things.deck(state, key) or things.spare(state, key)
        elsewhere = [r for r in refs if not wanted.items() <= thing["copies"][r[1]].items()]
        require(elsewhere, "house.error.already_there", thing=thing["name"])
        ref = things.one_of(books, elsewhere)
        things.put(books, ref, "transfer", **wanted)
        require_outside(state, thing)
        where = things.whereabouts(state, thing["copies"][ref[1]])
        books.tell("house.roll_line", name=thing["name"], dice=where)


class Discard(_OneCopy):
    """A copy goes to the discards of its kind."""

    code = "discard"

    def decide(self, books: HouseBooks) -> None:
        state, key = books.state, find(books.state["things"], self.thing, "thing")
        name, refs = state["things"][key]["name"], self.candidates(state) or things.deck(state, key)
        require(refs, "house.error.already_there", thing=name)
        things.put(
            books, things.one_of(books, refs), "discard", holder=None, at=None, discarded=True
        )
        books.tell("house.roll_line", name=name, dice=msg("house.in_discards"))


def _seen(state: HouseState, team: str, only_own: bool = False) -> Named:
    seen = things.seen_by(state, own_teams(state, team))
    return {copy["id"]: copy for copy in seen if not only_own or copy["holder"] == team}


class Discarding(Ask[HouseState, Any]):
    action: type[_OneCopy] = Discard
    job, subject = "resources", ("thing", "origin")

    def is_open(self, state: HouseState, team: str) -> bool:
        return bool(state["things"] and _seen(state, team, only_own=True))

    def real_ids(self, state: HouseState, team: str, asked: Any) -> RealIds:
        found = {"thing": find(_seen(state, team, only_own=True), asked.thing, "thing")}
        places = (name for name in ("origin", "at") if getattr(asked, name, None))
        return found | {
            name: find(_seen(state, team), getattr(asked, name), "thing") for name in places
        }

    def foresee(self, trial: HouseBooks, team: str, asked: Any) -> None:
        """It tries nothing that a secret place could refuse."""
        things.put(
            trial,
            asked.model_copy(update={"origin": None}).candidates(trial.state)[0],
            "",
            **self._after(team, asked),
        )

    def _after(self, team: str, asked: Any) -> dict[str, object]:
        return {"holder": None}

    def say(self, state: HouseState, reader: str, asked: Any) -> Message:
        name = state["things"][find(state["things"], asked.thing, "thing")]["name"]
        return msg("house.asked.discard", thing=name)


class Moving(Discarding):
    action, fields = MoveThing, ("to", "at")

    def real_ids(self, state: HouseState, team: str, asked: MoveThing) -> RealIds:
        require(asked.to or asked.at is not None, "house.error.nowhere")
        found = super().real_ids(state, team, asked)
        require(found["thing"] != found.get("at"), "house.error.inside_itself", name=asked.thing)
        others = {key: one for key, one in known_teams(state).items() if key != team}
        return found | ({"to": find(others, asked.to, "team")} if asked.to else {})

    def _after(self, team: str, asked: MoveThing) -> dict[str, object]:
        return {"holder": asked.to or team}

    def say(self, state: HouseState, reader: str, asked: MoveThing) -> Message:
        teams, places = known_teams(state), _seen(state, reader)
        to, place = match(teams, asked.to or ""), match(places, asked.at or "")
        where = [teams[to]["name"] if to else msg("house.another_team")] if asked.to else []
        if asked.at is not None:
            where.append(places[place]["name"] if place else msg("house.nowhere"))
        thing = super().say(state, reader, asked)["thing"]
        return msg("house.asked.move_thing", thing=thing, to=where)

    def at_once(self, state: HouseState, team: str, asked: MoveThing) -> bool:
        return asked.at is None and not state["trades_wait"]

    def enter(self, books: HouseBooks, team: str, asked: MoveThing) -> None:
        asked.decide(books)
        thing = books.state["things"][find(books.state["things"], asked.thing, "thing")]
        if asked.to and thing["seen_by"] != "control":
            tell_of_gift(books, team, find(playing(books.state), asked.to, "team"), thing["name"])
