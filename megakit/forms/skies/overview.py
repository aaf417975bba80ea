"""Control's overview: what is still to do, the secrets, and the room's own board."""

from megakit import board
from megakit.forms.form import section
from megakit.forms.shared import news
from megakit.forms.skies.clock import lateness, to_do
from megakit.forms.skies.common import SkiesForm
from megakit.forms.skies.world import world_map
from megakit.paper import skies as tables
from megakit.ui.nodes import Child, h


def draw(form: SkiesForm) -> Child:
    t, state = form.t, form.state
    return [
        h(
            ".columns.two",
            to_do(form, lateness(form), links=False),
            form.charts("world", t("skies.board.map"), lambda: h("section.card", world_map(form))),
        ),
        section(
            t("skies.paper.nations"), tables.nations_table(state, t), tables.tokens_table(state, t)
        ),
        section(t("skies.paper.world"), tables.world_facts(state, t)),
        news.notes(form),
        form.charts(
            "board", t("board.public"), lambda: board.draw(dict(form.keeper.game.public(state)), t)
        ),
    ]
