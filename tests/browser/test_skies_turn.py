from playwright.sync_api import expect

import megakit
from tests.browser.rig import LAPTOP, PHONE, PROJECTOR

NATIONS = ["USA", "RUS", "CHN", "GBR", "FRA", "JPN", "BRA", "IND"]


def taps_for(phone, steps):
    before = phone.taps
    steps()
    return phone.taps - before


def test_two_desks_and_the_projector_play_a_turn_through_all_six_phases(serve, device, tmp_path):
    server = serve()
    desk, projector = device(server.control), device(server.projector, PROJECTOR)
    projector.sees("Waiting for Control")
    desk.page.get_by_label("File name").fill("day")
    desk.tap("create watch-the-skies")
    projector.sees("Turn 1 of 12")
    other = device(server.url("/control"), PHONE, "es")
    other.open("room")
    other.page.get_by_label("Nombre del puesto").fill("Mapa")

    def next_phase(number):
        desk.open("clock")
        desk.tap(f"next_phase {number - 1}")
        projector.sees(f"{number} · ", ".clock-phase")

    desk.tap("start_clock")
    expect(projector.page.locator(".clock-status")).to_have_text("")
    desk.tap("pause_clock")  # so that a slow machine cannot roll the phases over
    desk.open("resources")
    for box in ("Media 2", "Operations 2", "Diplomacy 1"):
        desk.choose(box)
    desk.sees("4 left", 'section[data-card="allocate USA"]')
    desk.tap("allocate USA")

    next_phase(2)
    other.open("map")
    other.choose("Agente 1 en casa")
    other.card("deploy USA-agent-1").get_by_label("País").select_option("MEX")
    other.tap("deploy USA-agent-1")
    other.open("aliens")
    for kind, country in (
        ("abduction", "Estados Unidos"),
        ("terror_raid", "Estados Unidos"),
        ("infiltration", None),
    ):
        other.choose(country) if country else other.page.get_by_label("País").select_option("MEX")
        other.tap(f"alien_mission kind={kind}")

    next_phase(3)

    def intercept():
        other.tap(other.page.get_by_role("button", name="Estados Unidos abierta").first)
        other.choose("Sí")

    assert taps_for(other, intercept) <= 5
    other.sees("Interceptor 1 (Estados Unidos) intercepta", "footer")
    other.sees("Una misión en Estados Unidos", "main h2")
    other.choose("Se cumple")

    next_phase(4)
    other.open("agents")
    other.choose("El agente lo logra")

    next_phase(5)
    other.open("diplomacy")
    other.card("diplomacy USA").get_by_label("País").select_option("MEX")
    other.sees("Agente propio allí", ".modifiers")
    other.sees("Éxito: 2/3", ".odds")  # 1 token, with -1 for the border and -2 for the agent
    other.tap("diplomacy USA die=4")
    other.sees("México se alía con Estados Unidos", "footer")
    other.tap("end_operations")

    desk.open("council")
    desk.tap("open_vote")
    desk.choose("Russia: No")
    projector.sees("blocked by Russia", ".vote")
    desk.choose("All the rest vote yes (14)")
    desk.choose("Close the vote")
    projector.sees("Vetoed by Russia, 14-1-0", ".council")

    next_phase(6)

    def roll_opinion():
        desk.open("opinion")
        expect(desk.card("opinion_roll USA").locator(".modifiers li")).to_contain_text(
            ["+2Media tokens", "+1Victories", "-1Alien action at home", "-2Terror raid at home"]
        )
        for nation in NATIONS:
            desk.tap(f"opinion_roll {nation} die={'1' if nation == 'USA' else '3'}")

    assert taps_for(desk, roll_opinion) <= 10
    desk.open("clock")
    desk.tap("ask to end turn 1 from list")
    desk.tap("end_turn 1")
    projector.sees("Turn 2 of 12")
    other.sees("Turno 2", "header")

    session = megakit.load(tmp_path / "day.megakit")
    projector.sees(str(session.public()["paranoia"]), ".reading b")
    assert session.public()["paranoia"] > 0
    assert set(session.log()["phase"]) >= set("123456")
    assert "Mapa" in set(session.log()["desk"])
    desk.open("resources")
    assert taps_for(desk, lambda: desk.tap("allocate USA")) == 1
    assert [session.entries()[-1].fields[box] for box in ("media", "operations", "upkeep")] == [
        2,
        2,
        1,
    ]

    projector.wait_for_charts()
    assert "Mexico" not in projector.page.content()
    assert server.token not in projector.page.content() + projector.page.url
    for width, height in (PROJECTOR, LAPTOP):
        projector.page.set_viewport_size({"width": width, "height": height})
        assert projector.overflows() == [False, False]


