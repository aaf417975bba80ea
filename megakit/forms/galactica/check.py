"""A skill check: its odds beforehand, then the cards as they are turned over."""

from typing import get_args

from megakit.core import limits
from megakit.core.errors import MegakitError
from megakit.forms.card import Card
from megakit.forms.galactica import parts
from megakit.forms.galactica.parts import Page
from megakit.galactica import crew
from megakit.galactica.characters import GALACTICA
from megakit.galactica.checks import AT_LOCATIONS, Purpose, SkillCheck
from megakit.galactica.counting import COPIES, Terms
from megakit.galactica.state import SKILLS, State, full_board, humans
from megakit.ui.nodes import Child, Node, h

USUAL_DIFFICULTIES = range(4, 16)
TONES = {"pass": "good", "partial": "warn", "fail": "bad"}


def draw(form: Page) -> Child:
    state, t = form.state, form.t
    card = form.card("skill_check")
    card.after = {"view/form": "turn"}
    purpose = parts.pick(card, "purpose", "purpose", get_args(Purpose), "crisis")
    if purpose in AT_LOCATIONS:
        _location_check(card, state, purpose)
    else:
        _crisis_check(card, purpose)
    card.add(_abilities(card, state))
    terms = _terms(card, state)
    if card.values.get("forced"):
        parts.finish(card)
    elif terms:
        card.add(form.fold("odds", t("galactica.ask.odds"), lambda: _odds(form, terms)))
        _cards(card, terms)
    else:
        card.add(h("p.hint", t("galactica.error.which_check")))
    card.add(h("p.hint", t("galactica.ask.destiny", count=state["destiny"])))
    return card.node(t("action.skill_check"))


def _crisis_check(card: Card, purpose: str) -> None:
    parts.pick_many(card, "positive", "skill", SKILLS, "skill")
    if purpose == "crisis":
        options = [(number, str(number)) for number in USUAL_DIFFICULTIES]
        card.choice("difficulty", options, label=parts.label(card, "difficulty"))
    else:
        parts.number(card, "difficulty", USUAL_DIFFICULTIES[-1])
    parts.number(card, "partial", 0, 0)
    card.values["partial"] = card.values["partial"] or None


def _location_check(card: Card, state: State, purpose: str) -> None:
    skills, difficulty = AT_LOCATIONS[purpose]
    card.add(h("p", card.t("galactica.ask.printed", skills=skills, difficulty=difficulty)))
    prisoners = crew.at(state, "brig")
    excused = {
        "brig": [name for name in state["players"] if name not in prisoners],
        "admirals_quarters": [*prisoners, *crew.at(state, "stranded")],
        "administration": [state["titles"]["president"]],
    }[purpose]
    parts.pick(card, "character", "character", [c for c in humans(state) if c not in excused])
    if purpose == "brig" and full_board(state):
        parts.pick(card, "location", "place", GALACTICA, "command")


def _abilities(card: Card, state: State) -> Node:
    """Read even while folded, so that closing the fold does not drop a choice."""
    inner = card.form.card(card.code)
    parts.number(inner, "shift", 0, -limits.AMOUNT)
    parts.switch(inner, "emergency")
    parts.switch(inner, "research")
    unused = [name for name in humans(state) if not state["players"][name]["ability_used"]]
    if "tyrol" in unused:
        parts.pick_or_none(inner, "blanked", "skill", SKILLS, "none")
    if "boomer" in unused and card.values["purpose"] == "crisis":
        parts.pick_or_none(inner, "forced", "result", ["pass", "fail"], "none")
    card.values |= inner.values
    in_use = sum(map(bool, inner.values.values()))
    title = card.t("galactica.ask.abilities") + (f" ({in_use})" if in_use else "")
    return card.form.fold("abilities", title, inner.node)


def _terms(card: Card, state: State) -> Terms | None:
    fields = {name: value for name, value in card.values.items() if value is not None}
    try:
        return SkillCheck(**fields).terms(state)
    except MegakitError as error:
        if error.message["msg"] != "galactica.error.which_check":
            card.add(card.obstacle(error))
        return None


def _odds(form: Page, terms: Terms) -> Node:
    t, card = form.t, form.card("odds")
    contribution = parts.number(card, "contribution", terms.difficulty, -limits.AMOUNT)
    chances = [
        h(
            f"span.{TONES[outcome]}",
            f"{t(f'galactica.result.{outcome}')}: ",
            h("b", f"{float(p):.1%}"),
            f" ({p})",
        )
        for outcome, p in terms.odds(contribution).items()
        if outcome != "partial" or terms.partial is not None
    ]
    card.add(h(".odds", chances), h("p.hint", t("galactica.ask.odds_assume")))
    return card.node()


def _cards(card: Card, terms: Terms) -> None:
    t, key = card.t, card.key("cards")
    card.values["cards"] = cards = card.get("cards", [])
    grid = [
        [
            h(f"span.skill.{skill}", t(f"galactica.skill.{skill}")),
            [
                h(
                    f"button.skill.{skill}",
                    strength,
                    aria_label=f"{t(f'galactica.skill.{skill}')} {strength}",
                    data_change={"push": {"key": key, "value": [skill, strength]}},
                )
                for strength in COPIES
            ],
        ]
        for skill in SKILLS
    ]
    played = [
        h(
            f"button.skill.{skill}",
            f"{t(f'galactica.skill.{skill}')[:3]} {terms.worth(skill, strength):+d} ✕",
            data_change={"set": {key: cards[:place] + cards[place + 1 :]}},
        )
        for place, (skill, strength) in enumerate(cards)
    ]
    total, outcome = terms.result(cards)
    result = t("galactica.told.check", total=total, difficulty=terms.difficulty, outcome=outcome)
    card.add(
        h("p.hint", t("galactica.ask.tap_cards")),
        h("p.warn", t("galactica.ask.inspired")) if terms.ones_positive else None,
        h(".bsg-skills", grid),
        h(".row", played),
    )
    if cards:
        card.add(h(f"p.big.{TONES[outcome]}", result))
        card.outlook(results=False)
        card.submit()
