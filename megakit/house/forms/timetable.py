"""How the day stands against its plan, and changing the plan."""

import math
from collections.abc import Callable
from typing import Any

from megakit.core import limits
from megakit.core.errors import MegakitError
from megakit.ui.form import Card
from megakit.ui.nodes import Child, Node, h, table
from ..rules import timetable
from ..rules.timetable import time_of_day
from .common import HouseForm, growing, row_marks, side_by_side, words


def lateness(form: HouseForm, trim: bool = False) -> Child:
    t, state, now = form.t, form.state, form.now()
    if state["over"] or (state["turn"] > 1 and state["clock"]["day_began"] is None):
        return None  # it is over, or is being played without the clock
    planned = time_of_day(timetable.planned_end(state, now))
    if state["clock"]["day_began"] is None:
        start = timetable.of(state)["start"]
        return h(
            "p.hint",
            t("house.form.planned", start=start, end=planned)
            if start
            else t("house.form.not_started"),
        )
    minutes = round(timetable.seconds_behind(state, now) / 60)
    end = time_of_day(timetable.expected_end(state, now))
    if minutes <= 0:
        key = "house.form.ahead" if minutes else "house.form.on_time"
        return h("p.good", t(key, minutes=-minutes, end=end))
    late = h("p.warn", t("house.form.behind", minutes=minutes, end=end))
    if not trim or isinstance(form.preview({"action": "trim_turns"}), MegakitError):
        return late
    card = form.card("trim_turns")
    card.scope += " as planned"  # the timetable has a card for any other time
    return [late, card.button(t("house.form.trim", end=planned))]


def draw(form: HouseForm) -> Child:
    parts = {"turns": _turns, "phases": _phases, "one_turn": _one_turn, "breaks": _breaks}
    return [
        _rest_of_the_day(form),
        [_change(form, name, fill) for name, fill in parts.items()],
        form.folded("trim_turns", _finish_at),
    ]


def whole_card(form: HouseForm) -> Child:
    return [h("h2", form.t("action.change_schedule")), draw(form)]


def _rest_of_the_day(form: HouseForm) -> Node:
    state, now = form.state, form.now()
    plan, turn = timetable.of(state), state["turn"]
    waiting = state["clock"]["day_began"] is None and plan["start"]
    end = timetable.planned_end(state, now) if waiting else timetable.expected_end(state, now)
    begins = end - timetable.span(plan, turn + 1, plan["turns"])
    rows = [
        [time_of_day(begins + slot.begins), form.t.say(slot.name), f"{slot.seconds / 60:.3g} min"]
        for slot in timetable.slots(plan, turn + 1)
    ]
    return table([], [*rows, [time_of_day(end), form.t("house.form.day_ends"), ""]])


def _change(form: HouseForm, name: str, fill: Callable[[Card], None]) -> Node:
    label = form.t(f"house.form.change.{name}")

    def build() -> Node:
        card = form.card("change_schedule")
        card.scope, card.row = f"{card.scope} {name}", label
        card.correct(fill)
        card.finish()
        return card.node()

    return form.fold(f"schedule {name}", label, build)


def _turns(card: Card) -> None:
    plan = timetable.of(card.form.state)
    card.stepper("turns", plan["turns"], card.form.state["turn"], limits.TURNS)
    card.text("start", plan["start"] or "", card.t("house.form.start_time"))


def _minutes(card: Card, name: str, before: float | None, label: str = "") -> str:
    shown = "" if before is None else f"{before:.4g}"
    typed = card.text(name, shown, label or card.t("field.minutes"), keys="decimal")
    return typed.replace(",", ".")


def _stretch(card: Card, key: str, rows: Any, n: str, before: Any) -> dict[str, Any] | None:
    """One of the phases or breaks in `rows`. `key` is the text of its label."""
    with side_by_side(card) as part:
        name = words(part, f"name {n}", before.get("name"), card.t(key), rows=rows)
        minutes = _minutes(part, f"minutes {n}", before.get("minutes"))
    found = {field: value for field, value in (("name", name), ("minutes", minutes)) if value}
    return found if minutes or not before else None


def _phases(card: Card) -> None:
    plan = timetable.of(card.form.state)
    before = [{"name": a, "minutes": b} for a, b in zip(plan["names"], plan["phases"], strict=True)]
    t, numbers = card.t, {mark: n for n, mark in enumerate(row_marks("minutes", before), 1)}
    places = list(zip(numbers, map(t.say, plan["names"]), strict=True))

    def row(n: str, was: dict[str, Any]) -> tuple[float, int, dict[str, Any]] | None:
        found, part = _stretch(card, "house.form.phase_name", before, n, was), card.part()
        if found and not was:
            label, last = t("house.form.goes_before"), t("house.form.goes_last")
            n = part.menu(f"before {n}", places, label=label, blank=last)
            card.add(part.node(css="bare"))
        return (numbers.get(n, math.inf), numbers[n] if was else 0, found) if found else None

    card.add(h("p.hint", t("house.form.rows_hint")))
    rows = sorted(growing(card, "minutes", before, limits.PHASES, row), key=lambda r: r[:2])
    card.values["were"] = [number for _, number, _ in rows]
    card.values["phases"] = [phase for _, _, phase in rows]


def _one_turn(card: Card) -> None:
    state, part = card.form.state, card.part()
    plan, t = timetable.of(state), card.t
    turns = range(state["turn"], plan["turns"] + 1)
    part.about(turn := part.choice("turn", [(n, n) for n in turns], state["turn"]) or state["turn"])
    usual = part.toggle("usual", label=t("house.form.usual_lengths"))
    now = plan["minutes"].get(str(turn), plan["phases"])
    rows = [{"name": a, "minutes": b} for a, b in zip(plan["names"], now, strict=True)]
    minutes = [
        _minutes(part, f"minutes {mark}", was["minutes"], f"{t.say(was['name'])} (min)")
        for mark, was in row_marks("minutes", rows).items()
        if not usual
    ]
    card.add(part.node(css="bare"))
    others = {key: value for key, value in plan["minutes"].items() if key != str(turn)}
    card.values["minutes"] = others if usual else {**others, str(turn): minutes}


def _breaks(card: Card) -> None:
    breaks = timetable.of(card.form.state)["breaks"]

    def row(n: str, before: dict[str, Any]) -> dict[str, Any] | None:
        found, part = _stretch(card, "house.break", breaks, n, before), card.part()
        shown = str(before.get("after", card.form.state["turn"]))
        after = part.text(f"after {n}", shown, card.t("field.after"), keys="numeric")
        card.add(part.node(css="bare"))
        return found and found | {"after": after}

    card.add(h("p.hint", card.t("house.form.rows_hint")))
    card.values["breaks"] = growing(card, "minutes", breaks, limits.TURNS, row)


def _finish_at(card: Card) -> None:
    planned = timetable.planned_end(card.form.state, card.form.now())
    card.text("end", time_of_day(planned))
    card.finish()
