"""Whose turn it is, what it holds, and how it ends."""

from megakit.core.actions import Action, BaseEndTurn
from megakit.core.books import look_up
from megakit.core.text import Message, msg
from . import crew, endings, jumps, resolving, resources
from .characters import PROFILES
from .state import Character, GalacticaBooks, Rota, State, full_board, humans, seat_of

HAND_LIMIT = 10


def next_player(state: State) -> str:
    seats = list(state["players"])
    return seats[(seats.index(state["current"]) + 1) % len(seats)]


def draws_crisis(state: State) -> bool:
    player = state["players"][state["current"]]
    return not player["cylon"] and player["location"] != "brig"


def reminders(state: State) -> dict[str, Message]:
    """The five steps of the turn, as they apply to the current player."""
    character = state["current"]
    player = state["players"][character]
    place = "cylon" if player["cylon"] else player["location"]
    case = place if place in ("cylon", "brig", "viper", "stranded", "sickbay") else "usual"
    if player["cylon"]:
        draw = msg("galactica.step.draw_any", count=2 if state["setup"]["sympathizer"] else 3)
    elif state["began_in"] == "sickbay":
        draw = msg("galactica.step.draw_one")
    else:
        cards = PROFILES[character].draw.items()
        skills = [msg("galactica.step.cards", skill=skill, count=n) for skill, n in cards]
        draw = msg("told.text", text=skills)
    short = [name for name in humans(state) if PROFILES[name].hand_limit < HAND_LIMIT]
    return {
        "draw": draw,
        "move": msg(f"galactica.step.move.{case}"),
        "act": msg(f"galactica.step.act.{case}"),
        "crisis": msg("galactica.step.crisis" if draws_crisis(state) else "galactica.step.none"),
        "end": msg("galactica.step.discard_tyrol" if short else "galactica.step.discard"),
    }


def still_to_do(state: State) -> dict[str, Message]:
    """What the table should not forget before the turn ends. None of it blocks an action."""
    if state["over"]:
        return {} if state["loyalties"] else {"loyalties": msg("galactica.todo.loyalties")}
    empty = resources.exhausted(state)
    due = {
        "pending": state["pending"] and msg("galactica.todo.pending", count=len(state["pending"])),
        "jump": jumps.must_jump(state) and msg("galactica.todo.jump"),
        "sleeper": jumps.sleeper_due(state) and msg("galactica.todo.sleeper"),
        "crisis": draws_crisis(state) and not state["crisis_done"] and msg("galactica.todo.crisis"),
        "exhausted": empty and msg("galactica.todo.exhausted", resources=empty),
    }
    return {name: text for name, text in due.items() if isinstance(text, dict)}


def has_had_a_turn(state: State, character: str) -> bool:
    """Not counting the one just ended, which may be about to be given back."""
    played = state["rota"]["played"]
    unrecorded = range(state["turn"] - 1 - len(played))
    return seat_of(state, character) in [*unrecorded, *played][:-1]


def begin(books: GalacticaBooks, character: str) -> None:
    state = books.state
    books.set("current", character)
    books.tell("galactica.told.next", character=character)
    if state["players"][character]["location"] == "stranded" and has_had_a_turn(state, character):
        crew.put(books, character, "hangar_deck")
    place = state["players"][character]["location"]
    just_admitted = place == "sickbay" and seat_of(state, character) in state["rota"]["admitted"]
    books.set("began_in", "aboard" if just_admitted else place)


class EndTurn(BaseEndTurn[State]):
    """End the open turn: settle what is waiting, and pass to the next player."""

    def close_turn(self, books: GalacticaBooks) -> None:
        state, damaged_before = books.state, len(books.state["damaged"])
        resolving.settle_all(books)  # a loss that is owed may decide the game
        endings.check_resources(books)
        if state["over"]:
            return
        if crew.has_walked_out(state, state["current"]):
            books.set(f"players.{state['current']}.location", "aboard")
        books.append(
            "history", resources.snapshot(state["turn"], state["resources"], state["distance"])
        )
        books.add("turn", 1, "end_turn")
        books.set("crisis_done", False)
        played = [*state["rota"]["played"], seat_of(state, state["current"])]
        hit = [] if full_board(state) else state["damaged"][damaged_before:]
        books.set("rota", Rota(played=played, admitted=[], hit=hit))
        begin(books, next_player(state))


class GiveTurn(Action[State]):
    """Put the turn with the right player, if megakit and the table have drifted apart."""

    code = "give_turn"
    character: Character

    def decide(self, books: GalacticaBooks) -> None:
        look_up(books.state["players"], self.character)
        begin(books, self.character)
