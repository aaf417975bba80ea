"""Bots that play a legal, plausible game through the real rules, for tests and the demo.

They hold no cards: crises and checks are drawn to resemble the real decks. Every action is
complete, dice and tokens included, except where a bot asks megakit to roll the rest.
"""

import random
from collections.abc import Iterator
from typing import Any

from megakit.core.events import Entry
from megakit.core.text import Translator
from megakit.parts.bots import Move
from megakit.parts.debrief import plots
from megakit.parts.debrief.chapters import Findings, chapter, count_line, share_line
from megakit.ui import charts
from .rules import (
    attack_cards,
    boarding,
    checks,
    crew,
    destinations,
    jumps,
    loyalty,
    resolving,
    space,
    turns,
    vipers,
)
from .rules.characters import COLONIAL_ONE, CYLON_LOCATIONS, GALACTICA, can_fly
from .rules.endings import WINNERS
from .rules.state import SKILLS, State, full_board, humans
from .view import LOCATION_TOKENS

ICONS = {"raiders": 25, "heavy_raiders": 14, "basestars": 14, "launch": 7}
"""How many of the 60 crises that are not attack cards show each icon; 40 have the jump icon."""
AT_STAKE = {"fuel": 1, "food": 12, "morale": 12, "population": 4}
CHANCE_TO_ACT = {"human": 0.7, "cylon": 0.4}
"""Of one more action this turn. Humans get more, from Executive Orders and Command."""


def play(state: State, rng: random.Random, assume: object, t: Translator) -> Iterator[Move]:
    return iter(lambda: next_action(state, rng) or {}, {})


def next_action(state: State, rng: random.Random) -> Move | None:
    """The next entry, or None once the game is over and the loyalties are in."""
    if state["over"]:
        return None if state["loyalties"] else _loyalties(state, rng)
    if state["pending"]:
        return _step(state, rng)
    if jumps.must_jump(state):
        return _jump(state, rng)
    if jumps.sleeper_due(state):
        dealt = rng.choice(humans(state)) if loyalty.deck_of(state).sympathizer else None
        return {"action": "sleeper_phase", "sympathizer": dealt}
    checked = bool(state["checks"]) and state["checks"][-1]["turn"] == state["turn"]
    cylon = state["players"][state["current"]]["cylon"]
    acts = rng.random() < CHANCE_TO_ACT["cylon" if cylon else "human"]
    moves = (_cylon_moves if cylon else _human_moves)(state, rng) if acts else []
    if moves and not state["crisis_done"] and not checked:
        return rng.choice(moves)
    if turns.draws_crisis(state) and not state["crisis_done"]:
        return _crisis(state, rng)
    return {"action": "end_turn", "turn": state["turn"]}


def _die(rng: random.Random) -> int:
    return rng.randint(1, 8)


def _step(state: State, rng: random.Random) -> Move:
    if rng.random() < 0.3:
        return {"action": "resolve_rest"}
    if tokens := resolving.tokens_for(state, state["pending"][0]):
        return {"action": "resolve_step", "token": rng.choice(tokens)}
    return {"action": "resolve_step", "die": _die(rng)}


def _jump(state: State, rng: random.Random) -> Move:
    move: Move = {"action": "jump"} | ({} if jumps.must_jump(state) else {"die": _die(rng)})
    if jumps.is_final(state):
        return move
    cards = destinations.CARDS
    drawn = rng.sample(list(cards), 2, counts=[card.copies for card in cards.values()])
    name = max(drawn, key=lambda name: cards[name].distance + cards[name].cost.get("fuel", 0) / 1.2)
    stake = destinations.STAKES.get(name)
    dares = stake is not None and vipers.boxes(state, stake.craft)["reserve"] >= stake.number
    return move | {"destination": name, "stake": dares}


