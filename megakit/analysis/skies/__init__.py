"""What the debrief and the rehearsal ask of Watch the Skies."""

from megakit.analysis.skies.assumptions import Assumptions
from megakit.analysis.skies.bots import DEMO, play
from megakit.analysis.skies.hidden import secret_chapters, team_secrets, turn_secrets
from megakit.analysis.skies.outcomes import findings, outcome
from megakit.analysis.skies.story import tell
from megakit.analysis.skies.tables import TABLES, subjects

__all__ = [
    "DEMO", "TABLES", "Assumptions", "findings", "outcome", "play", "secret_chapters", "subjects",
    "team_secrets", "tell", "turn_secrets",
]  # fmt: skip
