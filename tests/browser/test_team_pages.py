"""Teams' own pages and helpers' desks, on a real server."""

import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

from playwright.sync_api import expect

import megakit
from megakit import analysis
from megakit.core import limits
from tests.browser.hall import SECRET, fetch, kernels, offline
from tests.browser.rig import LAPTOP, PHONE


def links_of(server):
    return json.loads(fetch(server.url("/links.json"))[1])


def post(url, body):
    parts = urlsplit(url.replace("/team?", "/team.json?"))
    link = HTTPConnection(parts.netloc, timeout=60)
    link.request(
        "POST", f"{parts.path}?{parts.query}", body if isinstance(body, bytes) else json.dumps(body)
    )
    reply = link.getresponse()
    return reply.status, json.loads(reply.read())


def accept(control, team):
    control.tap(control.page.locator(f'[data-id^="accept {team}-"]'))


def write(phone, fold, text):
    phone.choose(fold)
    phone.page.locator(".fold.open textarea").fill(text)


def test_a_whole_turn_from_the_teams_own_phones_through_a_restart(serve, device, session):
    server = serve("day.megakit")
    links = links_of(server)["teams"]
    usa, russia, brazil, aliens, press = (
        device(links[team]) for team in ("USA", "RUS", "BRA", "aliens", "gnn")
    )
    assert kernels(server) == []
    control, room = device(server.control), device(server.projector, LAPTOP)
    for phone in (usa, russia, brazil):
        for box in ("Media 2", "Operations 3"):
            phone.choose(box)
        phone.sees("left")
        phone.tap("allocate")
    control.sees("3", "nav .count")
    control.open("inbox")
    control.sees("No allocation yet from: China")
    control.choose("Accept 3 allocations")
    brazil.sees("This turn's tokens are allocated")

    for country, kind in (("Brazil", "Abduction"), ("Russia", "Decoy")):
        aliens.choose(country)
        aliens.choose(kind)
    write(usa, "Send a laser message", "Who are you")
    usa.sees("Send to Control")
    server.process.kill()
    everyone = (usa, russia, brazil, aliens, press, control, room)
    for phone in everyone:
        phone.was_cut_off = True
    offline(usa)
    server.start()
    assert links_of(server)["teams"] == links
    session.submit({"action": "news", "text": "Back again"})
    room.sees("Back again")
    offline(usa, False)
    usa.tap("laser_message")
    control.sees("3", "nav .count")
    offline(control, False)
    control.choose("Accept 2 missions")
    accept(control, "USA")
    aliens.sees("Who are you")

    write(russia, "Give the press a statement", "All is well")
    russia.tap("statement")
    accept(control, "RUS")
    press.sees("Russia, to the press: All is well")
    press.page.get_by_label("Headline").fill("Moscow denies it")
    press.tap("news")
    accept(control, "gnn")
    room.sees("Moscow denies it")
    write(brazil, "Write an order to Control", "Build a moon base")
    brazil.tap("request")
    control.choose("Reply or edit")
    control.page.get_by_label("Reply to the team").fill("Not this year")
    control.choose("Decline")
    brazil.sees("Control: Not this year")

    control.open("aliens")
    control.choose("Yes")
    brazil.open("ours")
    brazil.sees("intercepted over Brazil")
    control.open("clock")
    control.tap("ask to end turn 1 from list")
    control.tap("end_turn 1")
    aliens.open("ours")
    aliens.sees("Abduction in Brazil")
    usa.sees("Turn 2", "header")
    expect(usa.page.get_by_role("button", name="Media 2")).to_have_attribute("aria-pressed", "true")
    for phone in (russia, brazil, press):
        assert not any(
            text in phone.page.content() for text in (SECRET, "Who are you", server.token)
        )
        assert not phone.overflows()[0]


