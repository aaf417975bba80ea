"""What the room can read: on the projector, on a phone, and in the plenary."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import offline
from tests.browser.rig import LAPTOP, PHONE, PROJECTOR

# Steps through every boxful, and gives the words that were never wholly in view.
NEVER_SEEN = """() => [...document.querySelectorAll("[data-parts]")].flatMap((box) => {
  const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT), unseen = new Set();
  while (walker.nextNode()) {
    for (const word of walker.currentNode.data.matchAll(/\\S+/g)) {
      const range = new Range();
      range.setStart(walker.currentNode, word.index);
      range.setEnd(walker.currentNode, word.index + word[0].length);
      unseen.add(range);
    }
  }
  for (let beat = 0; beat <= box.parts.all.length; beat++) {
    showParts(document, box.parts.since + beat * PART_MS + 1);
    const { top } = box.getBoundingClientRect(), [from, to] = box.parts.all[box.parts.shown];
    const panel = box.closest(".panel, .announcement").getBoundingClientRect();
    const bottom = Math.min(top + to - from, panel.bottom, innerHeight);
    for (const range of unseen) {
      const word = range.getBoundingClientRect();
      if (word.top >= top - 3 && word.bottom <= bottom + 3) unseen.delete(range);
    }
  }
  return [...unseen].map(String);
})"""


def test_the_projector_shows_all_of_every_story_title_and_crisis_in_turn(serve, device, session):
    crisis = {"action": "add_crisis", "country": "NER"}
    session.submit_all(
        [
            *(crisis | {"title": f"Famine and flight in the far province, {n}"} for n in range(5)),
            *({"action": "news", "text": f"Story {n} of a busy minute"} for n in range(5)),
            {"action": "news", "text": " ".join(f"word{n}" for n in range(60))},
            {"action": "open_vote", "title": "On the banning of weapons in orbit, " * 3},
            {"action": "announce", "text": "Lunch is served in the hall. " * 9},
        ]
    )
    server = serve("day.megakit")
    screens = [
        server.projector,
        *(f"{server.audience}?show={name}" for name in ("news", "council")),
    ]
    for url, size in ((screens[0], PROJECTOR), *((url, LAPTOP) for url in screens)):
        screen = device(url, size, "es")
        screen.sees("Story 0" if "council" not in url else "province, 0")
        assert screen.page.evaluate(NEVER_SEEN) == []
        assert screen.overflows() == [False, False]
        screen.context.close()


def test_a_phone_reads_everything_with_no_plotly_and_nothing_moves(serve, device, session):
    session.submit_all({"action": "news", "text": f"Story {n}."} for n in range(230))
    session.submit({"action": "open_vote", "title": "Aid"})
    session.submit({"action": "cast_vote", "country": "RUS", "vote": "abstain"})
    session.submit_all([{"action": "cast_rest"}, {"action": "close_vote"}])
    session.submit({"action": "write_resolution", "number": 2499, "demands": "Open the borders"})
    phone = device(serve("day.megakit").audience, PHONE)
    read = phone.page.get_by_text("Story 222.")
    read.evaluate("story => story.scrollIntoView({block: 'center'})")
    top = read.bounding_box()["y"]
    session.submit({"action": "news", "text": "A long and late story. " * 9})
    phone.sees("A long and late story")
    assert read.bounding_box()["y"] == pytest.approx(top, abs=2)
    assert phone.page.evaluate("typeof Plotly") == "undefined"
    phone.page.get_by_role("link", name="News").click()
    for _ in range(4):
        phone.page.get_by_role("link", name="Earlier stories").click()
    phone.sees("Story 0.")
    expect(phone.page.get_by_role("link", name="There is more")).to_be_hidden()
    session.submit({"action": "news", "text": "Later still"})
    expect(phone.page.get_by_role("link", name="There is more")).to_be_visible()
    phone.page.get_by_role("link", name="The board").click()
    phone.page.get_by_role("link", name="Council").click()
    for text in ("Adopted", ": Russia", "Open the borders"):
        phone.sees(text, "main")


def test_a_moment_is_shown_once_and_the_plenary_outlasts_a_restart(serve, device, session):
    server = serve("day.megakit")
    projector, phone = device(server.projector, LAPTOP), device(server.audience, PHONE, "es")
    phone.sees("Turno 1")
    projector.page.wait_for_selector(".clock-time")
    projector.page.clock.install()  # so that a slow machine cannot miss it
    projector.page.clock.pause_at(projector.page.evaluate("Date.now() / 1000 + 1"))
    entry = session.submit({"action": "go_public", "nation": "FRA"})
    projector.sees("France tells the world", ".moment")
    projector.page.clock.resume()
    projector.page.reload()
    projector.page.wait_for_selector(".clock-time")
    expect(projector.page.locator(".moment")).to_have_count(0)

    session.submit({"action": "star", "entry": entry.id, "caption": "Paris blinks"})
    control = device(f"{server.control}&form=debrief")
    control.choose("Open the slides")
    control.choose("Start the show")
    control.tap("show_slide opening")
    projector.sees("Watch the Skies", ".slide h1")
    assert "Paris blinks" not in projector.page.content() + phone.page.content()
    control.choose("Next ▶")
    phone.sees("Paris blinks", ".slide")
    for page in (projector, phone, control):
        page.was_cut_off = True
    server.process.kill()
    offline(control)
    server.start()
    projector.page.reload()
    projector.sees("Paris blinks", ".slide")
    offline(control, False)
    control.choose("Stop, and bring the board back")
    phone.sees("Turno 1")
    assert "Paris blinks" not in phone.page.content()
