import pytest

from megakit import MegakitError, RuleError


def breaks(rule, play, action, **fields):
    """The action is refused for this rule, and leaves no trace."""
    before = play.engine.version, repr(play.state)
    with pytest.raises(RuleError) as refused:
        play(action, **fields)
    assert refused.value.message["rule"]["msg"] == f"skies.rule.{rule}"
    assert (play.engine.version, repr(play.state)) == before


def impossible(error, play, action, **fields):
    """The action is refused even with Control's reason."""
    with pytest.raises(MegakitError) as refused:
        play(action, override="because", **fields)
    assert refused.value.message["msg"].endswith(f".{error}")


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
