"""What a rehearsal of Watch the Skies counts in each game, and what it says of them all."""

from collections import Counter
from typing import Any

from megakit.core.events import Entry
from megakit.core.text import Translator
from megakit.parts.debrief import estimates, plots
from megakit.parts.debrief.chapters import Findings, Line, chapter, count_line, share_line
from megakit.ui import charts
from ..rules.state import State, nations_in

_COUNTS = (
    "final_paranoia", "governments_fallen", "final_opinion", "researched", "top_level",
    "missions_stopped", "missions_succeeded", "alliances", "crises_left", "tokens_wasted",
)  # fmt: skip


def outcome(state: State, entries: list[Entry]) -> dict[str, Any]:
    events = [(entry, event) for entry in entries for event in entry.events]
    told = Counter(event.value["msg"] for _, event in events if event.op == "tell")
    causes: Counter[str] = Counter()
    for _, event in events:
        if (event.op, event.path) == ("add", "paranoia"):
            causes[event.why] += event.value
    past, nations = state["history"], [state["nations"][code] for code in nations_in(state)]
    panic = state["scenario"]["paranoia"]["panic"]
    levels = [state["technologies"][key]["level"] for n in nations for key in n["reports"]]
    return {
        "panic_turn": next((p["turn"] for p in past[1:] if p["paranoia"] >= panic), None),
        "final_paranoia": state["paranoia"],
        "governments_fallen": told["skies.told.government_fell"],
        "final_opinion": sum(nation["opinion"] for nation in nations) / len(nations),
        "researched": told["skies.told.researched"],
        "top_level": max(levels, default=0),
        "missions_stopped": told["skies.told.mission_stopped"],
        "missions_succeeded": told["skies.told.mission_succeeded"],
        "alliances": len(state["alliances"]),
        "crises_left": sum(crisis["status"] == "open" for crisis in state["crises"].values()),
        "tokens_wasted": sum(n["wasted"] for p in past for n in p["nations"].values()),
        "paranoia": [p["paranoia"] for p in past],
        "causes": dict(causes),
    }


def findings(start: State, outcomes: list[dict[str, Any]], t: Translator) -> Findings:
    games, turns = len(outcomes), range(len(outcomes[0]["paranoia"]))
    panics = [outcome["panic_turn"] for outcome in outcomes if outcome["panic_turn"]]
    fell = sum(outcome["governments_fallen"] > 0 for outcome in outcomes)
    lines: list[Line] = [
        share_line("panic", len(panics), games, t),
        *([count_line(t("rehearsal.line.panic_turn"), panics, t)] if panics else []),
        share_line("any_government", fell, games, t),
        *(
            count_line(t(f"rehearsal.line.{name}"), [outcome[name] for outcome in outcomes], t)
            for name in _COUNTS
        ),
    ]
    climb = [estimates.typical([o["paranoia"][turn] for o in outcomes]) for turn in turns]
    risk = [estimates.share(sum(at <= turn for at in panics), games) for turn in turns]
    causes = sum((Counter(outcome["causes"]) for outcome in outcomes), Counter[str]())
    panic = start["scenario"]["paranoia"]["panic"]
    gauge = plots.with_ceiling(plots.band(climb, charts.RED, t), panic, t("report.skies.panic"))
    chance = plots.band(risk, charts.AMBER, t, tickformat=".0%", range=[0, 1.02])
    drivers = plots.ranking({t(f"why.{why}"): round(n / games) for why, n in causes.items()})
    fallen = plots.histogram([o["governments_fallen"] for o in outcomes], charts.VIOLET)
    researched = plots.histogram([o["researched"] for o in outcomes], charts.TEAL)
    drawn = {
        "climb": gauge, "risk": chance, "causes": drivers, "fallen": fallen, "research": researched
    }  # fmt: skip
    by_turn = [f"{point.value:.0f}" for point in climb[1:]]
    return Findings(
        lines,
        [t("rehearsal.by_turn", values=by_turn)],
        [chapter(f"rehearsal.chart.{name}", t, figure) for name, figure in drawn.items()],
    )
