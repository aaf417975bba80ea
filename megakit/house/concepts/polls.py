"""Votes, sealed orders and bids: for Control, for a council's helper, and on a team's page."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from megakit.core.events import Entry
from megakit.core.rules import actions_in
from megakit.core.text import ENGLISH, Message, Translator, msg
from megakit.core.upgrades import new_fields
from megakit.parts.forms import Job
from megakit.reading.workbook import sheet_of
from megakit.ui.form import Card, Draw, Form, columns, item, notice, pressed, section
from megakit.ui.nodes import Child, Node, h
from .. import paper
from ..board import latest_poll, poll_table
from ..concept import Concept
from ..forms.common import (
    MOST_BUTTONS,
    Glance,
    HouseForm,
    by_language,
    formula,
    glance,
    named,
    side_by_side,
    some_teams,
)
from ..rules import groups, meanings, polls
from ..rules.naming import at, id_for, require_free
from ..rules.state import PRESS, HouseState, Poll, Question, Team, Thing, Track, playing
from ..rules.tables import HouseTables, PollTable
from ..rules.turn import Chore
from ..view import TeamView, Words

PAST_SHOWN = 10


def draw(form: HouseForm, is_control: bool = True) -> Child:
    t, state = form.t, form.state
    now = [_open(form, key, poll, is_control) for key, poll in polls.still_open(state).items()]
    closed = [(k, poll) for k, poll in state["polls"].items() if poll["result"]][::-1]
    past = [
        form.fold(
            f"poll {key}", t.say(poll["question"]), partial(_closed, form, key, is_control), n == 0
        )
        for n, (key, poll) in enumerate(closed[:PAST_SHOWN])
    ]
    ready = [
        item(t.say(poll["question"]), form.enter(t("house.form.ask"), "open_poll", id=key))
        for key, poll in state["ready_polls"].items()
        if key not in polls.still_open(state)
    ]
    more = [
        section(t("house.form.ready_polls"), ready) if ready else None,
        new_poll(form, is_control),
    ]
    return columns([now, more], past)


def for_a_helper(form: HouseForm, folded: bool = False) -> Child:
    """Its state is `jobs.ballots`."""
    if folded and not polls.still_open(form.state):
        return form.fold("polls", form.t("form.polls"), partial(draw, form, False))
    return draw(form, is_control=False)


def new_poll(form: HouseForm, is_control: bool = True) -> Node:
    return form.folded("open_poll", partial(open_poll, is_control=is_control))


def open_poll(card: Card, is_control: bool = True) -> None:
    t, teams = card.t, playing(card.form.state)
    card.after = {"view/open open_poll": False, "view/form": "polls"}
    card.text("question", lines=2)
    usual = [by_language(msg("option.yes")), by_language(msg("option.no"))]
    shown = "\n".join(map(t.say, usual))
    label = t("house.form.options" if is_control else "house.form.helpers_options")
    typed = card.text("options", shown, label, lines=3)
    card.values["options"] = usual if typed == shown else typed
    voters = card.values["voters"] = some_teams(card, "voters", None, teams) or None
    if voters and not is_control:  # a group may have a hidden member
        card.values["voters"] = [k for k, team in teams.items() if groups.is_among(voters, k, team)]
    with side_by_side(card) as part:
        card.values["needs"] = part.text("needs")
        card.values["weight"] = formula(part, "weight", 1) if is_control else None
    card.toggle("secret", label=t("house.form.secret_ballot"))
    if card.values["question"] and (is_control or typed.strip(" ;\n")):
        card.outlook(results=False)
        card.submit(t("house.form.ask"))


def _open(form: HouseForm, key: str, poll: Poll, is_control: bool) -> Node:
    t, state, card = form.t, form.state, form.card("close_poll", poll=key)
    voters, result = polls.voters_of(state, poll), polls.counted(state, poll)
    missing = [team for team in voters if team not in poll["ballots"]]
    card.add(h("p", t("house.poll.answered", count=len(voters) - len(missing), voters=len(voters))))
    if missing:
        card.add(h("p.warn.few-lines", t("house.poll.missing", teams=groups.said(state, missing))))
    card.add(
        form.fold(f"hands {key}", t("house.form.hands"), partial(_hands, form, key, is_control))
    )
    if is_control or not poll["secret"]:
        tallies = partial(paper.tallies, state, poll, result, t)
        card.add(form.fold(f"so far {key}", t("house.form.so_far"), tallies))
    if result["why"] == "tie" and (is_control or not (poll["secret"] and missing)):
        tied = [(option[ENGLISH], t.say(option)) for option in polls.leaders(poll, result)]
        card.optional("winner", t("house.form.stay_tied"), tied, t("house.form.break_tie"))
    keep = card.button(t("house.form.close_and_keep"), reveal=False)
    if polls.unseen_weights(state, poll):
        show = card.button(t("house.form.close_and_name"), "primary", reveal=True, totals=False)
    else:
        show = card.button(t("house.form.close_and_show"), "primary", reveal=True)
    if not poll["options"]:  # sealed orders are seldom for the room
        show = form.asking(show, t("house.form.show_answers"))
    card.add(h(".row.fill", keep, show if polls.is_known(state, poll) else None))
    return card.node(t.say(poll["question"]))


def _hands(form: HouseForm, key: str, is_control: bool) -> Child:
    """A row for each voter; or, for many or for free text, one at a time."""
    t, state, poll = form.t, form.state, form.state["polls"][key]
    voters = named(form, {team: state["teams"][team] for team in polls.voters_of(state, poll)})
    given = poll["ballots"] if is_control or not poll["secret"] else {}
    options = [(option[ENGLISH], t.say(option)) for option in poll["options"]]

    def buttons(team: str) -> Node:
        card = form.card("cast_ballot", poll=key, team=team)
        return _answers(card, poll["options"], given.get(team))

    others = [
        form.enter(label, "cast_others", poll=key, choice=choice) for choice, label in options
    ]
    is_missing = any(team not in poll["ballots"] for team, _ in voters)
    rest = (
        h(".field", h("span", t("action.cast_others")), h(".row.fill", others))
        if others and is_missing
        else None
    )
    if options and len(voters) <= MOST_BUTTONS:
        return h(
            ".stack.compact", (h(".field", h("span", n), buttons(team)) for team, n in voters), rest
        )
    card = form.card("cast_ballot", poll=key)
    ticked = [(team, [n, " ✓" if team in poll["ballots"] else None]) for team, n in voters]
    card.about(team := card.choice("team", ticked, most=MOST_BUTTONS))
    if team and options:
        card.add(buttons(team))
    elif team:
        card.text("choice", given.get(team, ""), lines=2)
        card.submit()
    return [card.node(), rest]


def _answers(card: Card, options: list[Words], given: str | None) -> Node:
    buttons = (
        (card.button(card.t.say(o), choice=o[ENGLISH]), o[ENGLISH] == given) for o in options
    )
    return h(".row.fill", (pressed(*pair) for pair in buttons))


def _closed(form: HouseForm, key: str, is_control: bool) -> Child:
    t, poll = form.t, form.state["polls"][key]
    assert poll["result"] is not None
    secrets = polls.unseen_weights(form.state, poll)

    def button(label: str, reveal: bool, totals: bool) -> Node:
        return form.enter(t(label), "reveal_poll", poll=key, reveal=reveal, totals=totals)

    if poll["shown"] == "nothing":
        label = "house.form.name_winner" if secrets else "house.form.reveal"
        question = "house.form.show_to.room" if poll["options"] else "house.form.show_answers"
        buttons = [
            form.asking(button(label, True, not secrets), t(question, name=poll["question"]))
        ]
    else:
        buttons = [button("house.form.take_down", False, False)]
    if poll["shown"] == "winner" and not poll["result"]["had_hidden"]:
        question = "house.form.show_weights" if secrets else "house.form.show_to.totals"
        asked = t(question, names=secrets, name=poll["question"])
        buttons.append(form.asking(button("house.form.show_totals", True, True), asked))
    named_too = is_control or not poll["secret"]
    row = h(".row.fill", buttons) if polls.is_known(form.state, poll) else None
    counts = paper.tallies(form.state, poll, poll["result"], t, named_too)
    return [counts if named_too or poll["shown"] == "totals" else None, row]


class Ballots(Glance):
    """With as much of the state as a poll's weights may read."""

    teams: dict[str, Team]
    tracks: dict[str, Track]
    things: dict[str, Thing]
    polls: dict[str, Poll]
    ready_polls: dict[str, Question]


