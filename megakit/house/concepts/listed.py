"""What tracks, rolls, moves and things share: Control adds to them, and corrects them, in play."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from megakit.core.text import Message, Translator
from megakit.ui.form import Card, Draw
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, Node, h
from ..concept import Concept
from ..forms.common import HouseForm, named, picker, seen_by, words
from ..rules.naming import as_compared, id_for
from ..rules.state import NARROWEST_FIRST, HouseBooks, HouseState


class Listed(Concept[HouseState]):
    what: str
    """Such as `track`. Its table, its tab and its actions are named for it."""

    def __init__(self, house: Any) -> None:
        super().__init__(house)
        self.fills = {f"add_{self.what}": self._add}

    def draw(self, form: HouseForm) -> Child:
        """Its tab, once there is one of them."""
        raise NotImplementedError

    def fields(self, card: Card, before: Any) -> None:
        """The inputs after its name. `before` is empty for a new one."""
        raise NotImplementedError

    def table(self, state: Any) -> Any:
        return state[f"{self.what}s"]

    def _having(self, state: HouseState, field: str) -> dict[str, Any]:
        return {key: one for key, one in self.table(state).items() if one.get(field)}

    def open_turn(self, books: HouseBooks) -> None:
        for key in self._having(books.state, "made"):
            books.set(f"{self.what}s.{key}.made", {}, "end_turn")

    def withheld(self, then: HouseState, latest: HouseState) -> Iterator[dict[str, Any]]:
        for key, one in self._having(then, "seen_by").items():
            viewer = self.table(latest)[key]["seen_by"]
            if NARROWEST_FIRST.index(viewer) < NARROWEST_FIRST.index(one["seen_by"]):
                viewer = "control" if one.get("per") == "world" else viewer
                yield {"action": f"edit_{self.what}", "id": key, "seen_by": viewer}

    def audiences(self, state: HouseState) -> dict[str, tuple[int, Message]]:
        found = self._having(state, "seen_by").items()
        return {f"{self.what} {key}": seen_by(one["seen_by"], one["name"]) for key, one in found}

    def oddities(self, state: HouseState, t: Translator) -> Iterator[str]:
        names = Counter(as_compared(t.say(one["name"])) for one in self.table(state).values())
        return (t("house.one_name", name=name) for name, count in names.items() if count > 1)

    def in_use(self, state: HouseState) -> bool:
        return bool(self.table(state))

    def forms(self) -> dict[str, Draw[HouseState]]:
        def tab(form: HouseForm) -> Child:
            for scope in form.scopes(f"edit_{self.what} "):
                if scope.partition(" ")[2] not in self.table(form.state):
                    form.stranded(form.emptied(scope))
            return self.draw(form) if self.in_use(form.state) else self.inventing(form)

        return {f"{self.what}s": tab}

    def choices(self, form: HouseForm, code: str) -> dict[str, Options]:
        return {self.what: named(form, self.table(form.state))}

    def inventing(self, form: HouseForm) -> Node:
        return form.folded(f"add_{self.what}", self._add)

    def changing(self, form: HouseForm, key: str = "") -> list[Node]:
        """Correcting that one, or else any; and adding another."""
        code = f"edit_{self.what}"
        correcting = form.fold(code, form.t(f"action.{code}"), lambda: self._correct(form, key))
        return [correcting, self.inventing(form)]

    def _inputs(self, card: Card, before: Any) -> None:
        """Once it is in, its form opens with it chosen."""
        name = card.values["name"] = words(card, "name", before.get("name")) or None
        card.after = {f"view/open {card.code}": False}
        if name and not before:
            card.after |= {"view/form": f"{self.what}s", f"view/{self.what}": id_for(name)}
        self.fields(card, before)

    def _add(self, card: Card) -> None:
        self._inputs(card, {})
        card.finish()

    def _correct(self, form: HouseForm, key: str) -> Child:
        t, table = form.t, self.table(form.state)
        key, tabs = (key, None) if key else picker(form, self.what, named(form, table))
        card, before = form.card(f"edit_{self.what}", id=key), table[key]
        card.row = t.say(before["name"])
        card.correct(lambda inputs: self._inputs(inputs, before))
        card.outlook()
        was = before.get("seen_by", "room")
        rank, wider = seen_by(card.values.get("seen_by", was), before["name"])
        card.submit(question=t.say(wider) if rank > NARROWEST_FIRST.index(was) else None)
        if (code := f"remove_{self.what}") in form.host.engine.rules.by_code:
            removal = form.card(code, **{self.what: key})
            removal.after = form.emptied(card.scope)
            remove = removal.button(t(f"action.{code}"), "danger")
            card.add(form.asking(remove, t(f"house.form.{code}", name=before["name"])))
        return [tabs and h(".compact", tabs), card.node()]
