"""Phase 6: every nation's opinion roll, one tap each."""

from megakit.forms.form import notice
from megakit.forms.rolls import add_dice
from megakit.forms.skies.common import SkiesForm, countries
from megakit.skies import paranoia, tokens
from megakit.skies.missions import open_missions
from megakit.skies.opinion import OUTCOMES
from megakit.skies.state import TOP_LEVEL, income_at, teams
from megakit.ui.nodes import Child, Node, h


def draw(form: SkiesForm) -> Child:
    t, state = form.t, form.state
    warning = None
    if still_open := [mission["country"] for mission in open_missions(state).values()]:
        button = form.enter(t("skies.form.rest_succeed"), "settle_missions")
        warning = h(
            ".stack", notice(t("skies.form.missions_not_counted", countries=still_open)), button
        )
    grid = h(".columns", (_nation(form, code) for code in teams(state)), data_card="grid")
    return [
        warning,
        grid,
        form.fold("go_public", t("action.go_public"), lambda: _going_public(form)),
    ]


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
            card.stepper("media", 0, high=tokens.MOST_MEDIA, label=t("modifier.media"))
        add_dice(card)

    if change is None:
        inputs()
        return card.node()
    card.add(
        h(
            "p",
            t(
                "skies.form.rolled",
                outcome=OUTCOMES[max(-2, min(1, change))],
                income=income_at(nation, nation["opinion"]),
            ),
        )
    )
    again = f"roll again {code}"
    card.after = {f"view/open {again}": False}
    card.add(form.fold(again, t("skies.form.roll_again"), lambda: None))
    if form.draft.get(f"view/open {again}"):
        inputs()
    return card.node()


def _new_government(form: SkiesForm, code: str) -> Node:
    t, card = form.t, form.card("install_government", nation=code)
    levels = [card.button(level, level=level) for level in range(1, TOP_LEVEL + 1)]
    card.add(notice(t("skies.form.choose_level", nation=code), "bad"), h(".row.fill", levels))
    return card.node(t.country(code))


def _going_public(form: SkiesForm) -> Node:
    state, card = form.state, form.card("go_public")
    card.choice(
        "nation",
        countries(form, (code for code in teams(state) if code not in state["gone_public"])),
    )
    card.stepper(
        "paranoia", 0 if state["gone_public"] else paranoia.step(state, "first_disclosure")
    )
    card.outlook()
    card.submit()
    return card.node()