def test_half_filled_forms_survive_the_clock_and_other_desks(serve, device, tmp_path):
    session = megakit.create(tmp_path / "day.megakit", "watch-the-skies")
    session.submit({"action": "start_clock"})
    server = serve("day.megakit")
    phone, audience = device(server.control), device(server.audience)
    phone.open("news")
    phone.choose("Laser message")
    phone.choose("Brazil")
    box = phone.page.get_by_label("Headline")
    box.press_sequentially("Lights over")
    markup = '<img src=x onerror="document.title=1"> & <b>bold</b>'
    session.submit({"action": "news", "text": markup})
    phone.sees(markup, "main")
    phone.page.keyboard.type(" Lima")
    expect(box).to_have_value("Lights over Lima")
    expect(box).to_be_focused()
    expect(phone.page.get_by_role("button", name="Brazil")).to_have_attribute(
        "aria-pressed", "true"
    )
    audience.sees(markup, ".news")
    assert audience.page.locator(".news img, .news b").count() == 0

    phone.open("paranoia")
    phone.page.locator('[data-id="change_paranoia amount=5"]').dblclick(delay=60)
    phone.sees("now 5", "footer")
    phone.open("log")
    assert session.public()["paranoia"] == 5


def test_every_form_fits_a_phone(serve, device, tmp_path):
    megakit.create(tmp_path / "day.megakit", "watch-the-skies")
    phone = device(serve("day.megakit").control, PHONE, "es")
    for tab in phone.page.locator("nav button[data-form]").all():
        phone.open(tab.get_attribute("data-form"))
        assert not phone.overflows()[0], tab.inner_text()


def test_the_chime_sounds_at_a_change_of_phase_unless_it_is_muted(serve, device, tmp_path):
    session = megakit.create(tmp_path / "day.megakit", "watch-the-skies")
    projector = device(serve("day.megakit").projector, LAPTOP)
    page, sound = projector.page, projector.page.locator("[data-sound]")
    page.evaluate("window.tones = 0; OscillatorNode.prototype.start = () => tones++; 0")
    page.evaluate("OscillatorNode.prototype.stop = () => {}; 0")
    for phase, state in ((2, "true"), (3, "false")):
        sound.click()
        expect(sound).to_have_attribute("aria-pressed", state)
        session.submit({"action": "next_phase"})
        projector.sees(f"{phase} · ", ".clock-phase")
        assert page.evaluate("tones") == 4


def test_taps_faster_than_their_answers_all_count(serve, device, tmp_path):
    session = megakit.create(tmp_path / "day.megakit", "watch-the-skies")
    session.submit({"action": "open_vote", "title": "Draft"})
    phone = device(serve("day.megakit").control)
    phone.open("council")
    phone.page.locator(".ballot .yes").evaluate_all("all => all.forEach(yes => yes.click())")
    expect(phone.page.locator('.ballot .yes[aria-pressed="true"]')).to_have_count(15)
    assert len(session.entries()) == 2 + 15


def test_the_overview_shows_the_secrets_and_enters_nothing(serve, device, tmp_path):
    session = megakit.create(tmp_path / "day.megakit", "watch-the-skies")
    overview = device(serve("day.megakit").url("/overview"), LAPTOP)
    overview.sees("No opinion roll: United States")
    session.submit({"action": "alien_mission", "kind": "infiltration", "country": "EGY"})
    overview.sees("Infiltration in Egypt (open)")
    expect(overview.page.locator(".card .chart.map .legend")).to_contain_text("Mission")
    assert overview.page.locator("button, input").count() == 0


def test_a_second_tap_misses_what_moved_under_it_and_back_stays_in_megakit(serve, device, tmp_path):
    session = megakit.create(tmp_path / "day.megakit", "watch-the-skies")
    session.submit_all([{"action": "news", "text": text} for text in "ABC"])
    phone = device(serve("day.megakit").control)
    for form in ("map", "news"):
        phone.open(form)
    # From inside the page, so that a slow machine cannot stretch the gap between the two taps.
    phone.page.locator('[data-id^="retract_news"]').first.evaluate("""async (button) => {
        const { x, y } = button.getBoundingClientRect();
        button.click();
        while (button.isConnected) await new Promise((go) => setTimeout(go, 5));
        document.elementFromPoint(x + 9, y + 9).closest("[data-id]").click();
    }""")
    phone.open("log")
    assert [item["text"] for item in session.public()["news"]] == ["A", "B"]
    for move, form in (("back", "news"), ("back", "map"), ("forward", "news")):
        phone.page.evaluate(f"history.{move}()")
        expect(phone.page.locator(f'main[data-card="{form}"]')).to_be_visible()
