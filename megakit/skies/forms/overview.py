"""Control's overview: what is still to do, the secrets, and the room's own board."""

from megakit.ui import news
from megakit.ui.form import section
from megakit.ui.nodes import Child, h
from .. import paper as tables
from .clock import lateness, to_do
from .common import SkiesForm
from .world import world_map


def draw(form: SkiesForm) -> Child:
    t, state = form.t, form.state
    return [
        h(
            ".columns.two",
            to_do(form, lateness(form)),
            form.charts("world", t("skies.board.map"), lambda: h("section.card", world_map(form))),
        ),
        section(
            t("skies.paper.nations"), tables.nations_table(state, t), tables.tokens_table(state, t)
        ),
        section(t("skies.paper.world"), tables.world_facts(state, t)),
        news.notes(form),
        form.board(),
    ]
