"""What the core asks of a game, and how an action becomes events."""

import difflib
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, Generic, cast

from megakit.core.actions import Action, BaseAdjust, BaseEndTurn, Note, base_view
from megakit.core.books import Books, S, V, require
from megakit.core.careful import CarefulBooks, only_through
from megakit.core.dice import Dice
from megakit.core.errors import MegakitError
from megakit.core.events import Entry, Event, State, detached
from megakit.core.fields import shorten
from megakit.core.stage import STAGE, bare_stage
from megakit.core.stories import News, RetractNews
from megakit.core.text import Translator
from megakit.core.upgrades import Row, Upgrade

WAIVED = "told.waived"

SHARED: list[type[Action[Any]]] = [News, Note, RetractNews, BaseEndTurn, BaseAdjust, *STAGE]
"""Every game has these, unless it has its own of the same code."""

ActionLike = Action[Any] | Mapping[str, Any]

_PLAIN_VIEW: Any = base_view


@dataclass(frozen=True, kw_only=True)
class Rules(Generic[S, V]):
    """The half of a `Game` that the engine needs. `S` is its state, and `V` its public view."""

    name: str
    """Stored in every saved game, so it never changes."""
    folder: Path
    """Holds whichever it has of `text/LANG.po`, `style.css` and `scenarios/NAME.toml`."""
    actions: Sequence[type[Action[S]]]
    set_up: Callable[[dict[str, Any], dict[str, Any]], Mapping[str, Any]]
    """From a scenario's tables and `create`'s options to the game's part of the first state."""
    public: Callable[[S], V] = _PLAIN_VIEW
    """From the state to everything that the room may know."""
    phase: Callable[[S, float], str] = lambda state, now: "play"
    """From the state and the time to the code that entries are stamped with."""
    subject_fields: Sequence[str] = ()
    """The fields of its actions that say whom an entry is about, the most telling first."""
    withheld: Callable[[S, S], Iterable[Mapping[str, Any]]] = lambda then, latest: ()
    """From an earlier state and the latest, the actions that hide in it what is hidden by now."""
    afterwards: Callable[[Books[S]], None] = lambda books: None
    """What follows any action, in the same entry."""
    upgrades: Sequence[Upgrade] = ()
    """The step from format 1 to 2, then from 2 to 3, and so on."""
    own_upgrades: Sequence[Upgrade] = ()
    """A megagame's own, counted in hundreds, since `upgrades` grows with megakit's house rules."""
    careful: bool = True
    """Check each action for an author's slips. It copies the state, which slows a large game."""

    def __post_init__(self) -> None:
        codes = [getattr(action, "code", "") for action in self.actions]
        for action, code in zip(self.actions, codes, strict=True):
            require(code and codes.count(code) == 1, "error.action_code", action=action.__name__)
        object.__setattr__(self, "folder", Path(self.folder))

    @cached_property
    def by_code(self) -> dict[str, type[Action[Any]]]:
        """Its actions, and those that every game has."""
        return {action.code: action for action in (*SHARED, *self.actions)}

    @property
    def format(self) -> int:
        """The format in which new entries are written."""
        return 1 + len(self.upgrades) + 100 * len(self.own_upgrades)

    def translator(self, lang: str) -> Translator:
        """Words the game's own texts, and then those that all games share."""
        return Translator(lang, self.folder)

    def read(self, row: Row, file: object = "") -> Entry:
        """A stored entry, brought up to the present format. `file` is named if that is too old."""
        entry, found = row
        own, shared = divmod(found - 1, 100)
        if own > len(self.own_upgrades) or shared > len(self.upgrades):
            raise MegakitError("error.newer_format", path=str(file), found=found, known=self.format)
        for step in (*self.upgrades[shared:], *self.own_upgrades[own:]):
            entry = step(detached(entry))
        if entry.action == "create":
            had = {event.path for event in entry.events}
            new = [Event("set", k, v, "start") for k, v in bare_stage().items() if k not in had]
            entry = entry._replace(events=[*entry.events, *new])
        return entry

    def is_aside(self, entry: Entry) -> bool:
        """See `Action.aside`."""
        return self.by_code.get(entry.action, Action).aside

    def view(self, state: Any) -> dict[str, Any]:
        """The game's own public view, and the banner that any game can have."""
        return {**self.public(state), "announcement": state["announcement"]}

    def parse(self, action: ActionLike) -> Action[Any]:
        """A checked action of this game, from an object or its dict form."""
        if isinstance(action, Action):
            action = self._as_dict(action)
        if not isinstance(action, Mapping) or not isinstance(action.get("action"), str):
            raise MegakitError("error.not_an_action")
        fields = {str(key): value for key, value in action.items()}
        return self.action(fields.pop("action"))(**fields)

    def action(self, code: str) -> type[Action[Any]]:
        """The class of that code, or a refusal that suggests the nearest."""
        if code not in self.by_code:
            nearest = difflib.get_close_matches(code[:60], self.by_code, 3, cutoff=0)
            raise MegakitError("error.unknown_action", action=shorten(code), nearest=nearest)
        return self.by_code[code]

    def decide(
        self, state: State, action: Action[Any], entry: Entry, dice: Dice, lenient: bool = False
    ) -> Books[Any]:
        """Play an action on the state, as that entry. A refusal leaves the state as it was."""
        kind = CarefulBooks if self.careful else Books
        lenient = lenient or bool(action.override)
        books: Books[Any] = kind(state, entry.id, entry.time.timestamp(), dice, lenient, entry)
        with only_through(books, action.code) if self.careful else nullcontext():
            try:
                books.rule(action.after_the_end or not state["over"], "rule.game_over")
                action.decide(books)
                self.afterwards(books)
            except BaseException:
                books.roll_back()
                raise
        for breach in books.breaches if action.override else ():
            books.tell(WAIVED, rule=breach)
        return books

    def check_view(self, state: Any) -> None:
        """Refuse a state from which the public view cannot be made."""
        try:
            base_view(cast(Any, self.public(state)))
        except KeyError as error:
            raise MegakitError("error.missing_key", game=self.name, key=str(error)) from error

    def _as_dict(self, action: Action[Any]) -> dict[str, Any]:
        """The log holds only a code, so it is the game's own class of that code that will run."""
        code = getattr(action, "code", "")
        known = self.by_code.get(code, Action)
        own_rule = any(
            known is Action or getattr(known, name, value) != value
            for kind in type(action).__mro__
            if kind not in known.__mro__ and not kind.__module__.startswith("megakit.")
            for name, value in vars(kind).items()
            if not name.startswith(("__", "model_", "_abc"))
        )
        require(not own_rule, "error.own_rule", action=type(action).__name__, game=self.name)
        # model_copy and model_construct skip validation, so the fields are checked again.
        given = action.model_fields_set | {
            name
            for name, field in known.model_fields.items()
            if type(action).model_fields.get(name, field).default != field.default
        }
        return {"action": code, **{name: getattr(action, name) for name in given}}


def actions_in(*modules: ModuleType) -> list[type[Action[Any]]]:
    """Each that has a code."""
    found = (value for module in modules for value in vars(module).values())
    return [v for v in found if isinstance(v, type) and issubclass(v, Action) and "code" in dir(v)]
