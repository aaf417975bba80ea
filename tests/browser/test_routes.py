"""Every route, with no login, with the projector's token and with Control's."""

import asyncio
import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from tornado.web import Application

from megakit.server import login, routes, voila
from tests.browser.hall import SECRET, kernels
from tests.browser.rig import tuned
from tests.support import save_notebook

OPEN, ASKS, CONTROL, PROJECTOR = "anyone", "asks for the token", "Control", "the projector too"
KEYED = "whoever has its key"
UUID = r"(?P<kernel_id>\w+-\w+-\w+-\w+-\w+)"
# A new route fails the test until it has a line here: who it is for, and an address to try.
ROUTES = {
    "/": (OPEN, "/"),
    r"/public\.json": (OPEN, "/public.json"),
    "/read/([a-z_]+)": (OPEN, "/read/council"),
    "/live": (OPEN, "/live"),
    "/assets/(.*)": (OPEN, "/assets/world_110m.json"),
    "/health": (OPEN, "/health?kernel=KERNEL"),
    "/leave": (OPEN, "/leave?kernel=KERNEL"),
    "/voila/api/shutdown/.*": (OPEN, "/voila/api/shutdown/KERNEL"),
    "/voila/static/(.*)": (OPEN, "/voila/static/voila.js"),
    "/voila/labextensions/(.*)": (OPEN, "/voila/labextensions/anywidget/package.json"),
    "/voila/api/themes/(.*)": (
        OPEN,
        "/voila/api/themes/@jupyterlab/theme-light-extension/index.css",
    ),
    "/(team|desk)": (KEYED, "/team"),
    "/link": (KEYED, "/link"),
    r"/team\.json": (KEYED, "/team.json"),
    r"/links\.json": (CONTROL, "/links.json"),
    "/login": (ASKS, "/login"),
    "/logout": (OPEN, "/logout"),
    "/projector": (PROJECTOR, "/projector"),
    "/(control|overview|replay)": (CONTROL, "/overview"),
    "/line/(control|overview|replay)": (CONTROL, "/line/control"),
    "/download/([0-9a-f]{32})": (None, f"/download/{'0' * 32}"),
    "/dashboard/(.*)": (PROJECTOR, "/dashboard/nothing"),
    "/notebook/(.*)": (CONTROL, "/notebook/opinion-roll"),
    f"/api/kernels/{UUID}": (CONTROL, "/api/kernels/KERNEL"),
    f"/api/kernels/{UUID}/channels": (CONTROL, "/api/kernels/KERNEL/channels"),
}
ABSENT = [
    "/voila/files/day.megakit",
    "/voila/tree",
    "/voila/api/contents",
    "/api/kernels",
    "/day.megakit",
    "/assets/day.megakit",
    "/voila/render/notebooks/control.ipynb",
]
SOCKET = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": "13"}
SOCKET["Sec-WebSocket-Key"] = "bWVnYWtpdCBtZWdha2l0IQ=="


def all_routes(scratch):
    async def ask():
        voila.join(application := Application(routes.routes()), scratch)
        rules = application.wildcard_router.rules
        return [rule.matcher.regex.pattern.removesuffix("$") for rule in rules]

    with ThreadPoolExecutor(1) as pool:  # Playwright may have a loop in this thread
        return pool.submit(asyncio.run, ask()).result()


def ask(server, path, token="", headers=None, method="GET", whole=True):
    link = HTTPConnection("127.0.0.1", server.port, timeout=120)
    headers = (headers or {}) | (
        SOCKET
        if path.partition("?")[0].endswith(("/live", "/link", "/channels", "/line/control"))
        else {}
    )
    link.request(
        method,
        path + (f"{'&' if '?' in path else '?'}token={token}" if token else ""),
        headers=headers,
    )
    reply = link.getresponse()
    body = reply.read().decode(errors="replace") if whole and reply.status != 101 else ""
    cookie = reply.getheader("Set-Cookie", "").partition(";")[0]
    return SimpleNamespace(status=reply.status, body=body, cookie=cookie, link=link)