def _check(rng: random.Random, positive: list[str], difficulty: int) -> Move:
    """Two destiny cards, a saboteur's now and then, and help until the table feels safe."""
    deck = [(s, n) for s in SKILLS for n, copies in checks.COPIES.items() for _ in range(copies)]
    rng.shuffle(deck)
    cards = [deck.pop() for _ in range(2 + (rng.random() < 0.4))]
    wanted = difficulty + rng.randint(0, 6)
    for card in deck:
        if wanted > 0 and card[0] in positive:
            cards.append(card)
            wanted -= card[1]
    return {"action": "skill_check", "cards": cards, "emergency": rng.random() < 0.15}


def _crisis(state: State, rng: random.Random) -> Move:
    last = state["checks"][-1] if state["checks"] else None
    if last and (last["turn"] != state["turn"] or last["purpose"] != "crisis"):
        last = None
    kind = rng.random()
    if last is None and kind < 10 / 70:
        return {"action": "cylon_attack", "card": rng.choice(list(attack_cards.CARDS)[:-1])}
    if last is None and kind < 45 / 70:
        positive, difficulty = rng.sample(list(map(str, SKILLS)), 2), rng.randint(7, 13)
        partial = difficulty - 3 if rng.random() < 0.25 else None
        terms = {"positive": positive, "difficulty": difficulty, "partial": partial}
        return _check(rng, positive, difficulty) | terms
    move: Move = {"action": "play_crisis", "jump_icon": rng.random() < 40 / 60}
    move["activation"] = rng.choices(list(ICONS), list(ICONS.values()))[0]
    losses = {"pass": 0, "partial": 1, "fail": rng.randint(1, 2)}[
        last["outcome"] if last else rng.choice(["pass", "partial"])
    ]
    # Many crises offer a choice, and a table spares whatever is lowest.
    plenty = [weight * state["resources"][name] ** 2 + 1 for name, weight in AT_STAKE.items()]
    for resource in rng.choices(list(AT_STAKE), plenty, k=losses):
        move[resource] = move.get(resource, 0) - 1
    return move


def _human_moves(state: State, rng: random.Random) -> list[Move]:
    me, damaged = state["current"], state["damaged"]
    place = state["players"][me]["location"]
    hidden = len(loyalty.shown_cards(state)) < loyalty.deck_of(state).cylon
    if place == "stranded":
        return []
    if hidden and rng.random() < (0.1 if state["sleeper_done"] else 0.02):
        power = None if place == "brig" else rng.choice(["morale", "damage"])
        return [{"action": "reveal_cylon", "character": me, "power": power}]
    if place == "brig":
        return [_check(rng, ["politics", "tactics"], 7) | {"purpose": "brig", "character": me}]
    if place == "sickbay" and full_board(state):
        return [{"action": "move_character", "character": me, "location": rng.choice(GALACTICA)}]
    if state["jump_track"] == 4 and "ftl_control" not in damaged and rng.random() < 0.2:
        return [_jump(state, rng)]
    moves = _fighting(state, rng) if full_board(state) else _fighting_unseen(state, rng)
    moves += [{"action": "repair_location", "location": location} for location in damaged]
    if state["centurions"] and "armory" not in damaged:
        moves += [_attack("armory", "centurion", rng)] * 4
    if state["vipers"]["damaged"] and "hangar_deck" not in damaged:
        moves.append({"action": "repair_craft", "count": min(2, state["vipers"]["damaged"])})
    if state["raptors"]["reserve"] > 2 and rng.random() < 0.1:
        moves.append({"action": "launch_scout", "die": _die(rng)})
    excused = [me, *crew.at(state, "brig"), *crew.at(state, "stranded")]
    suspects = [name for name in humans(state) if name not in excused]
    if hidden and suspects and "admirals_quarters" not in damaged and rng.random() < 0.06:
        accusation = {"purpose": "admirals_quarters", "character": rng.choice(suspects)}
        moves.append(_check(rng, ["leadership", "tactics"], 7) | accusation)
    if full_board(state) and place != "viper":
        elsewhere = [other for other in (*GALACTICA, *COLONIAL_ONE) if other != place]
        moves.append(
            {"action": "move_character", "character": me, "location": rng.choice(elsewhere)}
        )
    return moves


def _attack(attacker: str, target: str, rng: random.Random, **more: Any) -> Move:
    return {"action": "attack", "attacker": attacker, "target": target, "die": _die(rng), **more}


