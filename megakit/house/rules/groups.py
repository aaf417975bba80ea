"""Groups of teams, and whom a track, a roll or a move is for."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from megakit.core.books import require
from megakit.core.text import Message, msg
from .naming import Named, find, match
from .state import HouseState, Team, holders

EVERYONE = ("all", "todos")
OTHERS = ("others", "otros", "demás", "demas")
REST = "*"


def names(teams: Mapping[str, Team]) -> dict[str, dict[str, dict[str, str]]]:
    """The groups, as things with a name."""
    return {group: {"name": {"en": group}} for team in teams.values() if (group := team["group"])}


def team_or_group(teams: Mapping[str, Team], written: str) -> str:
    known: Named = {**names(teams), **teams}
    return match(teams, written) or find(known, written, "team")


def listed(teams: Mapping[str, Team], written: Iterable[str] | None) -> list[str] | None:
    """As a rule keeps its `for`."""
    known: Named = {**names(teams), **teams}
    if not written or any(n.lower() in EVERYONE and not match(known, n) for n in written):
        return None
    return list(dict.fromkeys(team_or_group(teams, name) for name in written))


def is_among(chosen: Sequence[str] | None, key: str, team: Team) -> bool:
    return key in chosen or team["group"] in chosen if chosen else not team["part_of"]


def concerned(state: HouseState, chosen: Sequence[str] | None) -> list[str]:
    """Of the teams that have tracks."""
    return [key for key, team in holders(state).items() if is_among(chosen, key, team)]


def whom(teams: Mapping[str, Team], written: str) -> list[str]:
    """A team, a group or `all`."""
    chosen = listed(teams, [written])
    return [k for k, team in teams.items() if not chosen or is_among(chosen, k, team)]


def share(state: HouseState, amounts: Any, owner: str) -> Any:
    """A team's own, or else its group's, or else that of the rest."""
    if not isinstance(amounts, dict):
        return amounts
    group = state["teams"][owner]["group"] if owner in state["teams"] else None
    return next((amounts[key] for key in (owner, group or REST, REST) if key in amounts), 0)


def said(state: HouseState, chosen: Iterable[str]) -> list[Message]:
    teams, rest = state["teams"], msg("house.the_rest")
    return [
        rest if key == REST else teams[key]["name"] if key in teams else msg("told.text", text=key)
        for key in chosen
    ]


def require_apart(teams: Mapping[str, Team], key: str, group: str | None) -> None:
    """A group cannot share a team's id."""
    ids = {other.lower() for other in (key, *teams)}
    require(group not in ids, "house.error.group_id", value=group)
    require(key.lower() not in names(teams), "house.error.group_id", value=key)
