"""Setting up: the house rules' sheets of a workbook, and what was understood of a scenario."""

from megakit.core.text import Translator
from megakit.reading.workbook import Worksheet
from . import paper
from .rules.state import NATION, HouseState
from .rules.tables import handful

CLOCK = Worksheet("clock", "clock", "one row", {"turns": "number", "start": "text"})
TEAMS = Worksheet(
    "teams",
    "teams",
    "list",
    {
        "id": "text",
        "name": "names",
        "kind": ("team", "press"),
        "hidden": "flag",
        "briefing": "passage",
    },
    "id",
    known_by_name=True,
)
CRISES = Worksheet("crises", "crises", "list", {"turn": "number", "title": "names"})
TIMETABLE = [
    Worksheet(
        "phases",
        "clock.phases",
        "list",
        {"name": "names", "minutes": "minutes"},
        usual_if_empty=True,
    ),
    Worksheet("minutes", "clock.minutes", "pairs", {"turn": "number", "minutes": "lengths"}),
    Worksheet(
        "breaks", "clock.breaks", "list", {"after": "number", "name": "names", "minutes": "minutes"}
    ),
]
RULES = [
    Worksheet(
        "tracks",
        "tracks",
        "list",
        {
            "id": "text",
            "name": "names",
            "per": ("world", "team"),
            "start": "amounts",
            "low": "number",
            "high": "number",
            "seen_by": ("room", "team", "control"),
            "each_turn": "amounts",
        },
        known_by_name=True,
    ),
    Worksheet(
        "bands", "tracks.*.bands", "list", {"track": "text", "from": "number", "name": "names"}
    ),
    Worksheet(
        "rolls",
        "rolls",
        "list",
        {"id": "text", "name": "names", "dice": "text", "success": "number"},
    ),
    Worksheet(
        "results",
        "rolls.*.results",
        "list",
        {"roll": "text", "id": "text", "from": "number", "name": "names", "changes": "amounts"},
    ),
    Worksheet(
        "modifiers",
        "rolls.*.modifiers",
        "list",
        {"roll": "text", "id": "text", "name": "names", "amount": "number"},
    ),
    Worksheet(
        "reminders", "reminders", "list", {"turn": "number", "text": "passage", "secret": "flag"}
    ),
]


def understood(state: HouseState, t: Translator) -> paper.Facts:
    teams = [team for team in state["teams"].values() if team["kind"] != NATION or team["players"]]
    facts = [
        *((t.say(team["name"]), paper.team_line(team, t)) for team in teams),
        *(
            (t.say(k["name"]), paper.track_line(state, k, t, True))
            for k in state["tracks"].values()
        ),
        *paper.roll_facts(state, t),
        *paper.timetable_facts(state, t),
        *paper.reminder_facts(state, t),
    ]
    return [(label, text) for label, text in facts if text]


def oddities(state: HouseState, t: Translator) -> list[str]:
    """What is allowed, but will never come into play."""
    plan = state["scenario"]["clock"]
    late = [turn for turn in map(int, plan["minutes"]) if turn > plan["turns"]]
    late += [found["after"] for found in plan["breaks"] if found["after"] >= plan["turns"]]
    due = [r["turn"] for r in state["reminders"].values()]
    due += [crisis["turn"] for crisis in state["crises"].values()]
    late += [turn for turn in due if turn > plan["turns"]]
    said = [t("house.after_the_end", turn=n, turns=plan["turns"]) for n in sorted(set(late))]
    for rule in state["rolls"].values():
        dice, sides, plus = handful(rule["dice"])
        most = dice * (1 if rule["success"] else sides) + plus
        most += sum(max(0, bonus["amount"]) for bonus in rule["modifiers"])
        said += [
            t("house.out_of_reach", roll=rule["name"], result=result["name"], most=most)
            for result in rule["results"][1:]
            if (result["from"] or 0) > most
        ]
    return said
