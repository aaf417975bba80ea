"""Turns, phases and breaks: the clock, ending the turn, and the reminders that come up with it."""

from collections.abc import Sequence
from typing import Any

from megakit.core import clock
from megakit.core.clock import Clock
from megakit.core.events import only
from megakit.core.rules import actions_in
from megakit.core.text import Message, Translator, msg
from megakit.core.timekeeping import ShiftClock
from megakit.parts.forms import Job
from megakit.reading.workbook import Worksheet, sheet_of
from megakit.ui.form import Card, Draw, Form, columns, item, section
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, Node, h
from megakit.ui.panels import turn_tag
from .. import paper
from ..board import clock_face
from ..concept import Concept
from ..forms import timetable as timetable_form
from ..forms.common import Glance, HouseForm, glance, told
from ..forms.timetable import whole_card
from ..rules import reminders, requests, rescheduling, timetable, timing
from ..rules.naming import at
from ..rules.state import HouseSettings, HouseState, Reminder
from ..rules.tables import BreakTable, HouseTables, PhaseTable
from ..rules.turn import Chore, EndGame, EndTurn

_FORETOLD = (
    "track", "worked", "stopped", "stopped_worked", "each_turn", "band", "modifier_ended", "break",
    "arrives",
)  # fmt: skip
MOST_ON_TOP = 2


def face(form: HouseForm) -> Node:
    state = form.state
    return clock_face(
        state["clock"], timetable.of(state)["names"], timing.break_name(state), form.t
    )


def _reminders(form: HouseForm) -> list[str]:
    due = reminders.due(form.state).values()
    return [form.t("house.form.reminder_due", text=found["text"]) for found in due]


def _controls(form: HouseForm, end_turn: Child = None) -> Node:
    """A helper has no button to `end_turn`, and does not trim the day either."""
    t, running = form.t, form.state["clock"]
    phase = clock.phase_at(running, form.now())
    if running["since"] is None:
        run = form.enter(t("house.form.start"), "start_clock", css="primary")
    else:
        run = form.enter(t("house.form.pause"), "pause_clock", css="primary")
    onward = t("house.form.end_break" if phase == clock.BREAK else "house.form.skip")
    moves = [
        form.enter(t("house.form.back"), "previous_phase", phase=phase),
        form.enter(onward, "next_phase", phase=phase)
        if phase < len(running["lengths"])
        else end_turn,
    ]
    more = [form.enter(f"{n:+d} min", "add_time", seconds=n * 60) for n in (-1, 1, 5)]
    plan = [
        h(
            "p.good" if number == phase else "p.hint",
            t.say(timing.phase_name(form.state, number)),
            f" · {seconds / 60:.3g} min",
        )
        for number, seconds in enumerate(running["lengths"], 1)
    ]
    rows = [h(".row.fill", moves), h(".row.fill", more)]
    late = timetable_form.lateness(form, trim=bool(end_turn))
    return h("section.card", h(".big-clock", face(form)), run, rows, late, h("", plan))


def status(form: HouseForm) -> Child:
    if form.state["over"]:
        return h("b", form.t("house.over"))
    return [h("b", form.t("board.turn", turn=form.state["turn"])), face(form)]


def due_reminders(form: HouseForm) -> list[Child]:
    """Above every form, until they are dismissed."""
    found = {} if form.state["over"] else reminders.due(form.state)
    lines: list[Child] = [
        h(
            ".reminder.notice.warn",
            h("", form.t.say(reminder["text"])),
            _buttons(form, key, reminder),
            data_card=key,
        )
        for key, reminder in list(found.items())[:MOST_ON_TOP]
    ]
    if len(found) > MOST_ON_TOP:
        label = form.t("house.form.more_reminders", count=len(found) - MOST_ON_TOP)
        lines.append(form.link(label, "clock", {"view/open reminders": True}))
    return lines


def _buttons(form: HouseForm, key: str, reminder: Reminder, place: str = "") -> list[Node]:
    def button(name: str, news: str | None = None) -> Node:
        card = form.card("dismiss_reminder", reminder=key)
        card.scope += f" {name}{place}"
        card.values["news"] = news
        return card.button(form.t(f"house.form.{name}"))

    if key not in reminders.due(form.state):
        return [button("remove")]
    announce = [] if reminder["secret"] else [button("announce", form.t.say(reminder["text"]))]
    return [*announce, button("done")]


def _all_reminders(form: HouseForm) -> Child:
    t, state = form.t, form.state
    listed = [
        item(
            [turn_tag(found["turn"], t), t.say(found["text"])],
            h(".stack", _buttons(form, key, found, " listed")),
        )
        for key, found in sorted(state["reminders"].items(), key=lambda pair: pair[1]["turn"])
    ]
    listed += (
        item(
            t.say(reminders.described(state, watch)),
            form.enter(t("house.form.remove"), "dismiss_reminder", reminder=key),
        )
        for key, watch in state["watches"].items()
    )
    return [remind_card(form), listed]


def remind_card(form: HouseForm) -> Node:
    card, turn = form.card("remind"), form.state["turn"]
    last = form.state["scenario"]["clock"]["turns"]
    card.text("text", label=form.t("house.form.remind_of"), lines=2)
    if not (form.state["tracks"] and card.text("when").strip()):
        card.values["when"] = None
        card.choice("turn", [(n, n) for n in range(turn, last + 1)], min(turn + 1, last))
    card.submit()
    return card.node()


class _Timekeeping(Glance):
    clock: Clock
    scenario: HouseSettings


def _timekeeping(state: HouseState) -> _Timekeeping:
    plan = HouseSettings(clock=state["scenario"]["clock"])
    return {**glance(state), "clock": state["clock"], "scenario": plan}


