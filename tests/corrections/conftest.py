import pytest

from tests.support import Table

OIL = {"id": "oil", "per": "team", "start": 12, "low": 0, "seen_by": "team"}


@pytest.fixture
def skies():
    return Table("watch-the-skies", {"tracks": [OIL]})


@pytest.fixture
def winter():
    return Table("megagame")
