"""One waiting request, with what accepting it would do."""

from collections.abc import Callable, Iterator
from typing import Any

from megakit.core.actions import Roll
from megakit.core.books import Books
from megakit.core.describe import event_lines
from megakit.core.errors import MegakitError
from megakit.core.events import Entry, several
from megakit.ui.form import Card, notice
from megakit.ui.generated import add_changes
from megakit.ui.inputs import explain, field_name
from megakit.ui.nodes import Child, Node, h
from megakit.ui.rolls import add_dice
from ..rules import own_moves
from ..rules.asking import Ask, ask_for
from ..rules.reckoning import Scope
from ..rules.state import Asked, HouseState
from .common import HouseForm, house_of
from .throwing import add_throw


def asks_of(form: HouseForm, found: Asked) -> list[Ask[Any, Any]]:
    return [ask_for(entered, house_of(form).asks) for entered in several(found["enters"])]


def _move_of(form: HouseForm, found: Asked) -> str | None:
    key = found["enters"].get("move") if isinstance(found["enters"], dict) else None
    return key if key in form.state["moves"] else None


def roll_of(form: HouseForm, found: Asked) -> str | None:
    """Of the move that is asked for."""
    return (key := _move_of(form, found)) and form.state["moves"][key]["roll"]


class Answer(Card):
    """Its values are changes to what was asked. They outlast the team's own changes."""

    def __init__(self, form: HouseForm, found: Asked) -> None:
        super().__init__(form, "answer_request", {})
        self.scope += f" {found['first']}"
        self.found, self.asks = found, asks_of(form, found)
        self.is_late = found["turn"] != form.state["turn"]
        self.enters: Any = found["enters"] if isinstance(found["enters"], dict) else {}
        self.roll = roll_of(form, found)
        self.is_roll = bool(self.roll or (self.enters and issubclass(self.asks[0].action, Roll)))
        self._reply, self._changes, self._inputs = "", list[dict[str, Any]](), list[Node]()
        if form.typed(self.scope) or form.draft.get(f"view/open {found['first']}"):
            self._read_inputs()  # they count whether or not their fold is open

    def _read_inputs(self) -> None:
        part, wanted = self.part(), several(self.found["enters"])
        self._reply = part.text("reply", lines=2)
        lines = self.found["said"].get("lines", [])
        for number, (ask, one) in enumerate(zip(self.asks, wanted, strict=True)):
            if lines and ask.fields:
                part.add(h("h3", self.t.say(lines[number])))
                part.about(number + 1)
            fields = [name for name in ask.fields if one.get(name) is not None or name != "target"]
            self._changes.append(add_changes(part, one, fields))
        self._inputs = [part.node()]

    def amendment(self, **more: Any) -> dict[str, Any]:
        changes: Any = self._changes if any(self._changes) else None
        if isinstance(self.found["enters"], dict):
            own = {name: value for name, value in (self.values | more).items() if value is not None}
            changes = (changes or [{}])[0] | own
        return {k: v for k, v in {"reply": self._reply, "changes": changes}.items() if v}

    def action(self, accept: bool = True, **more: Any) -> dict[str, Any]:
        answer = {"action": self.code, "request": self.found["id"], "accept": accept}
        return answer | self.amendment(**more) | ({"late": True} if self.is_late and accept else {})

    @property
    def name(self) -> str:
        """By the request as it now is, which the team may be changing."""
        return f"accept {self.found['id']}"

    def drawn(self) -> Node:
        t, form, found = self.t, self.form, self.found
        changed = found["id"] != found["first"]
        tags = [t("house.inbox.changed")] if changed else []
        tags += [t("house.inbox.from_turn", turn=found["turn"])] if self.is_late else []
        name = h("h2", t.say(form.state["teams"][found["team"]]["name"]))
        self.add(h(".heading", name, (h("span.tag.warn", tag) for tag in tags)))
        self.add(h("p.written", t.say(found["said"])))
        if found["text"] and found["asks"]:
            self.add(h("p.written", found["text"]))
        label = t("house.inbox.decline")
        buttons = [self.named_button(label, f"decline {found['id']}", accept=False)]
        if self.roll:
            add_throw(self, form.state["rolls"][self.roll])
        elif self.is_roll:
            add_dice(self)
        else:
            books = form.preview(self.action())
            self.add(_outlook(form, books, found))
            late = t("house.inbox.accept_late", turn=form.state["turn"])
            css = "" if isinstance(books, MegakitError) else "primary"
            buttons.append(self.button(late if self.is_late else t("house.inbox.accept"), css))
        typed = form.typed(self.scope)
        reset = form.discard(t("house.inbox.as_asked"), self.scope) if typed else None
        label = t("house.inbox.reply_or_edit")
        row = h(".row.fill", buttons)
        if self.is_roll:  # the next roll's die is then on screen too
            label = t("house.inbox.edit_or_decline")
            self.add(form.fold(found["first"], label, lambda: [self._inputs, reset, row]))
        else:
            self.add(form.fold(found["first"], label, lambda: [self._inputs, reset]), row)
        return self.node()


