"""Random scenarios, and random house actions, sensible or not."""

from contextlib import suppress

from megakit import MegakitError
from megakit.house.rules import crises, requests
from tests.support import Table

TEXT = "<b>=1+1 {x} %{y}"
OWN = [
    "change_track", "transfer", "house_roll", "add_track", "edit_track", "remove_track", "add_roll",
    "edit_roll", "remove_roll", "add_team", "edit_team", "drop_team", "add_modifier", "remind",
    "dismiss_reminder", "change_schedule", "trim_turns", "request", "withdraw_request",
    "answer_request", "accept_requests", "statement", "take_back",
]  # fmt: skip
WORKBOOK = [
    "add_move", "edit_move", "remove_move", "make_move", "trade", "answer_trade", "trust_trades",
    "message", "open_poll", "cast_ballot", "cast_others", "close_poll", "reveal_poll", "add_thing",
    "edit_thing", "draw", "move_thing", "discard",
]  # fmt: skip
OWN += WORKBOOK
ALL = [*OWN, "remove_modifier", "open_crisis", "add_crisis", "resolve_crisis", "end_turn"]
WEIGHTS = {"change_track": 6, "transfer": 6, "house_roll": 6, "add_track": 2, "add_roll": 2}
WEIGHTS |= {"request": 4, "add_move": 2, "make_move": 4, "answer_trade": 4, "take_back": 2}


def track(rng, key, teams=(), **fixed):
    low, high = rng.choice([None, -3, 0]), rng.choice([None, 4, 12])
    per = fixed.get("per") or rng.choice(["world", "team", "team"])

    def amounts(least, most):
        if per == "team" and teams and rng.random() < 0.3:
            return {rng.choice(list(teams)): rng.randint(least, most)}
        return rng.randint(least, most)

    table = {"id": key, "name": f"{key} {TEXT}", "per": per, "low": low, "high": high}
    table["seen_by"] = rng.choice(["room", "control", *["team"] * (per == "team")])
    table["bands"] = [{"from": n, "name": f"Band {n}"} for n in sorted(rng.sample(range(8), 2))]
    table |= {"start": amounts(0, 4), "each_turn": amounts(-2, 3)}
    return {name: value for name, value in (table | fixed).items() if value is not None}


def roll(rng, key, tracks):
    dice, sides = rng.randint(1, 3), rng.choice([2, 4, 6])
    steps = [None, *sorted(rng.sample(range(-1, dice * sides + 2), rng.randint(0, 3)))]
    results = [
        {"id": f"r{n}", "name": f"Result {n}"}
        | ({} if least is None else {"from": least})
        | {"changes": {k: rng.randint(-6, 6) for k in tracks if rng.random() < 0.4}}
        for n, least in enumerate(steps)
    ]
    table = {"id": key, "name": f"{key} {TEXT}", "results": results}
    table["dice"] = f"{dice}d{sides}{rng.choice(['', '', '+1', '-2'])}"
    table["modifiers"] = [{"id": "help", "name": "Help", "amount": rng.randint(-2, 2)}]
    return table | ({"success": rng.randint(1, sides)} if rng.random() < 0.4 else {})


def scenario(rng):
    teams = [f"t{n}" for n in range(rng.randint(2, 5))]
    tracks = [f"k{n}" for n in range(rng.randint(1, 5))]
    return {
        "clock": {"turns": rng.randint(2, 6), "phases": [5, 10]},
        "teams": [{"id": key, "hidden": rng.random() < 0.2} for key in teams],
        "tracks": [track(rng, key, teams) for key in tracks],
        "rolls": [roll(rng, f"d{n}", tracks) for n in range(rng.randint(1, 3))],
    }


