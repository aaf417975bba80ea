"""The log, newest first, with Undo; and adjustments for what is too old to undo."""

import re
from collections.abc import Callable
from itertools import islice
from typing import Any, cast

from megakit.core import countries, describe
from megakit.core.actions import BaseAdjust
from megakit.core.countries import fold
from megakit.core.events import Entry
from megakit.core.text import Translator
from megakit.forms.answers import entry_text, undo_button, undone
from megakit.ui.adjustment import adjustment
from megakit.ui.form import Form, section
from megakit.ui.nodes import Child, Node, h

PAGE = 30


def draw(form: Form[Any]) -> Child:
    t, engine = form.t, form.host.engine
    finder = form.inputs("view")
    words = finder.text("search", label=t("log.search"))[:200]
    shown = int(form.draft.get("view/entries", PAGE))
    matching = filter(_matcher(words, t), engine.newest_first())
    entries = list(islice(matching, shown + 1))
    rows = [_row(form, e, engine.stands(e), engine.can_undo(e)) for e in entries[:shown]]
    rows = rows or [h("p.hint", t("log.nothing_found"))]
    adjust = cast(type[BaseAdjust[Any]], engine.rules.by_code["adjust"])
    more = h("button", t("log.more"), data_change={"set": {"view/entries": shown + PAGE}})
    return [
        form.fold("adjust", t("log.adjust"), lambda: adjustment(form, adjust.dials(form.state))),
        section(t("form.log"), finder.node(), rows, more if len(entries) > shown else None),
    ]


def _matcher(search: str, t: Translator) -> Callable[[Entry], bool]:
    """Every word must be there. A country is found by any of its names, and an entry by `#12`."""
    whole = [search] if countries.find(search) else search.split()
    numbers = {int(word[1:]) for word in whole if re.fullmatch(r"#[0-9]+", word)}
    wanted = [
        [fold(word), *([fold(t.country(code))] if (code := countries.find(word)) else [])]
        for word in whole
        if fold(word) and not re.fullmatch(r"#[0-9]+", word)
    ]

    def matches(entry: Entry) -> bool:
        if numbers and not numbers & {entry.id, *entry.voids}:
            return False
        if not wanted:
            return True
        text = fold(" ".join([entry.desk, describe.title(entry, t), *describe.details(entry, t)]))
        return all(any(spelling in text for spelling in word) for word in wanted)

    return matches


def _row(form: Form[Any], entry: Entry, stands: bool, can_undo: bool) -> Node:
    t = form.t
    when = [t("board.turn_short", turn=entry.turn), f"{entry.time.astimezone():%H:%M}", entry.desk]
    text = h(
        "div",
        entry_text(entry, t),
        undone(form, entry),
        h("p.hint", " · ".join(filter(None, when))),
    )
    told = " ".join(t.say(event.value) for event in entry.events if event.op == "tell")
    as_news = None
    if told and stands and entry.action != "news":  # a draft, for Control to reword
        as_news = form.link(t("log.as_news"), "news", {"news/text": told})
    buttons = h(".stack", undo_button(form, entry, "log") if can_undo else None, as_news)
    return h(
        ".item" if stands or entry.voids else ".item.undone", text, buttons, data_card=entry.id
    )
