"""Running the plenary from a phone: the order of the slides, and stepping through them."""

from typing import Any

from megakit.analysis import plenary
from megakit.desks.answers import entry_text, star_button
from megakit.desks.desk_form import DeskForm
from megakit.desks.projector import Edition, slides_of
from megakit.parts.debrief.slides import Slide
from megakit.session import load, record_of
from megakit.ui.form import Form, item, notice, section
from megakit.ui.news import announcement
from megakit.ui.nodes import Child, Node, h


def draw(form: DeskForm) -> Child:
    t, engine, plan = form.t, form.host.engine, form.state["plenary"]
    deck = Edition.at(engine, engine.last.id)
    made = form.host.worked_out(f"slides of {engine.identity}", deck, lambda: slides_of(deck))
    if made is None:
        return h("p.hint", t("server.loading"), role="status")
    slides = plenary.arranged(made[t.lang], plan)
    name = f"{form.path.stem}-{t('plenary.file')}.html"
    rows = [_row(form, slides, place) for place in range(len(slides))]
    label, game = t("plenary.save"), form.path
    save = form.download(label, name, lambda: plenary.page(record_of(load(game)), t).encode())
    listed = section(t("plenary.slides"), h("p.hint", t("plenary.slides_hint")), rows, save)
    controls = _stepping(form, slides) if plan["showing"] else _starting(form, slides)
    banner = announcement(form) if form.state["announcement"] else None  # it tops each slide
    return h(".columns.two", h(".columns", controls, banner, _uncaptioned(form)), listed)


def _uncaptioned(form: DeskForm) -> Node | None:
    t, engine, stars = form.t, form.host.engine, form.state["plenary"]["stars"]
    entries = (engine.entry(int(number)) for number, star in stars.items() if not star["caption"])
    rows = [
        item(entry_text(entry, t), star_button(form, entry, "plenary"))
        for entry in filter(engine.stands, entries)
    ]
    hint = h("p.hint", t("plenary.caption_hint"))
    return section(t("plenary.uncaptioned"), hint, rows) if rows else None


def _kept(form: DeskForm, slides: list[Slide]) -> list[Slide]:
    return [slide for slide in slides if slide.id not in form.state["plenary"]["dropped"]]


def _starting(form: DeskForm, slides: list[Slide]) -> Node:
    t, kept = form.t, _kept(form, slides)
    unfinished = None if form.state["over"] else notice(t("plenary.not_over"))
    question = [h("p", h("b", t("plenary.start_question"))), unfinished]
    start = kept and _quietly(form, t("plenary.start"), "show_slide", "primary", slide=kept[0].id)
    button = form.asking(start, question) if start else None
    return section(t("form.plenary"), h("p", t("plenary.about")), unfinished, button)


def _stepping(form: DeskForm, slides: list[Slide]) -> Node:
    t, on_show = form.t, form.state["plenary"]["showing"]["slide"]
    place = next((n for n, slide in enumerate(slides) if slide.id == on_show), -1)
    before, after = _kept(form, slides[: max(0, place)])[-1:], _kept(form, slides[place + 1 :])[:1]
    is_shown = place >= 0 and _kept(form, [slides[place]])

    def step(label: str, to: list[Slide], keys: str, css: str = "") -> Node:
        if not to:
            return h("button", label, disabled=True)
        button = _quietly(form, label, "show_slide", css, slide=to[0].id)
        return button.having(aria_keyshortcuts=keys)

    buttons = [
        step(t("plenary.back"), before, "ArrowLeft PageUp"),
        step(t("plenary.next"), after, "ArrowRight PageDown", "primary"),
    ]
    return section(
        t("form.plenary"),
        h(".steps-of-show", buttons),
        h("p", t("plenary.now"), " ", h("b", slides[place].title if is_shown else "–")),
        h("p.hint", t("plenary.then", title=after[0].title) if after else t("plenary.last")),
        _quietly(form, t("plenary.stop"), "show_slide", "danger"),
    )


def _quietly(form: Form[Any], label: Child, code: str, css: str = "", **fields: Any) -> Node:
    """With no receipt: the screen shows what it did, and the next tap must not be covered."""
    card = form.card(code, **fields)
    return _tapped(form, label, card.scope, card.action(), css)


def _tapped(
    form: Form[Any], label: Child, name: str, action: dict[str, Any], css: str = ""
) -> Node:
    def enter() -> None:
        form.host.enter(action, name, {}, form.state["turn"])
        form.host.answer = None

    return form.command(label, name, enter, css)


def _row(form: DeskForm, slides: list[Slide], place: int) -> Node:
    t, plan, slide = form.t, form.state["plenary"], slides[place]
    is_dropped = slide.id in plan["dropped"]

    def arrange(sign: str, verb: str, **fields: list[str]) -> Node:
        button = _tapped(form, sign, f"{verb} {slide.id}", {"action": "arrange_slides", **fields})
        return button.having(aria_label=t(f"plenary.{verb}", title=slide.title))

    def moved(by: int) -> list[str]:
        order = [other.id for other in slides]
        order.insert(max(0, place + by), order.pop(place))
        return order

    toggled = sorted({*plan["dropped"]} ^ {slide.id})
    buttons = [
        arrange("↑", "earlier", order=moved(-1)),
        arrange("↓", "later", order=moved(1)),
        arrange("+" if is_dropped else "✕", "keep" if is_dropped else "drop", dropped=toggled),
    ]
    fold = form.fold(f"slide {slide.id}", slide.title, lambda: None)
    is_open = form.draft.get(f"view/open slide {slide.id}")
    line = h(".item.undone" if is_dropped else ".item", fold, buttons)
    return h(
        "",
        line,
        plenary.drawn(slide, form.state["simulated"], t) if is_open else None,
        data_card=slide.id,
    )
