"""Phase 6: every nation's opinion roll, one tap each."""

from megakit.core.events import Entry
from megakit.ui.form import Card, notice
from megakit.ui.nodes import Child, Node, h
from megakit.ui.rolls import add_dice
from ..rules import paranoia, tokens
from ..rules.missions import open_missions
from ..rules.opinion import OUTCOMES, change_for, recounted
from ..rules.state import State, income_at, nations_in
from ..view import TOP_LEVEL
from .common import SkiesForm, countries, let_succeed


def draw(form: SkiesForm) -> Child:
    t, state = form.t, form.state
    warning = None
    if still_open := [mission["country"] for mission in open_missions(state).values()]:
        button = let_succeed(form, t("skies.form.rest_succeed"), "settle_missions")
        warning = h(
            ".stack", notice(t("skies.form.missions_not_counted", countries=still_open)), button
        )
    grid = h(".columns", (_nation(form, code) for code in nations_in(state)), data_card="grid")
    return [warning, grid, form.folded("go_public", _going_public)]


def replaced_by(state: State, entry: Entry) -> int | None:
    if entry.action != "opinion_roll" or entry.turn != state["turn"]:
        return None
    latest = state["now"]["rolls"].get(entry.fields["nation"])
    return latest["entry"] if latest and latest["entry"] != entry.id else None


def _nation(form: SkiesForm, code: str) -> Node:
    t, state = form.t, form.state
    nation, change = state["nations"][code], state["now"]["opinion_changes"].get(code)
    if nation["opinion"] == 0:
        return _new_government(form, code)
    card = form.card("opinion_roll", nation=code)
    level = h("span", t("skies.board.opinion"), " ", h("b.big", nation["opinion"]))
    card.add(
        h(
            ".heading",
            h("h2", t.country(code), None if change is None else h("span.good", " ✓")),
            level,
        )
    )

    def inputs() -> None:
        if tokens.left_in(state, code, "media") is None:
            paid = tokens.purse_of(state, code)["spent"].get("media", 0)
            card.stepper("media", paid, high=tokens.MOST_MEDIA, label=t("modifier.media"))
        add_dice(card)

    if change is None:
        inputs()
        return card.node()
    outcome, income = OUTCOMES[max(-2, min(1, change))], income_at(nation, nation["opinion"])
    card.add(h("p", t("skies.form.rolled", outcome=outcome, income=income)))
    card.add(_late_news(form, code))
    card.values["replaces"] = f"government-{code}" not in state["now"]["used"]
    again = f"roll again {code}"
    card.after = {f"view/open {again}": False}
    card.add(form.fold(again, t("skies.form.roll_again"), lambda: None))
    if form.draft.get(f"view/open {again}"):
        inputs()
    return card.node()


def _late_news(form: SkiesForm, code: str) -> Child:
    """If the modifiers have changed since the roll, one tap counts the same die again."""
    if (total := recounted(form.state, code)) is None:
        return None
    t, before = form.t, form.state["now"]["rolls"][code]
    card = form.card("opinion_roll", nation=code)
    card.scope += " recount"
    card.values |= {"die": before["die"], "replaces": True}
    outcome = OUTCOMES[change_for(before["die"] + total)]
    return [
        notice(t("skies.form.since_the_roll", was=before["total"], now=total)),
        card.button(t("skies.form.recount", die=before["die"], outcome=outcome), "primary"),
    ]


def _new_government(form: SkiesForm, code: str) -> Node:
    t, card = form.t, form.card("install_government", nation=code)
    levels = [card.button(level, level=level) for level in range(1, TOP_LEVEL + 1)]
    card.add(notice(t("skies.form.choose_level", nation=code), "bad"), h(".row.fill", levels))
    card.add(_late_news(form, code))
    return card.node(t.country(code))


def _going_public(card: Card) -> None:
    form, state = card.form, card.form.state
    card.choice(
        "nation",
        countries(form, (code for code in nations_in(state) if code not in state["gone_public"])),
    )
    card.stepper(
        "paranoia", 0 if state["gone_public"] else paranoia.steps(state)["first_disclosure"]
    )
    card.finish()