def test_a_replaced_link_closes_at_once_and_a_helper_does_one_job(serve, device, session, tmp_path):
    server = serve("day.megakit")
    links = links_of(server)
    usa, russia = (device(links["teams"][team]) for team in ("USA", "RUS"))
    room, council = (
        device(links["projector"], LAPTOP),
        device(links["desks"]["council"], PHONE, "es"),
    )
    control = device(server.control)
    control.open("room")
    control.choose("Private links: teams, helpers, projector")
    for label, name, page in (("United States", "team USA", usa), ("Projector", "projector", room)):
        control.choose(label)
        control.tap(f"ask replace {name}")
        page.was_cut_off = True
        control.tap(f"replace {name}")
        page.sees("Control", "section.card")
        expect(page.page.locator(".clock")).to_have_count(0)
    now = links_of(server)
    assert [team for team in now["teams"] if now["teams"][team] != links["teams"][team]] == ["USA"]
    assert now["desks"] == links["desks"]
    for button in ("open_vote", "cast_rest 3 yes", "close_vote 3"):
        council.tap(button)
    russia.open("ours")
    russia.sees("2499")
    assert session.entries()[-1].desk == "Council"
    council.tap(council.page.locator("button.unfold", has_text="2499"))
    with council.page.expect_download() as download:
        council.tap("download 2499.html")
    assert "2499" in download.value.path().read_text("utf-8")
    analysis.export(session, tmp_path / "log.jsonl")
    keys = [url.partition("key=")[2] for url in (*now["teams"].values(), *now["desks"].values())]
    kept = (tmp_path / "log.jsonl").read_bytes() + session.path.read_bytes()
    assert not any(key.encode() in kept for key in keys)


def test_bad_posts_are_refused_and_one_team_cannot_hold_up_another(serve, session, tmp_path):
    server = serve("day.megakit")
    links = links_of(server)
    usa, russia, china = (links["teams"][team] for team in ("USA", "RUS", "CHN"))
    length = len(session.entries())
    for status, url, body in [
        (403, usa + "0", {"text": "Hello"}),
        (403, links["desks"]["clock"].replace("/desk", "/team"), {"text": "Hello"}),
        (400, usa, b"text=Hello"),
        (400, usa, b"[" * 50_000),
        (400, usa, b'{"text": "\\ud800"}'),
        (400, usa, {"text": "x" * (limits.TEXT_LENGTH + 1)}),
        (413, usa, {"text": "x" * 2_000_000}),
        (400, usa, {"text": "Hello", "team": "RUS"}),
        (400, usa, {"text": "Hello", "override": "Please"}),
        (400, usa, {"asks": {"action": "allocate", "nation": "RUS"}}),
        (400, usa, {"asks": {"action": ["allocate"]}}),
        (400, usa, {"asks": "allocate"}),
        (400, usa, b'{"asks": {"media": %s}}' % (b"[" * 500 + b"]" * 500)),
        (400, usa, b'{"asks": {"action": "allocate", "media": NaN}}'),
        (400, usa, {}),
    ]:
        found, answer = post(url, body)
        assert (found, list(answer)) == (status, ["error"]), body
    assert len(session.entries()) == length
    for url, team in ((usa, "USA"), (usa, "USA"), (russia, "RUS")):
        answer = post(url, {"text": "Once", "submission": "a"})
        (made,) = session.team_view(team)["requests"]
        assert answer == (200, {"id": made["id"]})
    assert post(russia, {"withdraw": made["id"]}) == (200, {"id": made["id"]})
    statuses = [post(china, {"text": "More"})[0] for _ in range(limits.WAITING_REQUESTS + 1)]
    assert statuses == [200] * limits.WAITING_REQUESTS + [429]
    assert any("Too much at once" in post(china, {})[1]["error"] for _ in range(500))
    assert post(russia, {"text": "Still heard"})[0] == 200
    assert json.loads(fetch(russia.replace("/team?", "/team.json?"))[1]) == session.team_view("RUS")
    server.stop()
    megakit.create(tmp_path / "other.megakit", "watch-the-skies")
    for name, status in (("other.megakit", 403), ("day.megakit", 200)):  # each on a new port
        other = serve(name)
        assert fetch(russia.replace(server.base, other.base))[0] == status