def _fighting(state: State, rng: random.Random) -> list[Move]:
    me, moves = state["current"], []
    flying_in = state["players"][me]["area"]
    for target in ("raider", "heavy_raider", "basestar"):
        for area in space.areas_with(state, target):
            if space.count(state, area, "viper") and target != "basestar":
                moves += [_attack("viper", target, rng, area=area)] * 2
            if flying_in == area:
                moves += [_attack("viper", target, rng, pilot=me)] * 3
            if "weapons_control" not in state["damaged"]:
                moves.append(_attack("galactica", target, rng, area=area))
            if target == "basestar" and state["nukes"] and state["titles"]["admiral"] == me:
                moves.append(_attack("nuke", target, rng, area=area))
    if not space.areas_with(state, "raider"):
        return moves
    if flying_in is not None:
        moves.append({"action": "fly_viper", "pilot": me, "to": (flying_in + 1) % 6})
    if state["vipers"]["reserve"]:
        flies = can_fly(me) and flying_in is None and "hangar_deck" not in state["damaged"]
        area = rng.choice(space.LAUNCH_AREAS)
        moves.append({"action": "launch_viper", "area": area, "pilot": me if flies else None})
    for area in space.areas_with(state, "viper"):
        if not space.count(state, area, "raider") + space.count(state, area, "civilian"):
            to = (area + rng.choice([1, -1])) % 6
            moves.append({"action": "move_ships", "ship": "viper", "area": area, "to": to})
    return moves


def _fighting_unseen(state: State, rng: random.Random) -> list[Move]:
    """On dials the battle is on the table, and only its harm is entered."""
    harm = rng.random()
    if harm < 0.08:
        return [_attack("basestar", "galactica", rng)]
    if harm < 0.12 and state["vipers"]["reserve"]:
        return [_attack("raider", "viper", rng)]
    if harm < 0.18 and state["civilian_pile"]:
        return [{"action": "destroy_civilian"}]
    if harm < 0.2 and boarding.has_token(state):
        return [{"action": "board_centurion"}]
    return []


def _cylon_moves(state: State, rng: random.Random) -> list[Move]:
    me = state["current"]
    player = state["players"][me]
    moves: list[Move] = [
        {"action": "human_fleet", "die": _die(rng)},
        {"action": "play_crisis", rng.choice(["food", "morale"]): -1},
    ]
    if not player["sympathizer"]:
        icon = "heavy_raiders" if state["centurions"] else rng.choice([*ICONS, "fleet_launch"])
        moves.append({"action": "activate_cylons", "activation": icon})
    if len(state["damaged"]) >= len(LOCATION_TOKENS) // 2:
        moves += moves[:1] * 3
    if full_board(state) and player["location"] == "resurrection_ship":
        return [{"action": "move_character", "character": me, "location": CYLON_LOCATIONS[0]}]
    return moves


def _loyalties(state: State, rng: random.Random) -> Move:
    undealt = 0 if state["sleeper_done"] else rng.randint(0, 1)
    hidden = max(0, loyalty.deck_of(state).cylon - len(loyalty.shown_cards(state)) - undealt)
    return {"action": "enter_loyalties", "cylons": rng.sample(humans(state), hidden)}


def outcome(state: State, entries: list[Entry]) -> dict[str, Any]:
    ending = {"winner": state["winner"], "ending": state["ending"]}
    return ending | {"turns": state["turn"], "distance": state["distance"], **state["resources"]}


def findings(start: State, outcomes: list[dict[str, Any]], t: Translator) -> Findings:
    endings = [outcome["ending"] for outcome in outcomes]
    lines = [share_line(name, endings.count(name), len(endings), t) for name in WINNERS]
    lines += [
        count_line(t(f"rehearsal.line.{name}"), [o[name] for o in outcomes], t)
        for name in ("turns", "distance")
    ]
    distances = plots.histogram([outcome["distance"] for outcome in outcomes], charts.TEAL)
    return Findings(lines, [], [chapter("rehearsal.chart.distance", t, distances)])
