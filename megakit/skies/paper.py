"""Watch the Skies on paper. Control's overview shows the same tables."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from megakit.core.text import Translator
from megakit.house import paper as house
from megakit.ui.assets import printable, sheet
from megakit.ui.nodes import Child, Node, h, table, text_in
from . import team_sheet
from .rules import building, diplomacy, opinion, relief, science, tokens
from .rules.bases import finder_name
from .rules.diplomacy import enemies_of
from .rules.holdings import own_nation
from .rules.missions import mission_name, open_missions
from .rules.state import BOXES, Crisis, Mission, State, nations_in, unit_name, units_of
from .rules.votes import NEEDED, ballots
from .team_sheet import unit_label
from .view import Resolution, View

Facts = Iterator[tuple[str, Iterable[str]]]


def control_sheet(state: State, public: View, t: Translator, house_rules: Child) -> Child:
    holdings = [
        h("p", h("b", t.country(code), ". "), ". ".join(map(text_in, nation_facts(state, code, t))))
        for code in nations_in(state)
    ]
    reference = house.lines([*_rolls(state, t), *_technologies(state, t)])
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
    held = team_sheet.holdings(own_nation(state, code), t)
    return house.lines([*held, *unknown_to_it, *_this_turn(state, code, t)])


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
        house.lines((t(key), found) for key, found in facts.items()),
        house.lines([*_council(state, t), *_aliens(state, t)]),
        team_sheet.lasers(state["messages"], t),
    ]


def _mission(state: State, mission: Mission, t: Translator) -> str:
    status = "wreck" if mission["wreck"] else mission["status"]
    said = f"{t.say(mission_name(mission))} ({t(f'skies.status.{status}')})"
    team = mission.get("team")
    return f"{t.say(state['teams'][team]['name'])}: {said}" if team else said


def _names(codes: Iterable[str], t: Translator) -> list[str]:
    return [t.country(code) for code in codes]


def _this_turn(state: State, code: str, t: Translator) -> Facts:
    """What a nation has paid for and used up, which it cannot do again until the next turn."""
    now, purse = state["now"], tokens.purse_of(state, code)
    units = units_of(state, code).items()
    names = {key: unit_label(unit_name(u), t) for key, u in units}
    projects = building.projects_of(state, code)
    names |= {key: t.say(building.progress(project)) for key, project in projects.items()}
    cards = science.cards_of(state, code).items()
    names |= {key: t.say(science.name_of(state, card["technology"])) for key, card in cards}
    names |= {
        k: t("skies.mission_name", **a) for k, a in state["aid"].items() if a["sponsor"] == code
    }
    yield (
        t("skies.paper.paid"),
        (
            f"{names[k]} ({t('skies.tokens', tokens=n)})"
            for k, n in now["paid"].items()
            if k in names
        ),
    )
    yield t("skies.form.in_repair").capitalize(), (names[k] for k in now["repairs"] if k in names)
    yield t("option.paused"), (names[key] for key, project in projects.items() if project["paused"])
    used = ((*key.split("-", 1), times) for key, times in now["used"].items())
    yield (
        t("skies.paper.used"),
        (
            f"{t(f'skies.paper.used.{what}', whose=names.get(whose))} ×{times}"
            for what, whose, times in used
            if what in ("lab", "workshop", "market", "fought", "upgrade", "research")
            and (whose == code or whose in names)
        ),
    )
    beyond = {"temporary": purse["temporary"] + purse["topped_up"], "overdraft": purse["overdraft"]}
    for name, amount in beyond.items():
        yield t(f"skies.paper.{name}"), [str(amount)] if amount else []


def _council(state: State, t: Translator) -> Facts:
    for status in ("open", "planned"):
        found = (item for item in state["crises"].items() if item[1]["status"] == status)
        yield t(f"skies.paper.crises_{status}"), [_crisis(state, *item, t) for item in found]
    for vote in filter(None, [state["vote"], *reversed(state["adjourned"])]):
        about = [t(f"option.{vote['matter']}")]
        if vote["concerns_permanent"]:
            about.append(t("field.concerns_permanent"))
        about += [t.say(state["crises"][vote["crisis"]]["title"])] if vote["crisis"] else []
        yield vote["title"], about
    yield (
        t("skies.paper.successors"),
        (
            f"{t.country(member)} → {t.country(seat['successor'])}"
            for member, seat in state["seats"].items()
            if seat["successor"]
        ),
    )
    yield (
        t("skies.paper.retired"),
        (
            f"{t.country(member)} ({t('board.turn_short', turn=turn)})"
            for member, turn in state["retired"].items()
        ),
    )
    for written in state["resolutions"].values():
        clauses = [(name, written["clauses"].get(name)) for name in relief.CLAUSES]
        text = [f"{t(f'field.{name}')}: {clause}" for name, clause in clauses if clause]
        place = [t.country(written["country"])] if written["country"] else []
        yield t("skies.resolution_name", **written), [written["title"], *place, *text]
    for aid in state["aid"].values():
        if aid["kind"] == "peacekeepers":
            until = max(relief.mandate_end(state, aid["country"]), aid["until"] or state["turn"])
            yield t("skies.mission_name", **aid), [t("skies.form.until_turn", turn=until)]


def _crisis(state: State, key: str, crisis: Crisis, t: Translator) -> str:
    pledged = [f"{t.country(c)} {n}" for c, n in state["now"]["pledges"].get(key, {}).items()]
    told = t("skies.paper.crisis", crisis=t("skies.told.crisis", **crisis), **crisis)
    return f"{told} ({t('skies.paper.pledges')}: {', '.join(pledged)})" if pledged else told


def _aliens(state: State, t: Translator) -> Facts:
    for mission in open_missions(state).values():
        tried = [t(f"skies.form.{way}") for way in mission["tried"]]
        yield t("skies.paper.tried", mission=mission_name(mission)), tried


def _technologies(state: State, t: Translator) -> Facts:
    for known in state["technologies"].values():
        needs = [science.name_of(state, key) for key in known["requires"]]
        facts = [t("skies.paper.copies", count=known["copies"])]
        facts += [t("skies.paper.needs", names=needs)] if needs else []
        facts += [t("skies.paper.makes_ultra", kind=known["upgrades"])] if known["upgrades"] else []
        facts += [t.say(known["text"])] if known["text"] else []
        yield t("skies.form.card_name", **known), facts


def _rolls(state: State, t: Translator) -> Facts:
    """From the rules themselves, so that the sheet cannot disagree with the forms."""

    def weights(table: dict[str, int]) -> list[str]:
        return [f"{t(f'modifier.{line}')} {amount:+d}" for line, amount in table.items()]

    totals = range(-20, 21)
    bands = []
    for change, run in groupby(totals, opinion.change_for):
        low, *_, high = run
        span = (
            f"≤ {high}"
            if low == totals[0]
            else f"≥ {low}"
            if high == totals[-1]
            else f"{low}…{high}"
        )
        bands.append(f"{span}: {t(f'outcome.{opinion.OUTCOMES[change]}')}")
    yield t("action.opinion_roll"), [*bands, *weights(opinion.WEIGHTS)]
    yield t("action.diplomacy"), [t("skies.paper.roll_under_six"), *weights(diplomacy.WEIGHTS)]
    yield t("option.grey_market"), [t("skies.paper.roll_under_six")]
    yield f"{t('option.research')}, {t('option.upgrades')}", [t("skies.paper.roll_under")]
    yield (
        t("field.vote"),
        [f"{t('skies.calc.no_votes', needed=NEEDED)} {t('skies.calc.substantive')}"],
    )
    steps = {cause: n for cause, n in state["scenario"]["paranoia"].items() if n}
    causes = (cause for cause in steps if cause not in ("start", "panic"))
    yield t("skies.paranoia"), (f"{t(f'skies.paper.step.{c}')} +{steps[c]}" for c in causes)
    rules = state["scenario"]["rules"]
    yield (
        t("skies.paper.settings"),
        [
            t("skies.paper.rules", **rules),
            t(f"skies.paper.disclosure.{rules['disclosure']}"),
            t("skies.paper.calendar", **state["scenario"]["council"]),
        ],
    )
