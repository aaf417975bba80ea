"""What an action is, and the actions that every game has."""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, NamedTuple, NotRequired, TypedDict, cast

from megakit.core import limits
from megakit.core.books import Books, S, look_up, require
from megakit.core.dice import Throw
from megakit.core.events import leaves, value_at
from megakit.core.fields import Amount, Model, OptionalText, Positive, Text
from megakit.core.text import Message, msg


class Item(TypedDict):
    """A piece of news or a note."""

    turn: int
    text: str
    id: NotRequired[str]
    """Of a story in the state. Those of older games have none: see `events.name_of`."""


class BaseView(TypedDict):
    """The part of the public view that every game has. Each game adds its own keys."""

    game: str
    title: dict[str, str]
    simulated: bool
    turn: int
    over: bool
    news: list[Item]


class Starred(TypedDict):
    caption: str


class Showing(TypedDict):
    slide: str
    entry: int
    """The slide is of the game as it then stood, so that no later secret gets onto it."""


class Plenary(TypedDict):
    stars: dict[str, Starred]
    order: list[str]
    dropped: list[str]
    showing: Showing | None


class BaseState(BaseView):
    """The part of the state that the core keeps. Each game adds its own keys."""

    notes: list[Item]
    announcement: str | None
    plenary: Plenary


def base_view(state: BaseView) -> BaseView:
    """The keys of `BaseView`, for a game's public view to begin with."""
    return BaseView(
        game=state["game"],
        title=state["title"],
        simulated=state["simulated"],
        turn=state["turn"],
        over=state["over"],
        news=[cast(Item, {k: v for k, v in item.items() if k != "id"}) for item in state["news"]],
    )


class Action(Model, Generic[S]):
    """Something that Control enters. `code` is its name in the log and never changes."""

    code: ClassVar[str]
    after_the_end: ClassVar[bool] = False
    sets_up: ClassVar[bool] = False
    """True if it lays the table afresh, so that the debrief starts from there."""
    aside: ClassVar[bool] = False
    """True if it is no move in the game. It outlasts the undo of an End turn that came before."""

    override: OptionalText = ""

    def decide(self, books: Books[S]) -> None:
        """Check the rules and write the effects."""
        raise NotImplementedError


class Roll(Throw, Action[S], Generic[S]):
    """An action with a die. Without `die`, megakit rolls it when the entry is committed.

    `modifiers` replaces lines that were worked out from the log; `control` adds one more.
    A subclass sets `sides` for any die but a d6, and settles the roll with `books.roll`.
    """


class Note(Action[Any]):
    """Keep a note that only Control sees."""

    code = "note"
    after_the_end = True
    text: Text

    def decide(self, books: Books[Any]) -> None:
        books.append("notes", Item(turn=books.state["turn"], text=self.text))
        books.tell("told.text", text=self.text)


class BaseEndTurn(Action[S], Generic[S]):
    """End the open turn. It names that turn, so that two desks at once end only one."""

    code = "end_turn"
    after_the_end = True  # refused in `decide`, where no reason gets past it
    turn: Positive

    def decide(self, books: Books[S]) -> None:
        state = books.state
        require(not state["over"], "error.game_ended")
        require(self.turn >= state["turn"], "error.turn_ended", turn=self.turn, open=state["turn"])
        require(
            self.turn == state["turn"], "error.turn_not_open", turn=self.turn, open=state["turn"]
        )
        books.tell("told.turn_ended", turn=self.turn)
        self.close_turn(books)
        if state["turn"] == self.turn and not state["over"]:
            books.add("turn", 1, "end_turn")

    def close_turn(self, books: Books[S]) -> None:
        """Do the game's own accounts. The turn then passes, unless this has set `over`."""


class Dial(NamedTuple):
    """A number that Control can correct, and its bounds."""

    label: Message
    low: int
    high: int


class BaseAdjust(Action[S], Generic[S]):
    """Correct any number, with a reason. This is how mistakes of earlier turns are mended."""

    code = "adjust"
    after_the_end = True
    path: Text
    amount: Amount
    reason: Text

    @staticmethod
    def dials(state: S) -> dict[str, Dial]:
        """The numbers that can be adjusted, by their path in the state."""
        return {
            path: Dial(msg("field_path", path=path), -limits.AMOUNT, limits.AMOUNT)
            for path, value in leaves(state)
            if type(value) is int and path != "turn"
        }

    @staticmethod
    def switches(state: S, path: str) -> dict[str, bool]:
        """The game's own yes-or-no fields that go with this path, each with its likely value."""
        return {}

    def decide(self, books: Books[S]) -> None:
        label, low, high = look_up(self.dials(books.state), self.path)
        value = value_at(books.state, self.path) + self.amount
        require(
            low <= value <= high, "error.off_the_dial", dial=label, value=value, low=low, high=high
        )
        books.add(self.path, self.amount, "adjustment")
        books.tell("told.adjusted", dial=label, amount=self.amount, value=value, reason=self.reason)


class Fact(NamedTuple):
    """Something that is so, is no number, and may have been entered by mistake."""

    label: Message
    take_back: Callable[[Books[Any]], object]
    numbers: Callable[[Books[Any]], object] | None = None
    """Mends the numbers that it has moved."""


class BaseTakeBack(Action[S], Generic[S]):
    """Take back a fact of any turn, with a reason."""

    code = "take_back"
    after_the_end = True
    fact: Text
    reason: Text
    numbers: bool = True
    """Whether the numbers that it moved are mended too."""

    @staticmethod
    def facts(state: S) -> dict[str, Fact]:
        """Those that can be taken back, by their path in the state."""
        raise NotImplementedError

    def decide(self, books: Books[S]) -> None:
        fact = look_up(self.facts(books.state), self.fact)
        books.tell("told.taken_back", fact=fact.label, reason=self.reason)
        fact.take_back(books)
        if fact.numbers and self.numbers:
            fact.numbers(books)