def random_action(state, rng, codes=ALL):
    code = rng.choices(codes, [WEIGHTS.get(code, 1) for code in codes])[0]

    def one(things):
        return rng.choice(list(things) or ["none"])

    def team():
        return one(list(state["teams"])[-5:] if rng.random() < 0.7 else state["teams"])

    key, new = one(state["tracks"]), rng.randint(0, 7)
    whose = {"team": team()} if state["tracks"].get(key, {}).get("per") == "team" else {}
    thrown = {"apply": ["help"] * rng.randint(0, 1), "control": rng.choice([0, 0, 2])}
    turn, phases = state["turn"], len(state["scenario"]["clock"]["phases"])
    waiting = one(requests.waiting(state))
    asks = [
        {"action": "transfer", "track": key, "to": team(), "amount": 1},
        {"action": "make_move", "move": one(state["moves"])},
        {"action": "allocate", "media": 1},
        {"action": "alien_mission", "kind": "abduction", "country": "PER"},
        *({"action": code, "text": TEXT} for code in ("statement", "news", "retract_news")),
        {"action": "edit_news", "text": TEXT, "new_text": f"Story {new}"},
    ]
    move = {
        "cost": {key: 1} if new > 4 else {},
        "gain": {one(state["tracks"]): f"[{key}] / 2"},
        "delay": new % 2,
    }
    poll, thing, offer = {"poll": one(state["polls"])}, one(state["things"]), one(state["offers"])

    def answer_or_offer():
        if deal := state["offers"].get(offer):
            return {"offer": offer, "accept": new > 2, "team": deal["to"]}
        asks = {"action": "trade", "to": team(), "give": {key: 1}}
        return {"action": "request", "team": team(), "asks": asks}

    fields = {
        "add_move": lambda: {"id": f"m{new}", "name": f"m{new} {TEXT}", **move},
        "edit_move": lambda: {"id": one(state["moves"]), **move},
        "remove_move": lambda: {"move": one(state["moves"])},
        "make_move": lambda: {"move": one(state["moves"]), "team": team()},
        "trade": lambda: {"team": team(), "to": team(), "give": {one([key, thing]): 1}},
        "answer_trade": answer_or_offer,
        "trust_trades": lambda: {"wait": new > 1},
        "message": lambda: {"to": one([team(), "all"]), "text": TEXT},
        "open_poll": lambda: {
            "id": f"q{new}",
            "question": TEXT,
            "options": ["A", TEXT][: new // 2],
        },
        "cast_ballot": lambda: poll | {"team": team(), "choice": one(["A", TEXT])},
        "cast_others": lambda: poll | {"choice": "A"},
        "close_poll": lambda: poll | {"reveal": new > 1},
        "reveal_poll": lambda: poll | {"reveal": new > 3},
        "add_thing": lambda: (
            {"id": f"p{new}", "kind": "token", "copies": 2, "text": TEXT}
            | {"seen_by": one(["room", "team", "control"])}
        ),
        "edit_thing": lambda: {"id": thing, "numbers": {"worth": new}},
        "draw": lambda: {"kind": "token", "team": team()},
        "move_thing": lambda: (
            {"thing": thing} | rng.choice([{"to": team()}, {"at": one(state["things"])}])
        ),
        "discard": lambda: {"thing": thing},
        "change_track": lambda: {"track": key, "amount": rng.randint(-5, 5), **whose},
        "transfer": lambda: {"track": key, "team": team(), "to": team(), "amount": 1 + new // 3},
        "house_roll": lambda: {"roll": one(state["rolls"]), "team": team(), **thrown},
        "add_track": lambda: track(rng, f"k{new}"),
        "edit_track": lambda: dict(rng.sample(list(track(rng, key).items()), 2)) | {"id": key},
        "remove_track": lambda: {"track": key},
        "add_roll": lambda: roll(rng, f"d{new}", state["tracks"]),
        "edit_roll": lambda: roll(rng, one(state["rolls"]), state["tracks"]),
        "remove_roll": lambda: {"roll": one(state["rolls"])},
        "add_team": lambda: {"id": f"t{new}", "hidden": new % 3 == 0},
        "edit_team": lambda: (
            {"id": team()}
            | rng.choice([{"name": TEXT}, {"hidden": new < 3}, {"kind": one(["team", "press"])}])
        ),
        "drop_team": lambda: {"team": team()},
        "add_modifier": lambda: (
            {"label": TEXT, "roll": one(state["rolls"]), "amount": 1}
            | rng.choice([{}, {"team": team()}, {"turns": 2}])
        ),
        "remove_modifier": lambda: {"modifier": one(state["modifiers"])},
        "remind": lambda: {"text": TEXT, "turn": turn + new // 4},
        "dismiss_reminder": lambda: {"reminder": one(state["reminders"])},
        "change_schedule": lambda: rng.choice(
            [
                {"phases": [{"name": TEXT, "minutes": 1 + new}] * rng.randint(1, 7)},
                {"minutes": {turn + 1: [2] * phases}},
                {"breaks": [{"after": turn, "minutes": 10}]},
                {"start": "09:30"},
            ]
        ),
        "trim_turns": dict,
        "statement": lambda: {"team": team(), "text": TEXT},
        "request": lambda: {"team": team()} | rng.choice([{"text": TEXT}, {"asks": one(asks)}]),
        "withdraw_request": lambda: {"request": waiting, "team": waiting.rpartition("-")[0]},
        "answer_request": lambda: {"request": waiting, "accept": new > 2, "reply": TEXT},
        "accept_requests": lambda: {"requests": [waiting]},
        "open_crisis": lambda: {"crisis": one(crises.due(state["crises"], turn))},
        "add_crisis": lambda: {"title": TEXT},
        "resolve_crisis": lambda: {"crisis": one(state["crises"])},
        "take_back": lambda: {"fact": one(crises.facts(state)), "reason": TEXT},
        "end_turn": lambda: {"turn": turn},
    }
    return {"action": code, **fields[code]()}


def random_game(rng, game="megagame"):
    return Table(game, scenario(rng), seed=rng.random())


def attempt(play, action):
    """The entry, or None if it was refused."""
    with suppress(MegakitError):
        return play(action["action"], **{k: v for k, v in action.items() if k != "action"})
    return None


def crowded(teams, tracks, rolls=0, phases=2):
    """A scenario's text, with long names. The room sees every track; a third are the world's."""
    lines = ['game = "megagame"', f"clock.phases = {[5] * phases}", "clock.turns = 12"]
    for n in range(teams):
        lines += ["[[teams]]", f'id = "t{n}"', f'name = "The Company of Merchant Adventurers {n}"']
    for n in range(tracks):
        lines += ["[[tracks]]", f'id = "k{n}"', f'name = "Influence at court {n}"', "each_turn = 1"]
        lines += [f'per = "{"world" if n % 3 == 1 else "team"}"', 'seen_by = "room"']
    for n in range(rolls):
        results = ", ".join(
            f'{{ id = "r{m}", from = {m * (100 if n else 1)} }}' for m in range(1, 13)
        )
        lines += ["[[rolls]]", f'id = "d{n}"', f'dice = "{1 + n % 20}d{100 if n else 20}"']
        lines += [f'results = [{{ id = "r0", changes = {{ k0 = 1 }} }}, {results}]']
    return "\n".join(lines)
