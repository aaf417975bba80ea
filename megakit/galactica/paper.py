"""Battlestar Galactica on paper. megakit holds no hand and no loyalty, so neither do these."""

from megakit.core.text import Translator
from megakit.ui.nodes import Child, Node, h, table
from . import board
from .rules import resolving, turns
from .rules.public import public
from .rules.state import State, full_board
from .view import AREAS


def control_sheet(state: State, t: Translator) -> Child:
    view = public(state)
    fleet = {
        "boarding": state["centurions"] or None,
        "nukes": state["nukes"],
        "vipers": "{reserve} / {damaged} / {destroyed}".format(**state["vipers"]),
        "raptors": state["raptors"]["reserve"],
        "civilians": f"{state['civilian_pile']} / {len(state['civilians_lost'])}",
        "faces": t.say(state["civilians_lost"] or None, "@galactica.face"),
        "tokens": t.say(state["spent_tokens"] or None, "@galactica.resource"),
        "destiny": state["destiny"],
        "sleeper": t("option.yes" if state["sleeper_done"] else "option.no"),
        "effects": t.say(state["effects"] or None, "@galactica.attack_card"),
        "crisis": t("option.yes" if state["crisis_done"] else "option.no"),
        "pending": [resolving.described(state, step) for step in state["pending"]] or None,
    }
    facts = [
        *board.summary(view, t),
        *((t(f"galactica.paper.{k}"), t.say(v)) for k, v in fleet.items()),
    ]
    areas = [h("p.row", board.area_contents(view, area, t)) for area in AREAS if full_board(state)]
    damage = [
        h(
            "p",
            f"{t('galactica.short.basestar')} {name.upper()}: ",
            t.say(star["damage"], "@galactica.basestar_token"),
        )
        for name, star in state["basestars"].items()
        if star["damage"]
    ]
    return [
        h("section", table([], facts)),
        h("section", _crew(state, t)),
        h("section", _steps(state, t)),
        h("section", areas, damage),
    ]


def team_sheets(state: State, t: Translator) -> list[tuple[str, Child]]:
    sheets: list[tuple[str, Child]] = []
    for character, player in state["players"].items():
        steps = _steps({**state, "current": character, "began_in": player["location"]}, t)
        parts = [steps, table([], board.summary(public(state), t)), _crew(state, t)]
        sheets.append(
            (board.who(character, player["name"], t), [h("section", part) for part in parts])
        )
    return sheets


def _steps(state: State, t: Translator) -> Node:
    steps = turns.reminders(state).items()
    return table([], [(t(f"galactica.label.step_{step}"), t.say(text)) for step, text in steps])


def _crew(state: State, t: Translator) -> Node:
    rows = [
        [
            board.who(character, player["name"], t),
            t(f"galactica.place.{player['location']}"),
            "✓" if player["cylon"] else "",
            "✓" if player["sympathizer"] else "",
            "✓" if player["ability_used"] else "",
        ]
        for character, player in state["players"].items()
    ]
    names = ("place", "revealed", "sympathizer", "ability")
    headings = [t(f"galactica.paper.{name}") for name in names]
    return table([t("form.crew"), *headings], rows)
