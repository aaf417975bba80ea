"""The Watch the Skies board."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from megakit.core.text import Translator
from megakit.house import board as house
from megakit.ui import charts
from megakit.ui.nodes import Child, Node, h
from megakit.ui.panels import in_parts, in_turn, news_panel, panel, unmoved_by_news
from .view import NewsItem, PublicNation, PublicVote, View

BALLOT_MARKS = {"yes": "✓", "no": "✗", "abstain": "–", "absent": "∅", "pending": "…"}
MOST_WITH_CHARTS = 10


def draw(public: View, t: Translator, join: Node | None) -> Node:
    top, middle, council = _all_but_the_news(public, t)
    return h(
        ".board.house.skies.panic" if public["panic"] else ".board.house.skies",
        top,
        middle,
        h(".bottom", news_panel(public, t, headline=headline), council, join),
    )


@unmoved_by_news
def _all_but_the_news(public: View, t: Translator) -> tuple[Node, Node, Node]:
    date = house.date_panel(public, t, h("span.quarter", game_date(public, t)))
    top = h(".top", date, house.time_panel(public, t), _gauge(public, t))
    return top, _middle(public, t), council_panel(public, t)


def _middle(public: View, t: Translator) -> Node:
    elected = [member for member, ends in public["seats"].items() if ends is not None]
    if public["vote"]:
        side: Child = vote_panel(public, public["vote"], t)
    else:
        side = [
            panel(
                "trend",
                t("skies.board.paranoia_by_turn"),
                charts.chart(paranoia_chart(public), t("skies.board.paranoia_by_turn")),
            ),
            h(
                "section.world.panel",
                charts.chart(public_map(public, t), t("skies.board.map"), "map"),
                h("p.hint", t("skies.board.elected", members=elected)),
            ),
        ]
        own = [*house.poll_pages(public, t), *house.world_pages(public, t, 4, 0.5)]
        own += [*house.team_pages(public, t, 10, 3), *house.thing_pages(public, t, 6)]
        side = in_turn([*own, side]) if own else side
    return h(".middle", _nations(public, t), h(".side", side))


def summary(public: View, t: Translator) -> list[tuple[str, str]]:
    turn = t("house.over") if public["over"] else house.turn_of(public, t)
    panic = f" · {t('skies.board.panic')}" if public["panic"] else ""
    return [
        (t("field.turn"), f"{turn} · {game_date(public, t)}"),
        (t("skies.paranoia"), f"{public['paranoia']} / {public['panic_at']}{panic}"),
        *((t.country(code), " · ".join(_facts(n, t))) for code, n in public["nations"].items()),
        *house.summary(public, t),
        *(
            (t("skies.board.crisis"), t("skies.told.crisis", **crisis))
            for crisis in public["crises"]
        ),
        *(
            (
                t("skies.board.council"),
                t("skies.told.vote", title=v["title"], verdict=v["explanation"]),
            )
            for v in (*public["votes"][-3:], public["vote"])
            if v
        ),
    ]


def headline(item: NewsItem, t: Translator) -> str:
    if item["radio"]:
        return t("skies.told.broadcast", nation=item["radio"], text=item["text"])
    return item["text"]


def game_date(public: View, t: Translator) -> str:
    return t("skies.date", quarter=public["quarter"], year=public["year"])


def paranoia_chart(public: View) -> charts.Figure:
    turns, levels = zip(*((p["turn"], p["paranoia"]) for p in public["history"]), strict=True)
    trace = charts.line(
        turns, levels, charts.RED, fill="tozeroy", fillcolor="rgba(240,86,78,0.2)", cliponaxis=False
    )
    top = public["panic_at"]
    return charts.figure(
        [trace],
        xaxis=charts.whole_day(public["turns"], 12),
        yaxis={"range": [0, top * 1.04], "tickvals": [top // 2, top], "ticksuffix": " "},
    )


def public_map(public: View, t: Translator) -> charts.Figure:
    def named(codes: Any) -> dict[str, str]:
        return {code: t.country(code) for code in codes}

    crises = {c["country"]: charts.plain(t.say(c["title"])) for c in public["crises"]}
    return charts.world(
        [
            charts.shaded(t("skies.board.teams"), named(public["nations"]), "#2b8f86"),
            charts.marked(t("skies.board.crisis"), crises, charts.AMBER, "triangle-up"),
        ]
    )


def _gauge(public: View, t: Translator) -> Node:
    level, top = public["paranoia"], public["panic_at"]
    reading = h("p.reading", h("b", level), h("span", f" / {top}"))
    bar = h(
        ".bar",
        h("i", style=f"left: {100 * level / top:.1f}%"),
        role="meter",
        aria_valuenow=level,
        aria_valuemax=top,
        aria_label=t("skies.paranoia"),
    )
    alarm = (
        h("p.banner", "⚠ ", t("skies.board.panic"), " ⚠", role="alert") if public["panic"] else None
    )
    return panel("gauge", t("skies.paranoia"), reading, alarm or bar)


def _facts(nation: PublicNation, t: Translator) -> list[str]:
    facts = [
        nation["opinion"] is not None and t("skies.board.opinion_is", level=nation["opinion"]),
        nation["income"] is not None and t("skies.tokens", tokens=nation["income"]),
        nation["gone_public"] and t("skies.board.gone_public"),
        nation["fallen"] and t("skies.board.fallen"),
    ]
    return [fact for fact in facts if fact]


def _nations(public: View, t: Translator) -> Node:
    count = len(public["nations"])
    down = math.ceil(count / max(4, math.ceil(math.sqrt(count * 1.5))))
    across = math.ceil(count / down)
    tiles = [_nation(public, code, t) for code in public["nations"]]
    return h(
        ".nations", tiles, style=f"--across: {across}; --scale: {min(1, (8 / count) ** 0.45):.2f}"
    )


def _nation(public: View, code: str, t: Translator) -> Node:
    nation = public["nations"][code]
    levels = [point["opinion"][code] for point in public["history"] if code in point["opinion"]]
    change = levels[-1] - levels[-2] if len(levels) > 1 else 0
    numbers = []
    if nation["opinion"] is not None:
        arrow = h("i.good", "▲") if change > 0 else h("i.bad", "▼") if change < 0 else None
        numbers.append(
            h(
                "p.opinion",
                h("b", nation["opinion"], arrow),
                h("span", "● ", t("skies.board.opinion")),
            )
        )
    if nation["income"] is not None:
        numbers.append(
            h("p.income", h("b", nation["income"]), h("span", "▮ ", t("skies.board.income")))
        )
    tag = None
    if nation["fallen"] or nation["gone_public"]:
        tag = (
            h("span.flag.bad", t("skies.board.fallen"))
            if nation["fallen"]
            else h("span.flag.warn", t("skies.board.gone_public"))
        )
    trend = None
    if numbers and len(public["nations"]) <= MOST_WITH_CHARTS:
        trend = charts.chart(_nation_chart(public, code), t("skies.board.by_turn", nation=code))
    return h(
        "section.nation.panel" if trend else "section.nation.panel.chartless",
        h("h3", t.country(code), data_fit=""),
        h(".numbers", numbers),
        trend,
        tag,
        data_card=code,
    )


def _nation_chart(public: View, code: str) -> charts.Figure:
    """Opinion as a line above income as bars. The tile's own numbers are their labels."""
    opinion = {p["turn"]: p["opinion"][code] for p in public["history"] if code in p["opinion"]}
    income = {p["turn"]: p["income"][code] for p in public["history"] if code in p["income"]}
    bars = {
        "type": "bar",
        "x": list(income),
        "y": list(income.values()),
        "yaxis": "y2",
        "marker": {"color": charts.BLUE},
    }
    line = charts.over_turns(opinion, charts.TEAL, marker={"size": 5}, cliponaxis=False)
    return charts.figure(
        [line, bars],
        xaxis={"range": [-0.4, max(4, public["turn"]) + 0.6], "visible": False},
        yaxis={
            "range": [0, 9.4],
            "domain": [0.4, 1],
            "tickvals": [1, 5, 9],
            "showticklabels": False,
        },
        yaxis2={"range": [0, max([17, *income.values()])], "domain": [0, 0.38], "visible": False},
        margin={"l": 2, "r": 2, "t": 4, "b": 0},
    )