def ballots(state: HouseState) -> Ballots:
    """Not a poll with a hidden voter, with a secret weight or in free text."""

    def is_for_a_helper(poll: Question) -> bool:
        is_plain = not any(state["teams"][team]["hidden"] for team in polls.voters_of(state, poll))
        return bool(poll["options"]) and is_plain and not polls.unseen_weights(state, poll)

    return {
        **glance(state),
        "teams": {key: team for key, team in state["teams"].items() if not team["hidden"]},
        "tracks": {k: track for k, track in state["tracks"].items() if track["seen_by"] == "room"},
        "things": {k: thing for k, thing in state["things"].items() if thing["seen_by"] == "room"},
        "polls": {k: poll for k, poll in state["polls"].items() if is_for_a_helper(poll)},
        "ready_polls": {
            k: poll for k, poll in state["ready_polls"].items() if is_for_a_helper(poll)
        },
    }


def _reopens_no_secret(state: HouseState, entry: Entry) -> bool:
    """Two counts of a secret ballot would tell how the latest voter chose."""
    secret = {f"polls.{key}.result" for key, poll in state["polls"].items() if poll["secret"]}
    return secret.isdisjoint(event.path for event in entry.events)


COUNCIL = Job(
    for_a_helper,
    ballots,
    ("open_poll", "cast_ballot", "cast_others", "close_poll", "reveal_poll"),
    ("house.poll.",),
    _reopens_no_secret,
)


