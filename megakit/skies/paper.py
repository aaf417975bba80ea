"""Watch the Skies on paper. Control's overview shows the same tables."""

from collections.abc import Iterable

from megakit.core.text import Translator
from megakit.house import paper as house
from megakit.house.rules.state import playing
from megakit.ui.nodes import Child, Node, h, table
from megakit.ui.sheets import printable, sheet
from . import dossier
from .rules import allocation, building, relief, science, tokens
from .rules.bases import finder_name
from .rules.crises import open_crises
from .rules.diplomacy import allies_of, enemies_of
from .rules.missions import mission_name
from .rules.state import BOXES, Mission, State, Unit, teams, unit_name, units_of
from .rules.votes import ballots
from .view import TOP_LEVEL, Resolution, View


def control_sheet(state: State, t: Translator) -> Child:
    holdings = [
        h("p", h("b", t.country(code), ". "), ". ".join(map(_flat, nation_facts(state, code, t))))
        for code in teams(state)
    ]
    reference = [
        *dossier.lines(dossier.rolls(state, t)),
        *dossier.lines(dossier.technologies(state, t)),
    ]
    return [
        h("section", nations_table(state, t), tokens_table(state, t)),
        h("section", holdings),
        h("section", h("h2", t("skies.paper.world")), world_facts(state, t)),
        house.control_sheet(state, t),
        h("section", h("h2", t("skies.paper.reference")), reference),
    ]


def nation_facts(state: State, code: str, t: Translator) -> list[Node]:
    """All that Control knows of a nation, beyond the numbers in the tables."""
    held = house.lines(_holdings(state, code, t, secrets=True))
    return [*held, *dossier.lines(dossier.this_turn(state, code, t))]


def _flat(node: Node | str) -> str:
    return node if isinstance(node, str) else "".join(map(_flat, node.children))


def team_sheets(state: State, t: Translator) -> list[tuple[str, Child]]:
    nations_first = sorted(playing(state).items(), key=lambda item: item[0] not in state["nations"])
    return [(t.say(team["name"]), turn_sheet(state, key, t)) for key, team in nations_first]


def turn_sheet(state: State, team: str, t: Translator) -> Child:
    return [
        _nation_sheet(state, team, t) if team in state["nations"] else None,
        house.team_numbers(state, team, t),
        h("section", h("h2", t("skies.paper.world")), _public_facts(state, t)),
    ]


def resolution_page(public: View, written: Resolution, t: Translator) -> str:
    """Clauses that were left empty become lines to write on."""
    vote = next(v for v in public["votes"] if v["resolution"] == written["number"])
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
    return printable(title, t, sheet(public, t, title, body))


def nations_table(state: State, t: Translator) -> Node:
    counters = ("laboratories", "workshops", "factories", "nukes")
    headings = ["nation", "opinion", "income", "temporary", "incomes", *counters, "reports"]
    rows: list[list[Child]] = []
    for code in teams(state):
        n = state["nations"][code]
        incomes = h("span.unbroken", " ".join(map(str, n["incomes"].values())))
        money: list[Child] = [n["opinion"], n["income"], n["temporary"], incomes]
        built = [n["laboratories"], n["workshops"], n["factories"], n["nukes"]]
        rows.append([h("b", t.country(code)), *money, *built, len(n["reports"])])
    return table([t(f"skies.column.{name}") for name in headings], rows)


def tokens_table(state: State, t: Translator) -> Node:
    """Spent, out of allocated, in each box."""
    rows = []
    for code in teams(state):
        purse = tokens.purse_of(state, code)
        pairs = [
            (purse["spent"].get(box, 0), (purse["allocated"] or {}).get(box, 0)) for box in BOXES
        ]
        cells = [f"{spent}/{put}" if put else str(spent or "") for spent, put in pairs]
        rows.append([t.country(code), *cells])
    return table([t("skies.column.spent"), *(t(f"option.{box}") for box in BOXES)], rows)


def world_facts(state: State, t: Translator) -> Child:
    now, vote = state["now"], state["vote"]
    facts = {
        "skies.form.due": [
            f"{t(f'why.{cause}')} +{amount}" for cause, amount in now["unrest"].items()
        ],
        "skies.form.missions": [_mission(mission, t) for mission in now["missions"].values()],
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
            if not set(key.split("-")) & set(teams(state))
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
        _public_facts(state, t),
        house.lines((t(key), "; ".join(found)) for key, found in facts.items()),
        dossier.lines(dossier.council(state, t)),
        dossier.lines(dossier.aliens(state, t)),
    ]


