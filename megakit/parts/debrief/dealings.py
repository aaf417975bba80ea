"""What the teams wrote, asked for and gave each other. docs/debrief.md explains each column."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from megakit.core.events import Event, locate, name_of, several, value_at
from .record import Record
from .rows import Stamped, stamp


@dataclass
class StoryRow(Stamped):
    text: str
    team: str | None
    withdrawn: bool


def news(record: Record[Any]) -> list[StoryRow]:
    """Each in its latest words."""
    found: list[StoryRow] = []
    for entry, event, state in record.events():
        if not event.path.startswith(("news", "bylines.")):
            continue
        up = [row for row in found if not row.withdrawn]  # in step with the state's list
        match event.op, event.path.split("."):
            case "append", ["news"]:
                found.append(StoryRow(*stamp(entry), event.value["text"], None, False))
            case "remove", ["news", _]:
                up[locate(state, event.path)[1]].withdrawn = True
            case "set", ["news", key, "text"]:
                up[locate(state, f"news.{key}")[1]].text = event.value
            case "set", ["bylines", key] if key in map(name_of, state["news"]):
                up[locate(state, f"news.{key}")[1]].team = event.value
            case "set", ["news"]:
                _replace_whole(up, event)
    return found


def _replace_whole(up: list[StoryRow], event: Event) -> None:
    """Up to format 2, rewording or withdrawing a story stored the whole list again."""
    texts, reworded = [story["text"] for story in event.value], len(event.value) == len(up)
    for row in up:
        if reworded or texts[:1] == [row.text]:
            row.text = texts.pop(0)
        else:
            row.withdrawn = True


@dataclass
class RequestRow(Stamped):
    team: str
    asks: str | None
    text: str | None
    status: str
    reply: str | None
    waited: float | None


def requests(record: Record[Any]) -> list[RequestRow]:
    """`waited` is empty for one that Control has not answered."""
    found: dict[str, RequestRow] = {}
    for entry in record.standing:
        for event in entry.events:
            match event.op, event.path.split("."):
                case "set", ["requests", key]:
                    asked = record.state["requests"][key]
                    asks = several(asked["asks"])
                    words = (asked["text"], *(a.get("new_text") or a.get("text") for a in asks))
                    found[key] = RequestRow(
                        *stamp(entry),
                        team=asked["team"],
                        asks=",".join(action["action"] for action in asks) or None,
                        text="\n".join(filter(None, words)) or None,
                        status=asked["status"],
                        reply=asked["reply"] or None,
                        waited=None,
                    )
                case "set", ["requests", key, "status"] if event.value in ("accepted", "declined"):
                    found[key].waited = record.seconds_between(found[key].id, entry.id)
    return list(found.values())


@dataclass
class Handed(Stamped):
    team: str
    to: str
    what: str
    amount: int


def transfers(record: Record[Any]) -> list[Handed]:
    """A rule writes what one team gives, and then what the other gets."""
    found = []
    for entry in record.standing:
        moved = (e for e in entry.events if e.op == "add" and e.why in ("transfer", "trade"))
        for given, got in pairwise(moved):
            if given.value < 0 < got.value:
                (what, team), (_, to) = _holding(given.path), _holding(got.path)
                found.append(Handed(*stamp(entry), team, to, what, got.value))
    for entry, event, state in record.events() if record.state.get("things") else ():
        match event.path.split("."):
            case ["things", key, "copies", _, "holder"] if event.why in ("transfer", "trade"):
                if (giver := value_at(state, event.path)) not in (None, event.value):
                    found.append(Handed(*stamp(entry), giver, event.value, key, 1))
    return sorted(found, key=lambda row: row.id)


def _holding(path: str) -> tuple[str, str]:
    """What, and whose: from `tracks.WHAT.values.TEAM`, or a game's own `TEAMS.TEAM.WHAT`."""
    steps = path.split(".")
    return (steps[1], steps[-1]) if steps[0] == "tracks" else (steps[-1], steps[-2])
