"""megakit keeps the books for the people who run big tabletop games.

docs/python.md lists the names that are kept from release to release.
"""

from megakit.core.errors import DependentEntriesError, MegakitError, RuleError
from megakit.core.events import Entry
from megakit.hall.current import current
from megakit.registry import translator
from megakit.session import Session, create, load

__all__ = [
    "DependentEntriesError",
    "Entry",
    "MegakitError",
    "RuleError",
    "Session",
    "create",
    "current",
    "load",
    "translator",
]
