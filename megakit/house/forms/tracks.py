"""Changing a track, and transfers between teams."""

from megakit.core import limits
from megakit.ui.form import Card
from megakit.ui.inputs import Options
from megakit.ui.nodes import Child, Node, h
from ..paper import track_line
from ..rules.state import Track
from ..rules.tracks import band_at, owners
from ..view import WORLD
from . import inventing, trades
from .common import MOST_BUTTONS, HouseForm, named, picker, with_groups

QUICK = (1, 2, 3, 4, 5, 10)


def draw(form: HouseForm) -> Child:
    tracks = form.state["tracks"]
    if not tracks:
        return inventing.new_track(form)
    key, tabs = picker(form, "track", named(form, tracks))
    more = [
        h("p.hint", track_line(form.state, tracks[key], form.t)),
        trades.for_control(form),
        inventing.correct_track(form, key),
        inventing.new_track(form),
    ]
    return [tabs, h(".columns.two", _cards(form, key), h(".stack", more))]


def _cards(form: HouseForm, key: str) -> Node:
    t, track, card = form.t, form.state["tracks"][key], form.card("change_track", track=key)
    if track["per"] == "world":
        card.add(h("p", h("b.big", _reading(form, track, WORLD))))
        team = None
    else:
        own = {team: form.state["teams"][team] for team in owners(form.state, track)}
        several = [o for o in with_groups(form, own) if o[0] not in own] if len(own) > 1 else []
        team = card.choice("team", [*_teams(form, track), *several], most=MOST_BUTTONS)
        card.about(team)
    signed = [*QUICK, *(-amount for amount in QUICK)]
    card.add(h(".faces.amounts", (card.button(h("b", f"{n:+d}"), amount=n) for n in signed)))
    card.add(form.fold("other amount", t("house.form.other_amount"), lambda: _other(card)))
    if team in track["values"] and len(track["values"]) > 1:
        card.add(_transfer(form, card, track, str(team)))
    return card.node(t.say(track["name"]))


def _other(card: Card) -> Node:
    part = card.part()
    part.stepper("amount", 0, -limits.TRACK_NUMBER, limits.TRACK_NUMBER)
    card.values["reason"] = part.text("reason", label=card.t("house.form.secret_reason")) or None
    part.values |= card.values
    if part.values["amount"]:
        part.outlook()
    part.submit()
    return part.node()


def _transfer(form: HouseForm, change: Card, track: Track, team: str) -> Node:
    """It shares the card's inputs, so that choosing the team is one tap for both."""
    t, card = form.t, change.part()
    card.code, card.values = "transfer", {"track": change.values["track"], "team": team}
    others = [(key, label) for key, label in _teams(form, track) if key != team]
    giver = form.state["teams"][team]["name"]
    if to := card.choice(
        "to", others, label=t("house.form.transfer_to", team=giver), most=MOST_BUTTONS
    ):
        card.add(
            h(".faces.amounts", (card.button(h("b", f"→ {n}"), amount=n, to=to) for n in QUICK))
        )
        part = card.part()
        part.stepper("sum", 0, 0, limits.TRACK_NUMBER, t("house.form.another_sum"))
        card.values["amount"] = part.values["sum"]
        card.add(
            part.node(css="bare"),
            card.button(t("action.transfer"), "primary", to=to) if part.values["sum"] else None,
        )
    return card.node()


def _teams(form: HouseForm, track: Track) -> Options:
    return [
        (key, f"{name} · {_reading(form, track, key)}")
        for key, name in named(form, {k: form.state["teams"][k] for k in owners(form.state, track)})
    ]


def _reading(form: HouseForm, track: Track, owner: str) -> str:
    band = band_at(track, value := track["values"][owner])
    return f"{value} ({form.t.say(band)})" if band else str(value)
