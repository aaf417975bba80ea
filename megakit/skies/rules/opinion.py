"""Public opinion: the roll of phase 6, going public, and governments that fall."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from megakit.core.books import require
from megakit.core.dice import Modifier, Throw, hoped_for, odds
from megakit.core.fields import Amount, Count, Country, Model, Whole
from megakit.house.rules.modifiers import standing
from megakit.house.rules.results import inform
from ..view import TOP_LEVEL
from . import paranoia, tokens
from .diplomacy import allies_of
from .settings import Level
from .state import (
    Disclosure,
    SkiesAction,
    SkiesBooks,
    SkiesRoll,
    State,
    Thrown,
    income_at,
    nations_in,
    team,
)

WEIGHTS = {
    "media": 1,
    "victories": 1,
    "alien_action": -1,
    "terror_at_home": -2,
    "terror_at_ally": -1,
    "first_disclosure": -6,
    "later_disclosure": -3,
}
OUTCOMES = {1: "up", 0: "same", -1: "down", -2: "down_two"}
_CHANGES = {outcome: change for change, outcome in OUTCOMES.items()}


class OpinionResult(NamedTuple):
    """A roll with its modifiers, and the change of level that it gives."""

    total: int
    change: int

    @property
    def outcome(self) -> str:
        """The code that the log stores: `up`, `same`, `down` or `down_two`."""
        return OUTCOMES[self.change]


def change_for(total: int) -> int:
    if total >= 7:
        return 1
    if total >= 1:
        return 0
    return -1 if total >= -3 else -2


class _Question(Model):
    die: Annotated[Whole, Field(ge=1, le=6)] = 1
    media: Annotated[Whole, Field(ge=0, le=tokens.MOST_MEDIA)] = 0
    victories: Count = 0
    alien_action: bool = False
    terror_at_home: bool = False
    terror_at_ally: bool = False
    disclosure: Literal["first", "later"] | None = None
    control: Amount = 0


def opinion_modifiers(**lines: Any) -> dict[str, int]:
    """What each line that applies adds to the die. It takes the arguments of `opinion_odds`."""
    asked = _Question(**lines)
    counts = asked.model_dump() | {f"{asked.disclosure}_disclosure": 1}
    amounts = {line: w * counts.get(line, 0) for line, w in (WEIGHTS | {"control": 1}).items()}
    return {line: amount for line, amount in amounts.items() if amount}


def opinion_roll(
    die: int,
    media: int = 0,
    victories: int = 0,
    alien_action: bool = False,
    terror_at_home: bool = False,
    terror_at_ally: bool = False,
    disclosure: str | None = None,
    control: int = 0,
) -> OpinionResult:
    """The total of an opinion roll and its change of level. Each flag is one line of the rules."""
    asked = _Question(**locals())
    total = asked.die + sum(opinion_modifiers(**asked.model_dump()).values())
    return OpinionResult(total, change_for(total))


def opinion_odds(
    media: int = 0,
    victories: int = 0,
    alien_action: bool = False,
    terror_at_home: bool = False,
    terror_at_ally: bool = False,
    disclosure: str | None = None,
    control: int = 0,
) -> dict[int, Fraction]:
    """The chance of each change of level that can happen."""
    lines = (media, victories, alien_action, terror_at_home, terror_at_ally, disclosure, control)
    return odds(lambda die: opinion_roll(die, *lines).change)


def modifiers_for(
    state: State, nation: str, media: int | None = None, again: bool = False
) -> list[Modifier]:
    """Every line of the roll, worked out from this turn's entries."""
    purse, allies = tokens.purse_of(state, nation), allies_of(state, nation)
    landed = [m for m in state["now"]["missions"].values() if m["status"] == "succeeded"]
    raids = [m for m in landed if m["kind"] == "terror_raid"]
    once = {
        "alien_action": [m["entry"] for m in landed if m["country"] == nation],
        "terror_at_home": [m["entry"] for m in raids if m["country"] == nation],
        "terror_at_ally": [m["entry"] for m in raids if m["country"] in allies],
        **_disclosures(state, nation, again),
    }
    victories = tuple(won["entry"] for won in state["now"]["victories"] if won["nation"] == nation)
    allocation = (purse["entry"],) if media is None and purse["entry"] else ()
    bought = (purse["allocated"] or {}).get("media", 0) if media is None else media
    return [
        Modifier("media", WEIGHTS["media"] * bought, allocation if bought else ()),
        Modifier("victories", WEIGHTS["victories"] * len(victories), victories),
        *(
            Modifier(line, WEIGHTS[line] if found else 0, tuple(found))
            for line, found in once.items()
        ),
        *standing(state, "opinion", nation),
    ]


