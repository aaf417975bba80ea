"""Making up a track or a roll on the spot, and correcting one."""

from typing import Any

from megakit.core import limits
from megakit.core.text import LANGUAGES, Translator
from megakit.ui.form import Card
from megakit.ui.nodes import Child, Node, h
from ..rules.naming import id_for
from ..rules.state import NARROWEST_FIRST, holders
from ..rules.tables import handful
from .common import HouseForm, growing, named, side_by_side, words

_MOST = limits.TRACK_NUMBER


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
        seen_by = card.values.get("seen_by", track["seen_by"])
        wider = NARROWEST_FIRST.index(seen_by) > NARROWEST_FIRST.index(track["seen_by"])
        card.outlook()
        card.submit(
            question=t(f"house.form.show_to.{seen_by}", name=track["name"]) if wider else None
        )
        label, question = t("action.remove_track"), t("house.form.remove_track", name=track["name"])
        remove = form.enter(label, "remove_track", "danger", track=key)
        card.add(form.confirm(label, f"ask to remove {key}", question, lambda _: remove, "danger"))

    return form.folded("edit_track", fill, id=key)


def correct_roll(form: HouseForm, key: str) -> Node:
    def fill(card: Card) -> None:
        card.correct(lambda inputs: _roll_fields(inputs, form.state["rolls"][key]))
        card.finish()
        card.add(form.enter(form.t("action.remove_roll"), "remove_roll", "danger", roll=key))

    return form.folded("edit_roll", fill, id=key)


def _name(card: Card, before: Any, what: str) -> None:
    """Once it is in, its form opens with it chosen."""
    name = card.values["name"] = words(card, "name", before.get("name")) or None
    card.after = {f"view/open {card.code}": False}
    if name and not before:
        card.after |= {"view/form": f"{what}s", f"view/{what}": id_for(name)}


def _track_fields(card: Card, before: Any) -> None:
    t = card.t
    _name(card, before, "track")
    per = card.choice("per", _options(card, "per", "world", "team"), before.get("per", "world"))
    viewers = ("control", "team", "room") if per == "team" else ("control", "room")
    if not card.choice(
        "seen_by", _options(card, "seen_by", *viewers), before.get("seen_by", "control")
    ):
        card.values["seen_by"] = "control"
    for name in ("start", "each_turn"):
        _for_each(card, name, before.get(name, 0), per == "team", new=not before)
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


def _for_each(
    card: Card, name: str, before: int | dict[str, int], per_team: bool, new: bool
) -> None:
    """One number; or one for each team, where the scenario gave it so."""
    if isinstance(before, dict) and per_team:
        part, teams = card.part(), named(card.form, holders(card.form.state))
        for key, team in teams:
            label = f"{card.t(f'field.{name}')} · {team}"
            part.stepper(f"{name} {key}", before.get(key, 0), -_MOST, _MOST, label)
        card.add(part.node(css="bare"))
        amounts = before | {key: part.values[f"{name} {key}"] for key, _ in teams}
        touched = any(part.get(f"{name} {key}") is not None for key, _ in teams)
        card.values[name] = amounts if touched else None
        return
    card.stepper(name, before if isinstance(before, int) else 0, -_MOST, _MOST)
    if card.get(name) is None and (new or isinstance(before, int)):
        card.values[name] = None


def _options(card: Card, name: str, *values: str) -> list[tuple[str, Child]]:
    return [(value, card.t(f"house.form.{name}.{value}")) for value in values]


def _roll_fields(card: Card, before: Any) -> None:
    t, part = card.t, card.part()
    _name(card, before, "roll")
    with side_by_side(card) as pair:
        dice = card.values["dice"] = pair.text("dice", before.get("dice", "1d6"))
        pool = str(before.get("success") or "")
        card.values["success"] = pair.text("success", pool, keys="numeric").strip()
    usual = [
        {"name": _everywhere("outcome.failure")},
        {"name": _everywhere("outcome.success"), "from": _half_way(dice, card.values["success"])},
    ]
    results = before.get("results", usual)
    count = part.stepper("count", len(results), 1, limits.PARTS, t("house.form.result_count"))
    card.add(part.node(css="bare"))
    padded: list[Any] = [*results, *[{}] * limits.PARTS][: max(1, min(count, limits.PARTS))]
    card.values["results"] = [_result(card, n, was) for n, was in enumerate(padded)]

    def modifier(n: int, was: dict[str, Any]) -> dict[str, Any] | None:
        with side_by_side(card) as pair:
            name = words(pair, f"modifier {n}", was.get("name"), t("house.form.modifier_name"))
            amount = pair.text(f"modifier amount {n}", str(was.get("amount", 1)), t("field.amount"))
        return was | {"name": name, "amount": amount.replace("−", "-")} if name else None

    card.add(h("h3", t("card.change_modifiers")))
    card.values["modifiers"] = growing(before.get("modifiers", []), limits.PARTS, modifier)


def _everywhere(key: str) -> dict[str, str]:
    return {lang: Translator(lang)(key) for lang in LANGUAGES}


def _half_way(written: str, success: str) -> int:
    """Where a success begins, until Control says otherwise."""
    try:
        dice, sides, plus = handful(written[:60])
    except ValueError:
        return 1
    return plus + (1 if success else dice * (sides + 1) // 2 + 1)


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
    tracks = [("", t("house.form.no_change")), *named(card.form, card.form.state["tracks"])]

    def change(m: int, was: Any) -> tuple[str, Any] | None:
        key, amount = was or ("", 1)
        if not (track := part.menu(f"track {n} {m}", tracks, key, t("house.form.changes"))):
            return None
        part.stepper(f"amount {n} {m}", amount, -_MOST, _MOST, t("field.amount"))
        return track, part.values[f"amount {n} {m}"]

    changes = list(before.get("changes", {}).items())
    found["changes"] = dict(growing(changes, len(tracks) - 1, change))
    card.add(h(".item", part.node(css="bare")))
    return found
