"""What the room did not know: for the secret report, the plenary and the replay's switch."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from megakit.core.text import Translator, percent
from megakit.house.debrief import hidden as house
from megakit.parts.debrief import plots, rows
from megakit.parts.debrief.chapters import chapter, grid, listing, pair, totals
from megakit.parts.debrief.luck import luck_by, luck_table
from megakit.parts.debrief.record import Record
from megakit.parts.debrief.slides import Cues, Slide, from_chapter, lines_over_time, over_time
from megakit.ui import charts
from megakit.ui.nodes import Node, h, table
from ..board import paranoia_chart
from ..rules.diplomacy import allies_of
from ..rules.state import BOXES, ROLLS, LaserMessage, State, alien_teams, nations_in, units_of
from . import tables

_STATUSES = ("succeeded", "stopped", "decoy", "open")
_STATUS_COLOURS = (charts.RED, charts.TEAL, charts.SLATE, charts.AMBER)
_FATES = {
    "succeeded": (charts.RED, "x", (0, 0)),
    "stopped": (charts.GREEN, "circle", (5, 3)),
    "decoy": (charts.SLATE, "square", (-5, 3)),
    "open": (charts.AMBER, "triangle-up", (0, -5)),
}


def secret_chapters(record: Record[State], t: Translator) -> list[Node | None]:
    causes = totals((t(f"why.{why}"), turn, n) for turn, why, n in _paranoia(record))
    found = tables.missions(record)
    fates = {
        t(f"report.skies.status.{status}"): Counter(m.turn for m in found if m.status == status)
        for status in _STATUSES
    }
    infiltrated = listing(map(t.country, record.state["infiltrated"]))
    return [
        chapter("report.skies.causes", t, plots.stacked(causes, t)),
        chapter("report.skies.opinion_causes", t, _opinion_causes(record, t)),
        chapter("report.skies.tokens", t, _tokens(record, t)),
        chapter("report.skies.missions", t, plots.stacked(fates, t, _STATUS_COLOURS)),
        chapter("report.skies.interceptions", t, _interceptions(record, t)),
        chapter("report.skies.science", t, *_science_race(record, t)),
        pair(
            chapter("report.skies.alliances", t, listing(_alliances(record, t))),
            chapter("report.skies.infiltrated", t, infiltrated),
        ),
        luck(record, t),
        lasers(record, t),
        *house.chapters(record, t),
    ]


def luck(record: Record[State], t: Translator) -> Node | None:
    replaced = tables.replaced_rolls(record)
    own_rolls = [r for r in rows.rolls(record) if r.kind in ROLLS and r.id not in replaced]
    found = luck_by(own_rolls, lambda roll: t.country(roll.subject))
    return chapter("report.luck.title", t, luck_table(found, t))


def lasers(record: Record[State], t: Translator) -> Node | None:
    said = (_laser(message, t) for message in record.state["messages"])
    return chapter("report.skies.lasers", t, listing(said))


def _paranoia(record: Record[State]) -> Iterator[tuple[int, str, int]]:
    for entry in record.standing:
        moves = (event for event in entry.events if (event.op, event.path) == ("add", "paranoia"))
        yield from ((entry.turn, event.why, event.value) for event in moves)


def _laser(message: LaserMessage, t: Translator) -> str:
    said = t(f"skies.told.laser_{message['direction']}", **message)
    return f"{t('board.turn', turn=message['turn'])}. {said}"


def _opinion_causes(record: Record[State], t: Translator) -> Node | None:
    replaced = tables.replaced_rolls(record)
    sums = totals(
        (t.country(line.subject), line.label or t(f"modifier.{line.modifier}"), line.amount)
        for line in rows.modifiers(record)
        if line.kind == "opinion" and line.id not in replaced
    )
    columns = {name: name for row in sums.values() for name in row}
    return grid(sums, columns, lambda amount: f"{amount:+}")


def _tokens(record: Record[State], t: Translator) -> Node | None:
    sums = totals((t.country(row.nation), row.box, row.tokens) for row in tables.tokens(record))
    used = {box for row in sums.values() for box in row}
    columns = {box: t(f"option.{box}") for box in BOXES if box in used}
    return grid(sums, columns | {"wasted": t("report.skies.wasted")})


def _interceptions(record: Record[State], t: Translator) -> Node | None:
    sums = totals(
        (attempt.nation, measure, amount)
        for attempt in tables.interceptions(record)
        for measure, amount in (
            ("tried", 1),
            ("won", attempt.intercepted and attempt.kind != "decoy"),
            ("downed", attempt.shot_down and attempt.kind != "decoy"),
            ("decoys", attempt.kind == "decoy"),
        )
    )
    measures = ("tried", "won", "downed", "decoys")
    best_first = sorted(sums, key=lambda code: -sums[code]["won"])
    found = [[t.country(code), *(str(sums[code][m]) for m in measures)] for code in best_first]
    return table(["", *(t(f"report.skies.{m}") for m in measures)], found) if found else None


def _science_race(record: Record[State], t: Translator) -> list[Node | None]:
    reports = tables.science(record)
    if not reports:
        return []
    held = totals((t.country(row.nation), row.turn, row.reports) for row in tables.turns(record))
    turns = {n: t("board.turn_short", turn=n) for n in range(1, record.state["turn"] + 1)}
    first = {report.technology: report for report in reversed(reports)}
    firsts = [
        (t.say(record.state["technologies"][key]["name"]), r.level, t.country(r.nation), r.turn)
        for key, r in sorted(first.items(), key=lambda item: item[1].id)
    ]
    headings = [t(f"report.skies.{name}") for name in ("technology", "level", "first")]
    return [grid(held, turns), table([*headings, t("field.turn")], firsts)]


def _alliances(record: Record[State], t: Translator) -> Iterator[str]:
    for code in record.state["nations"]:
        if allies := list(allies_of(record.state, code)):
            yield f"{t.country(code)}: {t.say(allies, 'country')}"


def team_secrets(record: Record[State], t: Translator) -> dict[str, list[str]]:
    state = record.state
    spent = totals((row.nation, row.box, row.tokens) for row in tables.tokens(record))
    missions = tables.missions(record)
    done = [mission for mission in missions if mission.status == "succeeded"]
    attempts = tables.interceptions(record)
    found, on_tracks = {}, house.team_secrets(record, t)
    for code, nation in state["nations"].items():
        base, boxes = nation["base"], spent.get(code, Counter())
        place = ", ".join(filter(None, [base["place"], t.country(base["country"])]))
        facts = [t("report.skies.team.base", place=place)]
        if boxes:
            wasted, share = boxes["wasted"], percent(boxes["wasted"] / (boxes.total() or 1))
            facts.append(t("report.skies.team.wasted", tokens=wasted, share=share))
        if own := [a.intercepted and a.kind != "decoy" for a in attempts if a.nation == code]:
            facts.append(t("report.skies.team.intercepted", won=sum(own), tried=len(own)))
        if suffered := Counter(t(f"option.{m.kind}") for m in done if m.country == code):
            facts.append(t("report.skies.team.suffered", missions=_counted(suffered)))
        if code in state["infiltrated"]:
            facts.append(t("report.skies.team.infiltrated"))
        if names := [state["technologies"][key]["name"] for key in nation["reports"]]:
            facts.append(t("report.skies.team.reports", names=names))
        if allies := list(allies_of(state, code)):
            facts.append(t("report.skies.team.allies", countries=allies))
        found[code] = facts + on_tracks.get(code, [])
    for aliens in list(alien_teams(state))[:1]:
        for status in _STATUSES:
            if kinds := Counter(t(f"option.{m.kind}") for m in missions if m.status == status):
                which = kinds.total() if status == "decoy" else t.say(_counted(kinds))
                on_tracks[aliens].append(f"{t(f'replay.missions.{status}')}: {which}.")
        if infiltrated := list(state["infiltrated"]):
            places = t.say(infiltrated, "country")
            on_tracks[aliens].append(f"{t('report.skies.infiltrated')}: {places}.")
    return found | {team: told for team, told in on_tracks.items() if told and team not in found}


def _counted(names: Counter[str]) -> list[str]:
    return [f"{name} × {n}" if n > 1 else name for name, n in names.most_common()]


def turn_secrets(record: Record[State], turn: int, t: Translator) -> dict[str, list[str]]:
    """Lines under their headings."""
    technologies = record.state["technologies"]
    causes = totals((why, turn, n) for at, why, n in _paranoia(record) if at == turn)
    reasons = [
        f"{entry.fields['reason']} {entry.fields['amount']:+d}"
        for entry in record.standing
        if (entry.turn, entry.action) == (turn, "change_paranoia") and entry.fields.get("reason")
    ]
    missions = [m for m in tables.missions(record) if m.turn == turn]
    fates = {
        status: [t("skies.mission_name", **vars(m)) for m in missions if m.status == status]
        for status in _STATUSES
    }
    wasted = [row for row in tables.tokens(record) if (row.turn, row.box) == (turn, "wasted")]
    return {
        t("report.skies.causes"): [
            *(f"{t(f'why.{why}')} {amounts[turn]:+d}" for why, amounts in causes.items()),
            *reasons,
        ],
        **{t(f"replay.missions.{status}"): names for status, names in fates.items()},
        t("report.skies.science"): [
            f"{t.country(r.nation)}: {t.say(technologies[r.technology]['name'])}"
            for r in tables.science(record)
            if r.turn == turn
        ],
        t("report.skies.alliances"): [
            f"{t.country(a.nation)} + {t.country(a.country)}"
            for a in tables.alliances(record)
            if a.turn == turn and a.formed
        ],
        t("report.skies.lasers"): [
            t(f"skies.told.laser_{m['direction']}", **m)
            for m in record.state["messages"]
            if m["turn"] == turn
        ],
        t("replay.wasted"): [t.say([f"{t.country(w.nation)} {w.tokens}" for w in wasted])]
        if wasted
        else [],
        **house.turn_secrets(record, turn, t),
    }


def slides(record: Record[State], cues: Cues, t: Translator) -> Iterator[Slide]:
    paranoia = paranoia_chart(record.views[-1] | {"turns": record.state["turn"]})
    yield from over_time("paranoia", t("skies.paranoia"), paranoia, cues.stars, t)
    opinion, income = defaultdict[str, dict[int, int]](dict), defaultdict[str, dict[int, int]](dict)
    for row in tables.turns(record):
        opinion[t.country(row.nation)][row.turn] = row.opinion
        income[t.country(row.nation)] |= {row.turn: row.income} if row.turn else {}
    yield from lines_over_time("opinion", t("report.skies.opinion"), opinion, [], t)
    yield from lines_over_time("income", t("skies.slide.resources"), income, [], t)
    missions = tables.missions(record)
    for turn, state in list(enumerate(record.closings))[1:]:
        yield _secret_map(state, turn, [m for m in missions if m.turn == turn], t)
    yield from house.of_tracks(record, [], t)
    yield from cues.teams
    yield from from_chapter("lasers", lasers(record, t))
    yield from from_chapter("luck", luck(record, t))
    yield from house.of_luck(record, t)


def _secret_map(state: State, turn: int, missions: list[tables.MissionRow], t: Translator) -> Slide:
    def places(codes: Iterable[str]) -> dict[str, str]:
        return {code: t.country(code) for code in codes}

    playing = nations_in(state)
    allies = {ally for nation in playing for ally in allies_of(state, nation)} - set(playing)
    agents = (unit["place"] for unit in units_of(state, None, "agent").values() if unit["place"])
    bases = (state["nations"][nation]["base"]["country"] for nation in playing)
    layers = [
        charts.shaded(t("skies.map.teams"), places(playing), "#2b8f86"),
        charts.shaded(t("skies.map.allies"), places(sorted(allies)), "#3a69a8"),
        charts.shaded(t("skies.map.infiltrated"), places(state["infiltrated"]), charts.VIOLET),
        charts.marked(t("skies.form.base"), places(bases), "#eef4fb", "star", (-5, -3)),
        charts.marked(t("option.agent"), places(agents), charts.PINK, "diamond", (5, -3)),
    ]
    words = []
    for status, look in _FATES.items():
        found, name = [m for m in missions if m.status == status], t(f"replay.missions.{status}")
        layers.append(charts.marked(name, places(m.country for m in found), *look))
        names = [t("skies.mission_name", kind=m.kind, country=m.country) for m in found]
        words += [h("h3", name), h("p", "; ".join(names))] if found else []
    if state["infiltrated"]:
        infiltrated = t.say(list(state["infiltrated"]), "country")
        words += [h("h3", t("skies.map.infiltrated")), h("p", infiltrated)]
    title = t("skies.slide.map", turn=turn)
    picture = charts.chart(charts.world(layers, legend=True), title, "map")
    return Slide(f"map-{turn}", title, picture, words)
