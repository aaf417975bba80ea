"""Battlestar Galactica's forms, in the order of the navigation bar."""

from megakit import board
from megakit.forms.form import notice, section
from megakit.forms.galactica import check, crew, damage, jump, setup, space, turn
from megakit.forms.galactica.parts import Page, view
from megakit.forms.galactica.setup import new_game
from megakit.forms.shared.news import news_card, note_card, notes
from megakit.galactica import jumps, turns
from megakit.ui.nodes import Child, h

__all__ = ["FORMS", "new_game", "status"]


def status(form: Page) -> Child:
    state, t = form.state, form.t
    if state["winner"]:
        return h("b", t(f"galactica.winner.{state['winner']}"))
    playing = t(f"galactica.character.{state['current']}")
    track, distance = (
        f"{state['jump_track']}/{jumps.LAST_SPACE}",
        f"{state['distance']}/{jumps.KOBOL}",
    )
    progress = h("span.hint", t("galactica.ask.status", track=track, distance=distance))
    if state["pending"]:  # their card is at the top of the page, which may be out of sight
        progress = h("span.hint.warn", t("galactica.ask.waiting", count=len(state["pending"])))
    return [h("b", t("board.turn_short", turn=state["turn"]), " ", playing), progress]


def overview(form: Page) -> Child:
    t = form.t
    to_do = [notice(t.say(line)) for line in turns.still_to_do(form.state).values()]
    return [
        section(t("galactica.ask.to_do"), to_do or h("p.hint", t("galactica.ask.nothing_to_do"))),
        form.charts("board", t("board.public"), lambda: board.draw(dict(view(form)), t)),
        notes(form),
    ]


def news(form: Page) -> Child:
    return h(".columns.two", news_card(form), h(".stack", note_card(form), notes(form)))


FORMS = {
    "turn": turn.draw,
    "check": check.draw,
    "jump": jump.draw,
    "space": space.draw,
    "damage": damage.draw,
    "crew": crew.draw,
    "setup": setup.draw,
    "overview": overview,
    "news": news,
}
