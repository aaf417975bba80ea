"""The Watch the Skies forms: one per phase, and one per desk that runs in parallel."""

from typing import Any

from megakit.house.concepts.teams import roster_upload
from megakit.ui.form import Card, Draw
from ..rules.state import State
from ..starting import template
from . import (
    agents,
    aliens,
    council,
    diplomacy,
    forces,
    media,
    opinion,
    paranoia,
    resources,
    science,
    teams,
)

FORMS: dict[str, Draw[State]] = {
    "resources": resources.draw,
    "map": forces.draw,
    "aliens": aliens.draw,
    "agents": agents.draw,
    "diplomacy": diplomacy.draw,
    "opinion": opinion.draw,
    "council": council.draw,
    "science": science.draw,
    "news": media.draw,
    "paranoia": paranoia.draw,
    "teams": teams.draw,
}


def new_game(card: Card) -> dict[str, Any]:
    t, options = card.t, roster_upload(card, "skies.form.roster")
    card.add(
        card.form.download(
            t("skies.form.template"), t("skies.form.template_file"), lambda: template(t)
        )
    )
    return options
