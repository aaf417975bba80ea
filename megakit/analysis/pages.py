"""The report and the rehearsal, each as one HTML file with everything inside it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from megakit import registry
from megakit.analysis.rehearsal import Rehearsal
from megakit.core import describe
from megakit.core.actions import BaseView
from megakit.core.text import Translator
from megakit.parts.debrief.chapters import Story, chapter, listing, pair, turning_points
from megakit.parts.debrief.record import Record
from megakit.parts.debrief.slides import starred
from megakit.ui import assets, charts
from megakit.ui.nodes import Child, Node, h, table
from megakit.ui.panels import Headline


def report_page(record: Record[Any], t: Translator, *, secrets: bool = False) -> str:
    """Without `secrets`, only public views go into the page, so it has nothing to give away."""
    views, game = record.views, registry.of(record.state)
    debrief, t = game.debrief(), game.translator(t.lang)
    story = debrief.tell(views, record.glimpses(debrief.glimpse), t)
    now, title = views[-1], t.say(views[-1]["title"])
    status = t("report.finished" if now["over"] else "report.unfinished", turn=now["turn"])
    banners = [
        h("p.stamp.warn", t("report.simulated")) if now["simulated"] else None,
        h("p.stamp.bad", t("report.has_secrets")) if secrets else None,
    ]
    numbers = [h("div", h("b", number), h("span", label)) for number, label in story.numbers]
    team_secrets = debrief.secrets_by_team(record, t) if secrets else {}
    body = [
        h("header", banners, h("p.kicker", status), h("h1", title), h("p.lead", story.lead)),
        h(".numbers", numbers),
        _turning_points(story, t) if story.lead else None,
        story.chapters,
        _secret_part(record, debrief.secret_chapters(record, t), t) if secrets else None,
        _teams(story, team_secrets, t) if story.teams else None,
        _chronicle(story, views, game.board().headline, t),
        h("footer.hint", t("report.footer_secret" if secrets else "report.footer_public")),
    ]
    name = t("report.title_secret" if secrets else "report.title", title=title)
    return _document(name, t, body, game.folder)


def _turning_points(story: Story, t: Translator) -> Node | None:
    items = [
        h("li", h("b", t("board.turn", turn=moment.turn)), h("span", moment.text))
        for moment in turning_points(story.moments)
    ]
    shown = h("ol.moments", items) if items else h("p.hint", t("report.nothing_yet"))
    return chapter("report.turning_points", t, shown)


def _secret_part(record: Record[Any], own: list[Node | None], t: Translator) -> Node:
    notes = [_dated(note["turn"], note["text"], t) for note in record.state["notes"]]
    overruled = [
        _dated(entry.turn, " · ".join([describe.title(entry, t), *describe.details(entry, t)]), t)
        for entry in record.standing
        if entry.fields.get("override")
    ]
    chapters = [
        chapter("plenary.stars", t, listing(_dated(s.turn, s.text, t) for s in starred(record, t))),
        *own,
        chapter("news.notes", t, listing(notes)),
        chapter("report.overrides", t, listing(overruled)),
    ]
    nothing = None if any(chapters) else h("p.hint", t("report.nothing_yet"))
    return h(".part.secret", h("h1", t("report.secrets")), chapters, nothing)


def _dated(turn: int, text: str, t: Translator) -> Child:
    return [h("b", t("board.turn", turn=turn)), " ", text]


def _teams(story: Story, secrets: dict[str, list[str]], t: Translator) -> Node:
    sections = [
        h(
            "section.team",
            h("h2", team.name),
            h(
                "div",
                listing(team.facts),
                h(".secret", h("h3", t("report.secret")), listing(secrets[key]))
                if secrets.get(key)
                else None,
            ),
            charts.chart(team.figure, team.name) if team.figure else None,
        )
        for key, team in story.teams.items()
    ]
    look = ".teams" if any(team.figure for team in story.teams.values()) else ".teams.no-charts"
    return h(".part", h("h1", story.teams_heading), h(look, sections))


def _chronicle(
    story: Story, views: list[BaseView], headline: Headline, t: Translator
) -> Node | None:
    def happenings(turn: int) -> Iterator[Node]:
        for item in views[turn]["news"]:
            if item["turn"] == turn:
                yield h("p.headline", headline(item, t))
        yield from (h("p", moment.text) for moment in story.moments if moment.turn == turn)

    told = {turn: list(happenings(turn)) for turn in range(1, len(views))}
    turns = [
        h(".turn", h("b", t("board.turn", turn=turn)), h("div", lines))
        for turn, lines in told.items()
        if lines
    ]
    return h(".part", h("h1", t("report.chronicle")), turns) if turns else None


def rehearsal_page(played: Rehearsal, t: Translator) -> str:
    t = played.plan.game.translator(t.lang)
    findings = played.findings(t)
    title = t.say(played.plan.state["title"])
    settings = [(h("code", name), value, about) for name, value, about in played.settings(t)]
    first, rest = findings.chapters[:2], findings.chapters[2:]
    body = [
        h(
            "header",
            h("p.stamp.warn", t("rehearsal.simulated")),
            h("p.kicker", played.heading(t)),
            h("h1", title),
        ),
        chapter("rehearsal.results", t, table(["", t("rehearsal.value"), ""], findings.lines)),
        first,
        pair(*rest),
        chapter(
            "rehearsal.assumptions",
            t,
            h("p", played.about_the_bots(t)),
            table([t("rehearsal.setting"), t("rehearsal.value"), ""], settings)
            if settings
            else None,
        ),
    ]
    return _document(t("rehearsal.title", title=title), t, body, played.plan.game.folder)


def _document(title: str, t: Translator, body: Child, game_folder: Path) -> str:
    plotly = assets.large_files()["plotly.min.js"].read_text("utf-8")
    page = h("main.mk.paper.report", body)
    return assets.document(
        title, t.lang, page, (plotly, assets.script("charts", "report")), game_folder
    )
