"""Watch the Skies on paper. Control's overview shows the same tables."""

from collections.abc import Iterable

from megakit.core.text import Translator
from megakit.house import paper as house
from megakit.ui.nodes import Child, Node, h, table, text_in
from megakit.ui.sheets import printable, sheet
from . import dossier, team_sheet
from .rules import relief, science, tokens
from .rules.bases import finder_name
from .rules.diplomacy import enemies_of
from .rules.holdings import own_nation
from .rules.missions import mission_name
from .rules.state import BOXES, Mission, State, nations_in
from .rules.votes import ballots
from .view import Resolution, View


def control_sheet(state: State, public: View, t: Translator, house_rules: Child) -> Child:
    holdings = [
        h("p", h("b", t.country(code), ". "), ". ".join(map(text_in, nation_facts(state, code, t))))
        for code in nations_in(state)
    ]
    reference = [
        *dossier.lines(dossier.rolls(state, t)),
        *dossier.lines(dossier.technologies(state, t)),
    ]
    return [
        h("section", nations_table(state, t), tokens_table(state, t)),
        h("section", holdings),
        h("section", h("h2", t("skies.paper.world")), world_facts(state, public, t)),
        house_rules,
        h("section", h("h2", t("skies.paper.reference")), reference),
    ]


def nation_facts(state: State, code: str, t: Translator) -> list[Node]:
    """All that Control knows of a nation, beyond the numbers in the tables."""
    finders = map(finder_name, state["nations"][code]["base"]["detected_by"])
    unknown_to_it = [
        (t("option.hostile"), ", ".join(_names(enemies_of(state, code), t))),
        (t("action.detect_base"), t.say(list(finders))),
    ]
    held = house.lines([*team_sheet.holdings(own_nation(state, code), t), *unknown_to_it])
    return [*held, *dossier.lines(dossier.this_turn(state, code, t))]


def resolution_page(view: View, written: Resolution, t: Translator) -> str:
    """Clauses that were left empty become lines to write on."""
    vote = next(v for v in view["votes"] if v["resolution"] == written["number"])
    rows: list[list[Child]] = [
        [h("b", t("field.country")), t.say(written["country"] or "", "country")]
    ]
    rows += [
        [h("b", t(f"field.{name}")), written["clauses"].get(name, "")] for name in relief.CLAUSES
    ]
    if written["mandate_until"]:
        rows.append(
            [
                h("b", t("skies.paper.mandate")),
                t("skies.form.until_turn", turn=written["mandate_until"]),
            ]
        )
    adopted = t("skies.paper.adopted", quarter=(written["turn"] - 1) % 4 + 1, year=written["year"])
    body = h(
        "section.to-fill",
        h("h2", written["title"]),
        h("p", adopted, " ", t.say(vote["explanation"])),
        table([], rows),
    )
    title = t("skies.resolution_name", **written)
    return printable(title, t, sheet(view, t, title, body))


def nations_table(state: State, t: Translator) -> Node:
    counters = ("laboratories", "workshops", "factories", "nukes")
    headings = ["nation", "opinion", "income", "temporary", "incomes", *counters, "reports"]
    rows: list[list[Child]] = []
    for code in nations_in(state):
        n = state["nations"][code]
        incomes = h("span.unbroken", " ".join(map(str, n["incomes"].values())))
        money: list[Child] = [n["opinion"], n["income"], n["temporary"], incomes]
        built = [n["laboratories"], n["workshops"], n["factories"], n["nukes"]]
        rows.append([h("b", t.country(code)), *money, *built, len(n["reports"])])
    return table([t(f"skies.column.{name}") for name in headings], rows)


def tokens_table(state: State, t: Translator) -> Node:
    """Spent, out of allocated, in each box."""
    rows = []
    for code in nations_in(state):
        purse = tokens.purse_of(state, code)
        pairs = [
            (purse["spent"].get(box, 0), (purse["allocated"] or {}).get(box, 0)) for box in BOXES
        ]
        cells = [f"{spent}/{put}" if put else str(spent or "") for spent, put in pairs]
        rows.append([t.country(code), *cells])
    return table([t("skies.column.spent"), *(t(f"option.{box}") for box in BOXES)], rows)


def world_facts(state: State, public: View, t: Translator) -> Child:
    now, vote = state["now"], state["vote"]
    facts = {
        "skies.form.due": [
            f"{t(f'why.{cause}')} +{amount}" for cause, amount in now["unrest"].items()
        ],
        "skies.form.missions": [_mission(state, m, t) for m in now["missions"].values()],
        "modifier.victories": _names((won["nation"] for won in now["victories"]), t),
        "skies.paper.rolled": [f"{t.country(c)} {n:+d}" for c, n in now["opinion_changes"].items()],
        "skies.paper.penalty": [
            f"{t.country(code)} ({t('modifier.' + d['owed'] + '_disclosure')})"
            for code, d in state["gone_public"].items()
            if d["owed"]
        ],
        "option.infiltrated": _names(state["infiltrated"], t),
        "skies.paper.others": [
            f"{t.say(key.split('-'), 'country')} ({t(f'option.{relation}')})"
            for relation, pairs in (
                ("allied", state["alliances"]),
                ("hostile", state["hostilities"]),
            )
            for key in pairs
            if not set(key.split("-")) & set(nations_in(state))
        ],
        "option.defended": _names(state["defended"], t),
        "option.grey_market": [
            t.say(science.name_of(state, c["technology"]))
            for c in science.cards_of(state, None).values()
        ],
        "skies.form.relief": [
            t("skies.mission_name", **aid)
            + (f" ({t.country(aid['sponsor'])})" if aid["sponsor"] else "")
            for aid in state["aid"].values()
        ],
        "skies.board.voting": [
            vote["title"],
            *(t("skies.told.ballot", countries=m, vote=b) for m, b in ballots(state, vote).items()),
        ]
        if vote
        else [],
    }
    return [
        team_sheet.world(public, t),
        house.lines((t(key), "; ".join(found)) for key, found in facts.items()),
        dossier.lines(dossier.council(state, t)),
        dossier.lines(dossier.aliens(state, t)),
        team_sheet.lasers(state["messages"], t),
    ]


def _mission(state: State, mission: Mission, t: Translator) -> str:
    status = "wreck" if mission["wreck"] else mission["status"]
    said = f"{t.say(mission_name(mission))} ({t(f'skies.status.{status}')})"
    team = mission.get("team")
    return f"{t.say(state['teams'][team]['name'])}: {said}" if team else said


def _names(codes: Iterable[str], t: Translator) -> list[str]:
    return [t.country(code) for code in codes]
