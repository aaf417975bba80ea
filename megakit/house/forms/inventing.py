"""Making up a track or a roll on the spot, and correcting one."""

from typing import Any

from megakit.core import limits
from megakit.core.errors import MegakitError
from megakit.core.text import LANGUAGES, Translator
from megakit.ui.form import Card
from megakit.ui.nodes import Child, Node, h
from ..rules import groups
from ..rules.formulas import parse_dice
from ..rules.naming import id_for
from ..rules.state import NARROWEST_FIRST, holders
from .common import (
    HouseForm,
    amounts,
    changeable,
    formula,
    growing,
    seen_by,
    side_by_side,
    some_teams,
    with_groups,
    words,
)


def new_track(form: HouseForm) -> Node:
    return form.folded("add_track", add_track)


def new_roll(form: HouseForm) -> Node:
    return form.folded("add_roll", add_roll)


def add_track(card: Card) -> None:
    _track_fields(card, {})
    card.finish()


def add_roll(card: Card) -> None:
    _roll_fields(card, {})
    card.finish()


def correct_track(form: HouseForm, key: str) -> Node:
    t, track = form.t, form.state["tracks"][key]

    def fill(card: Card) -> None:
        card.correct(lambda inputs: _track_fields(inputs, track))
        finish_correcting(card, track)
        label, question = t("action.remove_track"), t("house.form.remove_track", name=track["name"])
        remove = form.enter(label, "remove_track", "danger", track=key)
        card.add(form.confirm(label, f"ask to remove {key}", question, lambda _: remove, "danger"))

    return form.folded("edit_track", fill, id=key)


def finish_correcting(card: Card, before: Any) -> None:
    """It asks first, if more would see it."""
    viewer = card.values.get("seen_by", before["seen_by"])
    rank, question = seen_by(viewer, before["name"])
    card.outlook()
    is_wider = rank > NARROWEST_FIRST.index(before["seen_by"])
    card.submit(question=card.t.say(question) if is_wider else None)


def correct_roll(form: HouseForm, key: str) -> Node:
    def fill(card: Card) -> None:
        card.correct(lambda inputs: _roll_fields(inputs, form.state["rolls"][key]))
        card.finish()
        card.add(form.enter(form.t("action.remove_roll"), "remove_roll", "danger", roll=key))

    return form.folded("edit_roll", fill, id=key)


def named_first(card: Card, before: Any, what: str) -> None:
    """Once it is in, its form opens with it chosen."""
    name = card.values["name"] = words(card, "name", before.get("name")) or None
    card.after = {f"view/open {card.code}": False}
    if name and not before:
        card.after |= {"view/form": f"{what}s", f"view/{what}": id_for(name)}


def _track_fields(card: Card, before: Any) -> None:
    t = card.t
    named_first(card, before, "track")
    per = card.choice("per", _options(card, "per", "world", "team"), before.get("per", "world"))
    viewers = ("control", "team", "room") if per == "team" else ("control", "room")
    if not card.choice(
        "seen_by", _options(card, "seen_by", *viewers), before.get("seen_by", "control")
    ):
        card.values["seen_by"] = "control"
    if per == "team":
        card.values["for"] = some_teams(card, "for", before.get("for"), holders(card.form.state))
    for name in ("start", "each_turn"):
        _for_each(card, name, before.get(name), per == "team")
    if per == "team":
        card.toggle("tradable", before.get("tradable", True))
    with side_by_side(card) as part:
        for name in ("low", "high"):
            bound = before.get(name)
            card.values[name] = (
                part.text(name, "" if bound is None else str(bound)).strip().replace("−", "-")
            )

    def band(n: int, was: dict[str, Any]) -> dict[str, Any] | None:
        with side_by_side(card) as part:
            name = words(part, f"band {n}", was.get("name"), t("house.form.band_name"))
            least = part.text(f"band from {n}", str(was.get("from", "")), t("field.from"))
        return {"from": least, "name": name} if name else None

    card.values["bands"] = growing(before.get("bands", []), limits.PARTS, band)


