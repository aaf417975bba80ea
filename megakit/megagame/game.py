"""The organiser's own megagame: the house rules, and nothing else."""

from pathlib import Path

from megakit.house.game import House
from megakit.house.rules.state import HouseState

# Its tests look for an author's slips, so it need not be careful.
GAME = House[HouseState]().game("megagame", Path(__file__).parent, careful=False)
