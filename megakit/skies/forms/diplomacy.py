"""Phase 5: diplomacy rolls, with the odds for each number of tokens."""

from fractions import Fraction

from megakit.core.errors import MegakitError
from megakit.ui.form import Card, columns, section
from megakit.ui.generated import generated
from megakit.ui.nodes import Child, Node, h, table
from megakit.ui.rolls import add_dice
from ..rules import diplomacy, tokens
from ..rules.state import nations_in
from .aliens import homecoming
from .common import SkiesForm, add_tokens, box_line, team_options, words


def draw(form: SkiesForm) -> Child:
    funded = [
        code for code in nations_in(form.state) if tokens.left_in(form.state, code, "diplomacy")
    ]
    labels = [(code, [name, " ●" if code in funded else None]) for code, name in team_options(form)]
    nation, tabs = form.tabs("nation", labels, next(iter(funded), None))
    more = [
        _relations(form),
        generated(form, "set_relation"),
        generated(form, "mark_country"),
        homecoming(form),
    ]
    return [tabs, columns(_roll(form, nation), more)]


def _roll(form: SkiesForm, nation: str) -> Node:
    t, card = form.t, form.card("diplomacy", nation=nation)
    card.add(box_line(form, nation, "diplomacy"))
    country = card.country()
    card.choice("goal", words(form, ("ally", "defend")), "ally")
    add_tokens(form, card, nation, "diplomacy")
    if others := [
        owner for owner in diplomacy.agents_in(form.state, country or "") if owner != nation
    ]:
        card.add(h("p.hint", t("skies.form.other_agents", nations=others)))
    add_dice(card)
    card.add(_odds_by_tokens(form, card))
    return card.node(t.country(nation))


def _odds_by_tokens(form: SkiesForm, card: Card) -> Node | None:
    books = form.preview(card.action(die=1, tokens=1))
    if isinstance(books, MegakitError):
        return None
    modifier = sum(line["amount"] for line in books.rolls[0]["modifiers"])
    # From the last number with no chance to the first that no more tokens can improve on.
    counts = range(max(1, modifier), max(1, modifier + 5) + 1)
    chances: list[Fraction] = [
        diplomacy.chance(modifier, count, six_fails=True) for count in counts
    ]
    return table(
        [form.t("field.tokens"), *counts], [[form.t("outcome.success"), *map(str, chances)]]
    )


def _relations(form: SkiesForm) -> Node:
    t, state = form.t, form.state
    rows = []
    for code in nations_in(state):
        sides = diplomacy.allies_of(state, code), diplomacy.enemies_of(state, code)
        if any(sides):
            rows.append(
                [t.country(code), *(t.say(list(side) or None, "country") for side in sides)]
            )
    listed = (
        table([t("field.nation"), t("option.allied"), t("option.hostile")], rows)
        if rows
        else h("p.hint", t("skies.form.no_relations"))
    )
    defended = (
        h("p", t("skies.form.defended", countries=list(state["defended"])))
        if state["defended"]
        else None
    )
    return section(t("skies.form.relations"), listed, defended)
