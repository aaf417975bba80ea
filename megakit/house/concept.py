"""One idea of a megagame, with all that it brings. `house.game.House` puts them together."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from megakit.core.actions import Action, Dial, Fact
from megakit.core.books import Books
from megakit.core.events import Entry
from megakit.core.fields import Model
from megakit.core.text import Message, Translator
from megakit.core.upgrades import Upgrade
from megakit.parts.forms import Job, whole_card
from megakit.reading.workbook import Worksheet
from megakit.ui.form import Draw, Form
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, h
from .forms.team_page import Fill
from .paper import lines
from .rules.asking import Asks
from .rules.state import H, WholeHouse
from .rules.turn import Chore

Item = TypeVar("Item")


class Concept(Generic[H]):
    """Write only what it has. `H` is the type of the state, with this concept's own keys.

    One that is a subclass of a house concept takes that one's place.
    """

    actions: Sequence[type[Action[Any]]] = ()
    """One with the code of an earlier concept's takes its place."""
    tables: type[Model] | None = None
    """Its keys of the scenario."""
    worksheets: Sequence[Worksheet] = ()
    """The same, in a workbook."""
    upgrades: Mapping[int, Upgrade] = {}
    """For the house's own concepts: by the house's format, the step that leads to it."""
    asks: Asks = {}
    """What teams may ask Control for."""
    team_cards: Mapping[str, Fill] = {}
    """By code, the inputs with which they ask."""
    fills: Mapping[str, Fill] = {}
    """By code, Control's inputs, where those made from the action's fields would not do."""
    on_its_tab: Sequence[str] = ()
    """The codes of the actions for which `forms.action` shows its whole tab."""
    job_forms: Mapping[str, str] = {}
    """By a part of the inbox, the form that shows its waiting requests too."""
    jobs: Mapping[str, Job] = {}
    heading = "paper.control"
    """The text over what it has `understood`, on Control's sheet."""
    has_tab = True

    def __init__(self, house: WholeHouse) -> None:
        self.house = house

    def start(self, tables: Any, state: H) -> Mapping[str, Any]:
        """Its keys of the first state. `state` has the teams, and those of earlier concepts."""
        return {}

    def close_turn(self, books: Books[H]) -> None:
        """As any turn but the last ends."""

    def open_turn(self, books: Books[H]) -> None:
        """As the next one begins."""

    def afterwards(self, books: Books[H]) -> None:
        """After any action, in its entry."""

    def public(self, state: H) -> Mapping[str, Any]:
        """What the room may know. Copy each field by name, never a whole table."""
        return {}

    def private(self, state: H, team: str) -> Mapping[str, Any]:
        """What that team alone may know."""
        return {}

    def withheld(self, then: H, latest: H) -> Iterable[Mapping[str, Any]]:
        """The actions that hide, in an earlier state, what is hidden by now."""
        return ()

    def dials(self, state: H) -> Mapping[str, Dial]:
        """The numbers that Control can correct, by their paths."""
        return {}

    def facts(self, state: H) -> Mapping[str, Fact]:
        """What Control can take back, likewise."""
        return {}

    def forms(self) -> Mapping[str, Draw[H]]:
        """Control's tabs. By default one, named as the class is, with a card for each action."""

        def cards(form: Form[H]) -> Child:
            return h(".columns", (whole_card(form, action.code) for action in self.actions))

        return {type(self).__name__.lower(): cards} if self.actions and self.has_tab else {}

    def inventing(self, form: Form[H]) -> Child:
        """Under **Teams and rules**, the way to its first use."""
        return None

    def for_the_team(self, form: Form[Any]) -> Child:
        """On a team's page, above its menu of requests. The form's state is the team's view."""
        return None

    def team_sheet(self, view: Any, t: Translator) -> Mapping[str, Sequence[Child]]:
        """Sections of a team's page and sheet, by the keys of their headings."""
        return {}

    def in_use(self, state: H) -> bool:
        """Whether its tabs are shown."""
        return True

    def waiting(self, form: Form[H]) -> int:
        """A count for them."""
        return 0

    def notices(self, form: Form[H]) -> Child:
        """What stands above every form."""
        return None

    def chores(self, state: H) -> Iterable[Chore]:
        """What is still to do this turn."""
        return ()

    def cards(self) -> dict[str, Draw[H]]:
        """By code, what `forms.action` shows where a generated card would not do."""
        tabs = {code: tab for code in self.on_its_tab for tab in self.forms().values()}
        return {code: partial(_alone, code, fill) for code, fill in self.fills.items()} | tabs

    def choices(self, form: Form[H], code: str) -> Mapping[str, Options]:
        """For a generated card: what each field that holds an id can be, with labels."""
        return {}

    def audiences(self, state: H) -> Mapping[str, tuple[int, Message]]:
        """See `Forms.audiences`."""
        return {}

    def as_typed(self, state: H, entry: Entry) -> Mapping[str, Any]:
        """See `Forms.as_typed`."""
        return {}

    def sheet(self, state: H, t: Translator) -> Mapping[str, Sequence[Child]]:
        """Sections of Control's sheet and overview, by the keys of their headings."""
        return {self.heading: lines(self.understood(state, t))}

    def understood(self, state: H, t: Translator) -> Iterable[tuple[str, str]]:
        """Labelled lines for the preview of a new game."""
        return ()

    def oddities(self, state: H, t: Translator) -> Iterable[str]:
        """What a scenario allows, but will never come into play."""
        return ()


def _alone(code: str, fill: Fill, form: Form[Any]) -> Child:
    fill(card := form.card(code))
    return card.node(form.t(f"action.{code}"))


def numbered(prefix: str, items: Iterable[Item]) -> dict[str, Item]:
    return {f"{prefix}-{number}": item for number, item in enumerate(items, 1)}


def after_the_end(turns: Iterable[int], last: int, t: Translator) -> list[str]:
    late = sorted({turn for turn in turns if turn > last})
    return [t("house.after_the_end", turn=late, turns=last)] if late else []
