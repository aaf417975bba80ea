"""What a team can do at a price."""

from collections.abc import Iterator, Sequence
from typing import Any

from megakit.core.text import Translator
from megakit.core.upgrades import new_fields
from megakit.house.rules import listing
from megakit.reading.workbook import Worksheet
from megakit.ui.form import Draw, Form
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, h
from .. import paper
from ..concept import Concept
from ..forms import moves as cards
from ..forms.common import HouseForm, named
from ..forms.teams import alone
from ..rules import moves, own_moves
from ..rules.reckoning import Scope
from ..rules.state import HouseBooks, HouseState, MoveRule, holders
from ..rules.tables import HouseTables
from ..view import TeamView


class Moves(Concept[HouseState]):
    actions = (moves.AddMove, moves.EditMove, moves.RemoveMove, moves.MakeMove)
    worksheets = (
        Worksheet(
            "moves",
            "moves",
            "list",
            {
                "id": "text",
                "name": "names",
                "for": "words",
                "cost": "formula",
                "gain": "formula",
                "per_turn": "number",
                "delay": "number",
                "roll": "text",
                "approval": "flag",
                "text": "passage",
            },
        ),
    )
    upgrades = {2: new_fields("", {"moves": {}, "on_the_way": {}})}
    asks = {"team": [own_moves.MoveAsked()]}
    job_forms = {"moves": "moves"}

    def start(self, tables: HouseTables, state: HouseState) -> dict[str, Any]:
        return listing.filled(state, "moves", tables.moves, moves.new) | {"on_the_way": {}}

    def open_turn(self, books: HouseBooks) -> None:
        for key in [key for key, move in books.state["moves"].items() if move["made"]]:
            books.set(f"moves.{key}.made", {}, "end_turn")

    def private(self, state: HouseState, team: str) -> dict[str, Any]:
        own, scope = list(own_moves.open_to(state, team)), Scope(state, team)
        return {
            "moves": own,
            "move_buttons": [own_moves.button(scope, key) for key in own],
            "on_the_way": own_moves.on_the_way(state, team),
        }

    def forms(self) -> dict[str, Draw[HouseState]]:
        return {"moves": cards.draw}

    def in_use(self, state: HouseState) -> bool:
        return bool(state["moves"])

    def inventing(self, form: HouseForm) -> Child:
        return cards.new_move(form)

    def for_the_team(self, form: Form[Any]) -> Child:
        return cards.for_the_team(form)

    def team_sheet(self, view: TeamView, t: Translator) -> dict[str, Sequence[Child]]:
        return {"house.coming": [h("p", t.say(sent["text"])) for sent in view["on_the_way"]]}

    def cards(self) -> dict[str, Draw[HouseState]]:
        return {
            "add_move": alone("add_move", cards.add_move),
            "make_move": cards.draw,
            "edit_move": cards.draw,
        }

    def choices(self, form: HouseForm, code: str) -> dict[str, Options]:
        return {"move": named(form, form.state["moves"])}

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

    def oddities(self, state: HouseState, t: Translator) -> list[str]:
        unused = (move for move in state["moves"].values() if not self._teams(state, move))
        return [t("house.for_no_team", name=move["name"]) for move in unused]

    def _teams(self, state: HouseState, move: MoveRule) -> list[str]:
        return [team for team in holders(state) if moves.is_open(Scope(state, team), move)]
