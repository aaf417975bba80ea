"""Random actions, sensible or not, built from each action's own fields."""

from typing import Literal, get_args, get_origin

from megakit.core.events import name_of
from megakit.skies.game import GAME
from megakit.skies.rules.forces import MOST_HITS
from megakit.skies.rules.state import ROLLS, nations_in
from tests.house import moves as house

ELSEWHERE = ["MEX", "EGY", "ARG", "DEU", "CHL"]
TEXT = "<b>=1+1 {x} %{y}"

# What may be entered without the room learning anything, as docs/watch-the-skies.md promises.
SECRET = [
    "note", "allocate", "add_temporary", "trade_temporary", "deploy", "sail", "recall", "hit_unit",
    "lose_unit", "add_unit", "place_base", "detect_base", "attack_base", "alien_mission",
    "settle_mission", "settle_missions", "counter_infiltration", "intercept", "recover",
    "end_operations", "diplomacy", "set_relation", "mark_country", "research", "grey_market",
    "share_report", "sell_card", "move_card", "give_card", "add_technology", "upgrade", "repair",
    "start_building", "change_project", "pledge", "deploy_aid", "withdraw_aid", "laser_message",
    "add_modifier", "remove_modifier", "remind", "add_roll", "edit_roll", "remove_roll",
]  # fmt: skip

SHARED_WITH_NATIONS = ("add_team",)

LIKELY_UNITS = {
    "intercept": ["interceptor"],
    "recover": ["squad"],
    "counter_infiltration": ["agent"],
}
WEIGHTS = {
    "end_game": 0.02,
    "drop_team": 0.2,
    "change_schedule": 0.2,
    "end_turn": 0.6,
    "intercept": 5,
    "recover": 4,
    "alien_mission": 3,
    "request": 3,
    "opinion_roll": 2,
}


def random_action(state, rng, codes=tuple(GAME.by_code)):
    code = rng.choices(codes, [WEIGHTS.get(code, 1) for code in codes])[0]
    playing = nations_in(state)
    nation = rng.choice(playing[:3])
    kinds = rng.choice([LIKELY_UNITS.get(code, MOST_HITS), MOST_HITS])
    pools = {
        "nation": [nation] if code != "add_team" else ELSEWHERE + list(state["nations"]),
        **dict.fromkeys(("to", "by", "sponsor"), playing),
        "country": list(state["seats"]) if code == "cast_vote" else [nation, *ELSEWHERE],
        "unit": (
            k for k, u in state["units"].items() if u["nation"] == nation and u["kind"] in kinds
        ),
        "attacker": state["units"],
        "mission": [
            key
            for key, m in state["now"]["missions"].items()
            if m["wreck"] or m["status"] == "open"
        ],
        **{flag: [True, True, False] for flag in ("intercepted", "shot_down")},
        "card": state["cards"],
        **dict.fromkeys(("technology", "requires"), state["technologies"]),
        "project": state["projects"],
        "crisis": list(state["crises"])[:2],
        "aid": state["aid"],
        "modifier": state["modifiers"],
        "seat": state["seats"],
        "number": [int(number) for number in state["resolutions"]],
        "ballots": [{rng.choice(ELSEWHERE): 5}],
        **{name: [] for name in ("draft", "id", "hidden", "briefing", "team")},
        **({"name": [], "kind": []} if code == "add_team" else {}),
        "roll": ROLLS,
        "story": [name_of(story) for story in state["news"]],
        "fact": GAME.by_code["take_back"].facts(state) if code == "take_back" else [],
        "panic": [200, 300],
        "turn": [state["turn"]],
        "path": (path for path in _dials(state) if ".incomes." not in path),
        "amount": [-6, -2, 1, 3, 20],
        "control": [0, 0, -9],
        "override": ["", "", "Control says so"],
    }
    if (
        code in house.OWN
        and code != "take_back"
        and (code not in SHARED_WITH_NATIONS or rng.random() < 0.3)
    ):
        return house.random_action(state, rng, [code])
    action = {"action": code}
    for name, field in GAME.by_code[code].model_fields.items():
        pool = list(pools[name] if name in pools else _by_type(field.annotation))
        if pool and (field.is_required() or rng.random() < 0.6):
            action[name] = rng.choice(pool)
    return action


def _dials(state):
    yield from GAME.by_code["adjust"].dials(state)  # slow, so only if a path is wanted


def _by_type(annotation):
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    if get_origin(annotation) in (list, dict):
        return []
    simple = {bool: [True, False], int: [1, 1, 2, 3], str: [TEXT]}
    if isinstance(annotation, type):
        return simple.get(annotation, [])
    return [
        value for part in get_args(annotation)[:2] if part is not None for value in _inside(part)
    ]


def _inside(part):
    return _by_type(part) if isinstance(part, type) or get_origin(part) else []
