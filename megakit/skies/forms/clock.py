"""The clock, and ending the turn."""

from megakit.core import clock
from megakit.ui.form import Card, item, section
from megakit.ui.nodes import Child, Node, h
from ..board import clock_face
from ..rules import timing
from ..rules.turn import still_to_do
from . import paranoia
from .common import UNPAID, SkiesForm, told


def draw(form: SkiesForm) -> Child:
    if form.state["over"]:
        return section(
            form.t("skies.board.over"),
            h("p", form.t("skies.form.after_the_end")),
            form.link(form.t("form.debrief"), "debrief"),
        )
    early = form.fold("end_game", form.t("action.end_game"), lambda: end_game_button(form))
    return h(
        ".columns.two",
        _controls(form),
        h(".stack", to_do(form, end_turn_button(form)), early),
    )


def to_do(form: SkiesForm, *buttons: Child) -> Node:
    t = form.t
    chores = [
        item(t.say(chore.text), form.link(t(f"form.{chore.form}"), chore.form))
        for chore in still_to_do(form.state)
    ]
    return section(t("skies.form.to_do"), buttons, chores or h("p.good", t("skies.form.all_done")))


def lateness(form: SkiesForm) -> Node:
    t, minutes = form.t, round(timing.seconds_behind(form.state, form.now()) / 60)
    if form.state["clock"]["day_began"] is None:
        return h("p.hint", t("skies.form.not_started"))
    if minutes > 0:
        return h("p.warn", t("skies.form.behind", minutes=minutes))
    return h(
        "p.good", t("skies.form.ahead", minutes=-minutes) if minutes else t("skies.form.on_time")
    )


def _controls(form: SkiesForm) -> Node:
    t, running = form.t, form.state["clock"]
    phase = clock.phase_at(running, form.now())
    if running["since"] is None:
        run = form.enter(t("skies.form.start"), "start_clock", css="primary")
    else:
        run = form.enter(t("skies.form.pause"), "pause_clock", css="primary")
    moves = [
        form.enter(t("skies.form.back"), "previous_phase", phase=phase),
        form.enter(t("skies.form.skip"), "next_phase", phase=phase)
        if phase < timing.PHASES
        else end_turn_button(form, "next", ""),
    ]
    more = [
        form.enter(f"{minutes:+d} min", "add_time", seconds=minutes * 60) for minutes in (-1, 1, 5)
    ]
    plan = [
        h(
            "li.good" if number == phase else "li.hint",
            t(f"skies.form.phase_plan.{number}"),
            f" · {seconds / 60:.3g} min",
        )
        for number, seconds in enumerate(running["lengths"], 1)
    ]
    face = h(".big-clock", clock_face(running, t))
    return h(
        "section.card",
        face,
        run,
        h(".row.fill", moves),
        h(".row.fill", more),
        lateness(form),
        h("ol", plan),
    )


def end_turn_button(form: SkiesForm, place: str = "list", css: str = "primary") -> Node:
    turn = form.state["turn"]
    last = turn == form.state["scenario"]["clock"]["turns"]
    label = form.t("skies.form.end_last_turn" if last else "desk.end_turn", turn=turn)

    fields = {"post_paranoia": True, "paranoia_edits": paranoia.edits(form) or None}

    def card_in(drawn: SkiesForm) -> Card:
        card = drawn.card("end_turn", turn=turn)
        card.values |= fields
        card.after = {"post_paranoia/_turn": turn + 1}  # its edits have gone in with this entry
        return card

    def ask() -> None:
        question = [h("b", form.t("desk.end_turn_question", turn=turn)), _ending(card_in(form))]
        form.host.answer = lambda f: f.question(question, card_in(f).button(label, "primary"))

    return form.command(label, f"ask to end turn {turn} from {place}", ask, css)


def _ending(card: Card) -> Node:
    """What has not been done, and then what closing the accounts will do."""
    form = card.form
    chores = [form.t.say(c.text) for c in still_to_do(form.state) if c.form != "paranoia"]
    effects = told(form, form.preview(card.action()), *UNPAID, "skies.told.paranoia")
    return h("ul", [h("li", line) for line in (*chores, *effects)])


def end_game_button(form: SkiesForm) -> Node:
    label = form.t("action.end_game")
    question = [h("b", form.t("skies.form.end_game_question")), _ending(form.card("end_game"))]
    return form.confirm(
        label, "ask to end the game", question, lambda f: f.enter(label, "end_game", "danger")
    )
