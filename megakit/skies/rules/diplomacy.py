"""Diplomacy with countries that have no team, and who is allied or hostile to whom."""

from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import Field

from megakit.core import countries
from megakit.core.books import require
from megakit.core.dice import Modifier, odds
from megakit.core.fields import Amount, Count, Country, Model, Positive, Whole
from megakit.house.rules.modifiers import standing
from megakit.house.rules.results import tell_both
from . import tokens
from .state import SkiesAction, SkiesBooks, SkiesRoll, State, nations_in, team, units_of

WEIGHTS = {
    "infiltrated": 3,
    "hostile_agent": 1,
    "hostile": 2,
    "ally_of_ally": -1,
    "shared_border": -1,
    "own_agent": -2,
}


def roll_under(die: int, modifier: int, staked: int, *, six_fails: bool) -> str:
    """The rule behind diplomacy, research, upgrades and the grey market."""
    return "failure" if (six_fails and die == 6) or die + modifier > staked else "success"


def chance(modifier: int, staked: int, *, six_fails: bool) -> Fraction:
    found = odds(lambda die: roll_under(die, modifier, staked, six_fails=six_fails))
    return found.get("success", Fraction(0))


class _Question(Model):
    die: Annotated[Whole, Field(ge=1, le=6)] = 1
    tokens: Positive = 1
    infiltrated: bool = False
    hostile_agent: bool = False
    hostile: bool = False
    ally_of_ally: bool = False
    shared_border: bool = False
    own_agent: bool = False
    control: Amount = 0


def diplomacy_modifiers(**lines: Any) -> dict[str, int]:
    """What each line that applies adds to the die. It takes the arguments of `diplomacy_odds`."""
    asked = _Question(**lines)
    amounts = {line: w * getattr(asked, line) for line, w in (WEIGHTS | {"control": 1}).items()}
    return {line: amount for line, amount in amounts.items() if amount}


def diplomacy_roll(die: int, tokens: int, **lines: Any) -> str:
    """`success` or `failure`. The lines are the other arguments of `diplomacy_odds`."""
    asked = _Question(die=die, tokens=tokens)
    modifier = sum(diplomacy_modifiers(**lines).values())
    return roll_under(asked.die, modifier, asked.tokens, six_fails=True)


def diplomacy_odds(
    tokens: int,
    infiltrated: bool = False,
    hostile_agent: bool = False,
    hostile: bool = False,
    ally_of_ally: bool = False,
    shared_border: bool = False,
    own_agent: bool = False,
    control: int = 0,
) -> Fraction:
    """The chance of success. Modifiers are added to the die, so a negative `control` helps."""
    asked = _Question(**locals())
    modifier = sum(diplomacy_modifiers(**asked.model_dump()).values())
    return chance(modifier, asked.tokens, six_fails=True)


def pair(one: str, other: str) -> str:
    return "-".join(sorted((one, other)))


def _partners(pairs: dict[str, int], country: str) -> dict[str, int]:
    found = {}
    for key, entry in pairs.items():
        one, other = key.split("-")
        if country in (one, other):
            found[other if one == country else one] = entry
    return found


def allies_of(state: State, country: str) -> dict[str, int]:
    """Each ally, with the entry that made it one."""
    return _partners(state["alliances"], country)


def enemies_of(state: State, country: str) -> dict[str, int]:
    return _partners(state["hostilities"], country)


def agents_in(state: State, country: str) -> list[str]:
    """The nations that have an agent on duty there."""
    return [
        unit["nation"]
        for unit in units_of(state, None, "agent").values()
        if unit["place"] == country
    ]


def modifiers_for(state: State, nation: str, country: str) -> list[Modifier]:
    ours, theirs = allies_of(state, nation), allies_of(state, country)
    enemies = enemies_of(state, nation)
    agents, world = agents_in(state, country), countries.world()
    # None where the line does not apply; otherwise the entries that it rests on, if any.
    found: dict[str, list[int] | None] = {
        "infiltrated": [state["infiltrated"][country]] if country in state["infiltrated"] else None,
        "hostile_agent": [enemies[owner] for owner in set(agents) & set(enemies)] or None,
        "hostile": [enemies[other] for other in (country, *theirs) if other in enemies] or None,
        "ally_of_ally": [theirs[other] for other in theirs if other in ours] or None,
        "shared_border": []
        if country in world[nation].borders or nation in world[country].borders
        else None,
        "own_agent": [] if nation in agents else None,
    }
    lines = [
        Modifier(line, 0 if entries is None else WEIGHTS[line], tuple(sorted(entries or ())))
        for line, entries in found.items()
    ]
    return lines + standing(state, "diplomacy", nation)


class Diplomacy(SkiesRoll):
    """Roll to make a country with no team an ally, or to have it defended."""

    code = "diplomacy"
    nation: Country
    country: Country
    goal: Literal["ally", "defend"] = "ally"
    tokens: Count | None = None

    def decide(self, books: SkiesBooks) -> None:
        state, nation, country = books.state, self.nation, self.country
        team(state, nation)
        require(nation != country, "skies.error.same_country")
        books.rule(country not in nations_in(state), "skies.rule.npc_only", country=country)
        table, key = (
            ("alliances", pair(nation, country)) if self.goal == "ally" else ("defended", country)
        )
        achieved = state["alliances"] if self.goal == "ally" else state["defended"]
        books.rule(key not in achieved, "skies.rule.already_done", country=country)
        staked = tokens.stake(books, nation, "diplomacy", self.tokens)
        outcome = books.roll(
            self,
            "diplomacy",
            nation,
            lambda die, more: roll_under(die, more, staked, six_fails=True),
            modifiers_for(state, nation, country),
            good=["success"],
        )
        if outcome == "success":
            books.set(f"{table}.{key}", books.entry_id, "diplomacy")
            if self.goal == "ally" and key in state["hostilities"]:
                books.remove(f"hostilities.{key}", "diplomacy")
        result = self.goal if outcome == "success" else "failed"
        told = f"skies.told.diplomacy_{result}"
        tell_both(books, nation, told, nation=nation, country=country, tokens=staked)


class SetRelation(SkiesAction):
    """A pact between teams, a quarrel, or the end of either. It holds in both directions."""

    code = "set_relation"
    nation: Country
    country: Country
    relation: Literal["allied", "neutral", "hostile"]

    def decide(self, books: SkiesBooks) -> None:
        require(self.nation != self.country, "skies.error.same_country")
        key = pair(self.nation, self.country)
        mark(books, "alliances", key, self.relation == "allied")
        mark(books, "hostilities", key, self.relation == "hostile")
        books.tell(
            "skies.told.relation", nation=self.nation, country=self.country, relation=self.relation
        )


class MarkCountry(SkiesAction):
    """Put on or take off a marker by Control's decision."""

    code = "mark_country"
    country: Country
    marker: Literal["defended", "infiltrated"]
    present: bool = True

    def decide(self, books: SkiesBooks) -> None:
        off = "unmarked" if self.country in books.state[self.marker] else "was_not_marked"
        mark(books, self.marker, self.country, self.present)
        key = "skies.told.marked" if self.present else f"skies.told.{off}"
        books.tell(key, country=self.country, marker=self.marker)


def mark(
    books: SkiesBooks,
    table: Literal["alliances", "hostilities", "defended", "infiltrated"],
    key: str,
    present: bool,
) -> None:
    if present and key not in books.state[table]:
        books.set(f"{table}.{key}", books.entry_id)
    elif not present and key in books.state[table]:
        books.remove(f"{table}.{key}")
