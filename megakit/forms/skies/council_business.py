"""The Council's crises, resolutions, deployments and seats."""

from functools import partial

from megakit import paper
from megakit.forms.form import item, section
from megakit.forms.skies.common import SkiesForm, countries, team_options, words
from megakit.skies import paranoia
from megakit.skies.crises import crises_due, open_crises
from megakit.skies.relief import CLAUSES, free_left, mandate_end
from megakit.skies.seats import seats_to_fill
from megakit.skies.state import Resolution
from megakit.ui.nodes import Child, Node, h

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
    titles = [(key, t.say(crisis["title"])) for key, crisis in open_crises(state).items()]
    pledge = form.generated("pledge", nation=team_options(form), crisis=titles) if titles else None
    return section(
        t("skies.form.crises"),
        lines,
        pledge,
        form.fold("add_crisis", t("action.add_crisis"), lambda: _new_crisis(form)),
    )


def _new_crisis(form: SkiesForm) -> Node:
    card = form.card("add_crisis")
    card.text("title", label=form.t("skies.form.public_title"))
    card.country()
    card.stepper(
        "paranoia", paranoia.step(form.state, "crisis"), label=form.t("skies.form.paranoia_a_turn")
    )
    card.submit()
    return card.node()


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
    card.country(default=resolution["country"])
    for clause in CLAUSES:
        card.text(clause, resolution["clauses"].get(clause, ""), t(f"skies.clause.{clause}"))
    card.stepper("mandate_until", resolution["mandate_until"] or 0)
    card.values["mandate_until"] = card.values["mandate_until"] or None
    public = dict(form.keeper.game.public(form.state))
    # The copy has what is on the form, whether or not it has been entered yet.
    typed = {name: card.values[name] for name in ("country", "mandate_until")}
    typed["clauses"] = {clause: card.values[clause] for clause in CLAUSES}
    public["resolutions"] = [{**resolution, **typed}]
    printable = form.download(
        t("skies.form.print"),
        f"{number}.html",
        lambda: paper.resolution(public, number, t).encode(),
    )
    card.add(h(".row.fill", printable, card.button(t("card.enter"), "primary")))
    return card.node()


def relief(form: SkiesForm) -> Node:
    t, state = form.t, form.state
    lines = []
    for key, aid in state["aid"].items():
        if aid["kind"] == "peacekeepers":
            note = t(
                "skies.form.until_turn",
                turn=max(mandate_end(state, aid["country"]), aid["until"] or state["turn"]),
            )
        else:
            note = (
                t("skies.form.paid_by", nation=aid["sponsor"])
                if aid["sponsor"]
                else t("skies.form.free")
            )
        name = t("skies.mission_name", kind=aid["kind"], country=aid["country"])
        lines.append(
            item(
                [name, h("p.hint", note)],
                form.enter(t("skies.form.withdraw"), "withdraw_aid", aid=key),
            )
        )
    free = t("skies.form.free_left", wfp=free_left(state, "wfp"), unhcr=free_left(state, "unhcr"))
    return section(
        t("skies.form.relief"),
        h("p.hint", free),
        lines,
        form.fold("deploy_aid", t("action.deploy_aid"), lambda: _send_aid(form)),
    )


def _send_aid(form: SkiesForm) -> Node:
    card = form.card("deploy_aid")
    kind = card.choice("kind", words(form, ("wfp", "unhcr", "peacekeepers")))
    card.country(
        shortcuts=countries(
            form, dict.fromkeys(c["country"] for c in open_crises(form.state).values())
        )
    )
    if kind and free_left(form.state, kind) <= 0:
        card.choice("sponsor", team_options(form))
    card.outlook()
    card.submit()
    return card.node()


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
        form.fold("elect", t("action.elect"), lambda: _election(form, due or list(elected))),
        form.fold("change_seat", t("action.change_seat"), lambda: _correction(form, list(elected))),
    )


def _correction(form: SkiesForm, elected: list[str]) -> Node:
    card = form.card("change_seat")
    if seat := card.choice("seat", countries(form, elected)):
        card.country(default=seat)
        card.stepper("ends", form.state["seats"][seat]["ends"] or 1, 1)
    card.outlook()
    card.submit()
    return card.node()


def _election(form: SkiesForm, vacancies: list[str]) -> Node:
    t, card = form.t, form.card("elect")
    seat = card.choice("seat", countries(form, vacancies), vacancies[0])
    ballots = {}
    for n in range(1, CANDIDATES + 1):
        candidate = card.country(f"candidate {n}", label=t("skies.form.candidate", number=n))
        if candidate is None:
            break
        card.stepper(f"votes {n}", label=t("skies.form.votes_for", country=candidate))
        ballots[candidate] = card.values[f"votes {n}"]
    card.values = {"seat": seat, "ballots": ballots or None}
    card.outlook()
    card.submit()
    return card.node()