CLOCK = Job(
    _controls,
    _timekeeping,
    ("start_clock", "pause_clock", "next_phase", "previous_phase", "add_time"),
    ("house.",),
)


class Schedule(Concept[HouseState]):
    heading = "house.timetable"
    actions = (*actions_in(timing, rescheduling), ShiftClock, EndTurn, EndGame)
    worksheets = (
        Worksheet("clock", "clock", "one row", {"turns": "number", "start": "text"}),
        sheet_of(PhaseTable, "clock.phases", usual_if_empty=True),
        Worksheet("minutes", "clock.minutes", "pairs", {"turn": "number", "minutes": "lengths"}),
        sheet_of(BreakTable, "clock.breaks"),
    )
    jobs = {"clock": CLOCK}
    usual_phases: Sequence[Message] = (timetable.phase_number(1),)
    foretold: Sequence[str] = [f"house.told.{line}" for line in _FORETOLD]
    """The lines of a turn's last receipt that its question shows beforehand."""
    done_at_the_end: Sequence[str] = ()
    """The forms whose chores that question leaves out, since ending the turn does them."""

    def start(self, tables: HouseTables, state: HouseState) -> dict[str, Any]:
        with at("clock"):
            plan = timetable.changed(timetable.plain(list(self.usual_phases)), tables.clock)
        return {"scenario": {"clock": plan}, "clock": clock.fresh(timetable.lengths(plan, 1))}

    def public(self, state: HouseState) -> dict[str, Any]:
        running, plan = state["clock"], timetable.of(state)
        return {
            "turns": plan["turns"],
            "clock": only(Clock, running),
            "phases": list(plan["names"]),
            "break_before": timing.break_name(state),
        }

    def forms(self) -> dict[str, Draw[HouseState]]:
        return {"clock": self.draw}

    def cards(self) -> dict[str, Draw[HouseState]]:
        return {
            "change_schedule": whole_card,
            "end_turn": self.end_turn_button,
            "end_game": self.end_game_button,
        }

    def choices(self, form: HouseForm, code: str) -> dict[str, Options]:
        return {"phase": []}

    def understood(self, state: HouseState, t: Translator) -> paper.Facts:
        return paper.timetable_facts(state, t)

    def oddities(self, state: HouseState, t: Translator) -> list[str]:
        plan = timetable.of(state)
        late = [found["after"] for found in plan["breaks"] if found["after"] >= plan["turns"]]
        late += [turn for turn in map(int, plan["minutes"]) if turn > plan["turns"]]
        return [t("house.after_the_end", turn=sorted(late), turns=plan["turns"])] if late else []

    def draw(self, form: HouseForm) -> Child:
        t = form.t
        if form.state["over"]:
            link = form.link(t("form.debrief"), "debrief")
            return section(t("house.over"), h("p", t("house.form.after_the_end")), link)
        plan = form.fold("timetable", t("house.timetable"), lambda: timetable_form.draw(form))
        return columns(
            [_controls(form, self.end_turn_button(form, "next", "")), plan],
            [
                self.to_do(form, self.end_turn_button(form)),
                form.fold("reminders", t("house.reminders"), lambda: _all_reminders(form)),
                form.fold("end_game", t("action.end_game"), lambda: self.end_game_button(form)),
            ],
        )

    def to_do(self, form: HouseForm, *buttons: Child) -> Node:
        t = form.t
        chores = [
            item(t.say(chore.text), form.link(t(f"form.{chore.form}"), chore.form))
            for chore in self._chores(form)
        ]
        chores += map(item, _reminders(form))
        return section(
            t("house.form.to_do"), buttons, chores or h("p.good", t("house.form.all_done"))
        )

    def _chores(self, form: HouseForm) -> list[Chore]:
        count = len(requests.waiting(form.state))
        unanswered = [Chore("inbox", msg("house.inbox.unanswered", count=count))] if count else []
        return [*unanswered, *self.house.chores(form.state)]

    def ending_card(self, form: Form[Any], turn: int) -> Card:
        return form.card("end_turn", turn=turn)

    def end_turn_button(self, form: HouseForm, place: str = "list", css: str = "primary") -> Node:
        turn = form.state["turn"]
        last = turn >= timetable.of(form.state)["turns"]
        label = form.t("house.form.end_last_turn" if last else "desk.end_turn", turn=turn)

        def question(drawn: HouseForm) -> Node:
            if (now := drawn.state["turn"]) > turn:
                return drawn.question(drawn.t("error.turn_ended", turn=turn, open=now), None)
            title = h("b", drawn.t("desk.end_turn_question", turn=turn))
            card = self.ending_card(drawn, turn)
            return drawn.question([title, self._ending(drawn, card)], card.button(label, "primary"))

        return form.opening(label, f"ask to end turn {turn} from {place}", question, css)

    def end_game_button(self, form: HouseForm) -> Node:
        label, title = form.t("action.end_game"), h("b", form.t("house.form.end_game_question"))
        unplayed = form.host.engine.last.action == "end_turn"
        hint = h("p.warn", form.t("house.form.turn_unplayed")) if unplayed else None
        question = [title, hint, self._ending(form, form.card("end_game"))]
        return form.asking(form.enter(label, "end_game", "danger"), question)

    def _ending(self, form: HouseForm, card: Card) -> Node:
        """What closing the accounts will do, and then what has not been done."""
        left = (chore for chore in self._chores(form) if chore.form not in self.done_at_the_end)
        chores = [*(form.t.say(chore.text) for chore in left), *_reminders(form)]
        effects = told(form, card.action(), *self.foretold)
        return h("ul", [h("li", line) for line in (*chores, *effects)])
