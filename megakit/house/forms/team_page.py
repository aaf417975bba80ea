"""A team's own page. These forms have its view for a state, and what they enter is asked for."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from megakit.core.events import several
from megakit.core.text import Translator
from megakit.ui.form import Card, Draw, Form, columns, item, notice, section
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, Node, h
from megakit.ui.panels import Headline, plain_headline, stories, turn_tag
from .. import paper
from ..rules.letters import FROM_CONTROL
from ..view import OwnRequest, TeamView, Told
from .common import named

TeamForm = Form[TeamView]
Fill = Callable[[Card], object]
Facts = Callable[[Any, Translator], Child]

LATEST = 12
_NEEDS_NO_ANSWER = ("make_move", "trade", "answer_trade", "cast_ballot")
_TONES = {"waiting": "warn", "accepted": "good", "declined": "bad"}


def team_forms(
    facts: Facts,
    cards: Mapping[str, Fill],
    foremost: Draw[Any] = lambda form: None,
    offers: Callable[[Any, str], bool] = lambda view, code: True,
    headline: Headline = plain_headline,
) -> dict[str, Draw[Any]]:
    """`cards` fills one for each action that a team can ask for. `foremost` goes above them."""

    def ours(form: TeamForm) -> Child:
        t, view = form.t, form.state
        briefing = view["briefing"] and h("p.briefing", t.say(view["briefing"]))
        told = _told(t("house.own.results"), view["results"], t)
        more = briefing and form.fold("briefing", t("house.briefing"), lambda: briefing)
        theirs = paper.lines(paper.others_numbers(view, t))
        others = form.fold("others", t("house.other_teams"), lambda: theirs) if theirs else None
        latest = [result for result in view["results"][-1:] if result["turn"] == view["turn"]]
        return [
            _name(form),
            [h("p.notice", t.say(result["text"])) for result in latest],
            columns(facts(view, t), [told, more, others]),
            crew(form),
        ]

    def crew(form: TeamForm) -> Child:
        """For a role, its team's page."""
        t, view = form.t, form.state
        if "crew" not in view:
            return None
        theirs: Any = {name: value for name, value in view.items() if name != "crew"} | view["crew"]
        briefing = theirs["briefing"] and h(
            "section.card", h("p.briefing", t.say(theirs["briefing"]))
        )
        sent = [Told(turn=r["turn"], text=r["said"]) for r in theirs["requests"]]
        told = (
            _told(t("house.own.results"), theirs["results"], t),
            _told(t("house.own.requests"), sent, t),
        )
        return [h("h1", t.say(theirs["name"])), columns(facts(theirs, t), [briefing, told])]

    def ask(form: TeamForm) -> Child:
        t, view = form.t, form.state
        folds = [
            _folded(form, code, fill)
            for code, fill in cards.items()
            if _is_offered(view, code) and offers(view, code)
        ]
        order = _folded(form, "request", partial(in_words, label=t("house.own.order_label")))
        asking = [
            _latest_answer(view, t),
            [
                notice(t.say(s["text"]))
                for s in view["statements"][-1:]
                if s["turn"] == view["turn"]
            ],
            list(_unsent(form)),
            foremost(form),
            _stories(form),
            h(".card.menu", folds, order),
        ]
        if view["over"]:
            asking = [h("p", t("house.over"))]
        statements = _told(t("house.own.statements"), view["statements"], t)
        return [_name(form), columns(asking, [_requests(form), statements])]

    def news(form: TeamForm) -> Child:
        t, latest = form.t, form.state["news"][-LATEST:]
        everything = h("a.button", t("read.news"), href=f"/read/news?lang={t.lang}")
        listed = stories(latest, t, headline) or h("p.hint", t("board.no_news"))
        return section(t("board.news"), listed, everything)

    return {"ask": ask, "ours": ours, "news": news}


def items(view: TeamView) -> dict[str, Sequence[object]]:
    """See `Forms.team_items`."""
    answered = [(r["id"], r["status"]) for r in view["requests"] if r["status"] != "waiting"]
    letters = [message for message in view["messages"] if message["direction"] == FROM_CONTROL]
    asked = [*view["offers"], *(ballot["id"] for ballot in view["ballots"])]
    said: list[object] = [*view["statements"][-4:], *answered[-8:], *letters[-4:], *asked[-4:]]
    return {"ask": said, "ours": view["results"], "news": view["news"]}


