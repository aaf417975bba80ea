"""Battlestar Galactica's forms, in the order of the navigation bar."""

from megakit.ui.form import Draw, notice, section
from megakit.ui.news import news_form, notes
from megakit.ui.nodes import Child, h
from ..rules import turns
from ..rules.state import State
from ..view import KOBOL, LAST_JUMP_SPACE
from . import check, crew, damage, jump, setup, space, turn
from .common import GalacticaForm


def status(form: GalacticaForm) -> Child:
    state, t = form.state, form.t
    if state["winner"]:
        return h("b", t(f"galactica.winner.{state['winner']}"))
    playing = t(f"galactica.character.{state['current']}")
    track = f"{state['jump_track']}/{LAST_JUMP_SPACE}"
    distance = f"{state['distance']}/{KOBOL}"
    progress = h("span.hint", t("galactica.ask.status", track=track, distance=distance))
    if state["pending"]:  # their card is at the top of the page, which may be out of sight
        progress = h("span.hint.warn", t("galactica.ask.waiting", count=len(state["pending"])))
    return [h("b", t("board.turn_short", turn=state["turn"]), " ", playing), progress]


def overview(form: GalacticaForm) -> Child:
    t = form.t
    to_do = [notice(t.say(line)) for line in turns.still_to_do(form.state).values()]
    return [
        section(t("galactica.ask.to_do"), to_do or h("p.hint", t("galactica.ask.nothing_to_do"))),
        form.board(),
        notes(form),
    ]


FORMS: dict[str, Draw[State]] = {
    "turn": turn.draw,
    "check": check.draw,
    "jump": jump.draw,
    "space": space.draw,
    "damage": damage.draw,
    "crew": crew.draw,
    "setup": setup.draw,
    "overview": overview,
    "news": news_form,
}
