"""Teams that come, change and go. A hidden one is kept from the room."""

from collections.abc import Collection, Mapping
from typing import Generic, cast

from megakit.core import limits
from megakit.core.actions import Action
from megakit.core.books import Books, require
from megakit.core.fields import Name
from . import groups, listing, tracks
from .naming import Named, at, check, find, identity, require_free, require_own_name
from .reckoning import Scope
from .state import (
    NATION,
    PRESS,
    H,
    HouseAction,
    HouseBooks,
    Housed,
    HouseState,
    Member,
    Team,
    playing,
)
from .tables import TeamTable


def built(table: TeamTable, others: Named) -> tuple[str, Team]:
    """Its `part_of` is as it was written, until `attach` finds that team."""
    key, name = identity(table.id, table.name, others)
    check(table.part_of or not table.player, "player", "house.invalid.player")
    return key, Team(
        name=name,
        kind=table.kind,
        hidden=table.hidden or bool(table.part_of),
        active=True,
        briefing=table.briefing,
        players=[Member(name=table.player, role="")] if table.player else [],
        group=table.group,
        part_of=table.part_of,
    )


def attach(teams: Mapping[str, Team], key: str, team: Team) -> None:
    with at("group"):
        groups.require_apart(teams, key, team["group"])
    if team["part_of"]:
        with at("part_of"):
            crews = {k: t for k, t in teams.items() if k != key and not t["part_of"]}
            team["part_of"] = find(crews, team["part_of"], "team")


def require_room(teams: Collection[str], besides: Collection[str]) -> None:
    fits = len(set(teams) - set(besides)) <= limits.TEAMS
    require(fits, "house.error.too_many", what="team", limit=limits.TEAMS)


def join(books: HouseBooks, key: str, team: Team, besides: Collection[str]) -> None:
    require_room([*playing(books.state), key], besides)
    require_own_name(books.state["teams"], key, team["name"])
    attach(books.state["teams"], key, team)
    if known := books.state["teams"].get(key):
        for name, value in team.items():
            if value != dict(known)[name]:
                books.set(f"teams.{key}.{name}", value, "start")
    else:
        books.set(f"teams.{key}", team, "start")
    if team["kind"] != PRESS:
        tracks.seat(books, key)
    books.tell(
        "house.told.hidden_joins" if team["hidden"] else "house.told.joins", team=team["name"]
    )


def leave(books: HouseBooks, key: str) -> None:
    books.set(f"teams.{key}.active", False)
    books.tell("house.told.leaves", team=books.state["teams"][key]["name"])
    if held := [books.state["things"][thing]["name"] for thing in Scope(books.state).held(key)]:
        books.tell("house.told.leaves_behind", things=held[: limits.PARTS])
    if roles := [role["name"] for role in playing(books.state).values() if role["part_of"] == key]:
        books.tell("house.told.roles_stay", roles=roles)


def dropped(state: HouseState) -> dict[str, Team]:
    return {key: team for key, team in state["teams"].items() if not team["active"]}


class AddTeam(Housed, TeamTable, Action[H], Generic[H]):
    """A new team. One that was dropped comes back as it left, but for what is given here."""

    code = "add_team"

    def decide(self, books: Books[H]) -> None:
        key, team = built(self, books.state["teams"])
        gone = {k: t for k, t in dropped(books.state).items() if t["kind"] != NATION}
        if key in gone:
            given = self.model_dump(exclude_unset=True, exclude_none=True, include=set(team))
            team = cast(Team, {**gone[key], **given, "active": True})
        else:
            with at("id" if self.id else "name"):
                require_free(books.state["teams"], key)
        join(books, key, team, self.house.own_teams)


class EditTeam(TeamTable, HouseAction):
    """Rename the team `id`, hide or reveal it, or change its kind, group or briefing."""

    code = "edit_team"
    id: Name

    def decide(self, books: HouseBooks) -> None:
        key = find(playing(books.state), self.id, "team")
        team = books.state["teams"][key]
        given = listing.given_in(self)
        given = {name: value for name, value in given.items() if value or name != "name"}
        if "player" in given:
            check(team["part_of"], "player", "house.invalid.player")
            given["players"] = [Member(name=n, role="") for n in [given.pop("player")] if n]
        edited = cast(Team, team | given)
        is_as_it_was = bool(edited["part_of"]) == bool(team["part_of"])
        require(is_as_it_was and (edited["hidden"] or not team["part_of"]), "house.error.role")
        attach(books.state["teams"], key, edited)
        given = {name: dict(edited)[name] for name in given}
        changed = {name: value for name, value in given.items() if value != dict(team)[name]}
        own = team["kind"] == NATION and changed.keys() - {"briefing", "group"}
        require(not own, "house.error.nation", team=team["name"])
        if "name" in changed:
            require_own_name(books.state["teams"], key, changed["name"])
        for name, value in given.items():
            books.set(f"teams.{key}.{name}", value, "adjustment")
        if team["kind"] != PRESS:
            tracks.seat(books, key)
        plain = "house.told.shown_team" if "hidden" in changed else "told.text"
        books.tell("house.told.hidden_team" if team["hidden"] else plain, text=team["name"])


class DropTeam(HouseAction):
    """The team leaves the game. Its tracks are kept, in case it comes back."""

    code = "drop_team"
    team: Name

    def decide(self, books: HouseBooks) -> None:
        leave(books, find(playing(books.state), self.team, "team"))
