"""A scenario that uses every rule of the workbook, and random play in it."""

from megakit.house.rules import requests
from tests.support import Table

SHIPS = ["tern", "skua", "petrel"]


def own(key, start, **more):
    return {"id": key, "per": "team", "start": start, "low": 0, "seen_by": "team"} | more


FLEET = {
    "clock": {"turns": 8, "phases": [10]},
    "teams": [
        *({"id": key, "name": key.title(), "group": "ships"} for key in SHIPS),
        {"id": "port", "name": "Port"},
    ],
    "tracks": [
        own("coin", {"others": 5, "tern": 8}, each_turn="income - crew / 2 + sum(region.rent)"),
        own("income", 3),
        own("crew", 4, tradable=False),
        own("food", 10, each_turn={"ships": "-crew"}),
        own("ore", {"tern": 9}, **{"for": ["ships"]}),
        own("fuel", 0, **{"for": ["ships"]}),
        own("damage", 0),
        own("morale", 3, tradable=False),
        own("luck", 0, seen_by="control"),
        {"id": "doom", "start": 1, "seen_by": "control"},
    ],
    "rolls": [
        {
            "id": "mood",
            "for": ["ships"],
            "dice": "1d6",
            "due": True,
            "modifiers": [
                {"id": "damage", "amount": "-damage", "always": True},
                {"id": "feast", "amount": 2, "choice": "rations", "cost": {"food": "crew * 2"}},
                {"id": "scraps", "amount": -2, "choice": "rations"},
            ],
            "results": [{"id": "down", "changes": {"morale": -1}}, {"id": "steady", "from": 1}],
        },
        {
            "id": "board",
            "dice": "(crew)d6 - (target.crew)d6",
            "success": 5,
            "results": [
                {"id": "repelled"},
                {"id": "taken", "from": 1, "changes": {"target.damage": "total", "all.morale": -1}},
            ],
        },
    ],
    "moves": [
        {"id": "refine", "cost": {"ore": 4}, "gain": {"fuel": "2 + crew / 4"}, "per_turn": 2},
        {"id": "invest", "cost": {"coin": 2}, "gain": {"coin": "3 + luck"}, "delay": 2},
        {"id": "dine", "roll": "mood", "approval": False},
        {"id": "scout", "cost": {"coin": 1}, "gain": {"chart": 1}, "approval": False},
        {"id": "scuttle", "cost": {"gunboat": 1}, "gain": {"ore": 2}, "for": ["ships"]},
    ],
    "things": [
        {"id": "north", "kind": "region", "seen_by": "room", "numbers": {"rent": 3}}
        | {"holder": "tern"},
        {"id": "south", "kind": "region", "seen_by": "room", "numbers": {"rent": 1}},
        {"id": "gunboat", "kind": "unit", "copies": 3, "holder": "tern", "at": "north"},
        {"id": "reef", "kind": "chart", "copies": 2, "text": "Keep to the west."},
        {"id": "wreck", "kind": "chart"},
    ],
    "polls": [{"id": "course", "question": "Where?", "options": ["North", "South"]}],
    "reminders": [{"when": "morale <= 0", "text": "Mutiny"}],
}  # fmt: skip


def fleet(seed=1, game="megagame", **tables):
    return Table(game, FLEET | tables, seed=seed)


def values(play, track):
    return play.state["tracks"][track]["values"]


def random_action(state, rng, teams=(*SHIPS, "port")):
    def one(known):
        return rng.choice(list(known) or ["none"])

    team, other = rng.sample(teams, 2)
    goods, thing = ["coin", "food", "ore", "crew", "gunboat", "reef", "north"], one(state["things"])
    side = {one(goods): rng.randint(1, 3)}
    offer = one(state["offers"])
    own = [
        {"action": "make_move", "move": one(state["moves"]), "times": rng.choice([1, 1, 2])},
        {"action": "make_move", "move": "dine", "apply": [one(["feast", "scraps"])]},
        {"action": "trade", "to": other, "give": side, "take": {one(goods): rng.randint(0, 4)}},
        {"action": "transfer", "to": other, "track": one(goods[:4]), "amount": 2},
        {"action": "move_thing", "thing": thing, **rng.choice([{"to": other}, {"at": "south"}])},
        {"action": "discard", "thing": thing},
        {"action": "cast_ballot", "poll": "course", "choice": one(["north", "South"])},
    ]
    answer = {"action": "answer_trade", "offer": offer, "accept": rng.random() < 0.7}
    asked = {"action": "answer_request", "accept": rng.random() < 0.8}
    return rng.choice(
        [
            *({**action, "team": team} for action in own),
            *({"action": "request", "team": team, "asks": action} for action in own),
            *[asked | {"request": one(requests.waiting(state))}] * 3,
            *[{"action": "request", "team": rng.choice(teams), "asks": answer}] * 3,
            {"action": "draw", "kind": "chart", "team": team, "count": rng.randint(1, 2)},
            {"action": "house_roll", "roll": "board", "team": team, "target": other},
            {"action": "change_track", "track": "food", "team": "ships", "amount": 3},
            {"action": "message", "to": one([team, "ships", "all"]), "text": "<b>Ahoy"},
            {"action": "open_poll", "id": "course"},
            {"action": "close_poll", "poll": "course"},
            {"action": "trust_trades", "wait": rng.random() < 0.5},
            {"action": "end_turn", "turn": state["turn"]},
        ]
    )
