"""The plenary: a game's slides, in Control's order, on a screen or in a file."""

from collections.abc import Collection
from typing import Any

from megakit import registry
from megakit.core.actions import Plenary
from megakit.core.text import Translator
from megakit.parts.debrief.chapters import Story, listing
from megakit.parts.debrief.record import Record
from megakit.parts.debrief.slides import Cues, Slide, captioned, from_chapter
from megakit.ui import assets, charts
from megakit.ui.nodes import Node, h, walk
from megakit.ui.sketch import sketched


def deck(record: Record[Any], lang: str, dropped: Collection[str] = ()) -> list[Slide]:
    """Every slide, in the game's own order. They hold its secrets, but not the dropped ones'."""
    game = registry.of(record.state)
    debrief, t = game.debrief(), game.translator(lang)
    story = debrief.tell(record.views, record.glimpses(debrief.glimpse), t)
    cues = Cues(
        captioned(record), _teams(record, story, debrief.secrets_by_team(record, t, dropped), t)
    )
    if debrief.slides:
        own = list(debrief.slides(record, cues, t))
    else:
        chapters = [*story.chapters, *debrief.secret_chapters(record, t)]
        own = [s for n, found in enumerate(chapters) for s in from_chapter(f"chapter-{n}", found)]
        own += cues.teams
    drawn = walk(h("", [slide.words for slide in own]))
    if cues.stars and not any(node.attributes.get("class") == "stars" for node in drawn):
        told = listing(f"{t('board.turn', turn=s.turn)}: {s.text}" for s in cues.stars)
        own.insert(0, Slide("stars", t("plenary.stars"), words=told))
    numbers = [h("p", h("b", number), label) for number, label in story.numbers]
    lead = [h("p.lead", story.lead), h(".totals", numbers)]
    return [Slide("opening", t.say(record.state["title"]), words=lead), *own]


def _teams(
    record: Record[Any], story: Story, secrets: dict[str, list[str]], t: Translator
) -> list[Slide]:
    """Also those of which the public report knows nothing."""
    slides = []
    for key in {**story.teams, **secrets}:
        known = story.teams.get(key)
        name = (
            known.name
            if known
            else t.say(record.state.get("teams", {}).get(key, {}).get("name", key))
        )
        hidden = listing(secrets.get(key, []))
        words = [
            known and listing(known.facts),
            hidden and h(".unknown-then", h("h3", t("replay.unknown_then")), hidden),
        ]
        picture = charts.chart(known.figure, name) if known and known.figure else None
        slides.append(Slide(f"team-{key}", name, picture, words))
    return slides


def arranged(slides: list[Slide], plan: Plenary) -> list[Slide]:
    """One that has come since Control ordered them goes after the one that it follows by nature."""
    places = {key: float(place) for place, key in enumerate(plan["order"])}
    last = -1.0
    for slide in slides:
        last = places.setdefault(slide.id, last + 1e-6)
    return sorted(slides, key=lambda slide: places[slide.id])


def drawn(slide: Slide, simulated: bool, t: Translator) -> Node:
    """Without Plotly, since sixty phones get it at once."""
    tag = h("span.tag.warn", t("board.simulated")) if simulated else None
    parts = {"figure": slide.picture, "aside": slide.words}
    body = (h(name, part, data_fit="") for name, part in parts.items() if part)
    return sketched(h(".board.slide", h(".heading", h("h1", slide.title), tag), h(".parts", body)))


def page(record: Record[Any], t: Translator) -> str:
    """Those that Control has kept, one to a screen or a printed page."""
    state = record.state
    kept = [
        s
        for s in arranged(deck(record, t.lang, state["plenary"]["dropped"]), state["plenary"])
        if s.id not in state["plenary"]["dropped"]
    ]
    screens = (
        h(".screen", drawn(slide, state["simulated"], t), h("p.place", f"← {n} / {len(kept)} →"))
        for n, slide in enumerate(kept, 1)
    )
    warning = h("div", h("p.stamp.bad", t("plenary.has_secrets")))
    cover = h(".board.slide", h(".heading", h("h1", t.say(state["title"]))), warning)
    body = h(".mk.deck", h(".screen.cover", cover), screens)
    scripts: tuple[str, ...] = (assets.script("fit", "deck"),)
    if any("data-figure" in node.attributes for node in walk(body)):
        plotly = assets.large_files()["plotly.min.js"].read_text("utf-8")
        scripts += (plotly, assets.script("charts", "report"))
    title = t("plenary.title", title=state["title"])
    return assets.document(title, t.lang, body, scripts, registry.of(state).folder)
