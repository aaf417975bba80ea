"""Lists of choices and ways of laying out that the house forms share."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypedDict, cast

from megakit.core import limits
from megakit.core.errors import MegakitError
from megakit.core.fields import in_every_language, shorten
from megakit.core.text import LANGUAGES, Message, Translator, msg
from megakit.ui.form import ROW, Card, Form
from megakit.ui.inputs import Options
from megakit.ui.nodes import Node, h
from megakit.ui.panels import marks
from ..rules import effects, groups, meanings
from ..rules.naming import unnumbered
from ..rules.state import NARROWEST_FIRST, Formula, HouseState, Team, WholeHouse
from ..view import Words

HouseForm = Form[HouseState]

MOST_BUTTONS = 24
"""A menu costs a second tap, so lists stay as buttons for longer here."""


def named(form: Form[Any], things: Mapping[str, Mapping[str, Any]]) -> Options:
    """A role has its team's name beside its own."""

    def label(thing: Mapping[str, Any]) -> str:
        name, crew = form.t.say(thing["name"]), thing.get("part_of")
        return f"{name} ({form.t.say(form.state['teams'][crew]['name'])})" if crew else name

    return [(key, label(thing)) for key, thing in things.items()]


def with_groups(form: HouseForm, teams: Mapping[str, Team]) -> Options:
    """Everyone, each group and each team."""
    everyone = [] if "all" in teams else [("all", form.t("house.form.every_team"))]
    return [
        *everyone,
        *((group, group.capitalize()) for group in groups.names(teams)),
        *named(form, teams),
    ]


def house_of(form: Form[Any]) -> WholeHouse:
    request: Any = form.host.engine.rules.by_code["request"]
    return cast(WholeHouse, request.house)


def picker(form: HouseForm, name: str, options: Options) -> tuple[Any, Node]:
    """What to look at. It stays after an entry."""
    if len(options) <= MOST_BUTTONS:
        return form.tabs(name, options)
    card, first = form.inputs("view"), options[0][0]
    return card.choice(name, options, first) or first, card.node(css="bare")


def told(form: HouseForm, action: Mapping[str, Any], *keys: str) -> list[str]:
    """The lines of these kinds that an action's receipt would have."""
    books = form.preview(action)
    lines = [] if isinstance(books, MegakitError) else books.told
    return [form.t.say(line) for line in lines if line["msg"] in keys]


def words(
    card: Card, name: str, before: Words | None, label: str = "", lines: int = 1, rows: Any = ()
) -> Any:
    """A text by language. A translated one has an input for each, of which one shows."""
    t, was, (box, *row) = card.t, by_language(before), name.split()
    each = {lang: " ".join([box, lang, *row]) for lang in LANGUAGES}
    keys = each if len(set(was.values())) > 1 else {t.lang: name}
    typed = {lang: str(card.get(k)).strip() for lang, k in keys.items() if card.get(k) is not None}
    shown = _retyped(card, was, {k: v for k, v in typed.items() if k != t.lang}, rows)[t.lang]
    card.text(keys[t.lang], shown, label or t(f"field.{name}"), lines)
    del card.values[keys[t.lang]]
    texts = _retyped(card, was, typed, rows)
    others = [shorten(v) for lang, v in texts.items() if lang not in typed and v != texts[t.lang]]
    if others and texts[t.lang] not in (shown, ""):
        card.add(h("p.hint", t("house.form.other_language", texts=others)))
    return texts if all(texts.values()) else ""


def _retyped(card: Card, texts: dict[str, str], typed: dict[str, str], rows: Any) -> dict[str, str]:
    """Among `rows`, a name takes its translation along to whichever row it is typed in."""
    for lang, text in list(typed.items())[:1]:
        known = {unnumbered(n[lang]): n for n in (by_language(row["name"]) for row in rows)}
        drafted = {unnumbered(str(v)) for v in card.form.typed(card.scope).values() if rows}
        has_moved = text != texts[lang] and unnumbered(texts[lang]) in drafted
        texts = known.get(unnumbered(text), {} if has_moved else texts)
        texts = texts if len(set(texts.values())) > 1 else in_every_language(text)
    return texts | typed


def by_language(text: Words | None) -> dict[str, str]:
    return {lang: Translator(lang).say(text or "") for lang in LANGUAGES}


@contextmanager
def side_by_side(card: Card) -> Iterator[Card]:
    """Two inputs on a line. Their values are not fields of the action."""
    yield (part := card.part())
    card.add(h(".pair-of-inputs", part.node(css="bare")))


