"""One whole turn of fourteen nations, sent from their phones, with Control's taps counted."""

import json

from playwright.sync_api import expect

import megakit
from megakit import analysis
from tests.browser.hall import fetch
from tests.browser.test_few_taps import tap_in_view
from tests.browser.test_team_pages import post

NATIONS = "USA RUS CHN GBR FRA JPN BRA IND COD ARE BIH PNG DOM ZAF"
SEATED = ["USA", "RUS", "CHN", "GBR", "FRA", "JPN", "BRA"]
SMALLEST = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter(b => b.offsetWidth);
  const parts = shown(".mission-tiles button, .mission-tiles button *"), buttons = shown("button");
  return [
    Math.min(...parts.map(part => parseFloat(getComputedStyle(part).fontSize))) >= 11,
    Math.min(...buttons.flatMap(button => [button.offsetWidth, button.offsetHeight])) >= 44,
    parts.every(part => part.scrollHeight <= part.clientHeight + 2),
  ];
}"""


def moves_of(nation):
    places = {"interceptor-1": "MEX", "interceptor-2": "PER", "agent-1": "EGY", "squad-1": nation}
    return {f"{nation}-{unit}": country for unit, country in places.items()}


def taps(phone, *steps):
    before = phone.taps
    for step in steps:
        tap_in_view(phone, step)
    return phone.taps - before


def test_a_turn_of_fourteen_nations(tmp_path, serve, device):
    nations = NATIONS.split()
    rows = ["nation,interceptors,squads,agents", *(f"{nation},2,1,1" for nation in nations)]
    (roster := tmp_path / "teams.csv").write_text("\n".join(rows))
    game = megakit.create(tmp_path / "day.megakit", "watch-the-skies", roster=roster)
    for nation in set(SEATED) - set(game.public()["seats"]):
        seat = next(m for m, ends in game.public()["seats"].items() if ends and m not in SEATED)
        game.submit({"action": "change_seat", "seat": seat, "country": nation})
    game.submit({"action": "give_card", "technology": "cell", "to": "USA"})
    server = serve("day.megakit")
    links = json.loads(fetch(server.url("/links.json"))[1])["teams"]
    usa, control = device(links["USA"]), device(server.control, lang="es")

    def tab(name):
        return control.page.locator(f'nav [data-form="{name}"]')

    def sends(nation, asks):
        assert post(links[nation], {"asks": asks})[0] == 200

    for nation in nations:
        sends(nation, {"action": "allocate", "operations": 4, "research": 2, "diplomacy": 2})
    control.sees("14", "nav .count")
    assert taps(control, tab("resources"), "accept_requests allocate") == 2

    game.submit({"action": "next_phase"})
    usa.choose("Deploy your units")
    for unit, country in moves_of("USA").items():
        usa.page.locator(f'[data-card="{unit}"] select').select_option(country)
    usa.sees("It costs 4 RT")
    usa.tap("deploy")
    for nation in nations[1:]:
        moves = moves_of(nation).items()
        sends(nation, [{"action": "deploy", "unit": u, "country": c} for u, c in moves])
    control.sees("14", "nav .count")
    assert taps(control, tab("map"), "accept_requests deploy") == 2
    assert sum(bool(unit["place"]) for unit in analysis.state_at(game)["units"].values()) == 56

    game.submit({"action": "next_phase"})
    for country in ("COD", "ARE"):
        sends("aliens", {"action": "alien_mission", "kind": "decoy", "country": country})
    control.sees("2", "nav .count")
    assert taps(control, tab("aliens"), "accept_requests alien_mission") == 2
    assert "eñuelo" not in control.page.locator(".mk").inner_text()
    assert control.page.evaluate(SMALLEST) == [True] * 3

    usa.choose("Research a card")
    usa.tap("research")
    usa.choose("Court a country")
    usa.page.locator('[data-card="country"] select').select_option("CAN")
    usa.tap("diplomacy")
    research, courting = (r["id"] for r in game.team_view("USA")["requests"][-2:])
    for form, key in (("science", research), ("diplomacy", courting)):
        assert taps(control, control.page.locator("nav .all-forms"), tab(form)) == 2
        assert taps(control, f"accept {key} die=1") == 1
    usa.sees("3", 'nav [data-form="ours"] .count')

    control.open("council")
    before = control.taps
    control.card("open_vote").locator("input").fill("Ayuda")
    control.tap("open_vote")
    usa.choose("Yes")
    for nation in SEATED[1:]:
        sends(nation, {"action": "cast_vote", "vote": "abstain" if nation == "BRA" else "yes"})
    control.sees("8", '[data-id^="cast_rest"]')
    for name in ("cast_rest", "close_vote"):
        control.tap(control.page.locator(f'[data-id^="{name}"]'))
    assert control.taps - before == 3
    assert game.public()["votes"][0]["explanation"]["tally"] == "14-0-1"

    usa.choose("Write an order to Control")
    usa.page.locator(".fold.open textarea").fill("Half an order")
    usa.page.close()
    (again := usa.context.new_page()).goto(links["USA"])
    expect(again.locator(".fold.open textarea")).to_have_value("Half an order")
    control.open("clock")
    control.tap("ask to end turn 1 from list")
    control.tap("end_turn 1")
    assert game.public()["turn"] == 2 and not control.overflows()[0]


def test_the_start_page_opens_in_the_phones_language(serve, browser):
    page = browser.new_page(locale="es-AR")
    page.goto(serve().control)
    expect(page.locator(".mk main")).to_contain_text(megakit.translator(lang="es")("debrief.demo"))
    page.close()
