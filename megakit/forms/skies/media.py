"""The media desk: news, radio broadcasts, laser messages and notes."""

from megakit.forms.form import section
from megakit.forms.shared import news
from megakit.forms.skies.common import SkiesForm, team_options
from megakit.ui.nodes import Child, h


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
    radio = section(
        t("skies.form.public_contact"), form.generated("radio_broadcast", nation=team_options(form))
    )
    laser = section(
        t("skies.form.secret_contact"),
        form.generated("laser_message", nation=team_options(form)),
        lasers,
    )
    public, secret = (
        h(".stack", news.news_card(form), radio),
        h(".stack", laser, news.note_card(form), news.notes(form)),
    )
    return h(".columns.two", public, secret)
