"""The next step that needs a die or a token. It heads every form that can cause one."""

from megakit.ui.form import Card
from megakit.ui.nodes import Node, h
from ..rules import cylons, resolving, space
from ..rules.state import State
from .common import GalacticaForm, dice, named, pick, switch

TOKEN_NAMES = {"galactica_damage": "place", "basestar_damage": "basestar_token", "civilian": "face"}


def next_step(form: GalacticaForm) -> Node | None:
    state, t = form.state, form.t
    step = None if state["over"] else next(iter(state["pending"]), None)
    if form.overtaken("step", step and step["id"]):
        return form.go_on(t("galactica.ask.step_elsewhere"))
    if step is None:
        return None
    card = form.card("resolve_step", step=step["id"])
    card.add(h("p.hint", t("galactica.todo.pending", count=len(state["pending"]))))
    if step["kind"] in TOKEN_NAMES:
        tokens = named(
            t, TOKEN_NAMES[step["kind"]], dict.fromkeys(resolving.tokens_for(state, step))
        )
        card.add(
            h(".bsg-pair", [card.button(text, token=token) for token, text in tokens]),
            card.button(t("galactica.ask.draw_for_me")),
        )
    else:
        if step["kind"] == "raider":
            _choose_victim(card, state, int(step["subject"]))
        dice(card)
    rest = form.enter(t("galactica.ask.rest"), "resolve_rest", "primary", step=step["id"])
    card.add(
        h(".row.fill", rest, form.enter(t("galactica.ask.skip"), "skip_step", step=step["id"]))
    )
    return card.node(t.say(resolving.described(state, step)), "bsg-urgent")


def _choose_victim(card: Card, state: State, area: int) -> None:
    if cylons.raider_target(state, area) == "pilot":
        pilots = space.pilots_in(state, area)
        pick(card, "pilot", "character", pilots, pilots[0])
        switch(card, "evasive")
