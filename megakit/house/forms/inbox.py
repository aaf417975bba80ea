"""The teams' waiting requests, each with what accepting it would do."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from typing import Any

from megakit.core.describe import event_lines
from megakit.core.errors import MegakitError
from megakit.core.events import Entry
from megakit.ui.form import Card, notice, section
from megakit.ui.generated import add_changes
from megakit.ui.inputs import explain, field_name
from megakit.ui.nodes import Child, Node, h
from ..rules import requests
from ..rules.state import PRESS, Asked, HouseState, playing
from .common import HouseForm

SHOWN = 30


def draw(
    form: HouseForm,
    together: Sequence[str] = (),
    missing: Callable[[Any], Child] = lambda form: None,
) -> Child:
    """One tap accepts all the requests for an action in `together`. `missing` lists the silent."""
    t, waiting = form.t, list(requests.waiting(form.state).values())
    shown = list(_in_fair_order(waiting, SHOWN))
    answers = {found["id"]: _answer(form, found) for found in shown}
    cards = [_request(form, found, *answers[found["id"]]) for found in shown]
    answering = {key: card for key, (card, _) in answers.items()}
    more = len(waiting) - len(shown)
    return [
        h(
            ".stack",
            (_accept_all(form, code, answering) for code in together),
            data_card="together",
        ),
        missing(form),
        h(".columns", cards or h("p.hint", t("house.inbox.empty")), data_card="requests"),
        h(".stack", _unsent(form), data_card="unsent"),
        h("p.hint", t("house.inbox.more", count=more)) if more else None,
        _press(form),
    ]


def _in_fair_order(waiting: list[Asked], most: int) -> Iterator[Asked]:
    """Oldest first. If not all fit, each team's earliest do, so that none crowds out the rest."""
    ranks: dict[str, int] = {}
    rank = {}
    for found in waiting:
        rank[found["id"]] = ranks[found["team"]] = ranks.get(found["team"], 0) + 1
    kept = sorted(rank, key=rank.__getitem__)[: max(most, len(ranks))]
    return (found for found in waiting if found["id"] in kept)


def _valid(form: HouseForm, keys: Sequence[str], cards: Mapping[str, Card]) -> list[str]:
    """Each is tried on top of those before it. Of a team's rival requests, the latest wins."""
    good = []
    with ExitStack() as tried:
        for key in reversed(keys):
            with suppress(MegakitError):
                action = cards[key].action(request=key, accept=True)
                tried.enter_context(form.host.engine.trying(action, lenient=False))
                good.append(key)
    return good[::-1]


def _accept_all(form: HouseForm, code: str, cards: Mapping[str, Card]) -> Node | None:
    """The tap carries the ids that were on screen, so one that has just come is not among them."""
    asked = {key: form.state["requests"][key]["asks"] or {} for key in cards}
    keys = _valid(form, [key for key in cards if asked[key].get("action") == code], cards)
    card = form.card("accept_requests")
    card.scope += f" {code}"

    def accept() -> None:
        seen = _valid(
            form, [key for key in str(card.get("seen", "")).split() if key in cards], cards
        )
        if not seen:
            raise MegakitError("desk.button_went")
        typed = {key: {k: v for k, v in cards[key].values.items() if v} for key in seen}
        action = card.action(requests=seen, answers={k: v for k, v in typed.items() if v} or None)
        emptied = {name: None for key in seen for name in form.emptied(cards[key].scope)}
        form.host.enter(action, card.scope, emptied)

    if not keys:
        return None
    label = form.t(f"inbox.accept_all.{code}", count=len(keys))
    button = form.command(label, card.scope, accept, "primary")
    return h(".stack", button, data_pin={card.key("seen"): " ".join(keys)})


def _answer(form: HouseForm, found: Asked) -> tuple[Card, Node]:
    """Its inputs count whether or not their fold is open, and outlast the team's own changes."""
    card = form.card("answer_request")
    card.scope += f" {found['first']}"
    part = card.part()
    card.values["reply"] = part.text("reply", lines=2) or None
    if found["enters"]:
        action: Any = form.host.engine.rules.by_code["answer_request"]
        ask = action.ask_for(found)
        card.values["changes"] = add_changes(part, found["enters"], ask.fields) or None
    return card, part.node()


