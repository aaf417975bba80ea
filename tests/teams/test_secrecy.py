"""Two games that differ only in what a viewer may not know give that viewer the same bytes."""

import json
import random
from contextlib import suppress

import pytest

from megakit import MegakitError, registry
from megakit.core.events import several
from megakit.core.text import Translator
from megakit.pages.page import Viewer
from megakit.ui.nodes import h, to_html
from tests.house import moves as house_moves
from tests.skies.moves import random_action
from tests.support import Table, linked, refused, slow_except

SKIES = "watch-the-skies"
TRACKS = [
    {"id": "oil", "per": "team", "start": 5, "low": 0, "high": 9, "seen_by": "team"},
    {"id": "fame", "per": "team", "start": 5, "seen_by": "room"},
]
AGENT = {"action": "deploy", "unit": "USA-agent-1", "country": "USA"}
TEAMS = {SKIES: ("USA", "RUS", "CHN"), "megagame": ("town", "miners", "farms")}


def secrets(game, viewer):
    """Each is something that `viewer` may not know of."""
    _, one, other = TEAMS[game]
    found = [
        {"action": "note", "text": "The mole"},
        {"action": "remind", "text": "The mole", "turn": 5},
        {"action": "add_team", "id": "moles", "hidden": True},
        {"action": "add_team", "id": "rag", "hidden": True, "kind": "press"},
        {"action": "add_track", "id": "oils", "per": "team"},
        {"action": "change_track", "track": "oils", "team": viewer, "amount": 3},
        {"action": "change_track", "track": "oil", "team": one, "amount": 3},
        {"action": "change_track", "track": "fame", "team": "moles", "amount": 2},
        {"action": "transfer", "track": "oil", "team": other, "to": one, "amount": 1},
        {"action": "request", "team": one, "text": "The mole"},
        {"action": "answer_request", "request": one, "accept": False, "reply": "The mole"},
        {"action": "add_modifier", "label": "The mole", "roll": "opinion", "amount": 0},
    ]
    if game != SKIES:
        return found
    found += [
        {"action": "allocate", "nation": one, "research": 3, "building": 2, "operations": 2},
        {"action": "add_technology", "name": "The mole"},
        {"action": "give_card", "technology": "cell", "to": one},
        {"action": "give_card", "technology": "hull"},
        {
            "action": "share_report",
            "nation": other,
            "technology": "hull",
            "to": one,
            "override": "x",
        },
        {"action": "start_building", "nation": one, "kind": "laboratory"},
        {"action": "deploy", "unit": f"{one}-agent-1", "country": "USA"},
        {"action": "detect_base", "nation": "USA", "by": one},
        {"action": "set_relation", "nation": one, "country": "USA", "relation": "hostile"},
        {"action": "deploy", "unit": f"{one}-agent-1", "country": "MEX"},
        {"action": "mark_country", "country": "MEX", "marker": "infiltrated"},
        {"action": "mark_country", "country": "MEX", "marker": "defended"},
        {"action": "add_modifier", "label": "The mole", "roll": "research", "amount": -9},
        {"action": "grey_market", "nation": one, "tokens": 6, "die": 1, "override": "x"},
        {"action": "grey_market", "nation": other, "tokens": 6, "die": 1, "override": "x"},
        {"action": "set_relation", "nation": other, "country": "MEX", "relation": "allied"},
    ]
    if viewer != "aliens":
        found += [
            {"action": "alien_mission", "kind": "infiltration", "country": "USA"},
            {"action": "laser_message", "nation": one, "text": "The mole"},
        ]
    return found


