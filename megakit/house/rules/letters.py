"""Control's own messages to the teams."""

from megakit.core.fields import Name, Text
from ..view import OwnMessage
from . import groups
from .sight import own_teams
from .state import HouseAction, HouseBooks, HouseState, Letter, playing

FROM_CONTROL = "from_control"


def received(state: HouseState, team: str) -> list[OwnMessage]:
    own = own_teams(state, team)
    return [
        OwnMessage(turn=letter["turn"], direction=FROM_CONTROL, text=letter["text"])
        for letter in state["letters"]
        if not own.isdisjoint(letter["to"])
    ]


class SendMessage(HouseAction):
    """Write to a team, a group or `all`. It reaches only their pages and sheets."""

    code = "message"
    after_the_end = True
    to: Name
    text: Text

    def decide(self, books: HouseBooks) -> None:
        teams = playing(books.state)
        to = groups.whom(teams, self.to)
        books.append("letters", Letter(to=to, turn=books.state["turn"], text=self.text))
        names = groups.said(books.state, groups.listed(teams, [self.to]) or [])
        books.tell("house.told.message", to=names or {"msg": "house.every_team"}, text=self.text)