class Polls(Concept[HouseState]):
    actions = actions_in(polls)
    worksheets = (sheet_of(PollTable, "polls"),)
    upgrades = {2: new_fields("", {"polls": {}, "ready_polls": {}})}
    asks = {"team": [polls.Voting()], PRESS: [polls.Voting()]}
    fills = {"open_poll": open_poll}
    on_its_tab = ("cast_ballot", "cast_others", "close_poll", "reveal_poll")
    jobs = {"council": COUNCIL}

    def start(self, tables: HouseTables, state: HouseState) -> dict[str, Any]:
        ready: dict[str, Question] = {}
        for number, written in enumerate(tables.polls, 1):
            with at("polls", number):
                poll = polls.built(state, written)
                require_free(ready, key := written.id or id_for(poll["question"])[:40])
            ready[key] = poll
        return {"ready_polls": ready, "polls": {}}

    def public(self, state: HouseState) -> dict[str, Any]:
        known = {key: poll for key, poll in state["polls"].items() if polls.is_known(state, poll)}
        shown = {key: poll for key, poll in known.items() if poll["shown"] != "nothing"}
        return {
            "polls": {
                k: polls.revealed(state, p, p["result"]) for k, p in shown.items() if p["result"]
            },
            "poll_is_open": any(not poll["result"] for poll in known.values()),
        }

    def private(self, state: HouseState, team: str) -> dict[str, Any]:
        return {"ballots": polls.ballots_of(state, team)}

    def withheld(self, then: HouseState, latest: HouseState) -> Iterator[dict[str, Any]]:
        for key, poll in then["polls"].items():
            shown = latest["polls"][key]["shown"]
            if polls.SHOWN.index(shown) < polls.SHOWN.index(poll["shown"]):
                fields = {"reveal": shown == "winner", "totals": False}
                yield {"action": "reveal_poll", "poll": key, **fields}

    def audiences(self, state: HouseState) -> dict[str, tuple[int, Message]]:
        def audience(poll: Poll) -> tuple[int, Message]:
            asked = "totals" if poll["shown"] == "totals" else "room"
            question = msg(f"house.form.show_to.{asked}", name=poll["question"])
            return polls.SHOWN.index(poll["shown"]), question

        return {f"poll {key}": audience(poll) for key, poll in state["polls"].items()}

    def forms(self) -> dict[str, Draw[HouseState]]:
        return {"polls": draw}

    def in_use(self, state: HouseState) -> bool:
        return bool(state["polls"] or state["ready_polls"])

    def inventing(self, form: HouseForm) -> Child:
        return new_poll(form)

    def for_the_team(self, form: Form[TeamView]) -> Child:
        t, found = form.t, []
        for ballot in form.state["ballots"]:
            card = form.card("cast_ballot", poll=ballot["id"])
            hint = t("house.own.secret_ballot" if ballot["secret"] else "house.own.ballot")
            card.add(h("p.hint", hint))
            if ballot["options"]:
                card.add(_answers(card, ballot["options"], ballot["choice"]))
            else:
                if ballot["choice"]:
                    card.add(notice(t("house.own.answered", choice=ballot["choice"]), "good"))
                if card.text("choice", lines=2).strip():
                    card.outlook(results=False)
                card.submit(t("house.form.send"))
            found.append(card.node(t.say(ballot["question"])))
        return found or [
            section(t.say(poll["asked"]), poll_table(poll, form.state["teams"], t))
            for poll in latest_poll(form.state)
        ]

    def chores(self, state: HouseState) -> list[Chore]:
        still_open = polls.still_open(state).values()
        return [
            Chore("polls", msg("house.error.poll_open", question=p["question"])) for p in still_open
        ]

    def sheet(self, state: HouseState, t: Translator) -> dict[str, Sequence[Child]]:
        counts = [
            [
                h("h3", t.say(poll["question"])),
                h("p", _terms(state, poll, t)),
                paper.tallies(state, poll, polls.counted(state, poll), t),
            ]
            for poll in polls.still_open(state).values()
        ]
        return {"form.polls": [*counts, *paper.lines(self.understood(state, t))]}

    def understood(self, state: HouseState, t: Translator) -> Iterator[tuple[str, str]]:
        for poll in state["ready_polls"].values():
            yield t.say(poll["question"]), _terms(state, poll, t)


def _terms(state: HouseState, poll: Question, t: Translator) -> str:
    facts = [" / ".join(map(t.say, poll["options"])) or t("house.poll.free_text")]
    if poll["voters"]:
        facts.append(t("house.only_for", teams=groups.said(state, poll["voters"])))
    if poll["weight"] != 1:
        facts.append(t("house.poll.weighs", weight=meanings.worded(state, poll["weight"])))
    if poll["needs"]:
        facts.append(t("house.poll.needs", needs=poll["needs"]))
    if poll["secret"]:
        facts.append(t("house.secret"))
    return "; ".join(facts)
