"""The news, and the teams that report it."""

from collections.abc import Iterator
from typing import Any

from megakit.core.actions import Item
from megakit.core.events import Entry, Event, name_of
from megakit.core.stories import EditNews
from megakit.core.upgrades import new_field
from megakit.parts.forms import Job
from megakit.ui import news
from megakit.ui.form import Draw
from megakit.ui.nodes import Child
from ..concept import Concept
from ..forms import team_page
from ..forms.common import Glance, HouseForm, glance
from ..rules import press
from ..rules.state import PRESS, HouseState
from ..rules.tables import HouseTables
from ..view import LATEST_NEWS, Told
from . import crises
from .letters import message


class Newsroom(Glance):
    news: list[Item]


def newsroom(state: HouseState) -> Newsroom:
    return {**glance(state), "news": state["news"]}


def _bylines(entry: Entry) -> Entry:
    events, asker = [], None
    for event in new_field("bylines", {})(entry).events:
        if event.path.startswith("requests.") and event.value == "accepted":
            asker = event.path.split(".")[1].rpartition("-r")[0]
        events.append(event)
        if asker and event.path == "news":
            events += (Event("set", f"bylines.{key}", asker) for key in _filed(entry, event))
    return entry._replace(events=events)


def _filed(entry: Entry, event: Event) -> list[str]:
    if event.op == "append":
        return [name_of(event.value)]
    reworded = entry.events[entry.events.index(event) + 1].value["text"]
    return [name_of(story) for story in event.value if story["text"] == reworded]


MEDIA = Job(news.news_card, newsroom, ("news", "retract_news"), ())


class Press(Concept[HouseState]):
    actions = (EditNews, press.Statement, press.TrustPress)
    upgrades = {2: _bylines}
    asks = {
        "team": [press.ToThePress()],
        PRESS: [press.NewStory(), press.Rewording(), press.Retraction()],
    }
    job_forms = {"press": "news"}
    team_cards = {"statement": team_page.in_words}
    jobs = {"media": MEDIA}

    def start(self, tables: HouseTables, state: HouseState) -> dict[str, Any]:
        return {"statements": [], "press_unedited": False, "bylines": {}}

    def public(self, state: HouseState) -> dict[str, Any]:
        latest = state["news"][-LATEST_NEWS:]
        return {"news": [Item(turn=item["turn"], text=item["text"]) for item in latest]}

    def private(self, state: HouseState, team: str) -> dict[str, Any]:
        is_press = state["teams"][team]["kind"] == PRESS
        stories = press.stories_of(state, team) if is_press else []
        statements = state["statements"] if is_press else []
        return {
            "statements": [Told(turn=said["turn"], text=said["text"]) for said in statements],
            "stories": [story["text"] for story in stories],
            "story_ids": list(map(name_of, stories)),
            "unedited": is_press and state["press_unedited"],
        }

    def withheld(self, then: HouseState, latest: HouseState) -> Iterator[dict[str, Any]]:
        if then["press_unedited"] and not latest["press_unedited"]:
            yield {"action": "trust_press", "unedited": False}

    def forms(self) -> dict[str, Draw[HouseState]]:
        return {"news": _form}


def _form(form: HouseForm) -> Child:
    return news.news_form(form, crises.crises_card(form), form.folded("message", message))
