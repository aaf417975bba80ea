"""Commanders can read Control's phone at the map, so there a mission's kind stays covered."""

from typing import Any

from megakit.core.events import several
from megakit.core.text import Translator
from megakit.house.rules import requests
from megakit.ui.form import Draw
from megakit.ui.inputs import switch
from megakit.ui.nodes import Child, Node
from ..rules.state import Mission, State, has_fought, unit_name
from .common import SkiesForm

_OF_AN_INFILTRATION = {
    "skies.rule.infiltration_needs_agent": "skies.form.look_first",
    "skies.chore.agent": "skies.form.agent_there",
}


def is_covered(form: SkiesForm, key: str) -> bool:
    is_open = form.state["now"]["missions"][key]["status"] == "open"
    return is_open and not form.draft.get(f"view/uncovered {key}")


def covered(form: SkiesForm) -> list[Mission]:
    return [m for key, m in form.state["now"]["missions"].items() if is_covered(form, key)]


def button(form: SkiesForm, key: str) -> Node:
    change = {"toggle": {"key": f"view/uncovered {key}", "from": False}}
    return switch(form.t("skies.form.uncover"), not is_covered(form, key), change, "toggle")


class _Discreet(Translator):
    """It names a mission in full only if no covered one is like it."""

    def __init__(self, form: SkiesForm) -> None:
        super().__init__(form.t.lang, form.host.engine.rules.folder)
        missions, unseen = form.state["now"]["missions"].values(), covered(form)
        asked = [a for r in requests.waiting(form.state).values() for a in several(r["enters"])]
        self._shown = {(m["kind"], m["country"]) for m in missions}
        self._shown -= {(m.get("kind"), m.get("country")) for m in (*asked, *unseen)}
        self._places = {m["country"] for m in unseen}
        missed = {m["country"] for m in unseen if m["tried"]}
        fought = (unit for key, unit in form.state["units"].items() if has_fought(form.state, key))
        self._tried = [unit_name(unit) for unit in fought if unit["place"] in missed]

    def __call__(self, key: str, /, **values: Any) -> str:
        if key == "skies.mission_name" and (values["kind"], values["country"]) not in self._shown:
            key = "skies.form.covered"
        elif key in _OF_AN_INFILTRATION and values.get("country") in self._places:
            key = _OF_AN_INFILTRATION[key]
        elif key in ("skies.told.hit", "skies.told.unhurt") and values["unit"] in self._tried:
            key = "skies.form.covered_damage"
        return super().__call__(key, **values)


def covering(draw: Draw[State]) -> Draw[State]:
    def discreetly(form: SkiesForm) -> Child:
        form.t = _Discreet(form)  # for the receipts under it too
        return draw(form)

    return discreetly