def _outlook(form: HouseForm, books: Books[Any] | MegakitError, found: Asked) -> Child:
    t = form.t
    if isinstance(books, MegakitError):
        return notice(explain(books, t), "bad")
    said = t.say(found["said"])
    title = t("house.track_of", track=said, team=form.state["teams"][found["team"]]["name"])
    gist = said.split(": ", 1)[-1]  # a receipt may repeat it under another heading
    lines = [
        line
        for line in ([] if books.dice.drawn else event_lines(books.events, t)[1:])
        if line.rstrip(".") not in said and line != title and not line.endswith(f": {gist}")
    ]
    if books.dice.drawn and (move := _move_of(form, found)):  # which card is drawn is not foretold
        lines = [t.say(own_moves.button(Scope(form.state, found["team"]), move, True)["said"])]
    edited = [event.value for event in books.events if event.path.endswith(".said")]
    return [
        [h("p.written", h("b", t("house.inbox.goes_in_as", said=words))) for words in edited],
        [h("p.hint.outlook", line) for line in lines],
        [notice(breach) for breach in dict.fromkeys(map(t.say, books.breaches))],
    ]


def as_typed(state: HouseState, entry: Entry) -> dict[str, Any]:
    given, found = entry.fields, dict[str, Any]()
    answers = {given["request"]: given} if entry.action == "answer_request" else {}
    answers |= given.get("answers", {}) if entry.action == "accept_requests" else {}
    for key in answers.keys() & state["requests"].keys():
        asked, typed = state["requests"][key], {"reply": answers[key].get("reply")}
        for number, changes in enumerate(several(answers[key].get("changes")), 1):
            own = f" {number}" if "lines" in asked["said"] else ""
            typed |= {
                f"{k}{own}": v for k, v in changes.items() if k not in (*Roll.model_fields, "faces")
            }
        found |= {f"answer_request {asked['first']}/{k}": v for k, v in typed.items()}
    return {key: v for key, v in found.items() if v != "" and isinstance(v, str | int)}


def unsent(form: HouseForm, is_here: Callable[[Asked], bool] = bool) -> Iterator[Node]:
    """What was typed here for a request that someone else has since dealt with."""
    t, latest = form.t, {found["first"]: found for found in form.state["requests"].values()}
    for scope in form.scopes("answer_request "):
        found = latest.get(scope.partition(" ")[2])
        if found and found["status"] != "waiting" and is_here(found):
            team = form.state["teams"][found["team"]]["name"]
            said = t("house.inbox.unsent", team=team, said=found["said"], status=found["status"])
            typed = [
                h("p.written", f"{field_name(k, t)}: {v}") for k, v in form.typed(scope).items()
            ]
            discard = form.discard(t("card.discard"), scope)
            yield h("section.card", notice(said), typed, discard, data_card=scope)
