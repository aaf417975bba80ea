import megakit
from megakit import analysis
from tests.browser.rig import LAPTOP, PHONE, PROJECTOR
from tests.debrief.plays import MARKUP


def download(control, label, folder):
    with control.page.expect_download() as started:
        control.choose(label)
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def test_a_newcomer_goes_from_the_demo_to_a_report_with_no_terminal(serve, device, tmp_path):
    control = device(serve().control, PHONE, "es")
    control.tap("demo watch-the-skies finished")
    control.sees("Partida simulada")
    [game] = map(megakit.load, tmp_path.glob("*.megakit"))
    game.submit({"action": "news", "text": MARKUP})
    game.submit({"action": "note", "text": "El topo está en Lima"})
    control.open("debrief")
    assert control.overflows()[0] is False

    export = download(control, "JSONL", tmp_path)
    assert analysis.import_jsonl(export, tmp_path / "copy.megakit").entries() == game.entries()
    assert download(control, "Excel", tmp_path).read_bytes().startswith(b"PK")
    secret = download(control, "Informe con los secretos", tmp_path)
    assert "El topo" in secret.read_text("utf-8")
    public = download(control, "Informe público", tmp_path)
    assert "El topo" not in public.read_text("utf-8")

    control.page.goto(public.as_uri())
    control.wait_for_charts()
    assert control.page.locator(".chart .main-svg").count() >= 9
    control.sees(MARKUP)
    assert control.page.evaluate("window.hacked") is None
    assert control.overflows()[0] is False
    assert control.page.pdf().startswith(b"%PDF")


def test_the_replay_fits_the_screen_starts_with_secrets_off_and_needs_the_token(
    serve, device, tmp_path
):
    for game, secret in (("watch-the-skies", "What drove paranoia"), ("galactica", "Turned out")):
        server = serve(analysis.demo(game, tmp_path / f"{game}.megakit").path)
        screen = device(server.url("/replay"), PROJECTOR)
        screen.sees("Replay: the start")
        for _ in range(3):
            screen.page.keyboard.press("ArrowRight")
        screen.sees("Replay: turn 3 of")
        assert secret not in screen.page.content()

        screen.tap(screen.page.get_by_role("button", name="Show secrets"))
        screen.sees(secret)
        for width, height in (PROJECTOR, LAPTOP):
            screen.page.set_viewport_size({"width": width, "height": height})
            screen.wait_for_charts()
            assert screen.overflows() == [False, False]

        screen.page.reload()
        screen.sees("Replay: the start")
        assert screen.page.locator(".replay-secrets").count() == 0

        screen.page.goto("about:blank")
        screen.context.clear_cookies()
        assert screen.context.request.get(f"{server.base}/replay").status == 403
