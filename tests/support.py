"""Games in memory, a Control page without a browser, and telling refusals apart."""

import base64
import json
import random
import re
import uuid
from contextlib import contextmanager

import pytest

from megakit import MegakitError, registry
from megakit.core import describe
from megakit.core.engine import Engine, first_row
from megakit.core.text import LANGUAGES, Translator, msg
from megakit.desks.desk import Desk
from megakit.desks.linked import JobDesk, TeamDesk
from megakit.hall import Hall
from megakit.hall.following import CurrentGame
from megakit.hall.links import Link
from megakit.pages.page import Said
from megakit.ui.nodes import Node, walk

ANYTHING = "\0"
"""In a value for `says`, the part that may be any text."""


class _Strict(Translator):
    """Notes the values that it shows, and fails on a slip that would fall back to English."""

    def __init__(self, lang):
        super().__init__(lang)
        self.shown = set()

    def get_value(self, key, args, kwargs):
        assert key in kwargs, f"A text in {self.lang} needs {key}, and has only {kwargs}"
        self.shown.add(key)
        return kwargs[key]


def _word(message, lang, names):
    t = _Strict(lang)
    text = t.say(message)
    assert t.shown >= set(names), f"{text!r} does not show {set(names) - t.shown}"
    return text


def worded(key, lang="en", /, **values):
    """The text of a key, to look for where a page or a command gives nothing but text."""
    return _word(msg(key, **values), lang, values)


def says(text, key, lang="en", /, **values):
    """Whether `text` holds the text of a key, some of whose values may be `ANYTHING`."""
    parts = worded(key, lang, **values).split(ANYTHING)
    return re.search(".*".join(map(re.escape, parts)), text, re.DOTALL) is not None


def _values_in(message):
    """At any depth. Of two with one name, the outer."""
    found = {}
    for value in message.values():
        if isinstance(value, dict):
            found |= _values_in(value)
    return found | message


@contextmanager
def refused(code, kind=MegakitError, /, **values):
    """The block is refused with this code and these values, which every language's text shows."""
    with pytest.raises(kind) as caught:
        yield caught
    message = caught.value.message
    assert caught.value.code == code, f"Expected {code}, got {message}"
    found = _values_in(message)
    assert values.items() <= found.items(), f"Expected {values}, got {message}"
    for lang in LANGUAGES:
        _word(message, lang, values)


def slow_except(cases, *quick):
    """The cases of a heavy test, of which the quick run takes only these."""
    assert all(case in cases for case in quick), quick
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]),
            marks=() if case in quick else pytest.mark.slow,
        )
        for case in cases
    ]


def save_notebook(path, *cells):
    """A cell that begins with `# ` is Markdown."""
    from nbformat import v4, write

    made = [(v4.new_markdown_cell if c.startswith("# ") else v4.new_code_cell)(c) for c in cells]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    path.parent.mkdir(parents=True, exist_ok=True)
    write(v4.new_notebook(cells=made, metadata={"kernelspec": kernel}), path)
    return path


class Table:
    """A game in memory, with a clock that the test moves. Entries are worded in both languages."""

    def __init__(self, name, tables=None, seed=1, **options):
        self.time = 1_700_000_000.0
        usual = registry.scenario(name)
        if name == "megagame" and {"teams", "tracks", "rolls"} & set(tables or ()):
            usual = {key: usual[key] for key in ("game", "title", "clock", "teams", "crises")}
        state = registry.first_state(usual | (tables or {}), options)
        entries = [first_row(registry.of(state), state, self.time)]
        self.engine = Engine(entries, registry.find, lambda: self.time, random.Random(seed))

    def __call__(self, action, /, **fields):
        entry = self.engine.submit({"action": action, **fields})
        for t in map(self.engine.rules.translator, LANGUAGES):
            describe.title(entry, t)
            describe.details(entry, t)
            for event in entry.events:
                if event.why:
                    t(f"why.{event.why}")
        return entry

    def end_turn(self, times=1, **fields):
        return [self("end_turn", turn=self.state["turn"], **fields) for _ in range(times)][-1]

    @property
    def state(self):
        return self.engine.state

    @property
    def public(self):
        return json.loads(json.dumps(self.engine.public()))


def text_of(node):
    if isinstance(node, str):
        return node
    return " ".join(filter(None, map(text_of, node.children)))


