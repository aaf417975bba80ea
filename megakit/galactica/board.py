"""Battlestar Galactica's public board. The forms borrow its tracks and its map."""

from megakit.core.text import Translator
from megakit.ui import charts
from megakit.ui.nodes import Child, Node, h
from megakit.ui.panels import news_panel, panel, simulated_tag
from .view import (
    AREAS,
    AT_RISK,
    HIGHEST,
    KOBOL,
    LAST_BOARDING_SPACE,
    LAST_JUMP_SPACE,
    LOCATION_TOKENS,
    RED_ZONE,
    RESOURCES,
    SLEEPER_DISTANCE,
    PublicPlayer,
    View,
    damage_points,
)

COLOURS = {
    "fuel": charts.AMBER,
    "food": charts.GREEN,
    "morale": charts.VIOLET,
    "population": charts.BLUE,
}


def draw(public: View, t: Translator, join: Node | None) -> Node:
    space = None
    if public["space"]:
        areas = [h(f".bsg-area.at{area}", area_contents(public, area, t)) for area in AREAS]
        space = panel("bsg-space", t("galactica.label.space"), ring(areas), _effects(public, t))
    return h(
        f".board.bsg.{public['depth']}",
        h(
            ".bsg-top",
            h("h1", t.say(public["title"])),
            simulated_tag(public, t),
            _headline(public, t),
        ),
        h("section.bsg-dials.panel", [_dial(public, name, t) for name in RESOURCES]),
        h(
            "section.bsg-voyage.panel",
            h("h2", t("galactica.label.track")),
            jump_track(public, t),
            h("h2", t("galactica.board.distance", distance=public["distance"])),
            distance_track(public, t),
        ),
        panel("bsg-history", t("galactica.board.history"), _history(public, t)),
        space,
        h(
            ".bsg-side",
            panel("bsg-crew", t("form.crew"), [seat(public, one, t) for one in public["players"]]),
            h(
                "section.bsg-ship.panel",
                h("h2", t("galactica.label.boarding")),
                boarding_track(public, t),
                h("h2", t("galactica.board.damage", count=len(public["damaged"]))),
                _locations(public, t),
            ),
            _stock(public, t),
        ),
        h(".bsg-foot", news_panel(public, t), join),
    )


def summary(public: View, t: Translator) -> list[tuple[str, str]]:
    playing = t(f"galactica.character.{public['current']}")
    lines = [
        (t("field.turn"), f"{public['turn']} · {playing}"),
        *((t(f"galactica.resource.{name}"), str(public["resources"][name])) for name in RESOURCES),
        (t("galactica.label.track"), f"{public['jump_track']}/{LAST_JUMP_SPACE}"),
        (t("galactica.label.distance"), f"{public['distance']}/{KOBOL}"),
        *(
            (t(f"galactica.title.{title}"), t(f"galactica.character.{holder}"))
            for title, holder in public["titles"].items()
        ),
        (t("form.damage"), t.say(public["damaged"] or None, "@galactica.place")),
        (t("galactica.ships.centurion"), str(len(public["centurions"]))),
    ]
    if public["winner"]:
        lines.append((t("galactica.label.result"), verdict(public, t)))
    return lines


def verdict(public: View, t: Translator) -> str:
    return t("galactica.told.ended", winner=public["winner"], ending=public["ending"])


def jump_track(public: View, t: Translator) -> Node:
    labels = {0: t("galactica.board.start"), LAST_JUMP_SPACE: t("action.jump")}
    labels |= {space: f"−{lost}" for space, lost in AT_RISK.items()}
    cells = [
        _cell(
            labels.get(space, "·"), space, public["jump_track"], "risk" if space in AT_RISK else ""
        )
        for space in range(LAST_JUMP_SPACE + 1)
    ]
    return h(".bsg-track.jump", cells)


def distance_track(public: View, t: Translator) -> Node:
    labels = {SLEEPER_DISTANCE: t("galactica.board.sleeper"), KOBOL: "Kobol"}
    reached = min(public["distance"], KOBOL)
    cells = [
        _cell(labels.get(step, str(step)), step, reached, "wide" if step in labels else "")
        for step in range(KOBOL + 1)
    ]
    return h(".bsg-track", cells)


def boarding_track(public: View, t: Translator) -> Node:
    labels = {0: t("galactica.board.start"), LAST_BOARDING_SPACE: t("galactica.board.lost")}
    cells = []
    for space in range(LAST_BOARDING_SPACE + 1):
        here = public["centurions"].count(space)
        marks = [h("i.bsg-mark.centurion", aria_label=t("galactica.ship.centurion"))] * here
        cells.append(h("span.hit" if here else "span", marks or labels.get(space, space)))
    return h(".bsg-track.boarding", cells)


def ring(areas: list[Node]) -> Node:
    """The six areas as they lie on the table, with Galactica's nose to the left."""
    return h(".bsg-ring", areas, h(".bsg-hull", "GALACTICA"))


