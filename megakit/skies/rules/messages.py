"""Talking to the aliens: by laser, in secret, or by radio, for all to hear."""

from typing import Literal

from megakit.core.fields import Country, Name, Text
from megakit.core.stories import publish
from megakit.house.rules.naming import find
from .state import LaserMessage, SkiesAction, SkiesBooks, alien_teams, team


class SendLaser(SkiesAction):
    """A secret message between a nation and the aliens."""

    code = "laser_message"
    nation: Country
    direction: Literal["to_aliens", "from_aliens"] = "to_aliens"
    text: Text
    team: Name | None = None
    """Which of the aliens' teams, where they have several."""

    def decide(self, books: SkiesBooks) -> None:
        team(books.state, self.nation)
        message = LaserMessage(
            turn=books.state["turn"], nation=self.nation, direction=self.direction, text=self.text
        )
        if self.team:
            message["team"] = find(alien_teams(books.state), self.team, "team")
        books.append("messages", message)
        books.tell(f"skies.told.laser_{self.direction}", nation=self.nation, text=self.text)


class Broadcast(SkiesAction):
    """A public statement. It joins the news, under the name of the nation that made it."""

    code = "radio_broadcast"
    nation: Country
    text: Text

    def decide(self, books: SkiesBooks) -> None:
        team(books.state, self.nation)
        publish(books, self.text, radio=self.nation)
        books.tell("skies.told.broadcast", nation=self.nation, text=self.text)
