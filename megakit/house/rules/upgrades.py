"""Bringing the house rules' entries of earlier formats up to date."""

from collections.abc import Iterator

from megakit.core.dice import hoped_for
from megakit.core.events import Entry, Event, name_of
from megakit.core.upgrades import new_field

_BYLINES = new_field("bylines", {})


def lasting_ids(entry: Entry) -> Entry:
    """Stories have their teams, requests follow their turn, and a chart's points say who saw."""
    events, asker = [], None
    for event in _BYLINES(entry).events:
        if event.path.startswith("requests.") and event.value == "accepted":
            asker = event.path.split(".")[1].rpartition("-r")[0]
        events += [event, *_gained(entry, event)]
        if asker and event.path == "news":
            events += (Event("set", f"bylines.{key}", asker) for key in _filed(entry, event))
    return entry._replace(events=events)


def _filed(entry: Entry, event: Event) -> list[str]:
    if event.op == "append":
        return [name_of(event.value)]
    reworded = entry.events[entry.events.index(event) + 1].value["text"]
    return [name_of(story) for story in event.value if story["text"] == reworded]


def _gained(entry: Entry, event: Event) -> Iterator[Event]:
    """Brings the event itself up to date, and gives those that must follow it."""
    match event.op, event.path.split("."):
        case "set", ["requests", key]:
            event.value["first"] = key
            yield Event("copy", f"requests.{key}.turn", "turn")
        case "set", ["crises", key, "status"] if event.value == "resolved":
            yield Event("set", f"crises.{key}.resolved_in", entry.turn)
        case "set", ["tracks", *key] if len(key) < 2:
            for track in [event.value] if key else event.value.values():
                for point in track["past"]:
                    point["seen_by"] = track["seen_by"]
        case "set" | "append", ["tracks", key, "past"]:
            for place in range(len(event.value)) if event.op == "set" else [-1]:
                yield Event("copy", f"tracks.{key}.past.{place}.seen_by", f"tracks.{key}.seen_by")
        case "roll", _ if entry.action == "house_roll":
            event.value["good"] = hoped_for(event.value["good"][0], list(event.value["odds"]))