def test_each_route_opens_only_to_those_that_it_is_for(serve, session, tmp_path):
    assert sorted(all_routes(tmp_path)) == sorted(ROUTES)
    (folder := tmp_path / "megakit-notebooks" / "dashboards").mkdir(parents=True)
    (folder / "nothing.ipynb").write_text("torn")  # found, but with no kernel to start
    server = serve("day.megakit")
    own = server.projector.split("token=")[1]
    cookie = ask(server, "/projector", own).cookie
    assert kernels(server) == []
    assert json.loads(ask(server, "/public.json").body) == session.public()
    page = ask(server, "/notebook/opinion-roll", server.token)
    kernel = re.search(r'kernelId = "(.*?)"', page.body)[1]
    held = ask(server, f"/api/kernels/{kernel}/channels", server.token)
    as_controls = f"{page.cookie.partition('=')[0]}={cookie.partition('=')[2]}"
    projectors = [
        {"token": own},
        {"headers": {"Cookie": cookie}},
        {"headers": {"Authorization": f"token {own}"}},
    ]
    strangers = [{}, {"token": "wrong"}, {"headers": {"Cookie": as_controls}}]
    links = json.loads(ask(server, "/links.json", server.token).body)
    keys = [url.partition("key=")[2] for url in (links["teams"]["USA"], links["desks"]["council"])]
    strangers += [{"token": key} for key in keys]
    tries = [*ROUTES.values(), *((None, path) for path in ABSENT)]
    for who, address in tries:
        for visitor in (*strangers, *projectors):
            for method in ("GET", "POST", "DELETE"):
                reply = ask(server, address.replace("KERNEL", kernel), method=method, **visitor)
                reply.link.close()
                may = who == OPEN or (
                    who == PROJECTOR and visitor in projectors and method == "GET"
                )
                assert may or reply.status in (403, 404, 405), (address, visitor, method)
                assert not any(
                    text in reply.body
                    for text in (SECRET, server.token, *keys, kernel, '"login": true')
                )
                assert reply.cookie.partition("=")[0] != page.cookie.partition("=")[0]
                assert who != PROJECTOR or not may or reply.status in (200, 422)
        for key in keys if who in (CONTROL, PROJECTOR) else ():
            with_key = f"{address.replace('KERNEL', kernel)}?key={key}"
            assert ask(server, with_key).status == 403, address
    assert len(kernels(server)) == 1  # none was started, and Control's was not stopped
    patience = time.monotonic() + 180
    for who, address in sorted(tries, key=lambda found: "KERNEL" not in found[1]):
        reply = ask(server, address.replace("KERNEL", kernel), server.token, whole=False)
        while reply.status == 503:  # the kernels of the pages just left are still being stopped
            time.sleep(1)
            assert time.monotonic() < patience
            reply = ask(server, address, server.token, whole=False)
        reply.link.close()
        only_post = address.startswith(("/leave", "/voila/api/shutdown"))
        expected = (
            {405}
            if only_post
            else {None: {403, 404, 405}, ASKS: {403}, KEYED: {403}}.get(who, {101, 200, 422})
        )
        assert reply.status in expected, address
    held.link.close()


def test_pages_that_open_together_do_not_pass_the_limit(serve, session, tmp_path):
    limit = 3
    save_notebook(tmp_path / "megakit-notebooks" / "ours.ipynb", "1")
    server = serve("day.megakit", command=tuned(server__kernels__MOST_KERNELS=limit))
    with ThreadPoolExecutor(12) as pool:
        replies = pool.map(lambda _: ask(server, "/notebook/ours", server.token), range(12))
    assert sorted(reply.status for reply in replies) == [200] * limit + [503] * (12 - limit)
    assert len(kernels(server)) == limit


@pytest.mark.parametrize(("age", "good"), [(0, True), (login.TICKET_SECONDS + 1, False)])
def test_a_ticket_logs_in_for_a_while_and_cannot_be_extended(monkeypatch, age, good):
    def request(**query):
        return Mock(
            settings={"hall": {"token": "ours"}, "port": 1},
            request=SimpleNamespace(headers={}),
            get_query_argument=query.get,
            get_cookie=lambda name: None,
            set_cookie=lambda *_, **__: None,
        )

    ticket = login.ticket(request(token="ours"))
    assert "ours" not in ticket
    assert login.ticket(request()) == ""
    later = time.time() + age
    monkeypatch.setattr(time, "time", lambda: later)
    assert login.logged_in(request(join=ticket)) == good
    for forged in (f"9{ticket}", ticket[:-1], "²-a", "9" * 5000):
        assert not login.logged_in(request(join=forged))