def known(game):
    own, one, _ = TEAMS[game]
    both = [
        {"action": "news", "text": "Lights"},
        {"action": "request", "team": own, "text": "Our order"},
        {"action": "answer_request", "request": own, "accept": True, "reply": "Yes"},
        {"action": "change_track", "track": "fame", "team": one, "amount": 1},
        {"action": "end_turn", "turn": 1},
    ]
    skies = [
        {"action": "add_technology", "name": "Warp"},
        {"action": "give_card", "technology": "LAST", "to": own},
        {"action": "give_card", "technology": "hull", "to": own},
        {
            "action": "share_report",
            "nation": "FRA",
            "technology": "hull",
            "to": own,
            "override": "x",
        },
        {"action": "start_building", "nation": own, "kind": "laboratory"},
        {"action": "open_vote", "title": "Aid"},
        {"action": "request", "team": own, "asks": {"action": "cast_vote", "vote": "no"}},
        {"action": "open_crisis", "crisis": "crisis-2"},
        {"action": "give_card", "technology": "frame", "to": own},
        {"action": "hit_unit", "unit": "USA-squad-1"},
        {"action": "request", "team": own, "asks": [AGENT, {**AGENT, "country": "MEX"}]},
    ]
    return both + skies * (game == SKIES)


def probes(game):
    _, one, _ = TEAMS[game]
    return [
        *(
            {"action": "transfer", "track": track, "to": to, "amount": 1}
            for track in ("oil", "oils", "oi", "fame")
            for to in (one, "moles", "mole")
        ),
        {"action": "allocate", "research": 50},
        {"action": "allocate", "nation": "moles"},
        {"action": "share_report", "technology": "hull", "to": one},
        {"action": "share_report", "technology": "the-mole", "to": one},
        {"action": "statement", "text": "Hello"},
        {"action": "alien_mission", "kind": "decoy", "country": "USA", "team": "moles"},
        {"action": "retract_news", "text": "The mole"},
        {"action": "nothing"},
        AGENT,
        {**AGENT, "unit": f"{one}-agent-1"},
        {**AGENT, "unit": "USA-infantry-1", "country": "MEX"},
        {"action": "sail", "unit": "USA-fleet-1", "area": "AS"},
        {"action": "recall", "unit": f"{one}-agent-1"},
        {"action": "repair", "unit": "USA-squad-1"},
        {"action": "start_building", "kind": "squad"},
        {"action": "grey_market", "tokens": 2},
        {"action": "pledge", "crisis": "crisis-3"},
        {"action": "cast_vote", "vote": "yes"},
        *(
            {"action": "diplomacy", "country": "MEX", "goal": goal, "tokens": 3}
            for goal in ("ally", "defend")
        ),
        [
            {"action": "research", "card": "frame-1", "tokens": 1},
            {"action": "upgrade", "unit": "USA-interceptor-1", "tokens": 1},
        ],
    ]


def latest(play, team):
    return next(
        (k for k, r in reversed(play.state["requests"].items()) if r["team"] == team), "none"
    )


def enter(play, action, submission=""):
    """A team's id stands for its latest request."""
    named = {"request": latest(play, action["request"])} if "request" in action else {}
    play.engine.submit(action | named, submission=submission)


def outcome(phone, action):
    try:
        return [event.value for event in phone.desk.preview(action).events if event.op == "tell"]
    except MegakitError as error:
        return error.text("en")


class Eyes:
    """All that a team is sent."""

    def __init__(self, play, team):
        self.play, self.team, self.sent = play, team, []
        self.phones = [linked(play, "team", team) for _ in range(3)]
        self.viewers = []
        for phone, form in zip(self.phones, ("ask", "ours", "news"), strict=True):
            phone.open(form)
            phone.unfold_all()
            self.viewers.append(Viewer(phone.desk, lambda message, _: self.sent.append(message)))
        self.follow()

    def follow(self):
        for viewer in self.viewers:
            viewer.page.look()
            viewer.draw(self.play.engine.rules)

    def everything(self):
        state, game = self.play.state, registry.of(self.play.state)
        sheets = game.paper().team_sheets(state, Translator("es"))
        asked = [
            outcome(self.phones[0], {"action": "request", "team": self.team, "asks": asks})
            for asks in probes(game.name)
        ]
        taken = {"action": "withdraw_request", "team": self.team}
        for other in TEAMS[game.name][1:]:
            asked.append(outcome(self.phones[0], taken | {"request": latest(self.play, other)}))
        paper = [to_html(h("", sheet.body)) for sheet in sheets if sheet.team == self.team]
        return json.dumps([self.sent, game.team_view(state, self.team), asked, paper])