def _public_facts(state: State, t: Translator) -> Child:
    seats = [
        f"{t.country(member)} ({t('board.turn_short', turn=seat['ends'])})"
        for member, seat in state["seats"].items()
        if seat["ends"]
    ]
    mandates = [_resolution_line(written, t) for written in state["resolutions"].values()]
    return house.lines(
        [
            (
                t("skies.paranoia"),
                f"{state['paranoia']} / {state['scenario']['paranoia']['panic']}",
            ),
            (t("skies.board.gone_public"), ", ".join(_names(state["gone_public"], t))),
            (
                t("skies.form.crises"),
                "; ".join(t("skies.told.crisis", **c) for c in open_crises(state).values()),
            ),
            (t("skies.form.seats"), ", ".join(seats)),
            (t("skies.form.resolutions"), "; ".join(mandates)),
        ]
    )


def _nation_sheet(state: State, code: str, t: Translator) -> Child:
    nation, purse = state["nations"][code], tokens.purse_of(state, code)
    standing = t(
        "skies.paper.standing",
        opinion=nation["opinion"],
        income=nation["income"],
        temporary=nation["temporary"],
    )
    incomes = table(
        [t("skies.column.opinion"), *range(1, TOP_LEVEL + 1)],
        [[t("skies.column.income"), *nation["incomes"].values()]],
    )
    suggested = allocation.suggested(state, code)
    boxes = [[t(f"option.{box}"), suggested[box] or "", ""] for box in BOXES]
    before = "skies.paper.suggested" if purse["allocated"] is None else "action.allocate"
    return [
        h("section", h("h2", standing), incomes),
        h(
            "section.to-fill",
            table([t("skies.paper.box"), t(before), t("skies.paper.your_tokens")], boxes),
        ),
        h("section", house.lines(_holdings(state, code, t, secrets=False))),
    ]


def _holdings(state: State, code: str, t: Translator, *, secrets: bool) -> list[tuple[str, str]]:
    """Without `secrets`, not who is hostile to the team or has found its base."""
    nation = state["nations"][code]
    base, cards = nation["base"], science.cards_of(state, code).values()
    projects = building.projects_of(state, code)
    found = {
        "skies.paper.units": [_unit(unit, t) for unit in units_of(state, code).values()],
        "skies.form.base": [
            t.country(base["country"]),
            base["place"],
            f"{t('skies.dial.defence')} {base['defence']}",
        ],
        "skies.paper.facilities": [
            f"{t(f'skies.dial.{name}')} {nation[name]}"
            for name in ("laboratories", "workshops", "factories", "nukes")
        ],
        "skies.column.reports": [
            t.say(science.name_of(state, report)) for report in nation["reports"]
        ],
        "skies.paper.cards": [
            t("skies.form.card_name", **state["technologies"][c["technology"]])
            + (" ✓" if c["researched"] else "")
            for c in cards
        ],
        "option.building": [t.say(building.progress(p)) for p in projects.values()],
        "option.allied": _names(allies_of(state, code), t),
    }
    if secrets:
        found["option.hostile"] = _names(enemies_of(state, code), t)
        found["action.detect_base"] = [t.say(finder_name(finder)) for finder in base["detected_by"]]
    return [(t(key), ", ".join(filter(None, items))) for key, items in found.items() if items]


def _unit(unit: Unit, t: Translator) -> str:
    name = f"{t.say(unit_name(unit)['kind'], '@option')} {unit['number']}"
    facts = (
        [t.say(unit["place"], "@option" if unit["kind"] == "fleet" else "country")]
        if unit["place"]
        else []
    )
    facts += ["✗" * unit["hits"]] if unit["hits"] else []
    return f"{name} ({' '.join(facts)})" if facts else name


def _mission(mission: Mission, t: Translator) -> str:
    status = "wreck" if mission["wreck"] else mission["status"]
    return f"{t.say(mission_name(mission))} ({t(f'skies.status.{status}')})"


def _resolution_line(written: Resolution, t: Translator) -> str:
    name = t("skies.resolution_name", **written)
    if not written["mandate_until"]:
        return name
    until = t("skies.form.until_turn", turn=written["mandate_until"])
    return f"{name} ({t.say(written['country'], 'country')}, {until.lower()})"


def _names(codes: Iterable[str], t: Translator) -> list[str]:
    return [t.country(code) for code in codes]
