import pytest

from tests.support import Table


@pytest.fixture
def play():
    """The built-in game: USA, RUS, CHN, GBR, FRA, JPN, BRA and IND, all at opinion 5."""
    return Table("watch-the-skies")
