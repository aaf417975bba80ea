"""The typed actions of a megagame. `session.submit` takes these or their dict form."""

from megakit.house.actions import *  # noqa: F403
from megakit.house.actions import __all__ as __all__