def _disclosures(state: State, nation: str, again: bool) -> dict[str, list[int]]:
    """A roll that replaces another pays what that one paid, and no more."""
    found: dict[str, list[int]] = {"first_disclosure": [], "later_disclosure": []}
    own = state["gone_public"].get(nation)
    for line, entries in found.items():
        paid = f"{line}-{nation}" in state["now"]["used"]
        if own and (paid if again else line == f"{own['owed']}_disclosure"):
            entries.append(own["entry"])
    if state["scenario"]["rules"]["disclosure"] == "all_at_once" and state["gone_public"]:
        first_nation, first = next(iter(state["gone_public"].items()))
        if first_nation != nation and first["turn"] == state["turn"]:
            found["later_disclosure"].append(first["entry"])
    return found


def recounted(state: State, nation: str) -> int | None:
    """What this turn's roll would have added to its die now, if that differs and can be counted."""
    before = state["now"]["rolls"].get(nation)
    if (
        not before
        or nation not in nations_in(state)
        or f"government-{nation}" in state["now"]["used"]
    ):
        return None
    lines = modifiers_for(state, nation, _media_again(state, nation, before), again=True)
    total = before["control"] + sum(before["modifiers"].get(m.code, m.amount) for m in lines)
    return None if total == before["total"] else total


def tell_late(books: SkiesBooks, nations: Iterable[str]) -> None:
    if late := [code for code in nations if recounted(books.state, code) is not None]:
        books.tell("skies.told.after_the_roll", nations=late)


def _media_again(state: State, nation: str, before: Thrown) -> int | None:
    """An allocation that has come since says how much went on the media."""
    allocated_since = (tokens.purse_of(state, nation)["entry"] or 0) > before["entry"]
    return None if allocated_since else before["media"]


