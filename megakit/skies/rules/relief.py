"""What resolutions set in motion: their clauses, mandates, food and refugee aid, peacekeepers."""

from typing import Literal

from megakit.core.books import look_up, require
from megakit.core.fields import Country, Id, OptionalText, Positive
from . import tokens
from .state import Aid, SkiesAction, SkiesBooks, State

CLAUSES = ("recognises", "asks", "calls_on", "demands", "requests", "mandate")
FREE_DEPLOYMENTS = 2
COST = 1


def mandate_end(state: State, country: str) -> int:
    """The last turn of the Council's mandate for forces in a country; 0 if it never gave one."""
    ends = [
        r["mandate_until"] or 0 for r in state["resolutions"].values() if r["country"] == country
    ]
    return max(ends, default=0)


def under_mandate(state: State, country: str) -> bool:
    return mandate_end(state, country) >= state["turn"]


def free_left(state: State, kind: str) -> int:
    if kind == "peacekeepers":
        return 0
    return FREE_DEPLOYMENTS - sum(
        a["kind"] == kind and not a["sponsor"] for a in state["aid"].values()
    )


def upkeep(state: State, nation: str) -> dict[str, int]:
    return {
        key: COST
        for key, aid in state["aid"].items()
        if aid["sponsor"] == nation and aid["kind"] != "peacekeepers"
    }


def withdraw(books: SkiesBooks, key: str) -> None:
    aid = books.state["aid"][key]
    books.remove(f"aid.{key}")
    books.tell("skies.told.aid_ended", kind=aid["kind"], country=aid["country"])


def end_mandates(books: SkiesBooks) -> None:
    state = books.state
    for key, aid in list(state["aid"].items()):
        last_turn = max(mandate_end(state, aid["country"]), aid["until"] or 0)
        if aid["kind"] == "peacekeepers" and last_turn <= state["turn"]:
            withdraw(books, key)


class WriteResolution(SkiesAction):
    """Fill in an adopted resolution. `mandate_until` opens `country` to forces until that turn."""

    code = "write_resolution"
    number: Positive
    country: Country | None = None
    recognises: OptionalText = ""
    asks: OptionalText = ""
    calls_on: OptionalText = ""
    demands: OptionalText = ""
    requests: OptionalText = ""
    mandate: OptionalText = ""
    mandate_until: Positive | None = None

    def decide(self, books: SkiesBooks) -> None:
        resolution = look_up(books.state["resolutions"], str(self.number))
        country = self.country or resolution["country"]
        require(country or not self.mandate_until, "skies.error.mandate_where")
        clauses = {name: getattr(self, name) for name in CLAUSES if getattr(self, name)}
        written = {"country": country, "clauses": clauses, "mandate_until": self.mandate_until}
        books.set(f"resolutions.{self.number}", {**resolution, **written})
        books.tell("skies.resolution_name", number=self.number, year=resolution["year"])


class DeployAid(SkiesAction):
    """Send food aid, refugee aid or peacekeepers to a country."""

    code = "deploy_aid"
    kind: Literal["wfp", "unhcr", "peacekeepers"]
    country: Country
    sponsor: Country | None = None
    """The team that pays, once the free deployments are out."""
    until: Positive | None = None
    """For peacekeepers sent with no mandate: their last turn."""

    def decide(self, books: SkiesBooks) -> None:
        state, key = books.state, books.new_id("aid")
        if self.kind == "peacekeepers":
            books.rule(
                under_mandate(state, self.country), "skies.rule.no_mandate", country=self.country
            )
        sponsor = None if free_left(state, self.kind) > 0 else self.sponsor
        books.rule(
            sponsor or free_left(state, self.kind) > 0, "skies.rule.needs_sponsor", kind=self.kind
        )
        if sponsor:
            tokens.spend(books, sponsor, "council", COST)
            books.add(f"now.paid.{key}", COST, "spent")
        books.set(
            f"aid.{key}",
            Aid(kind=self.kind, country=self.country, sponsor=sponsor, until=self.until),
        )
        books.tell(
            "skies.told.aid", kind=self.kind, country=self.country, cost=COST if sponsor else 0
        )


class WithdrawAid(SkiesAction):
    """End a deployment of aid or peacekeepers."""

    code = "withdraw_aid"
    aid: Id

    def decide(self, books: SkiesBooks) -> None:
        look_up(books.state["aid"], self.aid)
        withdraw(books, self.aid)
