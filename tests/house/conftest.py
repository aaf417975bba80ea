import pytest

from megakit.core.events import clone
from megakit.session import load, write_first
from tests.support import Table

HARBOUR = {
    "title": "Harbour",
    "clock": {
        "turns": 4,
        "phases": [{"name": "Talk", "minutes": 10}, {"name": "Act", "minutes": 15}],
        "minutes": {"1": [20, 15]},
        "breaks": [{"after": 2, "name": "Lunch", "minutes": 45}],
    },
    "teams": [
        {"id": "dockers", "name": "Dockers"},
        {"id": "guards", "name": "Guards"},
        {"id": "smugglers", "name": "Smugglers", "hidden": True},
        {"id": "herald", "name": "Herald", "kind": "press"},
    ],
    "tracks": [
        {"id": "unrest", "start": 2, "low": 0, "high": 10, "seen_by": "room"}
        | {"bands": [{"from": 7, "name": "Riots"}]},
        {"id": "coin", "per": "team", "start": 5, "low": 0, "seen_by": "team", "each_turn": 2},
    ],
    "rolls": [
        {
            "id": "raid",
            "dice": "2d6",
            "modifiers": [{"id": "night", "amount": 1}],
            "results": [
                {"id": "repelled", "changes": {"unrest": -3}},
                {"id": "loot", "from": 8, "changes": {"coin": 3, "unrest": 1}},
            ],
        }
    ],
    "reminders": [{"turn": 2, "text": "The tide turns"}],
    "crises": [{"turn": 2, "title": "Fire on the quay"}],
}


@pytest.fixture
def tables():
    return clone(HARBOUR)


@pytest.fixture
def play(tables):
    return Table("megagame", tables)


@pytest.fixture
def session(tables, tmp_path):
    write_first(path := tmp_path / "day.megakit", {"game": "megagame", **tables}, {})
    return load(path)
