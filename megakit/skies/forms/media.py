"""The media desk: news, radio broadcasts, laser messages and notes."""

from megakit.ui import news
from megakit.ui.form import section
from megakit.ui.generated import generated
from megakit.ui.nodes import Child, h
from .common import SkiesForm, team_options


def draw(form: SkiesForm) -> Child:
    t = form.t
    lasers = [
        h(
            "p",
            h("span.tag", t("board.turn_short", turn=m["turn"])),
            " ",
            t(f"skies.told.laser_{m['direction']}", **m),
        )
        for m in reversed(form.state["messages"][-news.SHOWN :])
    ]
    laser = section(
        t("skies.form.secret_contact"),
        generated(form, "laser_message", nation=team_options(form)),
        lasers,
    )
    public = h(".stack", news.news_card(form), news.announcement(form), radio(form))
    secret = h(".stack", laser, news.note_card(form), news.notes(form))
    return h(".columns.two", public, secret)


def radio(form: SkiesForm) -> Child:
    card = generated(form, "radio_broadcast", nation=team_options(form))
    return section(form.t("skies.form.public_contact"), card)
