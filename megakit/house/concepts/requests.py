"""A team asks from its own page. Control decides in the inbox, or on the form of that job."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from operator import itemgetter
from typing import Any

from megakit.core.errors import MegakitError
from megakit.core.events import Entry, Event, only, several
from megakit.core.rules import actions_in
from megakit.core.text import Translator
from megakit.core.upgrades import each_event
from megakit.ui.form import Draw, section
from megakit.ui.inputs import switch
from megakit.ui.nodes import Child, Node, h
from .. import paper
from ..concept import Concept
from ..forms import answering
from ..forms.answering import Answer, asks_of, roll_of, unsent
from ..forms.common import HouseForm, house_of
from ..rules import asking, requests
from ..rules.asking import JOBS
from ..rules.state import NATION, PRESS, Asked, HouseState, playing
from ..rules.tables import HouseTables
from ..view import OwnRequest, Told

SHOWN = 30
"""Of each kind."""
UNFOLDED = 3


def _follows_its_turn(entry: Entry, event: Event) -> Iterator[Event]:
    match event.op, event.path.split("."):
        case "set", ["requests", key]:
            event.value["first"] = key
            yield Event("copy", f"requests.{key}.turn", "turn")


class Requests(Concept[HouseState]):
    actions = actions_in(requests)
    upgrades = {2: each_event(_follows_its_turn)}

    def start(self, tables: HouseTables, state: HouseState) -> dict[str, Any]:
        return {"requests": {}, "results": []}

    def private(self, state: HouseState, team: str) -> dict[str, Any]:
        made = [found for found in requests.made_by(state, team) if found["status"] != "withdrawn"]
        answered = [(r.get("answered", 0), r["id"]) for r in made if r["status"] != "waiting"]
        told = (result for result in state["results"] if result["team"] == team)
        return {
            "may_ask": list(asking.open_to(state, team, self.house.asks)),
            "requests": [self._as_its_team_knows_it(found) for found in made],
            "last_answered": max(answered[::-1], key=itemgetter(0))[1] if answered else None,
            "results": [Told(turn=result["turn"], text=result["text"]) for result in told],
        }

    def _as_its_team_knows_it(self, found: Asked) -> OwnRequest:
        first = several(found["enters"])[:1]
        kind = asking.ask_for(first[0], self.house.asks).kind if first else "request"
        return only(OwnRequest, found, kind=kind, outcome=found.get("outcome", []))

    def forms(self) -> dict[str, Draw[HouseState]]:
        return {"inbox": draw}

    def in_use(self, state: HouseState) -> bool:
        return bool(state["requests"])

    def waiting(self, form: HouseForm) -> int:
        return len(_waiting_for(form, _chosen(form) or JOBS))

    def as_typed(self, state: HouseState, entry: Entry) -> dict[str, Any]:
        return answering.as_typed(state, entry)

    def sheet(self, state: HouseState, t: Translator) -> dict[str, Sequence[Child]]:
        def line(found: Asked) -> tuple[str, str]:
            said = t("house.reminder_line", turn=found["turn"], text=found["said"])
            name = t.say(state["teams"][found["team"]]["name"])
            return name, f"{said} {found['text']}" if found["asks"] else said

        return {"form.inbox": paper.lines(map(line, requests.waiting(state).values()))}


def _job_of(form: HouseForm, found: Asked) -> str:
    return next((ask.job for ask in asks_of(form, found)), "orders")


def _chosen(form: HouseForm) -> list[str]:
    return [job for job in JOBS if form.draft.get(f"view/kept job {job}")]


def _waiting_for(form: HouseForm, jobs: Collection[str]) -> list[Asked]:
    """One that its team has changed keeps its place."""
    found = [r for r in requests.waiting(form.state).values() if _job_of(form, r) in jobs]
    places = {key: place for place, key in enumerate(form.state["requests"])} if found else {}
    return sorted(found, key=lambda asked: places.get(asked["first"], 0))


def draw(form: HouseForm, missing: Callable[[Any], Child] = lambda form: None) -> Child:
    """`missing` lists the teams that have sent nothing for their resources."""
    t, jobs = form.t, _chosen(form) or JOBS
    groups = [
        h(".stack", h("h3", t(f"inbox.job.{job}")), found, data_card=f"job {job}")
        for job in jobs
        if (found := _by_kind(form, _waiting_for(form, [job])))
    ]
    return [
        _job_buttons(form),
        h(".stack", groups or h("p.hint", t("house.inbox.empty")), data_card="requests"),
        missing(form) if "resources" in jobs else None,
        h(".stack", unsent(form), data_card="unsent"),
        _press(form) if "press" in jobs else None,
        _trades(form) if "resources" in jobs else None,
    ]


def above(form: HouseForm, jobs: Collection[str]) -> Node:
    """For the form of these jobs, where each roll is ready for its die."""
    waiting = _by_kind(form, _waiting_for(form, jobs), True)
    return h(
        ".stack", unsent(form, lambda r: _job_of(form, r) in jobs), waiting, data_card="requests"
    )


def _job_buttons(form: HouseForm) -> Node:
    kinds = {"team", *(team["kind"] for team in playing(form.state).values())}
    used = {"orders", *(ask.job for kind in kinds for ask in house_of(form).asks.get(kind, ()))}
    used -= {"moves"} if not form.state["moves"] else set()
    used -= {"council"} if kinds.isdisjoint([NATION]) else set()  # a poll's ballots never wait
    chosen, buttons = _chosen(form), []
    for job in (job for job in JOBS if job in used or job in chosen):
        count = len(_waiting_for(form, [job]))
        label = [form.t(f"inbox.job.{job}"), h("b.count", count) if count else None]
        change = {"toggle": {"key": f"view/kept job {job}", "from": False}}
        buttons.append(switch(label, job in chosen, change, data_card=job))
    hint = h("span", form.t("house.inbox.my_jobs" if chosen else "house.inbox.all_jobs"))
    return h(".field.compact.jobs", hint, h(".row.fill", buttons, role="group"))


def _by_kind(form: HouseForm, waiting: list[Asked], rolls_open: bool = False) -> list[Node]:
    kinds: dict[str, list[Asked]] = {}
    for found in waiting:
        kind = next((ask.kind for ask in asks_of(form, found)), "request")
        kind = "move_with_roll" if roll_of(form, found) else kind
        kinds.setdefault(kind, []).append(found)
    return [_group(form, kind, alike, rolls_open) for kind, alike in kinds.items()]


def _group(form: HouseForm, kind: str, waiting: list[Asked], rolls_open: bool) -> Node:
    t = form.t
    answers = {found["id"]: Answer(form, found) for found in _in_fair_order(waiting, SHOWN)}
    are_rolls, more = all(a.is_roll for a in answers.values()), len(waiting) - len(answers)
    is_folded = form.held(f"folded {kind}", len(waiting) > UNFOLDED) and not (
        are_rolls and rolls_open
    )

    def cards() -> Child:
        rest = h("p.hint", t("house.inbox.more", count=more)) if more else None
        return [h(".columns", (answer.drawn() for answer in answers.values())), rest]

    label = t("house.inbox.one_by_one", count=len(waiting))
    listed = form.fold(f"requests {kind}", label, cards) if is_folded else cards()
    together = _accept_all(form, kind, answers, are_rolls)
    parts = [listed, together] if are_rolls and not is_folded else [together, listed]
    return h(".stack.requests", parts, data_card=kind)


def _in_fair_order(waiting: list[Asked], most: int) -> Iterator[Asked]:
    """Oldest first. If not all fit, each team's earliest do, so that none crowds out the rest."""
    ranks: dict[str, int] = {}
    rank = {}
    for found in waiting:
        rank[found["id"]] = ranks[found["team"]] = ranks.get(found["team"], 0) + 1
    kept = sorted(rank, key=rank.__getitem__)[: max(most, len(ranks))]
    return (found for found in waiting if found["id"] in kept)


