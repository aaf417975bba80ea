"""What a team is shown of itself, on its page and on paper. It is only ever given its view."""

from collections.abc import Mapping, Sequence
from typing import Any

from megakit.core.text import Translator
from megakit.house import paper as house
from megakit.house.view import OwnMessage
from megakit.ui.nodes import Child, Node, h, table
from megakit.ui.panels import turn_tag
from .view import OwnNation, OwnUnit, Resolution, SkiesTeamView, View


def facts(view: SkiesTeamView, t: Translator, between: Child = None) -> Child:
    nation = view["nation"]
    missions = [
        f"{t('skies.mission_name', **m)} ({t('skies.status.' + m['status'])})"
        for m in view["missions"]
    ]
    parts: dict[str, Sequence[Child]] = {
        "": [_standing(nation, t)] if nation else [],
        "skies.own.holdings": house.lines(holdings(nation, t)) if nation else [],
        "skies.own.technologies": house.lines(_texts(nation, t)) if nation else [],
        "house.tracks": [house.own_numbers(view, t)],
        "skies.form.missions": [h("p", mission) for mission in missions],
        "skies.own.lasers": lasers([m for m in view["messages"] if "nation" in m], t),
        "skies.paper.world": world(view, t),
    }
    first, *rest = (
        h("section.card", h("h2", t(key)) if key else None, found)
        for key, found in parts.items()
        if any(found)
    )
    return [first, between, rest]


def lasers(messages: Sequence[OwnMessage], t: Translator) -> list[Node]:
    """Newest first."""
    said = ((m["turn"], t(f"skies.told.laser_{m['direction']}", **m)) for m in reversed(messages))
    return [h("p.written", turn_tag(turn, t), text) for turn, text in said]


def to_print(view: SkiesTeamView, t: Translator) -> Child:
    """With a grid to write the allocation in."""
    if not (nation := view["nation"]):
        return facts(view, t)
    boxes = [[t(f"option.{box}"), n or "", ""] for box, n in nation["suggested"].items()]
    before = "skies.paper.suggested" if nation["allocation"] is None else "action.allocate"
    grid = table([t("skies.paper.box"), t(before), t("skies.paper.your_tokens")], boxes)
    return facts(view, t, h("section.to-fill", grid))


def _standing(nation: OwnNation, t: Translator) -> Child:
    incomes = table(
        [t("skies.column.opinion"), *nation["incomes"]],
        [[t("skies.column.income"), *nation["incomes"].values()]],
    )
    left = [
        f"{t(f'option.{box}')} {max(0, put - nation['spent'].get(box, 0))}/{put}"
        for box, put in (nation["allocation"] or {}).items()
    ]
    allocation = h("p", t("skies.form.left_of"), " ", ", ".join(left)) if left else None
    return [h("h2", t("skies.paper.standing", **nation)), allocation, h(".incomes", incomes)]


def holdings(nation: OwnNation, t: Translator) -> house.Facts:
    base = nation["base"]
    found = {
        "skies.paper.units": [_unit(unit, t) for unit in nation["units"]],
        "skies.form.base": [
            t.country(base["country"]),
            base["place"],
            f"{t('skies.dial.defence')} {base['defence']}",
        ],
        "skies.paper.facilities": [
            f"{t(f'skies.dial.{name}')} {count}" for name, count in nation["facilities"].items()
        ],
        "skies.column.reports": [t.say(report["name"]) for report in nation["reports"]],
        "skies.paper.cards": [
            t("skies.form.card_name", **card) + (" ✓" if card["researched"] else "")
            for card in nation["cards"]
        ],
        "option.building": [t.say(project) for project in nation["projects"]],
        "option.allied": [t.country(ally) for ally in nation["allies"]],
    }
    return [(t(key), ", ".join(filter(None, items))) for key, items in found.items()]


def _texts(nation: OwnNation, t: Translator) -> house.Facts:
    held = (*nation["reports"], *nation["cards"])
    return list({t.say(own["name"]): t.say(own["text"]) for own in held if own["text"]}.items())


def unit_label(unit: Mapping[str, Any], t: Translator) -> str:
    """Where its nation goes without saying."""
    return f"{t.say(unit['kind'], '@option')} {unit['number']}"


def place_name(kind: str, place: str | None, t: Translator) -> str:
    if place is None:
        return t("skies.form.at_home")
    return t.say(place, "@option" if kind == "fleet" else "country")


def _unit(unit: OwnUnit, t: Translator) -> str:
    name, place = unit_label(unit, t), unit["place"]
    notes = [place_name(unit["kind"], place, t)] if place else []
    notes += ["✗" * unit["hits"]] if unit["hits"] else []
    return f"{name} ({' '.join(notes)})" if notes else name


def world(public: View, t: Translator) -> list[Node]:
    seats = [
        f"{t.country(member)} ({t('board.turn_short', turn=ends)})"
        for member, ends in public["seats"].items()
        if ends
    ]
    told = [code for code, nation in public["nations"].items() if nation["gone_public"]]
    crises = [t("skies.told.crisis", **crisis) for crisis in public["crises"]]
    mandates = [_resolution_line(written, t) for written in public["resolutions"]]
    return house.lines(
        [
            (t("skies.paranoia"), f"{public['paranoia']} / {public['panic_at']}"),
            (t("skies.board.gone_public"), t.say(told, "country")),
            (t("skies.form.crises"), "; ".join(crises)),
            (t("skies.form.seats"), ", ".join(seats)),
            (t("skies.form.resolutions"), "; ".join(mandates)),
        ]
    )


def _resolution_line(written: Resolution, t: Translator) -> str:
    name = t("skies.resolution_name", **written)
    if not written["mandate_until"]:
        return name
    until = t("skies.form.until_turn", turn=written["mandate_until"])
    return f"{name} ({t.say(written['country'], 'country')}, {until.lower()})"
