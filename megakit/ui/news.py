"""News for the room and notes for Control. Each game places these cards on one of its forms."""

from typing import Any

from megakit.core.countries import fold
from megakit.core.events import name_of
from megakit.ui.form import Form, columns, item, section
from megakit.ui.nodes import Child, Node, h
from .panels import turn_tag

SHOWN = 8
PAGE = 20


def news_form(form: Form[Any], public: Child = None, secret: Child = None) -> Node:
    """A whole form of news and notes, with any more of either kind."""
    told = [news_card(form), announcement(form), public]
    return columns(told, [secret, note_card(form), notes(form)])


def news_card(form: Form[Any]) -> Node:
    t, card = form.t, form.card("news")
    card.text("text", label=t("news.headline"), lines=3)
    card.submit(t("news.publish"))
    published = {name_of(story): story for story in reversed(form.state["news"])}
    latest = list(published)[:SHOWN]
    # Another desk's headlines join at the end, so that no Withdraw button moves.
    listed = dict.fromkeys([*form.held("news", latest), *reversed(latest)])
    card.add(_story(form, published[key]) for key in listed if key in published)
    if earlier := [story for key, story in published.items() if key not in listed]:
        card.add(form.fold("earlier news", t("news.earlier"), lambda: _earlier(form, earlier)))
    return card.node(t("board.news"))


def _earlier(form: Form[Any], stories: list[Any]) -> Child:
    t, finder = form.t, form.inputs("view")
    words = fold(finder.text("find story", label=t("log.search"))[:200])
    found = [story for story in stories if not words or words in fold(story["text"])]
    shown = int(form.draft.get("view/stories", PAGE))
    more = h("button", t("news.more"), data_change={"set": {"view/stories": shown + PAGE}})
    listed = [_story(form, story) for story in found[:shown]] or h("p.hint", t("news.none_found"))
    return [finder.node(css="bare"), listed, more if found[shown:] else None]


def _story(form: Form[Any], story: Any) -> Node:
    t = form.t
    source = [t("board.turn_short", turn=story["turn"])]
    source += [t.country(story["radio"])] if story.get("radio") else []
    text = [h("span.tag", " · ".join(source)), " ", story["text"]]
    return item(text, form.enter(t("news.withdraw"), "retract_news", story=name_of(story)))


def announcement(form: Form[Any]) -> Node:
    """Folded, unless a banner is up."""
    is_up = bool(form.state["announcement"])
    return form.fold("announce", form.t("action.announce"), lambda: announcement_card(form), is_up)


def announcement_card(form: Form[Any]) -> Node:
    t, card, now = form.t, form.card("announce"), form.state["announcement"]
    if now:
        card.add(item(h("b", now), form.enter(t("news.take_down"), "announce", text="")))
    card.text("text", label=t("news.banner"), lines=2)
    card.submit(t("news.put_up"))
    return card.node()


def note_card(form: Form[Any]) -> Node:
    card = form.card("note")
    card.text("text", label=form.t("news.note"), lines=2)
    card.submit(form.t("news.keep"))
    return card.node(form.t("action.note"))


def notes(form: Form[Any]) -> Node | None:
    lines = [
        h("p", turn_tag(note["turn"], form.t), note["text"])
        for note in reversed(form.state["notes"])
    ]
    earlier = lines[SHOWN:]
    more = form.charts("notes", form.t("news.earlier_notes"), lambda: earlier) if earlier else None
    return section(form.t("news.notes"), lines[:SHOWN], more) if lines else None
