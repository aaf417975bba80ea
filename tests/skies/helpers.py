from megakit import RuleError
from tests.support import refused


def breaks(rule, play, action, **fields):
    """The action is refused for this rule, and leaves no trace."""
    before = play.engine.version, repr(play.state)
    with refused(f"skies.rule.{rule}", RuleError):
        play(action, **fields)
    assert (play.engine.version, repr(play.state)) == before


def impossible(error, play, action, **fields):
    """The action is refused even with Control's reason. The error is the game's or a shared one."""
    keys = (f"{owner}error.{error}" for owner in ("skies.", "house.", ""))
    with refused(next(filter(play.engine.rules.translator("en").has, keys))):
        play(action, override="because", **fields)


def newest(table):
    return list(table)[-1]


def mission(play, kind, country):
    play("alien_mission", kind=kind, country=country)
    return newest(play.state["now"]["missions"])


def card(play, technology, nation):
    play("give_card", technology=technology, to=nation)
    return newest(play.state["cards"])


def roll_of(entry):
    return next(event.value for event in entry.events if event.op == "roll")


def lines(entry):
    return {line["code"]: line["amount"] for line in roll_of(entry)["modifiers"] if line["amount"]}


def spent(play, nation):
    return play.state["now"]["purses"][nation]["spent"]