class Phone:
    """Speaks to a `Desk` as screen.js does. Any fault while drawing fails the test."""

    def __init__(self, path=None, form="", lang="en", hall=None, desk=None):
        self.desk = desk or Desk(CurrentGame(hall or Hall.current(path)), form)
        self.lang, self.values, self.frame = lang, {}, {"game": None}
        self.sync()

    def sync(self, press=None, upload=None, data=b""):
        self.desk.current.refresh()
        message = {"number": 1, "lang": self.lang, "desk": "Test", "game": self.frame["game"]}
        upload = upload and upload | {"data": base64.b64encode(data)}
        self.desk.receive(Said(**message, values=self.values, press=press, upload=upload))
        self.frame = self.desk.frame()
        self.values = dict(self.desk.draft)
        text = self.text
        assert not any(says(text, "desk.fault", lang, fault=ANYTHING) for lang in LANGUAGES), text

    @property
    def nodes(self) -> list[Node]:
        return list(walk(self.frame["tree"]))

    @property
    def text(self):
        return text_of(self.frame["tree"])

    @property
    def answer(self):
        return text_of(self.frame["tree"].children[-1])

    @property
    def buttons(self):
        """The names of the buttons that enter something."""
        return [node.attributes["data-id"] for node in self.nodes if "data-id" in node.attributes]

    def open(self, form):
        self.fill({"view/form": form})

    def fill(self, values):
        for key, value in values.items():
            self.values[key] = value
            if not key.startswith("view/"):
                self.values.setdefault(f"{key.rpartition('/')[0]}/_turn", self.frame["turn"])
        self.sync()

    def tap(self, label):
        """A button that only changes the draft."""
        (button,) = (n for n in self.nodes if n.tag == "button" and text_of(n) == label)
        values = self.values | json.loads(button.attributes["data-change"])["set"]
        self.values = {key: value for key, value in values.items() if value is not None}
        self.sync()

    def unfold_all(self):
        while closed := [n for n in self.nodes if n.attributes.get("aria-expanded") == "false"]:
            self.fill(
                {json.loads(n.attributes["data-change"])["toggle"]["key"]: True for n in closed}
            )

    def fill_at_random(self, rng):
        for node in self.nodes:
            key = node.attributes.get("data-key", "view/")
            change = json.loads(node.attributes.get("data-change", "{}")).get("set", {})
            if re.search(r"/(result|modifier|band|changes|cost|gain|for|except) (.* )?2$", key):
                continue  # two new rows are enough, or each list would grow at every round
            if node.tag == "select":
                self.values[key] = rng.choice(node.children).attributes["value"]
            elif not key.startswith("view/"):
                self.values[key] = rng.choice(["1", "1", "2", "0", "1", "x"] * 9 + [""])
            elif change and "view/form" not in change and rng.random() < 0.3:
                self.values |= {key: value for key, value in change.items() if value is not None}
        self.sync()

    def press(self, name, submission=None):
        """Tap a button of the frame last shown, whatever has happened since."""
        assert name in self.buttons, self.buttons
        pins = [
            json.loads(n.attributes["data-pin"]) for n in self.nodes if "data-pin" in n.attributes
        ]
        values = {key: value for pin in pins for key, value in pin.items()} | self.values
        press = {"id": name, "turn": self.frame["turn"], "values": values}
        self.sync(press | {"submission": submission or uuid.uuid4().hex})


def boxes(desk, start):
    """The keys of the inputs on show that begin so."""
    keys = (node.attributes.get("data-key", "") for node in desk.nodes)
    return [key for key in keys if key.startswith(start)]


def desk_of(play, form, lang="en"):
    """Control's page, on a game in memory."""
    return Phone(lang=lang, desk=Desk(CurrentGame(Hall.private(None), play.engine), form))


def linked(play, kind, name, lang="en"):
    """The page that a team's or a helper's link opens, on a game in memory."""
    current = CurrentGame(Hall.private(None), play.engine)
    desk = (TeamDesk if kind == "team" else JobDesk)(current, Link(kind, name), lambda: None)
    return Phone(lang=lang, desk=desk)


def team_view(play, team):
    return registry.of(play.state).team_view(play.state, team)


def ask(play, team, action, /, **fields):
    """The id of the request."""
    play("request", team=team, asks={"action": action, **fields})
    return team_view(play, team)["requests"][-1]["id"]


def accept(play, key, **more):
    return play("answer_request", request=key, accept=True, **more)


def receipt(play, entry, lang="en"):
    return " ".join(describe.details(entry, play.engine.rules.translator(lang)))
