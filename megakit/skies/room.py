"""For the room, beyond the board: big moments, second screens, and the Council's record."""

from megakit.core.text import Translator
from megakit.house import board as house
from megakit.ui import charts
from megakit.ui.nodes import Child, Node, h
from megakit.ui.panels import evenly, turn_tag
from . import board
from .view import TOP_LEVEL, PublicVote, Resolution, View


def moments(public: View, t: Translator) -> dict[str, str]:
    found = {
        f"veto {number}": t("skies.moment.veto", by=vote["vetoed_by"], title=vote["title"])
        for number, vote in enumerate(public["votes"])
        if vote["outcome"] == "vetoed"
    }
    for code, nation in public["nations"].items():
        if nation["gone_public"]:
            found[f"public {code}"] = t("skies.moment.gone_public", nation=code)
        if nation["fallen"]:
            found[f"fallen {code}"] = t("skies.moment.fallen", nation=code)
    if public["panic"]:
        found["panic"] = t("skies.board.panic")
    return found | house.moments(public, t)


def pinned_council(public: View, t: Translator) -> Node:
    """The open vote, or the last one while it is fresh; and the crises."""
    closed = [vote for vote in public["votes"][-1:] if vote["turn"] == public["turn"]]
    vote = public["vote"] or next(iter(closed), None)
    floor = board.vote_panel(public, vote, t) if vote else None
    rest = board.crises_panel(public, t) if vote else board.council_panel(public, t)
    return h(".skies.large-council", floor, rest)


def charts_of(public: View, t: Translator) -> list[tuple[str, charts.Figure]]:
    found = [(t("skies.board.paranoia_by_turn"), board.paranoia_chart(public))]
    for codes in evenly(list(public["nations"]), charts.MOST_LABELLED):
        lines = {
            t.country(code): points
            for code in codes
            if (
                points := {
                    p["turn"]: p["opinion"][code] for p in public["history"] if code in p["opinion"]
                }
            )
        }
        if lines:
            found.append((t("skies.board.opinion"), charts.labelled(lines, (0, TOP_LEVEL))))
    return [*found, *house.charts_of(public, t)]


def council_record(public: View, t: Translator) -> Child:
    crises = [
        h("p", t("skies.told.crisis", **crisis), " ", turn_tag(crisis["since"], t))
        for crisis in public["crises"]
    ]
    written = {resolution["number"]: resolution for resolution in public["resolutions"]}
    votes = [*public["votes"], *filter(None, [public["vote"]])]
    cards = [_vote(vote, written.get(vote["resolution"] or 0), t) for vote in reversed(votes)]
    return [
        h("section.card", h("h2", t("skies.form.crises")), crises or t("skies.board.quiet")),
        cards or h("p.hint", t("skies.read.no_votes")),
    ]


def _vote(vote: PublicVote, resolution: Resolution | None, t: Translator) -> Node:
    tone = {"adopted": "good", None: "warn"}.get(vote["outcome"], "bad")
    no_veto = vote["matter"] == "procedural" or (
        vote["matter"] == "substantive" and vote["concerns_permanent"]
    )
    needs = "no_veto" if no_veto else "veto" if vote["matter"] == "substantive" else "all_five"
    seats = [
        h("p", h("b", f"{mark} {t(f'skies.tally.{ballot}')}: "), t.say(members, "country"))
        for ballot, mark in board.BALLOT_MARKS.items()
        if (members := [member for member, cast in vote["votes"].items() if cast == ballot])
    ]
    return h(
        "section.card",
        h("h2", vote["title"], " ", turn_tag(vote["turn"], t)),
        h("p", h(f"b.{tone}", t.say(vote["explanation"]))),
        h("p.hint", t(f"option.{vote['matter']}"), ". ", t(f"skies.read.needs.{needs}")),
        seats,
        resolution and _resolution(resolution, t),
    )


def _resolution(written: Resolution, t: Translator) -> Child:
    facts = {"field.country": written["country"] and t.country(written["country"])}
    facts |= {f"field.{name}": text for name, text in written["clauses"].items()}
    if until := written["mandate_until"]:
        facts["skies.paper.mandate"] = t("skies.form.until_turn", turn=until)
    lines = (h("p.written", h("b", t(key), ": "), text) for key, text in facts.items() if text)
    return [h("h3", t("skies.resolution_name", **written)), lines]
