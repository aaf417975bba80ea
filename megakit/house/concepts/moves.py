"""What a team can do at a price."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from megakit.core import limits
from megakit.core.text import Translator
from megakit.core.upgrades import new_fields
from megakit.reading.workbook import sheet_of
from megakit.ui.form import Card, Form, columns, item, notice, section
from megakit.ui.nodes import Child, Node, h
from .. import paper
from ..forms.common import (
    HouseForm,
    amounts,
    changeable,
    named,
    picker,
    side_by_side,
    some_teams,
    words,
)
from ..forms.team_page import declined, fields_of, others, send
from ..forms.throwing import add_roll, add_target
from ..rules import listing, moves, own_moves
from ..rules.reckoning import Scope
from ..rules.state import HouseState, MoveRule, holders
from ..rules.tables import HouseTables, MoveTable
from ..view import MoveButton, TeamView
from .listed import Listed

_Fill = Callable[[Card, MoveButton], None]


class Moves(Listed):
    what = "move"
    on_its_tab = ("make_move", "edit_move")
    actions = (moves.AddMove, moves.EditMove, moves.RemoveMove, moves.MakeMove)
    worksheets = (sheet_of(MoveTable, "moves"),)
    upgrades = {2: new_fields("", {"moves": {}, "on_the_way": {}})}
    asks = {"team": [own_moves.MoveAsked()]}
    job_forms = {"moves": "moves"}

    def start(self, tables: HouseTables, state: HouseState) -> dict[str, Any]:
        return listing.filled(state, "moves", tables.moves, moves.new) | {"on_the_way": {}}

    def private(self, state: HouseState, team: str) -> dict[str, Any]:
        own, scope = list(own_moves.open_to(state, team)), Scope(state, team)
        return {
            "moves": own,
            "move_buttons": [own_moves.button(scope, key) for key in own],
            "on_the_way": own_moves.on_the_way(state, team),
        }

    def team_sheet(self, view: TeamView, t: Translator) -> dict[str, Sequence[Child]]:
        return {"house.coming": [h("p", t.say(sent["text"])) for sent in view["on_the_way"]]}

    def sheet(self, state: HouseState, t: Translator) -> dict[str, Sequence[Child]]:
        def line(move: MoveRule) -> str:
            made = [
                f"{t.say(state['teams'][team]['name'])} ×{n}" for team, n in move["made"].items()
            ]
            facts = [t.say(moves.said(state, move)), t.say(move["text"] or "")]
            return "; ".join(filter(None, [*facts, t("house.made", teams=made) if made else ""]))

        coming = [
            (t.say(state["teams"][sent["team"]]["name"]), paper.delivery(state, sent, t))
            for sent in state["on_the_way"].values()
        ]
        rules = ((t.say(move["name"]), line(move)) for move in state["moves"].values())
        return {"form.moves": paper.lines(rules), "house.coming": paper.lines(coming)}

    def understood(self, state: HouseState, t: Translator) -> Iterator[tuple[str, str]]:
        """With what it comes to for the first team that has it."""
        for key, move in state["moves"].items():
            line = t.say(moves.said(state, move))
            has_formulas = any(
                isinstance(n, str) for n in (*move["cost"].values(), *move["gain"].values())
            )
            for team in self._teams(state, move)[:1] if has_formulas else ():
                now = own_moves.button(Scope(state, team), key, for_control=True)["said"]
                line += (
                    f". {t('house.as_it_stands', name=state['teams'][team]['name'])}: {t.say(now)}"
                )
            yield t.say(move["name"]), line

    def oddities(self, state: HouseState, t: Translator) -> Iterator[str]:
        yield from super().oddities(state, t)
        unused = (move for move in state["moves"].values() if not self._teams(state, move))
        yield from (t("house.for_no_team", name=move["name"]) for move in unused)

    def _teams(self, state: HouseState, move: MoveRule) -> list[str]:
        return [team for team in holders(state) if moves.is_open(Scope(state, team), move)]

    def for_the_team(self, form: Form[TeamView]) -> Child:
        t, view = form.t, form.state

        def fill(card: Card, move: MoveButton) -> None:
            sent = fields_of(declined(view, "make_move"))
            card.usual = sent if sent.get("move") == move["id"] else {}
            if move["has_target"]:
                card.choice("target", others(form))
            part, before = card.part(), card.usual.get("apply", ())
            for choice, picks in move["choices"].items():
                options = [
                    (p["id"], [t.say(p["said"]), " ✗" if p["obstacle"] else None]) for p in picks
                ]
                usual = next((p["id"] for p in picks if p["id"] in before), None)
                part.choice(
                    choice.replace("/", "|"), options, usual, choice.capitalize(), limits.PARTS
                )
            card.values["apply"] = list(filter(None, part.values.values())) or None
            card.add(part.node().children)
            if move["repeats"]:
                card.stepper("times", 1, 1)
            if all(part.values.values()):
                send(card, t.say(move["name"]))
            else:
                card.add(h("p.hint", t("card.fill_in_first")))

        if not view["move_buttons"]:
            return None
        coming = [h("p.hint", t.say(sent["text"])) for sent in view["on_the_way"]]
        stock = h(
            "p.stock", (h("span", name, " ", h("b", n)) for name, n in paper.own_readings(view, t))
        )
        return section(t("form.moves"), stock, _buttons(form, view["move_buttons"], fill), coming)

    def draw(self, form: HouseForm) -> Child:
        t, state = form.t, form.state
        if not holders(state):
            return self.inventing(form)
        team, tabs = picker(form, "mover", named(form, holders(state)))
        scope = Scope(state, team)

        def fill(card: Card, move: MoveButton) -> None:
            if move["has_target"]:
                add_target(card)
            if roll := state["moves"][move["id"]]["roll"]:
                add_roll(card, roll)
                return
            if move["repeats"]:
                card.stepper("times", 1, 1)
            card.finish()

        own = (key for key, move in state["moves"].items() if moves.is_open(scope, move))
        listed = [own_moves.button(scope, key, for_control=True) for key in own]
        coming = [
            item(paper.delivery(state, sent, t))
            for sent in state["on_the_way"].values()
            if sent["team"] == team
        ]
        first = section(
            t.say(state["teams"][team]["name"]),
            _buttons(form, listed, fill, team=team) if listed else notice(t("house.form.no_moves")),
            coming,
        )
        return [h(".compact", tabs), columns(first, self.changing(form))]

    def fields(self, card: Card, before: Any) -> None:
        t, form = card.t, card.form
        payable = changeable(form, whose=False, kinds=False)
        card.values["cost"] = amounts(card, "cost", payable, before.get("cost", {}))
        card.values["gain"] = amounts(card, "gain", changeable(form), before.get("gain", {}))
        some_teams(card, "for", before.get("for"), holders(form.state))
        card.toggle("approval", before.get("approval", True))
        with side_by_side(card) as part:
            for name in ("per_turn", "delay"):
                card.values[name] = part.text(name, str(before.get(name) or ""), keys="numeric")
        card.values["delay"] = card.values["delay"] or 0
        if form.state["rolls"]:
            options = [("", t("house.form.none")), *named(form, form.state["rolls"])]
            card.menu("roll", options, before.get("roll") or "")
        card.values["text"] = words(card, "text", before.get("text"), t("house.form.its_text"), 2)


def _buttons(form: Form[Any], listed: list[MoveButton], fill: _Fill, **fixed: str) -> Child:
    """One that needs nothing more is one tap. Any other unfolds."""
    t = form.t

    def label(move: MoveButton) -> Child:
        lines = [t.say(line) for line in (move["said"], move["text"]) if line]
        why = h("small.warn", t.say(move["obstacle"])) if move["obstacle"] else None
        return [h("b", t.say(move["name"])), (h("small", line) for line in lines if line), why]

    def unfolded(card: Card, move: MoveButton) -> Node:
        card.after = {f"view/open {card.scope}": None}
        fill(card, move)
        return card.node()

    def one(move: MoveButton) -> Node:
        card = form.card("make_move", **fixed, move=move["id"])
        more = partial(unfolded, card, move)
        has_roll = fixed and form.state["moves"][move["id"]]["roll"]
        if move["has_target"] or move["choices"] or has_roll:
            return form.fold(card.scope, label(move), more)
        if move["obstacle"] and not fixed:
            return h("button.move", label(move), disabled=True)
        if not move["repeats"] or move["obstacle"]:
            return card.button(label(move), "move")
        is_open = form.draft.get(key := f"view/open {card.scope}")
        change = {"toggle": {"key": key, "from": False}}
        several = h("button", "×…", aria_label=t("field.times"), data_change=change)
        button = card.named_button(label(move), f"{card.scope} once", "move")
        return h("", h(".move-row", button, several), more() if is_open else None)

    return h(".stack.moves", (h("", one(move), data_card=move["id"]) for move in listed))
