"""A megagame's board: the clock, the public tracks, the crises and the news."""

from megakit.core.text import Translator
from megakit.parts.board import beyond, facts, value_panel
from megakit.ui.nodes import Node, h
from megakit.ui.panels import in_parts, in_turn, news_panel, panel
from . import board as house
from .view import HouseView


def draw(public: HouseView, t: Translator, join: Node | None) -> Node:
    standings = [*house.team_pages(public, t, 10, 6), *house.thing_pages(public, t, 8)]
    tiles = house.world_pages(public, t, *((4, 0.7) if standings else (8, 2)))
    columns = {"world": tiles, "teams": standings, "result": house.poll_pages(public, t)}
    middle = [in_turn(pages, css) for css, pages in columns.items() if pages]
    own = [value_panel(key, value, t) for key, value in beyond(public, HouseView).items()]
    news = news_panel(public, t, 3 if middle else 6)
    return h(
        ".board.house.megagame" if middle else ".board.house.megagame.newsy",
        h(
            ".top",
            house.date_panel(public, t),
            house.time_panel(public, t),
            _crises(public, t),
            own,
        ),
        h(".middle", middle) if middle else None,
        h(".bottom", news, join),
    )


def _crises(public: HouseView, t: Translator) -> Node | None:
    lines = [h("p", h("b.warn", "▲ "), t.say(c["title"])) for c in reversed(public["crises"])]
    return panel("crises", t("house.crises"), in_parts(lines)) if lines else None


def summary(public: HouseView, t: Translator) -> list[tuple[str, str]]:
    teams = [team["name"] for team in public["teams"].values()]
    return [
        (t("field.turn"), t("house.over") if public["over"] else house.turn_of(public, t)),
        (t("house.teams"), t.say(teams or None)),
        *house.summary(public, t),
        *((t("house.crises"), t.say(crisis["title"])) for crisis in public["crises"]),
        *facts(beyond(public, HouseView), t),
    ]
