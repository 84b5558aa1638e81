"""The scheduler and the task, when something of ours goes wrong."""

import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection, transaction
from django.utils import timezone

from tests.support.bots import ScriptedBot
from tests.support.programs import eventually
from webui.accounts.models import User
from webui.leagues import health
from webui.leagues.matches import leases
from webui.leagues.models import Incident, League, Match, Service
from workers import duties, league_scheduler, tasks
from workers.scheduler import Scheduler

PAIR = {"Greedy": "greedy", "Random": "random"}


@pytest.fixture
def scheduler(room):
    return Scheduler(League.objects.all())


def incidents():
    return list(Incident.objects.values_list("kind", "match", "detail"))


def test_a_tick_shows_that_the_scheduler_lives(scheduler, settings, tmp_path):
    settings.HEARTBEAT_FILE = tmp_path / "heartbeat"
    scheduler.tick()
    assert Service.objects.alive().get().kind == "scheduler"
    assert settings.HEARTBEAT_FILE.exists()


def test_expired_sessions_are_deleted(scheduler):
    for key, days in [("expired", -1), ("current", 1)]:
        Session.objects.create(pk=key, expire_date=timezone.now() + timedelta(days))
    scheduler.tick()
    assert Session.objects.get().pk == "current"


def test_a_silent_workers_slots_do_not_count_and_it_is_forgotten_in_time(db):
    health.note_alive(Service.Kind.WORKER, slots=8)
    assert health.match_slots() == 8
    Service.objects.update(seen_at=timezone.now() - timedelta(minutes=5))
    health.forget_the_past()
    assert (health.match_slots(), Service.objects.count()) == (0, 1)
    Service.objects.update(seen_at=timezone.now() - timedelta(hours=2))
    health.forget_the_past()
    assert not Service.objects.exists()


def test_workers_get_time_to_renew_their_leases_before_a_new_scheduler_takes_them(
    room, scheduler, settings
):
    settings.LEASE_SECONDS = 1
    room.tick(room.league(PAIR, format="round-robin"))
    match = Match.objects.get()
    leases.claim(match.pk)
    Match.objects.update(lease_until=timezone.now() - timedelta(minutes=1))
    scheduler.tick()
    assert Match.objects.get().state == "running"
    eventually(lambda: scheduler.tick() or Match.objects.get().state == "queued")
    assert incidents() == [("worker-lost", match.pk, "")]


def reported(client, room):
    """What the status page and the metrics say is failing."""
    client.force_login(User.objects.first() or room.user("organiser", is_organiser=True))
    page = client.get("/status/").text
    named = re.findall(r"(?:<bdi>(\w+)</bdi></a> · )?<b>([\w ]+)</b> has been failing", page)
    return named, re.findall(r"^arena_failing{(.*)} 1", client.get("/metrics").text, re.M)


def a_bad_query(*_):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT no_such_column")


@pytest.mark.parametrize("fail", [lambda: 1 / 0, a_bad_query])
def test_a_league_that_fails_is_named_until_it_works_and_stops_no_other(
    room, scheduler, monkeypatch, client, fail
):
    room.league(PAIR, name="Broken", format="swiss")
    healthy, advance = room.league(PAIR, format="swiss"), league_scheduler.advance
    monkeypatch.setattr(duties, "RETRY_AFTER", 0)
    with monkeypatch.context() as broken:
        broken.setattr(
            league_scheduler,
            "advance",
            lambda league, *rest: advance(league, *rest) if league == healthy else fail(),
        )
        scheduler.tick()
        scheduler.tick()
    assert healthy.matches.exists()
    assert [kind for kind, *_ in incidents()] == ["league-failed"]
    assert reported(client, room) == (
        [("Broken", "Drawing matches")],
        ['duty="advance",league="broken"'],
    )
    eventually(lambda: scheduler.tick() or Match.objects.count() == 2)
    assert reported(client, room) == ([], [])


@pytest.mark.parametrize(
    ("function", "duty"),
    [("take_bots_to_probe", "probe"), ("prune_logs", "prune"), ("_delete_expired_rows", "tidy")],
)
def test_a_duty_that_fails_is_named_and_stops_no_other(
    room, scheduler, monkeypatch, settings, client, function, duty
):
    settings.KEEP_REPLAYS = 1
    monkeypatch.setattr(f"workers.scheduler.{function}", lambda *_: 1 / 0)
    league = room.league(PAIR)
    scheduler.tick()
    assert League.objects.get().state == "running"
    slug = league.slug * (duty == "prune")
    assert reported(client, room)[1] == [f'duty="{duty}",league="{slug}"']


@pytest.mark.slow
def test_a_swiss_of_a_thousand_starts_and_so_does_the_league_after_it(room, scheduler):
    large = room.league({f"Bot {n}": "random" for n in range(1000)}, name="Large", format="swiss")
    small = room.league(PAIR, format="swiss")
    scheduler.tick()
    assert (large.matches.count(), small.matches.count(), incidents()) == (500, 1, [])


def test_a_finished_match_waits_for_the_database_and_is_not_dealt_again(
    transactional_db, room, serve, monkeypatch
):
    heron, record, outages = ScriptedBot(), tasks.record, [OperationalError("it is restarting")] * 2

    def records_at_last(*arguments):
        if outages:
            raise outages.pop()
        record(*arguments)

    monkeypatch.setattr(tasks, "record", records_at_last)
    monkeypatch.setattr(tasks, "RETRY_AFTER", timedelta())
    room.play(room.league({"Heron": serve(heron), "Greedy": "greedy"}, format="round-robin"))
    assert list(Match.objects.values_list("state", "attempts")) == [("done", 1)]
    assert (len(heron.finished), outages) == (1, [])


def test_an_unforeseen_failure_is_recorded_by_its_type_alone(room, monkeypatch):
    def fails(*_):
        raise ValueError("words that may hold a seed")

    monkeypatch.setattr(tasks, "record", fails)
    room.tick(room.league(PAIR, format="round-robin"))
    room.work()
    match = Match.objects.get()
    assert (match.state, incidents()) == ("queued", [("attempt-failed", match.pk, "ValueError")])


def test_leagues_at_rest_cost_no_queries_of_their_own_and_still_open_on_time(
    room, scheduler, django_assert_max_num_queries
):
    for number in range(30):
        room.tick(league := room.league(name=f"Ladder {number}", opens="2999-01-01T00:00Z"))
    scheduler.tend_leagues()
    with django_assert_max_num_queries(3):
        scheduler.tend_leagues()
    assert scheduler.is_idle
    League.objects.filter(pk=league.pk).update(opens=timezone.now())
    scheduler.tend_leagues()
    assert League.objects.exclude(started_at=None).get() == league
