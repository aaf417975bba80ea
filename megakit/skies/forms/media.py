"""The media desk: news, radio broadcasts, laser messages and notes."""

from megakit.house.concepts.letters import message
from megakit.ui import news
from megakit.ui.form import section
from megakit.ui.generated import generated
from megakit.ui.nodes import Child
from ..team_sheet import lasers
from .common import SkiesForm, team_options


def draw(form: SkiesForm) -> Child:
    laser = section(
        form.t("skies.form.secret_contact"),
        generated(form, "laser_message"),
        lasers(form.state["messages"][-news.SHOWN :], form.t),
    )
    return news.news_form(form, radio(form), [laser, form.folded("message", message)])


def radio(form: SkiesForm) -> Child:
    card = generated(form, "radio_broadcast", nation=team_options(form))
    return section(form.t("skies.form.public_contact"), card)
