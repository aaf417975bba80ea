"""Which rules rest on a track."""

from collections.abc import Iterator

from megakit.core.text import msg
from ..view import Words
from . import effects
from .formulas import parse_dice
from .meanings import reads
from .state import Amounts, Formula, HouseState, RollRule


def costs_of(rule: RollRule) -> list[Amounts]:
    return [bonus["cost"] for bonus in rule["modifiers"]]


def counts_of(rule: RollRule) -> list[Formula]:
    return [term.number for term in parse_dice(rule["dice"])]


def formulas_of(rule: RollRule) -> list[Formula]:
    tables = [*costs_of(rule), *(result["changes"] for result in rule["results"])]
    amounts = [formula for table in tables for formula in table.values()]
    return [*counts_of(rule), *(bonus["amount"] for bonus in rule["modifiers"]), *amounts]


def _rules(state: HouseState, but: str) -> Iterator[tuple[Words, list[Formula], list[Amounts]]]:
    """Each with its formulas, and its tables of amounts."""
    for track in (track for key, track in state["tracks"].items() if key != but):
        each = track["each_turn"]
        yield track["name"], list(each.values()) if isinstance(each, dict) else [each], []
    for rule in state["rolls"].values():
        changes = [result["changes"] for result in rule["results"]]
        yield rule["name"], formulas_of(rule), [*costs_of(rule), *changes]
    for move in state["moves"].values():
        tables = [move["cost"], move["gain"]]
        yield move["name"], [formula for table in tables for formula in table.values()], tables
    for watch in state["watches"].values():
        yield msg("house.form.reminder_due", text=watch["text"]), [watch["when"]], []
    undecided = (poll for poll in state["polls"].values() if not poll["result"])
    for poll in (*state["ready_polls"].values(), *undecided):
        yield poll["question"], [poll["weight"]], []


def _reads(formulas: list[Formula], key: str) -> bool:
    return any(read[:2] == ("track", key) for formula in formulas for read in reads(formula))


def reading(state: HouseState, key: str) -> list[Words]:
    return [name for name, formulas, _ in _rules(state, "") if _reads(formulas, key)]


def needing(state: HouseState, key: str) -> list[Words]:
    """Those that read it or change it."""
    return [
        name
        for name, formulas, tables in _rules(state, but=key)
        if _reads(formulas, key) or any(effects.split(k)[1] == key for one in tables for k in one)
    ]


def costs_unseen(state: HouseState) -> list[Words]:
    """The rules whose cost a team could not work out."""
    costs = [(move["name"], move["cost"]) for move in state["moves"].values()]
    costs += [(rule["name"], cost) for rule in state["rolls"].values() for cost in costs_of(rule)]
    return [name for name, cost in costs if effects.unseen_in(state, cost)]
