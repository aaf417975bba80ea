"""The log, newest first, with its search and Undo; and adjustments for what is too old to undo."""

import re
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any, cast
from weakref import WeakKeyDictionary

from megakit import registry
from megakit.core import countries, describe
from megakit.core.actions import BaseAdjust
from megakit.core.countries import fold
from megakit.core.engine import Engine
from megakit.core.events import Entry
from megakit.core.text import Translator
from megakit.desks.answers import entry_text, reverse_button, reversed_by, star_button
from megakit.ui.adjustment import adjustment, facts_of, taking_back
from megakit.ui.form import Form, section
from megakit.ui.nodes import Child, Node, h

PAGE = 30
_Worded = tuple[str, tuple[int, ...]]
"""An entry's words, and the numbers that find it. Wording them all takes seconds, so it is kept."""
_INDEXES: WeakKeyDictionary[Engine, dict[object, dict[int, _Worded]]] = WeakKeyDictionary()


def draw(form: Form[Any]) -> Child:
    t, engine = form.t, form.host.engine
    finder = form.inputs("view")
    words = finder.text("search", label=t("log.search"))[:200]
    shown = int(form.draft.get("view/entries", PAGE))
    newest = min(form.held(f"log {words}", engine.last.id), engine.last.id)
    entries, nothing = _listed(form, words.strip(), newest, shown + 1)
    none = h("p.hint", t(nothing), role="status")
    rows = [_row(form, entry) for entry in entries[:shown]] or [none]
    adjust = cast(type[BaseAdjust[Any]], engine.rules.by_code["adjust"])
    more = h("button", t("log.more"), data_change={"set": {"view/entries": shown + PAGE}})
    rows += [more] if entries[shown:] else []
    return [
        form.fold("adjust", t("log.adjust"), lambda: adjustment(form, adjust.dials(form.state))),
        form.fold("take back", t("log.take_back"), lambda: taking_back(form))
        if facts_of(form)
        else None,
        section(t("form.log"), finder.node(), _waiting(form, newest), rows),
    ]


def _listed(form: Form[Any], words: str, newest: int, most: int) -> tuple[list[Entry], str]:
    """The entries, and what to say if there are none."""
    engine = form.host.engine
    if not words:
        return list(islice(engine.newest_first(newest), most)), "log.nothing_found"
    search, asked = partial(found_in, engine, words, form.t, newest, most), (words, engine.log)
    source = (asked, form.t.lang, newest, most)
    found = form.host.worked_out("search", source, lambda: (asked, search()))
    return (found[1], "log.nothing_found") if found and found[0] == asked else ([], "log.searching")


def _waiting(form: Form[Any], newest: int) -> Node:
    """Other desks' entries wait here, in a box of one size, and so move no Undo button."""
    t, last = form.t, form.host.engine.last
    if last.id <= newest:
        return h("p.fresh.hint", t("log.up_to_date"))
    latest = " ".join([f"#{last.id} {describe.title(last, t)}:", *describe.details(last, t)])
    label = [h("b", t("log.show_new", count=last.id - newest)), h("small", latest)]
    return form.command(label, "show new entries", lambda: None, "fresh")


def _row(form: Form[Any], entry: Entry) -> Node:
    t, stands = form.t, form.host.engine.stands(entry)
    team = form.state["teams"].get(entry.desk) if registry.of(form.state).private else None
    desk = t.say(team["name"]) if team else entry.desk
    when = [t("board.turn_short", turn=entry.turn), f"{entry.time.astimezone():%H:%M}", desk]
    star = form.state["plenary"]["stars"].get(str(entry.id))
    later = stands and registry.of(form.state).forms().superseded(form.state, entry)
    text = h(
        "div",
        entry_text(entry, t),
        h("p.warn", t("log.superseded", entry=later)) if later else None,
        reversed_by(form, entry),
        h("p.warn", "★ ", star["caption"]) if star else None,
        h("p.hint", " · ".join(filter(None, when))),
    )
    more = [_to_news(form, entry), star_button(form, entry)] if stands else None
    buttons = h(".stack", reverse_button(form, entry, "log"), more)
    return h(
        ".item" if stands or entry.reverses else ".item.undone", text, buttons, data_card=entry.id
    )


def _to_news(form: Form[Any], entry: Entry) -> Child:
    """A draft for Control to reword. It goes below whatever has been typed there already."""
    story, typed = describe.for_the_press(entry, form.t), str(form.draft.get("news/text", ""))
    text = typed if story in typed else f"{typed}\n{story}".strip()
    return form.link(form.t("log.as_news"), "news", {"news/text": text}) if story else None


def found_in(engine: Engine, search: str, t: Translator, newest: int, most: int) -> list[Entry]:
    """Newest first. It only reads the log, so any thread may."""
    index = _INDEXES.setdefault(engine, {}).setdefault((t.lang, engine.log.file_id()), {})
    matches = _matcher(search, t)

    def worded(number: int) -> _Worded:
        for entry in () if number in index else islice(engine.newest_first(number), 200):
            index[entry.id] = _worded(entry, t)
        return index[number]

    found = (number for number in range(newest, 0, -1) if matches(*worded(number)))
    return list(map(engine.entry, islice(found, most)))


def _worded(entry: Entry, t: Translator) -> _Worded:
    words = [entry.desk, describe.title(entry, t), *describe.details(entry, t)]
    return fold(" ".join(words)), (entry.id, *entry.reverses)


def _matcher(search: str, t: Translator) -> Callable[[str, tuple[int, ...]], bool]:
    """Every word must be there. A country is found by any of its names, and an entry by `#12`."""
    whole = [search] if countries.find(search) else search.split()
    numbers = {int(word[1:]) for word in whole if re.fullmatch(r"#[0-9]+", word)}
    wanted = [
        [fold(word), *([fold(t.country(code))] if (code := countries.find(word)) else [])]
        for word in whole
        if fold(word) and not re.fullmatch(r"#[0-9]+", word)
    ]
    ahead = ("(?=.*(?:{}))".format("|".join(map(re.escape, word))) for word in wanted)
    has_every_word = re.compile("".join(ahead), re.DOTALL).match

    def matches(text: str, own_numbers: tuple[int, ...]) -> bool:
        return not (numbers and numbers.isdisjoint(own_numbers)) and bool(has_every_word(text))

    return matches