def area_contents(public: View, area: int, t: Translator) -> Child:
    ships = [
        _ship("basestar", _basestar(name, star["damage"], t))
        for name, star in public["basestars"].items()
        if star["area"] == area
    ]
    ships += [
        _ship(ship, [h("b", count), " ", t(f"galactica.short.{ship}")])
        for ship, count in public["space"][area].items()
        if count
    ]
    ships += [
        _ship("viper", t(f"galactica.character.{one['character']}"))
        for one in public["players"]
        if one["area"] == area
    ]
    return [h("small", t(f"galactica.area.{area}")), ships]


def who(character: str, player: str, t: Translator) -> str:
    return " · ".join(filter(None, (t(f"galactica.character.{character}"), player)))


def seat(public: View, one: PublicPlayer, t: Translator) -> Node:
    character, place = one["character"], one["location"]
    tags = [
        h("span.tag.warn", t(f"galactica.title.{title}"))
        for title, holder in public["titles"].items()
        if holder == character
    ]
    if one["revealed"]:
        tags.append(h("span.tag.bad", "Cylon"))
    elif place in ("brig", "sickbay", "stranded"):
        tags.append(h("span.tag.bad", t(f"galactica.place.{place}")))
    playing = character == public["current"] and not public["over"]
    name = h("b", t(f"galactica.character.{character}"))
    return h(".bsg-seat.now" if playing else ".bsg-seat", name, h("span.who", one["name"]), tags)


def _headline(public: View, t: Translator) -> Node:
    if public["winner"]:
        winner, why = public["winner"], h("small", t(f"galactica.ending.{public['ending']}"))
        return h(f".banner.{winner}", t(f"galactica.winner.{winner}"), " ", why)
    alert = None
    if public["jump_track"] == LAST_JUMP_SPACE:
        alert = t("galactica.todo.jump")
    elif public["sleeper_due"]:
        alert = t("action.sleeper_phase")
    elif public["distance"] >= KOBOL:
        alert = t("galactica.todo.final")
    playing = t("galactica.board.turn", turn=public["turn"], character=public["current"])
    return h(".bsg-now", alert and h("span.warn", alert), h("b", playing))


def _dial(public: View, name: str, t: Translator) -> Node:
    value, red = public["resources"][name], RED_ZONE[name]
    low = value <= red
    style = f"--value:{value};--red:{red};--most:{HIGHEST};--colour:{COLOURS[name]}"
    warning = h("small", t("galactica.board.red")) if low else None
    return h(
        ".bsg-dial.low" if low else ".bsg-dial",
        h(".face", h("i"), h("b", value), warning),
        h("span", t(f"galactica.resource.{name}")),
        style=style,
        data_card=name,
    )


def _cell(label: str, position: int, reached: int, css: str) -> Node:
    progress = "here" if position == reached else "passed" if position < reached else ""
    return h(f"span.{progress}.{css}", label, aria_current="step" if position == reached else None)


def resource_chart(public: View, t: Translator) -> charts.Figure:
    series = {
        t(f"galactica.resource.{name}"): {row["turn"]: row[name] for row in public["history"]}
        for name in RESOURCES
    }
    drawn = charts.labelled(series, (0, HIGHEST), [COLOURS[name] for name in RESOURCES], 5)
    drawn["layout"]["shapes"] = [
        {"type": "line", "x0": leg["turn"], "x1": leg["turn"], "y0": 0, "y1": HIGHEST}
        | {"line": {"color": charts.SLATE, "width": 1, "dash": "dot"}}
        for leg in public["route"]
        if leg["destination"] != "discovery"
    ]
    return drawn


def _history(public: View, t: Translator) -> Node:
    return charts.chart(resource_chart(public, t), t("galactica.board.history"))


def moments(public: View, t: Translator) -> dict[str, str]:
    found = {
        f"jump {number}": t("galactica.moment.jump")
        for number, leg in enumerate(public["route"])
        if leg["destination"] != "discovery"
    }
    for one in public["players"]:
        if one["revealed"]:
            found[one["character"]] = t("galactica.moment.cylon", character=one["character"])
    return found | ({"ending": verdict(public, t)} if public["winner"] else {})


def _ship(kind: str, text: Child) -> Node:
    return h(f"span.bsg-piece.{kind}", h(f"i.bsg-mark.{kind}"), text)


def _basestar(name: str, tokens: list[str], t: Translator) -> str:
    return f"{t('galactica.short.basestar')} {name.upper()}{' ✕' * damage_points(tokens)}"


def _effects(public: View, t: Translator) -> Child:
    cards = [h("span.tag.bad", t(f"galactica.attack_card.{card}")) for card in public["effects"]]
    return h(".bsg-effects", cards) if cards else None


def _locations(public: View, t: Translator) -> Node:
    return h(
        ".bsg-locations",
        (
            h("span.hit" if place in public["damaged"] else "span", t(f"galactica.place.{place}"))
            for place in LOCATION_TOKENS
        ),
    )


def _stock(public: View, t: Translator) -> Node:
    numbers = {
        "ships.viper": public["vipers"]["reserve"],
        "board.in_repair": public["vipers"]["damaged"],
        "ships.raptor": public["raptors"]["reserve"],
        "board.nukes": public["nukes"],
    }
    figures = [h("p", h("b", n), t(f"galactica.{key}")) for key, n in numbers.items()]
    return h("section.bsg-stock.panel", h("div", figures), aria_label=t("galactica.board.reserve"))
