"""The log, newest first, with Undo; and adjustments for what is too old to undo."""

from itertools import islice
from typing import Any, cast

from megakit.core import describe, limits
from megakit.core.actions import BaseAdjust, Dial
from megakit.core.countries import fold
from megakit.core.events import Entry, locate
from megakit.forms.form import Form, section
from megakit.forms.sheets import entry_text, undo_button
from megakit.ui.nodes import Child, Node, h

PAGE = 30


def draw(form: Form[Any]) -> Child:
    t, keeper = form.t, form.keeper
    finder = form.card("view")
    wanted = fold(finder.text("search", label=t("log.search")))
    shown = int(form.draft.get("view/entries", PAGE))
    matching = (
        entry
        for entry in keeper.newest_first()
        if not wanted
        or wanted
        in fold(" ".join([entry.desk, describe.title(entry, t), *describe.details(entry, t)]))
    )
    entries = list(islice(matching, shown + 1))
    rows = [_row(form, e, keeper.stands(e), keeper.can_undo(e)) for e in entries[:shown]]
    adjust = cast(type[BaseAdjust[Any]], keeper.game.actions["adjust"])
    more = h("button", t("log.more"), data_change={"set": {"view/entries": shown + PAGE}})
    return [
        form.fold("adjust", t("log.adjust"), lambda: adjustment(form, adjust.dials(form.state))),
        section(t("form.log"), finder.node(), rows, more if len(entries) > shown else None),
    ]


def _row(form: Form[Any], entry: Entry, stands: bool, can_undo: bool) -> Node:
    t = form.t
    when = [t("board.turn_short", turn=entry.turn), f"{entry.time.astimezone():%H:%M}", entry.desk]
    text = h("div", entry_text(entry, t), h("p.hint", " · ".join(filter(None, when))))
    told = " ".join(t.say(event.value) for event in entry.events if event.op == "tell")
    as_news = None
    if (
        told and stands and entry.action != "news"
    ):  # only drafted: Control rewords it, then publishes
        as_news = form.link(t("log.as_news"), "news", {"news/text": told})
    buttons = h(".stack", undo_button(form, entry, "log") if can_undo else None, as_news)
    return h(
        ".item" if stands or entry.voids else ".item.undone", text, buttons, data_card=entry.id
    )


def adjustment(form: Form[Any], dials: dict[str, Dial]) -> Node:
    t, card = form.t, form.card("adjust")
    options = []
    for path, dial in dials.items():
        parent, key = locate(form.state, path)
        options.append((path, f"{t.say(dial.label)} ({parent[key]})"))
    card.menu("path", options)
    card.stepper("amount", 0, -limits.AMOUNT)
    card.text("reason")
    card.outlook()
    card.submit()
    return card.node()