class OpinionRoll(SkiesRoll):
    """A nation's roll of phase 6, with its modifiers worked out from the turn's entries."""

    code = "opinion_roll"
    nation: Country
    media: Count | None = None
    """For a nation with no allocation: the tokens that it put on the media."""
    replaces: bool = False
    """Take back this turn's roll first, as after a wrong die or a late raid.

    Its `control`, `modifiers` and `media` hold, but for those that are given anew.
    """

    def decide(self, books: SkiesBooks) -> None:
        state, code = books.state, self.nation
        nation = team(state, code)
        if self.replaces:
            self._take_back(books)
        require(nation["opinion"] > 0, "skies.error.no_government", nation=code)
        first = self.replaces or code not in state["now"]["opinion_changes"]
        books.rule(first, "skies.rule.one_opinion_roll", nation=code)
        before = state["now"]["rolls"][code] if self.replaces else None
        media = _media_again(state, code, before) if before and self.media is None else self.media
        lines = modifiers_for(state, code, media, again=self.replaces)
        if self.media is not None:
            tokens.check_media(books, code, self.media)
        already_paid = tokens.purse_of(state, code)["spent"].get("media", 0)
        tokens.spend(books, code, "media", max(0, lines[0].amount - already_paid))
        outcome = self._throw(books, lines, media, before)
        inform(books, code, "skies.own.opinion", outcome=outcome)
        moved = books.add_within(
            f"nations.{code}.opinion", _CHANGES[outcome], "opinion_roll", 0, TOP_LEVEL
        )
        books.set(
            f"now.opinion_changes.{code}", state["now"]["opinion_changes"].get(code, 0) + moved
        )
        if code in state["gone_public"] and not self.replaces:
            if owed := state["gone_public"][code]["owed"]:
                books.set(f"now.used.{owed}_disclosure-{code}", 1)
            books.set(f"gone_public.{code}.owed", None)
        if nation["opinion"] == 0:
            books.tell("skies.told.government_fell", nation=code)
            paranoia.stir(books, "fallen_government")
        else:
            income = income_at(nation, nation["opinion"])
            books.tell(
                "skies.told.opinion" if moved == _CHANGES[outcome] else "skies.told.opinion_top",
                nation=code,
                outcome=outcome,
                level=nation["opinion"],
                income=income,
            )

    def _throw(
        self, books: SkiesBooks, lines: list[Modifier], media: int | None, before: Thrown | None
    ) -> str:
        control, changed = self.control, self.modifiers
        if before:
            control = control if "control" in self.model_fields_set else before["control"]
            still = {line.code for line in lines}
            changed = {k: n for k, n in before["modifiers"].items() if k in still} | changed
        total = control + sum(changed.get(line.code, line.amount) for line in lines)

        def rule(die: int, more: int) -> str:
            return OUTCOMES[change_for(die + more)]

        throw = Throw(die=self.die, control=control, modifiers=changed)
        good = hoped_for("up", [rule(1, total), rule(self.sides, total)])
        outcome = books.roll(throw, "opinion", self.nation, rule, lines, good=good)
        die = self.die or books.dice.drawn[-1]
        rolled = Thrown(
            entry=books.entry_id,
            die=die,
            media=media,
            control=control,
            modifiers=changed,
            total=total,
        )
        books.set(f"now.rolls.{self.nation}", rolled)
        return outcome

    def _take_back(self, books: SkiesBooks) -> None:
        code, now = self.nation, books.state["now"]
        require(code in now["opinion_changes"], "skies.error.no_roll", nation=code)
        require(f"government-{code}" not in now["used"], "skies.error.new_government", nation=code)
        if books.state["nations"][code]["opinion"] == 0:
            paranoia.calm(books, "fallen_government")
        moved = now["opinion_changes"][code]
        books.add_within(f"nations.{code}.opinion", -moved, "opinion_roll", 0, TOP_LEVEL)
        books.set(f"now.opinion_changes.{code}", 0)
        books.tell("skies.told.roll_replaced", nation=code)


class GoPublic(SkiesAction):
    """A nation tells its people about the aliens, and pays at its next opinion roll."""

    code = "go_public"
    nation: Country
    paranoia: Count | None = None
    """By default, the scenario's step for the first nation and nothing for the others."""

    def decide(self, books: SkiesBooks) -> None:
        state = books.state
        team(state, self.nation)
        require(
            self.nation not in state["gone_public"],
            "skies.error.already_public",
            nation=self.nation,
        )
        first = not state["gone_public"]
        pays_later = state["scenario"]["rules"]["disclosure"] == "each_pays"
        disclosure = Disclosure(
            turn=state["turn"],
            entry=books.entry_id,
            owed="first" if first else "later" if pays_later else None,
            paranoia=0,
        )
        books.set(f"gone_public.{self.nation}", disclosure)
        penalty = WEIGHTS.get(f"{disclosure['owed']}_disclosure", 0)
        books.tell("skies.told.gone_public", nation=self.nation, penalty=penalty)
        usual = paranoia.steps(state)["first_disclosure"] if first else 0
        calm = state["paranoia"]
        paranoia.move(books, usual if self.paranoia is None else self.paranoia, "disclosure")
        books.add(f"gone_public.{self.nation}.paranoia", state["paranoia"] - calm, "disclosure")


class InstallGovernment(SkiesAction):
    """Replace a fallen government with one at this level of opinion."""

    code = "install_government"
    nation: Country
    level: Level

    def decide(self, books: SkiesBooks) -> None:
        nation = team(books.state, self.nation)
        require(nation["opinion"] == 0, "skies.error.has_government", nation=self.nation)
        books.add(f"nations.{self.nation}.opinion", self.level, "new_government")
        books.set(f"now.used.government-{self.nation}", 1)
        income = income_at(nation, self.level)
        books.tell("skies.told.new_government", nation=self.nation, level=self.level, income=income)