def _for_each(card: Card, name: str, before: Any, per_team: bool) -> None:
    """One for all, and then any team or group that differs."""
    own = dict(before) if isinstance(before, dict) else {groups.REST: before}
    usual = own.pop(groups.REST, 0)
    for_all = formula(card, name, usual)
    options = [o for o in with_groups(card.form, holders(card.form.state)) if o[0] != "all"]
    others = amounts(card, f"except {name}", options, own) if per_team else {}
    card.values[name] = (
        {groups.REST: for_all or 0, **others} if others else None if for_all == "" else for_all
    )


def _options(card: Card, name: str, *values: str) -> list[tuple[str, Child]]:
    return [(value, card.t(f"house.form.{name}.{value}")) for value in values]


def _roll_fields(card: Card, before: Any) -> None:
    t, part = card.t, card.part()
    named_first(card, before, "roll")
    with side_by_side(card) as pair:
        dice = card.values["dice"] = formula(pair, "dice", before.get("dice", "1d6"))
        pool = str(before.get("success") or "")
        card.values["success"] = pair.text("success", pool, keys="numeric").strip()
    card.values["for"] = some_teams(card, "for", before.get("for"), holders(card.form.state))
    card.toggle("due", before.get("due", False))
    usual = [
        {"name": _everywhere("outcome.failure")},
        {
            "name": _everywhere("outcome.success"),
            "from": _half_way(str(dice), card.values["success"]),
        },
    ]
    results = before.get("results", usual)
    count = part.stepper("count", len(results), 0, limits.PARTS, t("house.form.result_count"))
    card.add(part.node(css="bare"))
    padded: list[Any] = [*results, *[{}] * limits.PARTS][: max(0, min(count, limits.PARTS))]
    card.values["results"] = [_result(card, n, was) for n, was in enumerate(padded)]

    def modifier(n: int, was: dict[str, Any]) -> dict[str, Any] | None:
        with side_by_side(card) as pair:
            name = words(pair, f"modifier {n}", was.get("name"), t("house.form.modifier_name"))
            amount = formula(
                pair, f"modifier amount {n}", was.get("amount", 1), t("house.form.formula")
            )
        if not name:
            return None
        with side_by_side(card) as pair:
            always = pair.toggle(f"always {n}", was.get("always", False), t("field.always"))
            choice = pair.text(f"choice {n}", was.get("choice") or "", t("house.form.choice"))
        cost = amounts(card, f"cost {n}", changeable(card.form, False, False), was.get("cost", {}))
        return was | {
            "name": name,
            "amount": amount,
            "always": always,
            "choice": choice,
            "cost": cost,
        }

    card.add(h("h3", t("card.change_modifiers")))
    card.values["modifiers"] = growing(before.get("modifiers", []), limits.PARTS, modifier)


def _everywhere(key: str) -> dict[str, str]:
    return {lang: Translator(lang)(key) for lang in LANGUAGES}


def _half_way(written: str, success: str) -> int:
    """Where a success begins, until Control says otherwise."""
    try:
        terms = parse_dice(written[:60])
    except MegakitError:
        return 1
    fixed = (
        term for term in terms if isinstance(term.number, int) and not (success and term.sides)
    )
    return 1 + sum(t.sign * int(t.number) * (t.sides + 1 if t.sides else 2) for t in fixed) // 2


def _result(card: Card, n: int, before: dict[str, Any]) -> dict[str, Any]:
    t, part = card.t, card.part()
    found = {"id": before["id"]} if "id" in before else {}
    if name := words(part, f"result {n}", before.get("name"), t("house.form.result", number=n + 1)):
        found["name"] = name
    if n:
        part.stepper(
            f"from {n}", before.get("from") or 0, -limits.AMOUNT, label=t("house.form.from_total")
        )
        found["from"] = part.values[f"from {n}"]
    found["changes"] = amounts(
        part, f"changes {n}", changeable(card.form), before.get("changes", {})
    )
    card.add(h(".item", part.node(css="bare")))
    return found
