"""A game's forms, and the plain ones that are made from its actions."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple

from megakit.core import countries
from megakit.core.actions import BaseState
from megakit.core.books import S
from megakit.core.events import Entry
from megakit.core.rules import SHARED
from megakit.core.text import Message
from megakit.parts.paper import plain_sheet
from megakit.ui.adjustment import adjustment, taking_back
from megakit.ui.form import Card, Draw, Form, section
from megakit.ui.generated import add_fields
from megakit.ui.inputs import Options, field_name
from megakit.ui.news import announcement_card, news_card, news_form, notes
from megakit.ui.nodes import Child, Node, h


def whole_card(form: Form[Any], code: str, /, **fixed: Any) -> Node:
    """A titled card with an input for each of an action's fields."""
    t, card = form.t, form.card(code, **fixed)
    named = form.host.choices(form, code)
    for name, value in fixed.items():
        country = isinstance(value, str) and name in ("nation", "country") and countries.find(value)
        labels = (label for option, label in named.get(name, ()) if option == value)
        shown = t.country(country) if country else next(labels, str(value))
        label = field_name(name, t) if t.has(f"field.{name}") else name
        card.add(h("p.hint", label, ": ", h("b", shown)))
    add_fields(card)
    return card.node(t(f"action.{code}"))


def _end_turn(form: Form[BaseState]) -> Child:
    t, turn = form.t, form.state["turn"]
    if form.state["over"]:
        return [h("p", t("rule.game_over")), form.link(t("form.debrief"), "debrief")]
    button = form.enter(t("desk.end_turn", turn=turn), "end_turn", "primary", turn=turn)
    return form.asking(button, t("desk.end_turn_question", turn=turn))


def _adjust(form: Form[Any]) -> Child:
    action: Any = form.host.engine.rules.by_code["adjust"]
    return [h("h2", form.t("log.adjust")), adjustment(form, action.dials(form.state))]


_SHARED_CARDS: dict[str, Draw[Any]] = {
    "end_turn": _end_turn,
    "adjust": _adjust,
    "take_back": lambda form: [h("h2", form.t("log.take_back")), taking_back(form)],
    "retract_news": news_card,
    "announce": announcement_card,
}


def _actions(form: Form[BaseState]) -> Child:
    shared = [action.code for action in SHARED]
    cards = [
        whole_card(form, code)
        for code, action in form.host.engine.rules.by_code.items()
        if code not in shared and (action.after_the_end or not form.state["over"])
    ]
    return [h(".columns", cards), _end_turn(form)]


def _overview(form: Form[Any]) -> Child:
    state = section(form.t("paper.control"), plain_sheet(form.state, form.t))
    return [state, notes(form), form.board()]


def plain_forms() -> dict[str, Draw[Any]]:
    """A card for each action, the news and notes, and an overview of the state."""
    return {"actions": _actions, "news": news_form, "overview": _overview}


def _turn(form: Form[Any]) -> Child:
    turn = form.t("board.turn", turn=form.state["turn"])
    return h("b", form.t("rule.game_over") if form.state["over"] else turn)


class Navigation(NamedTuple):
    """What the tabs say, by the names of their forms."""

    counts: Mapping[str, int] = {}
    phases: Mapping[str, int] = {}
    near: Sequence[str] = ()
    """Those that a phone has at hand. By default, the first few."""


class Job(NamedTuple):
    """What a trusted helper's link opens. The server allows it nothing else."""

    draw: Draw[Any]
    sees: Callable[[Any], Mapping[str, Any]]
    """From the state to the part of it that the form is given."""
    actions: Collection[str]
    told: tuple[str, ...]
    """How the keys begin of the receipts' lines that it may read."""
    undoes: Callable[[Any, Entry], bool] = lambda state, entry: True
    """Whether it may undo that entry of its own."""


@dataclass(frozen=True, kw_only=True)
class Forms(Generic[S]):
    """Control's pages. The log, the room, the debrief and the start page are added to them."""

    by_name: Mapping[str, Draw[S]] = field(default_factory=plain_forms)
    """In the order of the navigation bar, where each is labelled by the text `form.<name>`."""
    status: Draw[S] = _turn
    """The line at the top of every form."""
    in_use: Callable[[S, str], bool] = lambda state, name: True
    """Whether that form has a tab just now."""
    navigation: Callable[[Form[S]], Navigation] = lambda form: Navigation()
    notices: Draw[S] = lambda form: None
    """What stands above every form."""
    superseded: Callable[[S, Entry], int | None] = lambda state, entry: None
    """The later entry that has taken this one's place without undoing it, for the log to say."""
    audiences: Callable[[S], Mapping[str, tuple[int, Message]]] = lambda state: {}
    """For each thing that can be secret: how widely it is seen, and what to ask before it is."""
    as_typed: Callable[[S, Entry], Mapping[str, Any]] = lambda state, entry: {}
    """The draft that an entry was made from, to have again when it is undone."""
    new_game: Callable[[Card], dict[str, Any]] = lambda card: {}
    """Adds inputs to the start page, and returns the options for `set_up`."""
    choices: Callable[[Form[S], str], Mapping[str, Options]] = lambda form, code: {}
    """For a generated card of an action: what each field that holds an id can be, with labels."""
    cards: Mapping[str, Draw[S]] = field(default_factory=dict)
    """By code, what `forms.action` shows where a generated card would not do."""
    jobs: Mapping[str, Job] = field(default_factory=dict)
    """Each is labelled by the text `job.<name>`."""
    team_forms: Mapping[str, Draw[Any]] = field(default_factory=dict)
    """A team's own page. Their `state` is its view, and what they enter becomes its request."""
    team_items: Callable[[Any], Mapping[str, Sequence[object]]] = lambda view: {}
    """What each of those tabs lists, oldest first, so that it can count what is new."""

    def card(self, form: Form[S], code: str, fixed: Mapping[str, Any]) -> Child:
        """One action's card, alone."""
        own = None if fixed else {**_SHARED_CARDS, **self.cards}.get(code)
        return own(form) if own else whole_card(form, code, **fixed)
