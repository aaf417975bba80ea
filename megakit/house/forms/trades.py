"""Gifts and trades, on a team's page and on Control's."""

from collections.abc import Iterator

from megakit.core import limits
from megakit.ui.form import Card, Form, item, section
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, Node, h
from megakit.ui.panels import turn_tag
from ..rules import trades
from ..rules.state import holders
from ..view import TeamView
from .common import HouseForm, amounts, named
from .team_page import others, send


def _stock(card: Card) -> Options:
    own = card.form.state["tradable"].items()
    return [(key, f"{card.t.say(one['name'])} · {one['amount']}") for key, one in own]


def gift(card: Card) -> None:
    tracks = [option for option in _stock(card) if option[0] in card.form.state["gauges"]]
    card.choice("track", tracks, None if tracks[1:] else tracks[0][0])
    card.choice("to", others(card.form))
    card.stepper("amount", 1, 1, limits.TRACK_NUMBER)
    send(card)


def offer(card: Card) -> None:
    view: TeamView = card.form.state
    to = card.choice("to", others(card.form))
    theirs = {copy["id"]: copy for copy in view["things"] if to and copy["holder"] == to}
    wanted = {key: one for key, one in view["tradable"].items() if key in view["gauges"]}
    card.values["give"] = amounts(card, "give", _stock(card), {}, plain=True)
    card.values["take"] = amounts(
        card, "take", named(card.form, {**wanted, **theirs}), {}, plain=True
    )
    if card.values["give"] or card.values["take"]:
        send(card, card.t("house.own.make_offer"))


def for_the_team(form: Form[TeamView]) -> Child:
    t, view = form.t, form.state
    lines: list[Child] = []
    for found in view["offers"]:
        card = form.card("answer_trade", offer=found["id"])
        card.add(h("p", turn_tag(found["turn"], t), t.say(found["said"])))
        if found["agreed"]:
            card.add(h("p.warn", t("house.own.agreed")))
        else:
            card.outlook(results=False, accept=True)
            no = card.button(t("house.inbox.decline"), accept=False)
            card.add(
                h(".row.fill", no, card.button(t("house.inbox.accept"), "primary", accept=True))
            )
        lines.append(card.node())
    for found in view["offers_made"]:
        back = form.enter(t("news.withdraw"), "answer_trade", offer=found["id"], accept=False)
        status = t("house.own.agreed" if found["agreed"] else "house.own.unanswered")
        lines.append(item([t.say(found["said"]), h("p.hint", status)], back))
    return section(t("house.offers"), lines) if lines else None


def for_control(form: HouseForm) -> list[Node | None]:
    t, state = form.t, form.state
    each = {key: track for key, track in state["tracks"].items() if track["per"] == "team"}
    options, teams = named(form, {**each, **state["things"]}), named(form, holders(state))

    def fill(card: Card) -> None:
        card.choice("team", teams, most=0)
        card.values["give"] = amounts(card, "give", options, {}, plain=True)
        card.choice("to", teams, most=0)
        card.values["take"] = amounts(card, "take", options, {}, plain=True)
        if card.values["give"] or card.values["take"]:
            card.finish()

    def offers() -> Iterator[Node]:
        for key, deal in state["offers"].items():
            answer = form.card("answer_trade", team=deal["to"], offer=key)
            said = t(
                "house.told.asks",
                team=state["teams"][deal["team"]]["name"],
                said=trades.terms(state, deal, deal["team"]),
            )
            no = answer.button(t("house.inbox.decline"), accept=False)
            yield item(said, h(".stack", answer.button(t("house.inbox.accept"), accept=True), no))

    return [
        form.folded("trade", fill) if options and teams[1:] else None,
        form.fold("offers", t("house.offers"), offers) if state["offers"] else None,
    ]


def alone(form: HouseForm) -> Child:
    parts = for_control(form)
    return parts if any(parts) else h("p.hint", form.t("house.form.nothing_to_trade"))
