import math
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db.models import F

from tests.support.bots import ScriptedBot, hang
from webui.leagues.models import Incident, Match, MatchLog
from workers import load
from workers.load import Reading, is_overloaded, take_reading

TIGHT = {"format": "round-robin", "move_time": "10ms", "bank": "100ms"}


@pytest.fixture
def overloaded(monkeypatch):
    monkeypatch.setattr(load, "take_reading", lambda: Reading(time.monotonic(), 2, 0, 8))


def play_once(room, *scripts, **settings):
    bots = {f"Bot {n}": room.serve(ScriptedBot(*script)) for n, script in enumerate(scripts)}
    league = room.league(bots, **TIGHT | settings)
    room.tick(league)
    while room.work():
        pass
    return league


def test_a_match_in_which_every_side_is_late_on_an_overloaded_machine_is_played_again(
    room, overloaded
):
    match = play_once(room, [hang], [hang]).matches.get()
    assert (match.state, match.attempts, MatchLog.objects.count()) == ("queued", 1, 0)
    assert "overloaded" in match.remark
    for _ in range(2):
        Match.objects.update(not_before=None)
        room.work()
    assert Match.objects.get().state == "held"
    (incident,) = Incident.objects.all()
    assert incident.kind == "overloaded"
    assert socket.gethostname() in incident.detail


def test_the_status_page_names_the_machine_and_a_lasting_overload_is_noted_again(
    room, overloaded, client
):
    play_once(room, [hang], [hang])
    client.force_login(room.user("organiser", is_organiser=True))
    assert f'<span lang="en">{socket.gethostname()} has' in client.get("/status/").text
    Incident.objects.update(at=F("at") - timedelta(hours=1))
    assert "machine is overloaded" not in client.get("/status/").text
    Match.objects.update(not_before=None)
    room.work()
    assert Incident.objects.count() == 2


def test_one_bot_cannot_escape_a_match_by_hanging_on_an_overloaded_machine(room, overloaded):
    match = play_once(room, [hang], [], move_time="1s").matches.counting().get()
    forfeits = {seat.bot.name: seat.forfeits for seat in match.participations.all()}
    assert forfeits == {"Bot 0": 2, "Bot 1": 0}
    assert Incident.objects.get().kind == "overloaded"


def test_two_bots_that_hang_on_an_idle_machine_forfeit(room):
    match = play_once(room, [hang], [hang]).matches.counting().get()
    assert [seat.forfeits for seat in match.participations.all()] == [1, 1]
    assert not Incident.objects.exists()


def test_a_busy_machine_on_which_nobody_is_late_is_no_incident(room, overloaded):
    assert play_once(room, [], [], bank="1m").matches.counting().count() == 1
    assert not Incident.objects.exists()


@pytest.mark.parametrize(
    ("before", "tasks", "verdict"),
    [(0, 8, True), (8, 8, True), (0, 2, False), (8, 2, False), (8, 0, False), (0, 0, False)],
)
def test_two_cores_are_judged_by_the_last_ten_seconds_and_not_the_minute_before(
    before, tasks, verdict
):
    average = tasks + (before - tasks) * math.exp(-10 / 60)
    idle_seconds = 10 * max(2 - tasks, 0)
    assert is_overloaded(Reading(0, 2, 0, before), Reading(10, 2, idle_seconds, average)) is verdict


def test_a_container_at_its_quota_is_overloaded_on_an_idle_host():
    first, last = Reading(0, 64, 0, 1), Reading(10, 64, 630, 1, periods=100)
    assert is_overloaded(first, replace(last, throttled_periods=95))
    assert not is_overloaded(first, replace(last, throttled_periods=5))


@pytest.mark.slow
def test_a_machine_that_is_really_overloaded_is_found_so(room, monkeypatch):
    monkeypatch.setattr(load, "take_reading", take_reading)
    spin = "import time\nend = time.monotonic() + 60\nwhile time.monotonic() < end: pass"
    with ExitStack() as stack:
        for _ in range(4 * take_reading().cores):
            spinner = stack.enter_context(subprocess.Popen([sys.executable, "-c", spin]))
            stack.callback(spinner.kill)
        league = play_once(room, [hang], [hang], bank="10s")
    assert league.matches.get().state == "queued"
    assert Incident.objects.get().kind == "overloaded"


def test_a_windows_with_no_performance_counters_still_gives_a_reading(monkeypatch):
    def switched_off():
        raise RuntimeError("PdhAddEnglishCounterW failed. Performance counters may be disabled.")

    monkeypatch.setattr("psutil.getloadavg", switched_off)
    assert take_reading().load_average == 0
