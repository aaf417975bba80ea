"""What the debrief and the rehearsal ask of Battlestar Galactica."""

from megakit.analysis.galactica.bots import DEMO, Assumptions, play
from megakit.analysis.galactica.hidden import secret_chapters, team_secrets, turn_secrets
from megakit.analysis.galactica.outcomes import findings, outcome
from megakit.analysis.galactica.story import tell
from megakit.analysis.galactica.tables import TABLES, subjects

__all__ = [
    "DEMO", "TABLES", "Assumptions", "findings", "outcome", "play", "secret_chapters", "subjects",
    "team_secrets", "tell", "turn_secrets",
]  # fmt: skip