def _valid(form: HouseForm, answers: Mapping[str, Answer]) -> list[str]:
    """Each is tried on top of those before it."""
    good = []
    is_reversed = any(ask.latest_wins for answer in answers.values() for ask in answer.asks)
    with ExitStack() as tried:
        for key in (
            key for key in list(answers)[:: -1 if is_reversed else 1] if not answers[key].is_late
        ):
            with suppress(MegakitError):
                tried.enter_context(form.host.engine.trying(answers[key].action(), lenient=False))
                good.append(key)
    return [key for key in answers if key in good]


def _accept_all(
    form: HouseForm, kind: str, answers: Mapping[str, Answer], are_rolls: bool
) -> Node | None:
    """The tap carries the ids that were on screen, so one that has just come is not among them."""
    t, card = form.t, form.card("accept_requests")
    card.scope += f" {kind}"

    def accept() -> None:
        shown = str(card.get("seen", "")).split()
        if not (seen := _valid(form, {key: answers[key] for key in shown if key in answers})):
            raise MegakitError("desk.button_went")
        typed = {key: found for key in seen if (found := answers[key].amendment())}
        emptied = {name: None for key in seen for name in form.emptied(answers[key].scope)}
        form.host.enter(card.action(requests=seen, answers=typed or None), card.scope, emptied)

    keys = _valid(form, answers) if len(answers) > 1 else []
    label = t(f"inbox.accept_all.{kind}", count=len(keys))
    button = form.command(label, card.scope, accept, "" if are_rolls else "primary")
    return h(".stack", button, data_pin={card.key("seen"): " ".join(keys)}) if keys else None


def _press(form: HouseForm) -> Node | None:
    t, unedited = form.t, form.state["press_unedited"]
    if not any(team["kind"] == PRESS for team in playing(form.state).values()):
        return None
    now = t("house.told.press_unedited" if unedited else "house.told.press_waits")
    label = t("house.inbox.make_wait" if unedited else "house.inbox.let_through")
    switch = form.enter(label, "trust_press", unedited=not unedited)
    return section(t("house.kind.press"), h("p", now), switch)


def _trades(form: HouseForm) -> Node | None:
    t, wait = form.t, form.state["trades_wait"]
    if not (form.state["things"] or any(k["per"] == "team" for k in form.state["tracks"].values())):
        return None
    now = t("house.told.trades_wait" if wait else "house.told.trades_free")
    label = t("house.inbox.trades_free" if wait else "house.inbox.make_wait")
    return section(t("house.trades"), h("p", now), form.enter(label, "trust_trades", wait=not wait))
