"""What only Control's sheet and overview have: business under way, and the rules' own numbers."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from megakit.core.text import Translator
from megakit.ui.nodes import Node, h
from .rules import building, diplomacy, opinion, relief, science, tokens
from .rules.missions import mission_name, open_missions
from .rules.state import Crisis, State, unit_name, units_of
from .rules.votes import NEEDED

Facts = Iterator[tuple[str, Iterable[str]]]


def lines(facts: Facts) -> list[Node]:
    joined = ((label, "; ".join(items)) for label, items in facts)
    return [h("p", h("b", label, ": "), text) for label, text in joined if text]


def this_turn(state: State, code: str, t: Translator) -> Facts:
    """What a nation has paid for and used up, which it cannot do again until the next turn."""
    now, purse = state["now"], tokens.purse_of(state, code)
    units = units_of(state, code).items()
    names = {key: f"{t.say(unit_name(u)['kind'], '@option')} {u['number']}" for key, u in units}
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


def council(state: State, t: Translator) -> Facts:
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


def aliens(state: State, t: Translator) -> Facts:
    for mission in open_missions(state).values():
        tried = [t(f"skies.form.{way}") for way in mission["tried"]]
        yield t("skies.paper.tried", mission=mission_name(mission)), tried


def technologies(state: State, t: Translator) -> Facts:
    for known in state["technologies"].values():
        needs = [science.name_of(state, key) for key in known["requires"]]
        facts = [t("skies.paper.copies", count=known["copies"])]
        facts += [t("skies.paper.needs", names=needs)] if needs else []
        facts += [t("skies.paper.makes_ultra", kind=known["upgrades"])] if known["upgrades"] else []
        facts += [t.say(known["text"])] if known["text"] else []
        yield t("skies.form.card_name", **known), facts


def rolls(state: State, t: Translator) -> Facts:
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
