"""The Security Council desk. Its vote is here; its other business is in `council_business.py`."""

from typing import get_args

from megakit.ui.form import columns, notice, pressed, section
from megakit.ui.nodes import Child, Node, h
from ..board import BALLOT_MARKS, tally
from ..rules import votes
from ..rules.crises import open_crises
from ..rules.state import Vote
from . import council_business as business
from .common import SkiesForm, words

BALLOTS = ("yes", "no", "abstain", "absent")
PAST_SHOWN = 5


def draw(form: SkiesForm) -> Child:
    rest = [
        business.crises(form),
        business.resolutions(form),
        business.relief(form),
        business.seats(form),
    ]
    return _with_the_floor(form, rest)


def in_public(form: SkiesForm) -> Child:
    """What a helper at the Council's table is given."""
    return _with_the_floor(form, [business.resolutions(form), business.seats(form)])


def _with_the_floor(form: SkiesForm, rest: Child) -> Child:
    vote = form.state["vote"]
    behind = [found["title"] for found in reversed(form.state["adjourned"]) if found]
    waiting = notice(form.t("skies.form.adjourned", titles=behind)) if behind else None
    floor = [_voting(form, vote), waiting] if vote else [_new_vote(form), _past_votes(form)]
    return columns(floor, rest)


def _new_vote(form: SkiesForm) -> Node:
    t, card = form.t, form.card("open_vote")
    crises = {key: t.say(crisis["title"]) for key, crisis in open_crises(form.state).items()}
    about, number = None, len(form.state["votes"]) + 1
    card.about(number)
    if crises:
        options = [*crises.items(), ("", t("skies.form.other_business"))]
        card.values["crisis"] = about = card.choice("crisis", options, "") or None
    card.about(number, about)
    usual = crises[about] if about else t("skies.form.draft_number", number=number)
    card.text("title", usual, t("skies.form.public_title"))
    if card.choice("matter", words(form, get_args(votes.Matter)), "substantive") == "substantive":
        card.toggle("concerns_permanent")
    card.submit(t("skies.form.open_vote"))
    return card.node(t("skies.form.new_vote"))


def _voting(form: SkiesForm, vote: Vote) -> Node:
    t, state = form.t, form.state
    card, waiting = form.card("close_vote", draft=vote["entry"]), votes.pending(state, vote)
    cast = {member: vote["votes"].get(member, "pending") for member in state["seats"]}
    heading = h(
        ".ballot",
        h("span.hint", t("skies.form.permanent_note")),
        (h("small", t(f"skies.tally.{b}")) for b in BALLOTS),
    )
    card.add(
        h("p.hint", t(f"option.{vote['matter']}")),
        h(".ballots", heading, (_seat(form, vote, m, b) for m, b in cast.items())),
    )
    card.add(tally(cast, t), h("p.notice", t.say(votes.outlook(state, vote)), role="status"))
    if waiting:
        rest = t("skies.form.rest_vote_yes", count=len(waiting))
        card.add(form.enter(rest, "cast_rest", draft=vote["entry"], vote="yes"))
    if vote["crisis"]:
        card.toggle("resolves_crisis", True)
    close = (
        t("skies.form.close_with_absent", count=len(waiting))
        if waiting
        else t("skies.form.close_vote")
    )
    card.add(
        h(
            ".row.fill",
            form.enter(t("skies.form.withdraw"), "withdraw_vote", draft=vote["entry"]),
            card.button(close, "primary"),
        )
    )
    return card.node(vote["title"])


def _seat(form: SkiesForm, vote: Vote, member: str, cast: str) -> Node:
    t, buttons = form.t, []
    for ballot in BALLOTS:
        fields = {"draft": vote["entry"], "country": member, "vote": ballot}
        button = form.enter(BALLOT_MARKS[ballot], "cast_vote", ballot, **fields)
        button.attributes["aria-label"] = t("skies.told.ballot", countries=member, vote=ballot)
        buttons.append(pressed(button, ballot == cast))
    permanent = form.state["seats"][member]["ends"] is None
    return h(
        ".ballot",
        h("b" if permanent else "span", t.country(member), "*" if permanent else None),
        buttons,
    )


def _past_votes(form: SkiesForm) -> Node | None:
    t = form.t
    lines = []
    for vote in reversed(form.state["votes"][-PAST_SHOWN:]):
        tone = "span.good" if vote["outcome"] == "adopted" else "span.bad"
        lines.append(h("p", h("b", vote["title"]), " ", h(tone, t.say(votes.verdict(vote)))))
    return section(t("skies.form.past_votes"), lines) if lines else None
