"""The laptop's clock is changed while the game's is running."""

import time

import pytest

import megakit
from megakit import analysis
from megakit.backups.watch import Watch
from megakit.core import clock
from megakit.hall import Hall
from megakit.hall.following import CurrentGame
from megakit.house.rules.timetable import seconds_behind
from tests.support import Phone, worded

HOUR = 3600


class Laptop:
    def __init__(self):
        self.wall, self.steady = 1_800_000_000.0, 5000.0

    def wait(self, seconds):
        self.wall += seconds
        self.steady += seconds


@pytest.fixture
def laptop(monkeypatch):
    found = Laptop()
    monkeypatch.setattr(time, "time", lambda: found.wall)
    monkeypatch.setattr(time, "monotonic", lambda: found.steady)
    return found


@pytest.fixture
def session(laptop, tmp_path):
    created = megakit.create(tmp_path / "day.megakit", "watch-the-skies")
    created.submit({"action": "start_clock"})
    laptop.wait(910)
    return created


def position(session):
    return round(clock.position(session.public()["clock"], time.time()))


def shifts(session):
    return [e.fields["seconds"] for e in session.entries() if e.action == "shift_clock"]


@pytest.mark.parametrize("step", [-HOUR, -300, -5])
def test_a_step_back_is_put_right_once_however_many_pages_see_it(session, laptop, step):
    pages = [CurrentGame(Hall.current(session.path)) for _ in range(3)]
    for change in (0, step):
        laptop.wall += change
        for page in pages:
            page.refresh()
    laptop.wait(10)
    assert (position(session), shifts(session)) == (920, [step])
    assert abs(seconds_behind(analysis.state_at(session), time.time())) < 0.01


def test_an_entry_made_before_any_page_has_noticed_is_timed_rightly(session, laptop, tmp_path):
    laptop.wall -= HOUR
    (entry,) = session.submit_all([{"action": "pause_clock"}])
    assert (entry.action, entry.phase, position(session)) == ("pause_clock", "5", 910)
    analysis.export(session, tmp_path / "log.jsonl")
    again = analysis.import_jsonl(tmp_path / "log.jsonl", tmp_path / "again.megakit")
    assert again.public() == session.public()
    analysis.report(session, tmp_path / "report.html", secrets=True)


def test_a_spare_laptop_whose_clock_is_behind_goes_on_from_the_last_entry(session, laptop):
    session.submit({"action": "note", "text": "The last"})
    laptop.wait(100)
    laptop.wall -= HOUR
    CurrentGame(Hall.current(session.path)).refresh()
    laptop.wait(10)
    assert position(session) == 920


def test_undoing_an_entry_from_before_the_step_keeps_the_clock_going(session, laptop):
    longer = session.submit({"action": "add_time", "seconds": 60})
    laptop.wall -= HOUR
    session.submit({"action": "note", "text": "After"})
    session.undo(longer.id)
    assert position(session) == 910


@pytest.mark.parametrize(
    ("button", "after"), [("take back the leap", 910), ("keep the leap", 1510)]
)
@pytest.mark.parametrize("on_windows", [False, True])
def test_control_is_asked_about_sleeps_and_they_add_up(session, laptop, button, after, on_windows):
    watch = Watch(hall := Hall.current(session.path))
    for seconds in (0, 420, 0, 180):
        laptop.wall += seconds
        laptop.steady += seconds * on_windows
        watch.tick()
        watch.round()
    phones = [Phone(hall=hall) for _ in range(2)]
    assert worded("desk.leap", minutes=10) in phones[0].text
    for phone in phones:
        phone.press(button)
    assert position(session) == after
    assert worded("desk.leap", minutes=10) not in phones[0].text


def test_a_clock_that_was_never_started_needs_nothing(laptop, tmp_path):
    session = megakit.create(tmp_path / "day.megakit", "watch-the-skies")
    laptop.wall -= HOUR
    session.submit({"action": "start_clock"})
    laptop.wait(10)
    session.submit({"action": "pause_clock"})
    assert (position(session), shifts(session)) == (10, [])