def vote_panel(public: View, vote: PublicVote, t: Translator) -> Node:
    seats = [
        h(
            f"li.{ballot}",
            h("b", BALLOT_MARKS[ballot]),
            h(
                "span",
                t.country(member),
                "*" if public["seats"].get(member, 0) is None else None,
                data_fit="",
            ),
            title=t(f"option.{ballot}"),
        )
        for member, ballot in vote["votes"].items()
    ]
    return panel(
        "vote",
        t("skies.board.council" if vote["outcome"] else "skies.board.voting"),
        h(".draft", in_parts(h("p", vote["title"]))),
        h("ul.seats", seats),
        tally(vote["votes"], t),
        h("p.outlook", t.say(vote["explanation"])),
    )


def tally(ballots: Mapping[str, str], t: Translator) -> Node:
    cast = list(ballots.values())
    counts = [
        h(
            f"span.{ballot}",
            h("b", cast.count(ballot)),
            f" {BALLOT_MARKS[ballot]} ",
            t(f"skies.tally.{ballot}"),
        )
        for ballot in ("yes", "no", "abstain", "pending")
    ]
    return h("p.tally", counts)


def council_panel(public: View, t: Translator) -> Node:
    lines = []
    if public["votes"] and public["votes"][-1]["turn"] >= public["turn"] - 1:
        last = public["votes"][-1]
        number = (
            f" · {t('skies.resolution_name', **public['resolutions'][-1])}"
            if last["resolution"]
            else ""
        )
        tone = "good" if last["outcome"] == "adopted" else "bad"
        lines.append(h("p", h(f"b.{tone}", t.say(last["explanation"])), " ", last["title"], number))
    return crises_panel(public, t, "skies.board.council", lines)


def crises_panel(
    public: View, t: Translator, title: str = "skies.form.crises", first: Sequence[Node] = ()
) -> Node:
    crises = [
        h("p", h("b.warn", "▲ "), t("skies.told.crisis", **crisis))
        for crisis in reversed(public["crises"])
    ]
    shown = in_parts([*first, *crises] or h("span.hint", t("skies.board.quiet")))
    return panel("council", t(title), shown)
