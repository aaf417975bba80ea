"""Working through the queue of steps.py, one die or token at a time."""

from collections.abc import Callable

from megakit.core.actions import Action
from megakit.core.books import require
from megakit.core.fields import Id
from megakit.core.text import Message, msg
from . import attack_cards, civilians, combat, cylons, damage, destinations, steps
from .dice import D8
from .state import Character, GalacticaBooks, State, Step


def tokens_for(state: State, step: Step) -> list[str]:
    """The tokens that could be drawn for a step. Empty if it needs none."""
    pools = {
        "galactica_damage": damage.galactica_pool,
        "basestar_damage": damage.basestar_pool,
        "civilian": civilians.unseen,
    }
    return pools[step["kind"]](state) if step["kind"] in pools else []


def described(state: State, step: Step) -> Message:
    kind, subject = step["kind"], step["subject"]
    if kind == "raider":
        target = cylons.raider_target(state, int(subject))
        aim = target if target in ("viper", "pilot", "galactica") else "other"
        return msg(f"galactica.pending.raider.{aim}", area=subject)
    if kind == "activate":
        return msg("galactica.told.activation", icon=subject)
    if kind == "layout":
        return msg("galactica.told.attack_card", card=subject)
    return msg(f"galactica.pending.{kind}", name=subject.upper(), destination=subject)


def settle_while(books: GalacticaBooks, is_due: Callable[[State, Step], object]) -> None:
    """Roll and draw for the steps at the head of the queue."""
    state = books.state
    while state["pending"] and not state["over"] and is_due(state, state["pending"][0]):
        ResolveStep().settle(books)


def carry_on(books: GalacticaBooks) -> None:
    """Run steps until one needs something from the table."""
    settle_while(books, _automatic)


def settle_all(books: GalacticaBooks) -> None:
    settle_while(books, lambda state, step: True)


def _automatic(state: State, step: Step) -> bool:
    if step["kind"] == "raider":
        return cylons.raider_target(state, int(step["subject"])) in (None, "move", "civilian")
    return step["kind"] in ("activate", "layout")


def _require_next(state: State, step: str | None) -> None:
    """Naming the step keeps two phones from settling two steps with one die."""
    require(state["pending"], "galactica.error.nothing_pending")
    require(step in (None, state["pending"][0]["id"]), "galactica.error.step_settled")


class ResolveStep(D8):
    """Settle the next step with its `die` or `token`. If that is left out, megakit draws it."""

    code = "resolve_step"
    step: Id | None = None
    token: Id | None = None
    pilot: Character | None = None
    evasive: bool = False

    def decide(self, books: GalacticaBooks) -> None:
        _require_next(books.state, self.step)
        needs_token = tokens_for(books.state, books.state["pending"][0])
        require(not (self.die if needs_token else self.token), "galactica.error.die_or_token")
        self.settle(books)
        carry_on(books)

    def settle(self, books: GalacticaBooks) -> None:
        step = steps.take(books)
        subject = step["subject"]
        match step["kind"]:
            case "activate":
                cylons.activate(books, subject, step["order"])
            case "layout":
                attack_cards.arrive(books, subject)
            case "raider":
                cylons.raider_acts(books, int(subject), self, self.pilot, self.evasive)
            case "basestar":
                combat.fire_at_galactica(books, self, "basestar")
            case "stake":
                destinations.gamble(books, subject, self)
            case "galactica_damage":
                damage.hit_galactica(books, self.token)
            case "basestar_damage":
                damage.hit_basestar(books, subject, self.token)
            case "civilian":
                civilians.turn_over(books, self.token)


class ResolveRest(Action[State]):
    """megakit rolls and draws for every step that is waiting."""

    code = "resolve_rest"
    step: Id | None = None

    def decide(self, books: GalacticaBooks) -> None:
        _require_next(books.state, self.step)
        settle_all(books)


class SkipStep(Action[State]):
    """Drop the next step, because a card cancelled it or the table has moved on."""

    code = "skip_step"
    step: Id | None = None

    def decide(self, books: GalacticaBooks) -> None:
        _require_next(books.state, self.step)
        if (step := steps.take(books))["kind"] == "civilian":
            civilians.spare(books, step["subject"])
        carry_on(books)
