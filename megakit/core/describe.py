"""An entry in words, for receipts, the log and exports. All but `for_the_press` hold secrets."""

from itertools import groupby
from typing import Any

from megakit.core.events import Entry, Event
from megakit.core.text import Message, Translator, msg


def title(entry: Entry, t: Translator) -> str:
    return t(f"action.{entry.action}")


def reference(entry: Entry) -> Message:
    named = msg("log.reference", entry=entry.id, action=entry.action)
    numbers = [f"#{number}" for number in entry.reverses]
    return msg("log.reversal", reference=named, entries=numbers) if numbers else named


def details(entry: Entry, t: Translator) -> list[str]:
    runs = ((line, len(list(run))) for line, run in groupby(event_lines(entry.events, t)))
    lines = [t("told.times", line=line, count=n) if n > 1 else line for line, n in runs]
    if numbers := [f"#{number}" for number in entry.reverses]:
        lines.append(t("told.undone" if entry.voids else "told.put_back", entries=numbers))
    if entry.fields.get("override"):
        lines.append(t("told.override", reason=entry.fields["override"]))
    return lines


def event_lines(events: list[Event], t: Translator) -> list[str]:
    return [
        t.say(event.value) if event.op == "tell" else _roll_line(event.value, t)
        for event in events
        if event.op in ("tell", "roll")
    ]


def for_the_press(entry: Entry, t: Translator) -> str:
    """What a reporter could know of it: only a line `KEY` that has a text `press.KEY`."""
    told = [event.value for event in entry.events if event.op == "tell"]
    lines = [
        t(key, **line, told=t.say(line)) for line in told if t.has(key := f"press.{line['msg']}")
    ]
    return " ".join(dict.fromkeys(lines))


def modifier_name(line: dict[str, Any], t: Translator) -> str:
    return t.say(line["label"]) or t(f"modifier.{line['code']}")


def _roll_line(roll: dict[str, Any], t: Translator) -> str:
    lines = [f"{modifier_name(m, t)} {m['amount']:+d}" for m in roll["modifiers"] if m["amount"]]
    dice = roll.get("dice") or [roll["die"]]
    shown = t("told.dice", dice=dice) if dice[1:] else t("told.die", die=dice[0])
    return shown + (f" ({', '.join(lines)})" if lines else "")
