"""The Council's crises, resolutions, deployments and seats."""

from functools import partial
from typing import Any, cast

from megakit.house.forms.common import told
from megakit.ui.form import Card, item, section
from megakit.ui.generated import generated
from megakit.ui.nodes import Child, Node, h
from .. import paper
from ..rules import paranoia
from ..rules.crises import crises_due, open_crises
from ..rules.relief import CLAUSES, free_left, mandate_end
from ..rules.seats import seats_to_fill
from ..view import Resolution, View
from .common import SkiesForm, countries, team_options, words

CANDIDATES = 3


def crises(form: SkiesForm) -> Node:
    t, state = form.t, form.state
    lines = []
    for key, crisis in (open_crises(state) | crises_due(state)).items():
        pledged = sum(state["now"]["pledges"].get(key, {}).values())
        if crisis["status"] == "open":
            note = t("skies.form.crisis_costs", paranoia=crisis["paranoia"], pledged=pledged)
            button = form.enter(t("skies.form.resolved"), "resolve_crisis", crisis=key)
        else:
            note = t("skies.form.crisis_planned", paranoia=crisis["paranoia"])
            button = form.enter(t("skies.form.announce"), "open_crisis", css="primary", crisis=key)
        lines.append(item([t("skies.told.crisis", **crisis), h("p.hint", note)], button))
    pledge = generated(form, "pledge") if open_crises(state) else None
    return section(t("skies.form.crises"), lines, pledge, form.folded("add_crisis", _new_crisis))


def _new_crisis(card: Card) -> None:
    card.text("title", label=card.t("skies.form.public_title"))
    card.country()
    card.stepper(
        "paranoia",
        paranoia.steps(card.form.state)["crisis"],
        label=card.t("skies.form.paranoia_a_turn"),
    )
    card.submit()


def resolutions(form: SkiesForm) -> Node | None:
    t = form.t
    folds = [
        form.fold(
            f"resolution {key}",
            f"{t('skies.resolution_name', **resolution)} · {resolution['title']}",
            partial(_resolution, form, resolution),
        )
        for key, resolution in reversed(form.state["resolutions"].items())
    ]
    return section(t("skies.form.resolutions"), folds) if folds else None


def _resolution(form: SkiesForm, resolution: Resolution) -> Node:
    t, number = form.t, resolution["number"]
    card = form.card("write_resolution", number=number)
    card.about(resolution["title"])
    card.country(default=resolution["country"])
    for clause in CLAUSES:
        card.text(clause, resolution["clauses"].get(clause, ""), t(f"field.{clause}"))
    card.stepper("mandate_until", resolution["mandate_until"] or 0)
    card.values["mandate_until"] = card.values["mandate_until"] or None
    # The copy has what is on the form, whether or not it has been entered yet.
    typed: Resolution = {
        **resolution,
        "country": card.values["country"],
        "mandate_until": card.values["mandate_until"],
        "clauses": {clause: card.values[clause] for clause in CLAUSES},
    }
    page = paper.resolution_page(cast(View, form.host.engine.public()), typed, t)
    printable = form.download(t("skies.form.print"), f"{number}.html", page.encode)
    card.add(h(".row.fill", printable, card.button(t("card.enter"), "primary")))
    return card.node()


def relief(form: SkiesForm) -> Node:
    t, state = form.t, form.state
    lines = []
    for key, aid in state["aid"].items():
        if aid["kind"] == "peacekeepers":
            until = max(mandate_end(state, aid["country"]), aid["until"] or state["turn"])
            note = t("skies.form.until_turn", turn=until)
        else:
            note = t(
                "skies.form.paid_by" if aid["sponsor"] else "skies.form.free", nation=aid["sponsor"]
            )
        withdraw = form.enter(t("skies.form.withdraw"), "withdraw_aid", aid=key)
        lines.append(item([t("skies.mission_name", **aid), h("p.hint", note)], withdraw))
    free = t("skies.form.free_left", wfp=free_left(state, "wfp"), unhcr=free_left(state, "unhcr"))
    return section(
        t("skies.form.relief"), h("p.hint", free), lines, form.folded("deploy_aid", _send_aid)
    )


def _send_aid(card: Card) -> None:
    kind = card.choice("kind", words(card.form, ("wfp", "unhcr", "peacekeepers")))
    card.country(
        shortcuts=countries(
            card.form, dict.fromkeys(c["country"] for c in open_crises(card.form.state).values())
        )
    )
    if kind and free_left(card.form.state, kind) <= 0:
        card.choice("sponsor", team_options(card.form))
    card.finish()


def seats(form: SkiesForm) -> Node:
    t, state = form.t, form.state
    elected = {member: seat for member, seat in state["seats"].items() if seat["ends"] is not None}
    lines: list[Child] = []
    for ends in sorted({seat["ends"] or 0 for seat in elected.values()}):
        names = [
            t.country(member) + (f" → {t.country(seat['successor'])}" if seat["successor"] else "")
            for member, seat in elected.items()
            if seat["ends"] == ends
        ]
        lines.append(h("p", h("b", t("skies.form.until_turn", turn=ends), ": "), ", ".join(names)))
    due = seats_to_fill(state)
    return section(
        t("skies.form.seats"),
        lines,
        h("p.notice.warn", t("skies.chore.elections", countries=due)) if due else None,
        form.folded("elect", lambda card: election(card, due or list(elected))),
        form.folded("change_seat", lambda card: _correction(card, list(elected))),
    )


def _correction(card: Card, elected: list[str]) -> None:
    if seat := card.choice("seat", countries(card.form, elected)):
        card.about(seat)
        card.country(default=seat)
        card.stepper("ends", card.form.state["seats"][seat]["ends"] or 1, 1)
    card.finish()


def election(card: Card, vacancies: list[str]) -> None:
    t = card.t
    seat = card.choice("seat", countries(card.form, vacancies), vacancies[0])
    kept = {card.key("seat"): seat}
    card.about(seat)
    ballots: dict[str, Any] = {}
    for n in range(1, CANDIDATES + 1):
        candidate = card.country(f"candidate {n}", label=t("skies.form.candidate", number=n))
        if candidate is None:
            break
        kept[card.key(f"candidate {n}")] = candidate
        votes = card.stepper(f"votes {n}", label=t("skies.form.votes_for", country=candidate))
        twice = isinstance(ballots.get(candidate), int) and card.values[f"votes {n}"] == votes
        ballots[candidate] = ballots[candidate] + votes if twice else card.values[f"votes {n}"]
    card.values = {"seat": seat, "ballots": ballots or None}
    if told(card.form, card.action(), "skies.told.another_round"):
        card.after = kept
    card.finish()