def waiting_for(view: TeamView, kind: str) -> OwnRequest | None:
    """The latest request of that kind that Control has not answered."""
    waiting = (r for r in reversed(view["requests"]) if r["status"] == "waiting")
    return next((r for r in waiting if r["kind"] == kind), None)


def declined(view: TeamView, kind: str) -> OwnRequest | None:
    """This turn's last request of that kind, if Control declined it. Its card starts from it."""
    last = next((r for r in reversed(view["requests"]) if r["kind"] == kind), None)
    return last if last and (last["status"], last["turn"]) == ("declined", view["turn"]) else None


def fields_of(found: OwnRequest | None) -> dict[str, Any]:
    """Of its first action, or of an order in words."""
    return dict([*several(found["asks"]), {"text": found["text"]}][0]) if found else {}


def send(card: Card, label: str = "") -> None:
    """End a card with why it would be refused, if it would, and its button."""
    if card.values.get("text") != "":
        card.outlook(results=False)
    card.submit(label or card.t("house.own.send"))


def _name(form: TeamForm) -> Node:
    return h("h1", form.t.say(form.state["name"]))


def _latest_answer(view: TeamView, t: Translator) -> Node | None:
    """On top, since the list of requests may be out of sight."""
    last = next((r for r in view["requests"] if r["id"] == view["last_answered"]), None)
    if not last or last["turn"] < view["turn"] - bool(last["reply"]):
        return None
    if last["kind"] == "trade" and not view["offers_made"]:  # it has been answered since
        return next((notice(t.say(r["text"]), "") for r in view["results"][-1:]), None)
    reply = h("b", t("house.told.reply", text=last["reply"])) if last["reply"] else None
    status = t("house.own.edited" if last["edited"] else f"house.status.{last['status']}")
    lines = [h("p", t.say(line)) for line in last["outcome"]]
    if last["kind"] in _NEEDS_NO_ANSWER and last["status"] == "accepted":
        return h(".notice", lines or h("p", t.say(last["said"])), reply)
    said = h("p", f"{status}: ", t.say(last["said"]))
    return h(f".notice.{'' if lines else _TONES[last['status']]}", said, h("b", lines), reply)


def _is_offered(view: TeamView, code: str) -> bool:
    needed = {
        "transfer": view["tradable"].keys() & view["gauges"].keys(),
        "trade": view["tradable"],
    }
    return code in view["may_ask"] and bool(needed.get(code, True))


def _folded(form: TeamForm, code: str, fill: Fill) -> Child:
    card = form.card(code)
    card.after, card.usual = {f"view/open {code}": None}, fields_of(declined(form.state, code))

    def build() -> Node:
        fill(card)
        return card.node()

    only_trades = set(form.state["may_ask"]) <= {"transfer", "trade", "answer_trade"}
    alone = code == "request" and only_trades and not form.state["tradable"]
    return form.fold(code, form.t(f"ask.{code}"), build, is_open=alone or bool(card.usual))


def in_words(card: Card, label: str = "") -> None:
    card.text("text", label=label, lines=3)
    send(card)


def others(form: TeamForm) -> Options:
    """The teams that it can deal with."""
    view = form.state
    found = {k: v for k, v in view["teams"].items() if k != view["team"] and v["kind"] != "press"}
    return named(form, found)


def _stories(form: TeamForm) -> Child:
    t, view, card = form.t, form.state, form.card("news")
    if "news" not in view["may_ask"]:
        return None
    card.usual = fields_of(declined(view, "news"))
    card.text("text", label=t("news.headline"), lines=4)
    send(card, t("news.publish" if view["unedited"] else "house.own.send"))
    published = dict(reversed(list(zip(view["story_ids"], view["stories"], strict=True))))
    return [card.node(t("ask.news")), _published(form, published) if published else None]


def _published(form: TeamForm, stories: dict[str, str]) -> Node:
    def editor(key: str) -> Node:
        card = form.card("edit_news", story=key)
        card.after = {f"view/open {card.scope}": False}
        card.text("new_text", stories[key], lines=4)
        send(card, form.t("news.publish") if form.state["unedited"] else "")
        card.add(form.enter(form.t("news.withdraw"), "retract_news", "danger", story=key))
        return card.node()

    def folds(keys: list[str]) -> Child:
        return [form.fold(f"edit_news {k}", stories[k], partial(editor, k)) for k in keys]

    latest, earlier = list(stories)[:LATEST], list(stories)[LATEST:]
    more = form.fold("earlier news", form.t("news.earlier"), partial(folds, earlier))
    return section(form.t("house.own.published"), folds(latest), more if earlier else None)


