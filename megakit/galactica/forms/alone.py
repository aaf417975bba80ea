"""What a card needs to stand alone, as `forms.action` shows it."""

from megakit.core.field_types import field_type
from megakit.ui.form import Draw
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, h
from ..rules import damage
from ..rules.state import State
from ..view import AREAS
from . import check, common, jump, setup, turn
from .common import GalacticaForm, named

TABLES = {
    "character": ("character", "pilot", "victim", "sympathizer", "becomes"),
    "ship": ("ship", "craft", "attacker", "target"),
    "place": ("location",),
    "box": ("fate",),
    "attack_card": ("card",),
    "icon": ("activation",),
    **{name: (name,) for name in ("resource", "title", "depth", "power")},
}
"""The table of the catalogue that names each field's values."""


def choices(form: GalacticaForm, code: str) -> dict[str, Options]:
    t, state, found = form.t, form.state, dict[str, Options]()
    for name, field in form.host.engine.rules.by_code[code].model_fields.items():
        table = next((table for table, names in TABLES.items() if name in names), None)
        if table == "character" and name != "becomes":
            found[name] = named(t, table, state["players"])
        elif table:
            found[name] = named(t, table, field_type(field).choices)
        elif name in ("area", "to", "recall"):
            found[name] = named(t, "area", AREAS)
        elif name == "basestar":
            found[name] = [(star, star.upper()) for star in state["basestars"]]
        elif name == "position":
            found[name] = [(at, str(at)) for at in sorted(set(state["centurions"]))]
        elif code == "damage_galactica" and name == "token":
            found[name] = named(t, "place", damage.galactica_pool(state))
        elif code == "damage_basestar" and name == "token":
            found[name] = named(t, "basestar_token", damage.basestar_pool(state))
    return found


def _step(form: GalacticaForm) -> Child:
    return common.next_step(form) or h("p.hint", form.t("galactica.error.nothing_pending"))


def _loyalties(form: GalacticaForm) -> Child:
    over = form.state["over"]
    return turn.closing(form) if over else h("p.hint", form.t("galactica.error.still_secret"))


CARDS: dict[str, Draw[State]] = {
    **dict.fromkeys(("resolve_step", "resolve_rest", "skip_step"), _step),
    "skill_check": check.draw,
    "jump": jump.jump_card,
    "play_crisis": turn.crisis_card,
    "end_turn": turn.end_turn_button,
    "enter_loyalties": _loyalties,
    "set_up_again": setup.again,
}
