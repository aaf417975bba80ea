"""What the core asks of a game, and how an action becomes events."""

import difflib
from collections.abc import Callable, Iterable, Mapping
from types import ModuleType
from typing import Any, NamedTuple

from megakit.core.actions import SHARED, Action
from megakit.core.books import Books
from megakit.core.dice import Dice
from megakit.core.errors import MegakitError
from megakit.core.events import State
from megakit.core.fields import shorten

WAIVED = "told.waived"

ActionLike = Action[Any] | Mapping[str, Any]


class Game(NamedTuple):
    name: str
    actions: Mapping[str, type[Action[Any]]]
    set_up: Callable[[dict[str, Any], dict[str, Any]], Mapping[str, Any]]
    """From a scenario's tables and `create`'s options to the game's part of the first state."""
    public: Callable[[Any], Mapping[str, Any]]
    """From the state to everything that the room may know."""
    phase: Callable[[Any, float], str]
    """From the state and the time to the code that entries are stamped with."""

    def parse(self, action: ActionLike) -> Action[Any]:
        """A checked action of this game, from an object or its dict form."""
        if isinstance(action, Action):
            # model_copy and model_construct skip validation, so objects are checked again.
            action = {
                "action": action.code,
                **{k: getattr(action, k) for k in action.model_fields_set},
            }
        if not isinstance(action, Mapping) or not isinstance(action.get("action"), str):
            raise MegakitError("error.not_an_action")
        fields = {str(key): value for key, value in action.items()}
        code = fields.pop("action")
        if code not in self.actions:
            nearest = difflib.get_close_matches(code[:60], self.actions, 3, cutoff=0)
            raise MegakitError("error.unknown_action", action=shorten(code), nearest=nearest)
        return self.actions[code](**fields)


def actions_in(chapters: Iterable[ModuleType]) -> dict[str, type[Action[Any]]]:
    """The shared actions, and every action that these modules define."""
    found = [
        value
        for chapter in chapters
        for value in vars(chapter).values()
        if isinstance(value, type) and issubclass(value, Action) and hasattr(value, "code")
        if value.__module__ == chapter.__name__
        and not value.__pydantic_generic_metadata__["origin"]
    ]
    return {action.code: action for action in (*SHARED, *found)}


def decide(
    state: State, action: Action[Any], entry_id: int, now: float, dice: Dice, lenient: bool = False
) -> Books[Any]:
    """Play an action on the state. If it is refused, the state is left as it was."""
    books = Books(state, entry_id, now, dice, lenient or bool(action.override))
    try:
        books.rule(action.after_the_end or not state["over"], "rule.game_over")
        action.decide(books)
    except BaseException:
        books.roll_back()
        raise
    if action.override:
        for breach in books.breaches:
            books.tell(WAIVED, rule=breach)
    return books
