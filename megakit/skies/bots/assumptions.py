"""What the bots take for granted. None of it is the handbook's: each is a setting.

`rehearsal.assume.<name>` in the catalogue explains each one.
"""

from typing import Annotated

from pydantic import Field

from megakit.core.fields import Model, Whole
from ..rules.settings import Level
from ..rules.tokens import MOST_MEDIA
from ..view import TOP_LEVEL

Chance = Annotated[float, Field(ge=0, le=1)]
Tokens = Annotated[Whole, Field(ge=0, le=6)]
Missions = Annotated[float, Field(ge=0, le=60)]


class Assumptions(Model):
    missions_first: Missions = 3
    missions_last: Missions = 9
    decoys: Chance = 0.1
    infiltrations: Chance = 0.15
    terror_first: Chance = 0.15
    terror_last: Chance = 0.55
    against_teams: Chance = 0.6
    air_success: Chance = 0.45
    ground_success: Chance = 0.5
    agent_success: Chance = 0.5
    ultra_bonus: Chance = 0.15
    shot_down: Chance = 0.5
    damage: Chance = 0.2
    media: Annotated[float, Field(ge=0, le=MOST_MEDIA)] = 1
    worried_at: Annotated[Whole, Field(ge=0, le=TOP_LEVEL)] = 2
    operations: Tokens = 2
    research_tokens: Tokens = 3
    stake: Tokens = 3
    diplomacy: Chance = 0.5
    votes: Annotated[Whole, Field(ge=0, le=10)] = 1
    support: Chance = 0.75
    veto: Chance = 0.05
    go_public: Chance = 0.02
    nuclear_strike: Chance = 0.02
    new_government: Level = 3
