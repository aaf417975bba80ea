"""What the room did not know of the house rules: for the secret report and the replay's switch."""

from collections import defaultdict
from collections.abc import Iterator

from megakit.core import describe
from megakit.core.text import Translator
from megakit.debrief import rows
from megakit.debrief.chapters import chapter
from megakit.debrief.luck import luck_by, luck_table
from megakit.debrief.record import Record
from megakit.ui.nodes import Node, h
from ..rules import tracks
from ..rules.state import HouseState
from .story import track_chapter

Lines = dict[str, dict[int, int]]
"""By a team's name, then by turn."""


def secret_values(state: HouseState) -> Iterator[tuple[str, str, int]]:
    """Each track, owner and value that the room does not see."""
    for key, track in state["tracks"].items():
        seen = tracks.values_seen(state, track) if track["seen_by"] == "room" else {}
        in_play = tracks.values_in_play(state, track).items()
        yield from ((key, owner, value) for owner, value in in_play if owner not in seen)


def track_lines(record: Record[HouseState], key: str, t: Translator) -> Lines:
    """One that began in mid-game has its start as the turn before. The world has no name."""
    found: Lines = defaultdict(dict)
    for turn, state in enumerate(record.closings):
        if not (track := state["tracks"].get(key)):
            continue
        for owner, value in tracks.values_in_play(state, track).items():
            whose = t.say(record.state["teams"][owner]["name"]) if track["per"] == "team" else ""
            if turn and whose not in found:
                found[whose][turn - 1] = tracks.within(track, tracks.share(track["start"], owner))
            found[whose][turn] = value
    return found


def secret_lines(record: Record[HouseState], t: Translator) -> dict[str, Lines]:
    """By the track's name, each that was ever secret in any part."""
    secret = {key for state in record.closings for key, _, _ in secret_values(state)}
    names = {k: t.say(v["name"]) for state in record.closings for k, v in state["tracks"].items()}
    return {
        name: {whose or name: line for whose, line in track_lines(record, key, t).items()}
        for key, name in names.items()
        if key in secret
    }


def chapters(record: Record[HouseState], t: Translator) -> list[Node | None]:
    secret = (track_chapter(name, lines, t) for name, lines in secret_lines(record, t).items())
    return [hidden_teams(record, t), *secret, luck(record, t)]


def hidden_teams(record: Record[HouseState], t: Translator) -> Node | None:
    ever = {k for state in record.closings for k, team in state["teams"].items() if team["hidden"]}
    told = [
        [
            h("h3", t.say(team["name"])),
            h("p", t.say(team["briefing"])) if team["briefing"] else None,
        ]
        for key, team in record.state["teams"].items()
        if key in ever
    ]
    return chapter("house.report.hidden", t, h("", told) if told else None)


def luck(record: Record[HouseState], t: Translator) -> Node | None:
    teams = record.state["teams"]
    made = {entry.id for entry in record.standing if entry.action == "house_roll"}
    found = luck_by(
        [roll for roll in rows.rolls(record) if roll.id in made],
        lambda roll: (
            t.say(teams[roll.subject]["name"]) if roll.subject in teams else t("house.no_team")
        ),
    )
    return chapter("house.report.luck", t, luck_table(found, t))


def team_secrets(record: Record[HouseState], t: Translator) -> dict[str, list[str]]:
    state, found = record.state, defaultdict(list)
    for key, team in state["teams"].items():
        if team["briefing"]:
            found[key].append(f"{t('house.briefing')}: {t.say(team['briefing'])}")
    for key, owner, value in secret_values(state):
        if state["tracks"][key]["per"] == "team":
            found[owner].append(f"{t.say(state['tracks'][key]['name'])}: {value}")
    return found


def turn_secrets(record: Record[HouseState], turn: int, t: Translator) -> dict[str, list[str]]:
    state = record.closings[turn]

    def receipts(*codes: str) -> list[str]:
        made = (e for e in record.standing if e.turn == turn and e.action in codes)
        return [" · ".join(describe.details(entry, t)) for entry in made]

    values = [
        f"{t.say(tracks.label(state, k, owner))}: {n}" for k, owner, n in secret_values(state)
    ]
    return {
        t("house.tracks"): values,
        t("house.rolls"): receipts("house_roll"),
        t("house.report.changes"): receipts("change_track", "transfer"),
    }