def as_typed(state: HouseState, entry: Entry) -> dict[str, Any]:
    given = entry.fields
    answers = {given["request"]: given} if entry.action == "answer_request" else {}
    answers |= given.get("answers", {}) if entry.action == "accept_requests" else {}
    return {
        f"answer_request {state['requests'][key]['first']}/{name}": value
        for key, answer in answers.items()
        for name, value in {"reply": answer.get("reply"), **answer.get("changes", {})}.items()
        if value not in (None, "") and key in state["requests"]
    }


def _request(form: HouseForm, found: Asked, card: Card, inputs: Node) -> Node:
    t, state, key = form.t, form.state, found["id"]
    late = found["turn"] != state["turn"]
    tags = [
        h("span.tag.warn", t("house.inbox.changed")) if key != found["first"] else None,
        h("span.tag.warn", t("house.inbox.from_turn", turn=found["turn"])) if late else None,
    ]
    card.add(h(".heading", h("h2", t.say(state["teams"][found["team"]]["name"])), tags))
    card.add(h("p.written", t.say(found["said"])))
    if found["text"] and found["asks"]:
        card.add(h("p.written", found["text"]))
    reset = form.discard(t("house.inbox.as_asked"), card.scope) if form.typed(card.scope) else None
    fold = form.fold(found["first"], t("house.inbox.reply_or_edit"), lambda: [inputs, reset])
    accepting: dict[str, Any] = {"request": key, "accept": True, **({"late": True} if late else {})}
    card.add(_outlook(form, card.action(**accepting), found), fold)
    label = t("house.inbox.accept_late", turn=state["turn"]) if late else t("house.inbox.accept")
    decline = card.named_button(
        t("house.inbox.decline"), f"decline {key}", request=key, accept=False
    )
    card.add(
        h(".row.fill", decline, card.named_button(label, f"accept {key}", "primary", **accepting))
    )
    return card.node()


def _unsent(form: HouseForm) -> Iterator[Node]:
    """What was typed here for a request that someone else has since dealt with."""
    t, latest = form.t, {found["first"]: found for found in form.state["requests"].values()}
    for scope in form.scopes("answer_request "):
        found = latest.get(scope.partition(" ")[2])
        if found and found["status"] != "waiting":
            team = form.state["teams"][found["team"]]["name"]
            said = t("house.inbox.unsent", team=team, said=found["said"], status=found["status"])
            typed = [
                h("p.written", f"{field_name(k, t)}: {v}") for k, v in form.typed(scope).items()
            ]
            discard = form.discard(t("card.discard"), scope)
            yield h("section.card", notice(said), typed, discard, data_card=scope)


def _outlook(form: HouseForm, action: dict[str, Any], found: Asked) -> Child:
    t, books = form.t, form.preview(action)
    if isinstance(books, MegakitError):
        return notice(explain(books, t), "bad")
    said = t.say(found["said"])
    gist = said.split(": ", 1)[-1]  # a receipt may repeat it under another heading
    lines = [
        line
        for line in event_lines(books.events, t)[1:]
        if line.rstrip(".") not in said and not line.endswith(f": {gist}")
    ]
    edited = [event.value for event in books.events if event.path.endswith(".said")]
    return [
        [h("p.written", h("b", t("house.inbox.goes_in_as", said=words))) for words in edited],
        [h("p.hint.outlook", line) for line in lines],
        [notice(t.say(breach)) for breach in books.breaches],
    ]


def _press(form: HouseForm) -> Node | None:
    t, unedited = form.t, form.state["press_unedited"]
    if not any(team["kind"] == PRESS for team in playing(form.state).values()):
        return None
    now = t("house.told.press_unedited" if unedited else "house.told.press_waits")
    label = t("house.inbox.make_wait" if unedited else "house.inbox.let_through")
    switch = form.enter(label, "trust_press", unedited=not unedited)
    return section(t("house.kind.press"), h("p", now), switch)