def _unsent(form: TeamForm) -> Iterator[Node]:
    """Words that were being changed when Control answered the request, or withdrew the story."""
    view, latest = form.state, {found["first"]: found for found in form.state["requests"]}
    for scope in form.scopes("reword "):
        found = latest.get(scope.partition(" ")[2])
        if not found or found["status"] != "waiting":
            yield _sent_anew(form, scope, "text", _rewording(view, found))
    for scope in form.scopes("edit_news "):
        if scope.partition(" ")[2] not in view["story_ids"]:
            yield _sent_anew(form, scope, "new_text", {"action": "news"})


def _rewording(view: TeamView, found: OwnRequest | None) -> dict[str, Any]:
    """What carries a change of words, now that the request itself cannot."""
    asked = {"action": "request"} | fields_of(found)
    if found and asked["action"] == "news" and found["said"]["text"] in view["stories"]:
        return {"action": "edit_news", "text": found["said"]["text"]}
    return asked


def _sent_anew(form: TeamForm, scope: str, box: str, asked: dict[str, Any]) -> Node:
    t, card = form.t, form.card(asked.pop("action"))
    card.scope = scope
    card.add(notice(t("house.own.unsent")))
    words = card.text(box, label=t("field.text"), lines=3)
    card.values = asked | {"new_text" if card.code == "edit_news" else "text": words}
    button = card.named_button(t("house.own.send"), f"{scope} anew", "primary")
    card.add(h(".row.fill", form.discard(t("card.discard"), scope), button))
    return card.node()


def _requests(form: TeamForm) -> Node | None:
    """Trades have a list of their own."""
    t, latest = form.t, {_matter(r): r for r in form.state["requests"]}
    made = [r for r in form.state["requests"] if r["kind"] != "trade" and latest[_matter(r)] is r]
    shown = [r for n, r in enumerate(reversed(made)) if n < LATEST or r["status"] == "waiting"]
    return section(t("house.own.requests"), (_request(form, r) for r in shown)) if made else None


def _matter(found: OwnRequest) -> str:
    """A vote that went in takes the place of the team's last one on that question."""
    is_vote = found["kind"] in ("cast_ballot", "cast_vote") and found["status"] == "accepted"
    said = found["said"]
    return f"{found['turn']} {said.get('question', said.get('title'))}" if is_vote else found["id"]


def _request(form: TeamForm, found: OwnRequest) -> Node:
    t, status = form.t, found["status"]
    word = t("house.own.edited") if found["edited"] else t(f"house.status.{status}")
    has_its_own_word = found["kind"] == "answer_trade" and found["outcome"]  # it may have lapsed
    tag = None if has_its_own_word else h(f"span.tag.{_TONES[status]}", word)
    text = [
        h("p", turn_tag(found["turn"], t), tag),
        h("p.written", t.say(found["said"])),
        (h("p.hint", t.say(line)) for line in found["outcome"]),
        h("p.written", h("b", t("house.told.reply", text=found["reply"])))
        if found["reply"]
        else None,
    ]
    waiting = status == "waiting"
    withdraw = form.enter(t("news.withdraw"), "withdraw_request", request=found["id"])
    line = item(text, withdraw if waiting else None)
    written = fields_of(found).get("text") and not isinstance(found["asks"], list)
    rewordable = waiting and written and found["kind"] not in _QUOTING
    reword = partial(_reword, form, found)
    more = (
        form.fold(f"reword {found['first']}", t("house.own.reword"), reword) if rewordable else None
    )
    return h("", line, more, data_card=found["id"])


_QUOTING = ("edit_news", "retract_news")
"""Their `text` names a story, and is not the team's to reword."""


def _reword(form: TeamForm, found: OwnRequest) -> Node:
    asked = {"action": "request"} | fields_of(found)
    card = form.card(asked.pop("action"))
    card.scope = f"reword {found['first']}"
    card.values |= asked | {"replaces": found["id"]}
    card.after = {f"view/open {card.scope}": False}
    card.text("text", asked["text"], lines=3)
    send(card)
    return card.node()


def _told(title: str, lines: list[Told], t: Translator) -> Node | None:
    items = [
        h("p.written", turn_tag(line["turn"], t), t.say(line["text"]))
        for line in reversed(lines[-4 * LATEST :])
    ]
    return section(title, items) if items else None
