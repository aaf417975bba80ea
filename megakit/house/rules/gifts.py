"""What a team may ask to give to another."""

from megakit.core.books import require
from megakit.core.text import Message, msg
from .asking import Ask, RealIds
from .naming import find, match
from .results import tell_of_gift
from .sight import known_teams, team_gauges
from .state import PRESS, HouseBooks, HouseState
from .tracks import Transfer


class Gift(Ask[HouseState, Transfer]):
    action, job, fields = Transfer, "resources", ("track", "to", "amount")

    def real_ids(self, state: HouseState, team: str, asked: Transfer) -> RealIds:
        own = {key: g for key, g in team_gauges(state, team).items() if g["per"] == "team"}
        others = {k: t for k, t in known_teams(state).items() if k != team and t["kind"] != PRESS}
        return {"track": find(own, asked.track, "track"), "to": find(others, asked.to, "team")}

    def foresee(self, trial: HouseBooks, team: str, asked: Transfer) -> None:
        track = trial.state["tracks"][asked.track]
        value, low = track["values"][team], track["low"]
        enough = low is None or value - asked.amount >= low
        require(enough, "house.error.too_little", track=track["name"], value=value, low=low)
        trial.add(f"tracks.{asked.track}.values.{team}", -asked.amount)

    def say(self, state: HouseState, reader: str, asked: Transfer) -> Message:
        gauges, teams = team_gauges(state, reader), known_teams(state)
        track, to = match(gauges, asked.track), match(teams, asked.to)
        return msg(
            "house.asked.transfer",
            amount=asked.amount,
            track=gauges[track]["name"] if track else msg("house.something"),
            to=teams[to]["name"] if to else msg("house.another_team"),
        )

    def enter(self, books: HouseBooks, team: str, asked: Transfer) -> None:
        """A gift of what a team cannot see is not told to it."""
        asked.decide(books)
        gauges = team_gauges(books.state, to := find(books.state["teams"], asked.to, "team"))
        if key := match(gauges, asked.track):
            what = msg("house.amount_of", amount=asked.amount, track=gauges[key]["name"])
            tell_of_gift(books, team, to, what)
