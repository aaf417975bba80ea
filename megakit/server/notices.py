"""The pages that say why there is no page. They are in every language, since none is chosen yet."""

from tornado.web import RequestHandler

from megakit.core.text import LANGUAGES, Message, Translator, msg
from megakit.server.audience import language_of
from megakit.ui import assets
from megakit.ui.nodes import Child, h


def show(
    handler: RequestHandler, status: int, why: Message, more: Child = None, *scripts: str
) -> None:
    first = language_of(handler)
    texts = [Translator(lang) for lang in sorted(LANGUAGES, key=first.__ne__)]
    lines = [h("p", t.say(why), lang=t.lang) for t in texts]
    audience = h("a", " · ".join(t("room.open_audience") for t in texts), href="/")
    card = h("section.card", h("h1", "megakit"), lines, more, audience)
    handler.set_status(status)
    handler.set_header("Cache-Control", "no-store")
    page = h(".mk.whole-page", h(".desk", h("main", card)))
    handler.finish(assets.document("megakit", first, page, scripts))


def ask_for_token(handler: RequestHandler) -> None:
    """A notebook is opened once the token is in, rather than Control's page."""
    t = Translator(language_of(handler))
    label, path = t("server.token"), handler.request.path
    box = h("input", name="token", type="password", aria_label=label, placeholder=label)
    target = path if path.startswith(("/notebook/", "/dashboard/")) else "/control"
    form = h("form.stack", box, h("button.primary", t("server.enter")), action=target)
    for_the_room = path.startswith(("/projector", "/dashboard/"))
    show(handler, 403, msg("server.open_projector" if for_the_room else "server.log_in"), form)


def offer_to_log_out(handler: RequestHandler) -> None:
    button = h("button.primary", Translator(language_of(handler))("server.log_out"))
    show(handler, 200, msg("server.log_out_question"), h("form.stack", button, method="post"))


def say_logged_out(handler: RequestHandler) -> None:
    """What was typed and not sent may be secret, and the desk's name is the next owner's."""
    forget = 'sessionStorage.clear(); localStorage.removeItem("megakit.desk");'
    show(handler, 200, msg("server.logged_out"), None, forget)
