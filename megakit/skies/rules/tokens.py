"""Resource tokens: every cost in the game is paid through `spend`.

With an allocation, a cost comes out of its box. Without one it comes straight out of the turn's
income, so that a team of Control can take up megakit one desk at a time.
"""

from megakit.core.books import require
from .state import BOXES, Accounts, Box, Purse, SkiesBooks, State, team

MOST_MEDIA = 3


def purse_of(state: State, nation: str) -> Purse:
    team(state, nation)
    return state["now"]["purses"][nation]


def left_in(state: State, nation: str, box: str) -> int | None:
    """What a box still holds, or None if the nation has no allocation this turn."""
    purse = purse_of(state, nation)
    if purse["allocated"] is None:
        return None
    return max(0, purse["allocated"].get(box, 0) - purse["spent"].get(box, 0))


def committed(purse: Purse) -> int:
    allocated = purse["allocated"] or {}
    return sum(max(allocated.get(box, 0), purse["spent"].get(box, 0)) for box in BOXES)


def available(state: State, nation: str, box: Box) -> int:
    """What can be spent from a box without breaking a rule or touching temporary tokens."""
    left = left_in(state, nation, box)
    if left is None:
        return max(0, state["nations"][nation]["income"] - committed(purse_of(state, nation)))
    return left


def spend(books: SkiesBooks, nation: str, box: Box, amount: int) -> None:
    left = left_in(books.state, nation, box)
    if amount:
        enough = left is None or amount <= left
        books.rule(enough, "skies.rule.box_short", nation=nation, box=box, left=left, needed=amount)
        books.add(f"now.purses.{nation}.spent.{box}", amount, "spent")
        balance(books, nation)


def stake(books: SkiesBooks, nation: str, box: Box, tokens: int | None) -> int:
    """Spend the tokens behind a roll: the number given, or else all that the box holds."""
    staked = left_in(books.state, nation, box) if tokens is None else tokens
    require(staked is not None, "skies.error.how_many_tokens", nation=nation)
    assert staked is not None
    books.rule(staked >= 1, "skies.rule.at_least_one", nation=nation, box=box)
    spend(books, nation, box, staked)
    return staked


def balance(books: SkiesBooks, nation: str, *, checked: bool = True) -> None:
    """Cover what goes beyond the income: with temporary tokens, and then with Control's leave."""
    held, purse = books.state["nations"][nation], books.state["now"]["purses"][nation]
    beyond = max(0, committed(purse) - purse["topped_up"] - held["income"])
    more = beyond - purse["temporary"] - purse["overdraft"]
    # Control's leave is the last thing taken and so the first given back.
    drawn = min(more, held["temporary"]) if more > 0 else min(0, more + purse["overdraft"])
    overdraft = beyond - purse["temporary"] - drawn
    if checked:
        over = overdraft - purse["overdraft"]
        books.rule(
            over <= 0, "skies.rule.over_budget", nation=nation, over=over, income=held["income"]
        )
    books.add(f"nations.{nation}.temporary", -drawn, "spent")
    books.add(f"now.purses.{nation}.temporary", drawn, "spent")
    books.add(f"now.purses.{nation}.overdraft", overdraft - purse["overdraft"], "control")
    if drawn > 0:
        books.tell("skies.told.temporary_used", nation=nation, tokens=drawn, left=held["temporary"])


def tell_overdraft(books: SkiesBooks, nation: str) -> None:
    if over := books.state["now"]["purses"][nation]["overdraft"]:
        income = books.state["nations"][nation]["income"]
        books.tell("skies.told.overdraft", nation=nation, over=over, income=income)


def check_media(books: SkiesBooks, nation: str, media: int) -> None:
    income = team(books.state, nation)["income"]
    books.rule(media <= MOST_MEDIA, "skies.rule.media_most", most=MOST_MEDIA)
    books.rule(media <= income, "skies.rule.media_temporary", nation=nation, income=income)


def accounts(state: State, code: str) -> Accounts:
    nation, purse = state["nations"][code], state["now"]["purses"][code]
    temporary = purse["temporary"] + purse["topped_up"]
    spent = {box: amount for box, amount in purse["spent"].items() if amount}
    return Accounts(
        opinion=nation["opinion"],
        income=nation["income"],
        temporary=temporary,
        overdraft=purse["overdraft"],
        spent=spent,
        wasted=nation["income"] + temporary + purse["overdraft"] - sum(spent.values()),
    )
