"""What the debrief and the rehearsal ask of this game."""

from megakit.analysis.skies.tables import TABLES, subjects

__all__ = ["TABLES", "subjects"]
