"""A skill check: its odds beforehand, then the cards as they are turned over."""

from typing import get_args

from megakit.core import limits
from megakit.core.errors import MegakitError
from megakit.core.text import percent
from megakit.ui.form import Card
from megakit.ui.nodes import Child, Node, h
from ..rules import crew
from ..rules.characters import GALACTICA
from ..rules.checks import AT_LOCATIONS, COPIES, Purpose, SkillCheck, Terms
from ..rules.state import SKILLS, State, full_board, humans
from . import common
from .common import GalacticaForm

USUAL_DIFFICULTIES = range(4, 16)
TONES = {"pass": "good", "partial": "warn", "fail": "bad"}


def draw(form: GalacticaForm) -> Child:
    state, t = form.state, form.t
    card = form.card("skill_check")
    card.after = {"view/form": "turn"}
    purpose = common.pick(card, "purpose", "purpose", get_args(Purpose), "crisis")
    if purpose in AT_LOCATIONS:
        _location_check(card, state, purpose)
    else:
        _crisis_check(card, purpose)
    card.add(_abilities(card, state))
    terms = _terms(card, state)
    if card.values.get("forced"):
        card.finish()
    elif terms:
        card.add(form.fold("odds", t("galactica.ask.odds"), lambda: _odds(form, terms)))
        _cards(card, terms)
    else:
        card.add(h("p.hint", t("galactica.error.which_check")))
    card.add(h("p.hint", t("galactica.ask.destiny", count=state["destiny"])))
    return card.node(t("action.skill_check"))


def _crisis_check(card: Card, purpose: str) -> None:
    common.pick_many(card, "positive", "skill", SKILLS, "skill")
    if purpose == "crisis":
        top = USUAL_DIFFICULTIES[-1]
        options = [(n, f"{n}+" if n == top else str(n)) for n in USUAL_DIFFICULTIES]
        if card.choice("difficulty", options, label=common.label(card, "difficulty")) == top:
            card.stepper("harder", top, top, label=card.t("galactica.ask.exact_difficulty"))
            card.values["difficulty"] = card.values.pop("harder")
    else:
        common.number(card, "difficulty", USUAL_DIFFICULTIES[-1])
    common.number(card, "partial", 0, 0)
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
    common.pick(card, "character", "character", [c for c in humans(state) if c not in excused])
    if purpose == "brig" and full_board(state):
        common.pick(card, "location", "place", GALACTICA, "command")


def _abilities(card: Card, state: State) -> Node:
    """Read even while folded, so that closing the fold does not drop a choice."""
    inner = card.part()
    common.number(inner, "shift", 0, -limits.AMOUNT)
    common.switch(inner, "emergency")
    common.switch(inner, "research")
    unused = [name for name in humans(state) if not state["players"][name]["ability_used"]]
    if "tyrol" in unused:
        common.pick_or_none(inner, "blanked", "skill", SKILLS, "none")
    if "boomer" in unused and card.values["purpose"] == "crisis":
        common.pick_or_none(inner, "forced", "result", ["pass", "fail"], "none")
    card.values |= inner.values
    in_use = sum(map(bool, inner.values.values()))
    title = card.t("galactica.ask.abilities") + (f" ({in_use})" if in_use else "")
    return card.form.fold("abilities", title, inner.node)


def _terms(card: Card, state: State) -> Terms | None:
    fields = {name: value for name, value in card.values.items() if value is not None}
    try:
        return SkillCheck(**fields).terms(state)
    except MegakitError as error:
        if error.code != "galactica.error.which_check":
            card.add(card.obstacle(error))
        return None


def _odds(form: GalacticaForm, terms: Terms) -> Node:
    t, card = form.t, form.inputs("odds")
    contribution = common.number(card, "contribution", terms.difficulty, -limits.AMOUNT)
    chances = [
        h(
            f"span.{TONES[outcome]}",
            f"{t(f'galactica.result.{outcome}')}: ",
            h("b", percent(p, 1)),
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
        card.finish(results=False)