VIEWERS = [(SKIES, "USA"), (SKIES, "aliens"), (SKIES, "gnn"), ("megagame", "town")]


@pytest.mark.parametrize(("game", "team"), VIEWERS)
@pytest.mark.parametrize("seed", slow_except(range(6), 0))
def test_a_team_is_sent_the_same_bytes_whatever_it_may_not_know(game, team, seed):
    tables = {"tracks": TRACKS} | ({} if game == SKIES else {"rolls": []})
    rng, plain, secretive = random.Random(seed), Table(game, tables), Table(game, tables, seed=9)
    eyes, kept = [Eyes(plain, team), Eyes(secretive, team)], 0
    for number, action in enumerate(known(game)):
        for secret in rng.sample(secrets(game, team), 6):
            with suppress(MegakitError):
                enter(secretive, secret)
                kept += 1
            eyes[1].follow()
        for play, seen in zip((plain, secretive), eyes, strict=True):
            warp = [
                k
                for k, v in play.state.get("technologies", {}).items()
                if v["name"]["en"] == "Warp"
            ]
            named = {"technology": warp[0]} if "LAST" in action.values() else {}
            enter(play, action | named, f"the same tap {number}")
            seen.follow()
        assert eyes[0].everything() == eyes[1].everything()
    assert kept > 10
    assert "Lights" in eyes[0].everything()


@pytest.mark.parametrize("job", ["council", "media", "clock"])
def test_a_helper_is_shown_no_secret_and_can_do_only_its_job(job):
    play = Table(SKIES, {"tracks": TRACKS})
    play("open_crisis", crisis=(crisis := next(iter(play.state["crises"]))))
    play("open_vote", title="Aid", crisis=crisis)
    phone = linked(play, "desk", job)
    phone.unfold_all()
    before = phone.frame["tree"]
    play("pledge", nation="JPN", crisis=crisis, tokens=2)
    play("deploy_aid", kind="wfp", country="PER")
    for secret in secrets(SKIES, "USA"):
        enter(play, secret)
    phone.open("overview")
    assert phone.frame["tree"] == before
    for action in ({"action": "end_turn", "turn": 1}, {"action": "note", "text": "x"}):
        with refused("link.not_this_job"):
            phone.desk.preview(action)
    if job == "council":
        phone.press("cast_rest 3 yes")
        phone.press("close_vote 3")
        assert "2499" in phone.answer
        assert "Japan" not in phone.answer  # its pledge


@pytest.mark.slow
@pytest.mark.parametrize("game", TEAMS)
def test_any_tap_on_any_linked_page_enters_only_what_that_link_may(game):
    rng, play, made = random.Random(4), Table(game), set()
    jobs = registry.find(game).forms().jobs
    wanted = {"request", "withdraw_request", "statement", "news", "add_time"}
    for taps in range(250):
        if taps >= 150 and made >= wanted:
            break
        for _ in range(2):
            pick = random_action if game == SKIES else house_moves.random_action
            with suppress(MegakitError):
                if not (action := pick(play.state, rng))["action"].startswith("end_"):
                    play.engine.submit(action)
        playing = [key for key, team in play.state["teams"].items() if team["active"]]
        kind = rng.choice(["team", "team", "desk"])
        name = rng.choice(playing if kind == "team" else list(jobs))
        phone, before = linked(play, kind, name, rng.choice(["en", "es"])), play.engine.last.id
        phone.open(rng.choice(["ask"] * 4 + ["ours", "news"]))
        for _ in range(2):
            phone.unfold_all()
            phone.fill_at_random(rng)
        if buttons := [button for button in phone.buttons if "download" not in button]:
            phone.press(rng.choice(buttons))
        if (entry := play.engine.last).id > before:
            allowed = ("request", "withdraw_request") if kind == "team" else jobs[name].actions
            assert entry.action in allowed
            assert kind == "desk" or entry.fields["team"] == name
            asks = entry.fields.get("asks") if entry.action == "request" else None
            made.add(several(asks)[0]["action"] if asks else entry.action)
    assert made >= wanted
