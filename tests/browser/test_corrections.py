"""Corrections in a real browser, with a second desk at work."""

from playwright.sync_api import expect

from tests.browser.rig import LAPTOP


def ask(session, team, **asks):
    session.submit({"action": "request", "team": team, "asks": asks})
    return session.team_view(team)["requests"][-1]["id"]


def test_an_edit_goes_in_with_all_and_arrow_keys_stay_in_their_box(serve, device, session):
    usa, _, china = (ask(session, t, action="allocate", media=2) for t in ("USA", "RUS", "CHN"))
    control = device(serve("day.megakit").control, LAPTOP)
    control.open("inbox")
    for key, reply in ((usa, "One is enough"), (china, "Too slow")):
        control.choose("Reply or edit", card := control.card(f"answer_request {key}"))
        card.get_by_label("Reply to the team").fill(reply)
    control.card(f"answer_request {usa}").get_by_label("Media", exact=True).fill("1")
    control.sees("With your changes: ")
    session.submit({"action": "answer_request", "request": china, "accept": False})
    control.sees("Reply to the team: Too slow")
    control.choose("Accept 2 allocations")
    assert session.team_view("USA")["requests"][0]["reply"] == "One is enough"
    assert session.team_view("USA")["nation"]["allocation"] == {"media": 1}
    assert session.team_view("RUS")["nation"]["allocation"] == {"media": 2}
    control.choose("Discard it")
    expect(control.page.locator("main .notice.warn", has_text="stopped waiting")).to_have_count(0)

    session.submit_all(
        [{"action": "show_slide", "slide": "opening"}, {"action": "announce", "text": "Hush"}]
    )
    control.open("debrief")
    control.choose("Open the slides")
    box = control.card("announce").locator("textarea")
    box.press_sequentially("ac")
    for key in ("ArrowLeft", "b", "ArrowRight"):
        box.press(key)
    expect(box).to_have_value("abc")
    box.blur()
    control.page.keyboard.press("ArrowRight")
    control.sees("On screen: Global paranoia")
    assert [entry.action for entry in session.entries()].count("show_slide") == 2