def growing(
    card: Card, name: str, before: Sequence[Any], most: int, row: Callable[[str, Any], Any]
) -> list[Any]:
    """Rows for what there is, and then one more. `row` gives None if its input `name` is blank."""
    room, whole, found = range(most - len(before)), card.row, []
    filled = max((n for n in room if card.get(f"{name} {n}")), default=-1)
    for mark, was in row_marks(name, before).items():
        is_named = whole and isinstance(was, dict)
        card.row = f"{whole} · {card.t.say(was['name'])}" if is_named else whole
        found.append(row(mark, was))
    card.row = whole
    return list(filter(None, found + [row(str(n), {}) for n in room[: filled + 2]]))


def row_marks(name: str, rows: Sequence[Any]) -> dict[str, Any]:
    """The rows, by a mark that lasts as long as the name does, whatever other desks change."""
    names = [row["name"] if isinstance(row, dict) else row[0] for row in rows]
    known = [(name, n if names.count(n) == 1 else row) for n, row in zip(names, rows, strict=True)]
    return {ROW + mark: row for mark, row in zip(marks(known), rows, strict=True)}


def lowest_first(rows: list[Any]) -> list[Any]:
    """By their `from`. If one is no number they stay as typed, for the action to refuse."""
    with suppress(ValueError):
        return sorted(rows, key=lambda row: float(row["from"] or "-inf"))
    return rows


def seen_by(viewer: str, name: Words) -> tuple[int, Message]:
    """For `Forms.audiences`."""
    return NARROWEST_FIRST.index(viewer), msg(f"house.form.show_to.{viewer}", name=name)


def setting(card: Card, name: str, values: Sequence[str], before: Any, usual: str) -> Any:
    options = [(value, card.t(f"house.form.{name}.{value}")) for value in values]
    card.values[name] = card.choice(name, options, before.get(name, usual)) or usual
    return card.values[name]


def formula(card: Card, name: str, before: Formula | None, label: str = "") -> Formula:
    """A number, or a formula with today's names. One that is not touched stays as it is."""
    shown = "" if before is None else card.t.say(meanings.worded(card.form.state, before))
    typed = card.text(name, shown, label).strip()
    return before if typed == shown and before is not None else typed


def amounts(
    card: Card, name: str, options: Options, before: Mapping[str, Formula], plain: bool = False
) -> dict[str, Formula]:
    """A row for each pair of a track and an amount, and then one more. `plain` takes no formula."""
    t = card.t
    unlisted = (key for key in before if key not in dict(options))
    options = [("", t("house.form.no_change")), *options, *((key, key) for key in unlisted)]
    first = iter([t(f"field.{name.split()[0]}")])

    def row(n: str, was: Any) -> tuple[str, Formula] | None:
        key, amount = was or ("", 1)
        label, field = next(first, t("house.form.and")), f"{name} amount {n}"
        with side_by_side(card) as part:
            if not (key := part.menu(f"{name} {n}", options, key, label)):
                return None
            if plain:
                return key, part.text(field, str(amount), t("field.amount"), keys="numeric")
            return key, formula(part, field, amount, t("house.form.formula"))

    return dict(growing(card, name, list(before.items()), len(options) - 1, row))


def some_teams(
    card: Card, name: str, before: Sequence[str] | None, teams: Mapping[str, Team]
) -> list[str]:
    """Menus of teams and groups. With none chosen, it is every team."""
    part = card.part()
    rest = [o for o in with_groups(card.form, teams) if o[0] != "all" or "all" in teams]
    rest += [(key, key) for key in before or () if key not in dict(rest)]
    first = iter([card.t("house.form.all_unless_chosen", label=card.t(f"field.{name}"))])

    def row(n: str, was: Any) -> str | None:
        blank, label = "–", next(first, card.t("house.form.and"))
        return part.choice(f"{name} {n}", [("", blank), *rest], was or "", label, most=0) or None

    found = card.values[name] = growing(card, name, before or [], limits.TEAMS, row)
    card.add(part.node(css="bare"))
    return found


def changeable(form: HouseForm, whose: bool = True, kinds: bool = True) -> Options:
    """What an amount can be of, by its key in a table of `effects`."""
    t, state = form.t, form.state
    found = [
        *named(form, state["tracks"]),
        *((effects.THING + k, n) for k, n in named(form, state["things"])),
    ]
    decks = meanings.decks(state) if kinds else {}
    found += [(effects.KIND + kind, t("house.form.drawn_from", kind=kind)) for kind in decks]
    each = named(form, {k: track for k, track in state["tracks"].items() if track["per"] == "team"})
    for prefix in ("target", "all") if whose else ():
        found += [(f"{prefix}.{k}", t(f"house.change_for.{prefix}", change=n)) for k, n in each]
    return found


class Glance(TypedDict):
    """What every helper sees."""

    game: str
    title: dict[str, str]
    turn: int
    over: bool


def glance(state: HouseState) -> Glance:
    return Glance(game=state["game"], title=state["title"], turn=state["turn"], over=state["over"])
