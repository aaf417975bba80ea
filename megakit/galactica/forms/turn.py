"""The form that a table keeps open: whose turn it is, the crisis, and whatever is due."""

from typing import get_args

from megakit.core.text import msg
from megakit.ui.form import item, notice, section
from megakit.ui.nodes import Child, Node, h
from ..board import verdict, who
from ..rules import attack_cards, jumps, turns
from ..rules.crew import may_have_been_hit
from ..rules.cylons import Icon
from ..rules.state import full_board, humans
from ..view import RESOURCES
from . import common, crew, jump
from .common import GalacticaForm, next_step


def draw(form: GalacticaForm) -> Child:
    state, t = form.state, form.t
    if state["over"]:
        return closing(form)
    due: Child = next_step(form)
    if due is None and jumps.must_jump(state):
        due = jump.jump_card(form, "urgent")
    if due is None and jumps.sleeper_due(state):
        due = crew.sleeper_card(form)
    if due is None and state["turn"] == 1 and not state["crisis_done"]:
        due = form.link(t("galactica.ask.lay_out"), "setup")
    if turns.draws_crisis(state) and not state["crisis_done"]:
        crisis = crisis_card(form)
    else:
        crisis = form.fold(
            f"crisis {state['turn']}", t("galactica.ask.crisis"), lambda: crisis_card(form)
        )
    others = [
        form.fold(f"attack card {state['turn']}", t("action.cylon_attack"), lambda: _attack(form)),
        form.fold("dials", t("galactica.ask.dials"), lambda: _dials(form)),
        form.folded("launch_scout", common.dice),
        form.folded("human_fleet", common.dice)
        if state["players"].keys() - humans(state)
        else None,
    ]
    return h(
        ".columns.two",
        h(".stack", due, _player(form), crisis, end_turn_button(form), data_card="now"),
        h(".stack", others),
    )


def _player(form: GalacticaForm) -> Node:
    t = form.t
    steps = [
        [h("dt", t(f"galactica.label.step_{step}")), h("dd", t.say(text))]
        for step, text in turns.reminders(form.state).items()
    ]
    character, question = form.state["current"], None
    if may_have_been_hit(form.state):
        question = item(
            t("galactica.ask.was_there", character=character, places=form.state["rota"]["hit"]),
            form.enter(
                t("galactica.ask.to_sickbay"), "confine", character=character, location="sickbay"
            ),
        )
    title = who(character, form.state["players"][character]["name"], t)
    return section(title, question, h("dl.bsg-steps", steps))


def crisis_card(form: GalacticaForm) -> Node:
    state, t = form.state, form.t
    card = form.card("play_crisis")
    own = (c for c in state["checks"] if (c["turn"], c["purpose"]) == (state["turn"], "crisis"))
    for check in list(own)[-1:]:
        card.add(h("p.hint", t("galactica.ask.last_check", outcome=check["outcome"])))
    common.resource_steppers(card)
    if state["players"][state["current"]]["cylon"]:  # a crisis played from Caprica has no icons
        card.submit()
        return card.node(t("action.play_crisis"))
    boarding = ("heavy_raiders",) if state["centurions"] else ()
    icons = get_args(Icon) if full_board(state) else boarding
    if icons and common.pick_or_none(card, "activation", "icon_short", icons, "none") == "raiders":
        common.raider_order(card)
    plain = card.button(t("galactica.ask.no_jump_icon"), "primary", jump_icon=False)
    card.add(
        h(".bsg-pair", plain, card.button(t("galactica.ask.jump_icon"), "primary", jump_icon=True))
    )
    return card.node(t("action.play_crisis"))


def _attack(form: GalacticaForm) -> Node:
    card = form.card("cylon_attack")
    card.after = {f"view/open attack card {form.state['turn']}": False}
    if name := common.pick(card, "card", "attack_card", attack_cards.CARDS):
        for area, ships in attack_cards.CARDS[name].layout.items():
            listed = [msg("galactica.ships_counted", ship=s, count=n) for s, n in ships.items()]
            card.add(h("p.hint", form.t("galactica.told.placed", area=area, ships=listed)))
        card.add(h("p", form.t("galactica.told.card_rule", card=name)))
        if "raiders" in attack_cards.CARDS[name].activates:
            common.raider_order(card)
    card.submit()
    return card.node()


def _dials(form: GalacticaForm) -> Child:
    return [
        item(
            [form.t(f"galactica.resource.{name}"), " ", h("b", form.state["resources"][name])],
            form.enter("−1", "change_resource", resource=name, amount=-1),
            form.enter("+1", "change_resource", resource=name, amount=1),
        )
        for name in RESOURCES
    ]


def end_turn_button(form: GalacticaForm) -> Node:
    """One tap, unless something has been forgotten or the game would end."""
    state, t = form.state, form.t
    turn, to_do = state["turn"], turns.still_to_do(state)
    text = t("galactica.ask.end_turn", character=turns.next_player(state))
    if not to_do:
        return form.enter(text, "end_turn", "primary", turn=turn)

    ask = form.confirm(
        text,
        f"ask to end turn {turn}",
        [h("p", t.say(line)) for line in to_do.values()],
        lambda answer: answer.enter(
            t("galactica.ask.end_anyway"), "end_turn", "primary", turn=turn
        ),
    )
    warning = notice(t.say(to_do["exhausted"]), "bad") if "exhausted" in to_do else None
    return h(".stack", warning, ask)


def closing(form: GalacticaForm) -> Child:
    state, t = form.state, form.t
    card = form.card("enter_loyalties")
    cylons = [name for name, side in state["loyalties"].items() if side == "cylon"]
    if state["loyalties"]:
        card.add(notice(t("galactica.told.loyalties", characters=cylons or None), "good"))
    else:
        card.add(h("p.hint", t("galactica.todo.loyalties")))
    common.pick_many(card, "cylons", "character", humans(state), usual=cylons)
    card.submit()
    return [
        h("section.card", h("p.big", verdict(common.view(form), t))),
        card.node(t("action.enter_loyalties")),
    ]
