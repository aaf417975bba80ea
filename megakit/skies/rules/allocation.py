"""Phase 1: putting tokens in boxes, and the running costs that are paid from them."""

from collections.abc import Mapping

from megakit.core.books import require
from megakit.core.fields import Count, Country, Positive
from megakit.core.text import Message, msg
from . import building, forces, opinion, relief, tokens
from .state import BOXES, Box, SkiesAction, SkiesBooks, State, team, units_of


def upkeep_due(state: State, nation: str) -> dict[str, int]:
    """The cost of each unit in the field and each extra UN deployment not yet paid this turn."""
    costs = {key: forces.upkeep(state, unit) for key, unit in units_of(state, nation).items()}
    costs |= relief.upkeep(state, nation)
    return {key: cost for key, cost in costs.items() if cost and key not in state["now"]["paid"]}


def repeated(state: State, nation: str) -> dict[str, int]:
    """Last turn's allocation, with this turn's running costs and no repairs."""
    spent = tokens.purse_of(state, nation)["spent"]
    last = team(state, nation)["last_allocation"] | {"repairs": 0}
    last["upkeep"] = spent.get("upkeep", 0) + sum(upkeep_due(state, nation).values())
    last["building"] = spent.get("building", 0) + sum(building.due(state, nation).values())
    return {box: max(last.get(box, 0), spent.get(box, 0)) for box in BOXES}


def cuts(state: State, nation: str) -> list[Message]:
    """Where the suggestion falls short of repeating the last allocation."""
    if tokens.purse_of(state, nation)["allocated"] is not None:
        return []
    whole = repeated(state, nation)
    return [
        msg("skies.form.cut_box", box=box, was=whole[box], now=amount)
        for box, amount in suggested(state, nation).items()
        if amount < whole[box]
    ]


def suggested(state: State, nation: str) -> dict[str, int]:
    """The allocation that stands; or else the last one again, cut to the income."""
    purse = tokens.purse_of(state, nation)
    if purse["allocated"] is not None:
        return {box: purse["allocated"].get(box, 0) for box in BOXES}
    boxes, spent = repeated(state, nation), purse["spent"]
    held = team(state, nation)
    reserve = held["temporary"] + purse["temporary"]
    others = [box for box in reversed(BOXES) if box not in ("upkeep", "building", "operations")]
    # Operations first: what was sent out with them last turn is now paid from Upkeep.
    for box in ("operations", *others, "building", "upkeep"):
        funds = held["income"] + (reserve if box in ("building", "upkeep") else 0)
        boxes[box] -= max(0, min(sum(boxes.values()) - funds, boxes[box] - spent.get(box, 0)))
    return boxes


def pay_running_costs(books: SkiesBooks, nation: str) -> None:
    """In order, as far as the tokens go. What is left unpaid goes home, ends or pauses."""
    state, paid = books.state, 0
    for key, cost in upkeep_due(state, nation).items():
        if cost <= tokens.available(state, nation, "upkeep"):
            tokens.spend(books, nation, "upkeep", cost)
            books.add(f"now.paid.{key}", cost, "spent")
            paid += cost
        elif key in state["aid"]:
            relief.withdraw(books, key)
        else:
            forces.send_home(books, key)
    if paid:
        books.tell("skies.told.upkeep_paid", nation=nation, tokens=paid)
    for key, cost in building.due(state, nation).items():
        if cost <= tokens.available(state, nation, "building"):
            building.pay(books, key)
        else:
            books.tell("skies.told.unpaid", nation=nation, kind=state["projects"][key]["kind"])


def listed(boxes: Mapping[str, int]) -> list[Message] | None:
    return [msg("skies.in_box", box=box, tokens=n) for box, n in boxes.items()] or None


class Allocate(SkiesAction):
    """A nation's boxes for the turn. Whatever goes beyond its income uses temporary tokens."""

    code = "allocate"
    nation: Country
    media: Count = 0
    upkeep: Count = 0
    operations: Count = 0
    diplomacy: Count = 0
    council: Count = 0
    research: Count = 0
    grey_market: Count = 0
    upgrades: Count = 0
    repairs: Count = 0
    building: Count = 0

    @property
    def boxes(self) -> dict[str, int]:
        return {box: getattr(self, box) for box in BOXES if getattr(self, box)}

    def decide(self, books: SkiesBooks) -> None:
        nation, purse = self.nation, tokens.purse_of(books.state, self.nation)
        books.rule(purse["allocated"] is None, "skies.rule.allocation_fixed", nation=nation)
        tokens.check_media(books, nation, self.media)
        if refund := purse["topped_up"]:  # a correction replaces what was added to the old one too
            books.add(f"nations.{nation}.temporary", refund, "spent")
            books.add(f"now.purses.{nation}.topped_up", -refund, "spent")
            books.tell("skies.told.refunded", nation=nation, tokens=refund)
        books.set(f"now.purses.{nation}.allocated", self.boxes)
        books.set(f"now.purses.{nation}.entry", books.entry_id)
        books.set(f"nations.{nation}.last_allocation", self.boxes)
        books.tell("skies.told.allocated", nation=nation, boxes=listed(self.boxes))
        tokens.balance(books, nation)
        pay_running_costs(books, nation)
        tokens.tell_overdraft(books, nation)
        opinion.tell_late(books, [nation])


class AddTemporary(SkiesAction):
    """Temporary tokens can be put in a box at any moment, even once the allocation is fixed."""

    code = "add_temporary"
    nation: Country
    box: Box
    tokens: Positive

    def decide(self, books: SkiesBooks) -> None:
        nation, purse = self.nation, tokens.purse_of(books.state, self.nation)
        require(purse["allocated"] is not None, "skies.error.no_allocation", nation=nation)
        books.rule(self.box != "media", "skies.rule.no_temporary_media")
        _take_temporary(books, nation, self.tokens, "spent")
        # What was overspent there has been paid for already, so it must not swallow these.
        held = (purse["allocated"] or {}).get(self.box, 0)
        overspent = max(0, purse["spent"].get(self.box, 0) - held)
        books.add(f"now.purses.{nation}.allocated.{self.box}", overspent + self.tokens, "spent")
        books.add(f"now.purses.{nation}.topped_up", self.tokens, "spent")
        books.tell("skies.told.topped_up", nation=nation, tokens=self.tokens, box=self.box)


class TradeTemporary(SkiesAction):
    """One nation gives temporary tokens to another."""

    code = "trade_temporary"
    nation: Country
    to: Country
    tokens: Positive

    def decide(self, books: SkiesBooks) -> None:
        team(books.state, self.to)
        require(self.to != self.nation, "skies.error.same_country")
        _take_temporary(books, self.nation, self.tokens, "trade")
        books.add(f"nations.{self.to}.temporary", self.tokens, "trade")
        books.tell("skies.told.traded", nation=self.nation, to=self.to, tokens=self.tokens)


def _take_temporary(books: SkiesBooks, nation: str, amount: int, why: str) -> None:
    held = team(books.state, nation)["temporary"]
    require(amount <= held, "skies.error.too_few_temporary", nation=nation, held=held)
    books.add(f"nations.{nation}.temporary", -amount, why)
