import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from tests.webui.status.trouble import make_trouble
from webui.leagues.failures import note_failure
from webui.leagues.models import Failure, League, Match, MatchLog, Service
from webui.leagues.schedule import rulings


@pytest.fixture
def organiser(room, client):
    cache.clear()
    client.force_login(user := room.user("organiser", is_organiser=True))
    return user


def scrape(client):
    families = text_string_to_metric_families(client.get("/metrics").text)
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


def test_the_page_says_what_is_dead_waiting_paused_and_broken(room, client, organiser):
    make_trouble(room)
    page = client.get("/status/").text
    held = Match.objects.get(state="held")
    for words in (
        *("No scheduler is alive", f"Match {held.pk}</a> failed", "1 / 4", "3 hours", "host/1"),
        *("the bot is not connected", "A worker stopped during a match", "&lt;b&gt;gone"),
    ):
        assert words in page
    assert "No worker is alive" not in page
    assert "host/2" not in page
    Service.objects.update(seen_at=timezone.now() - timedelta(minutes=1))
    assert "No worker is alive" in client.get("/status/").text


def test_only_an_organiser_is_shown_the_way_there(room, client, organiser):
    assert 'href="/status/"' in client.get("/").text
    client.force_login(room.user("author"))
    assert 'href="/status/"' not in client.get("/").text


def test_the_metrics_tell_the_same_story(room, client, organiser):
    room.play(room.league({"A": "random", "B": "random"}, name="Over", format="round-robin"))
    make_trouble(room)
    metrics = scrape(client)
    assert metrics.pop(("arena_oldest_wait_seconds", "cup")) == pytest.approx(3 * 3600, abs=600)
    assert {key: value for key, value in metrics.items() if value} == {
        ("arena_matches", "over", "done"): 1,
        ("arena_matches", "cup", "queued"): 2,
        ("arena_matches", "cup", "running"): 1,
        ("arena_matches", "cup", "held"): 1,
        ("arena_services", "worker"): 1,
        ("arena_services", "gateway"): 1,
        ("arena_slots",): 4,
        ("arena_paused_bots",): 1,
        ("arena_recent_incidents", "worker-lost"): 1,
        ("arena_log_bytes",): len(MatchLog.objects.get().data),
    }
    assert metrics["arena_services", "scheduler"] == 0


def test_the_manual_names_every_metric_and_no_other(room, client, organiser):
    note_failure(Failure.Duty.REFIT, room.league(), "a gauge with no sample is not listed")
    manual = (Path(__file__).parents[3] / "docs/operator/monitoring.md").read_text(encoding="utf-8")
    assert set(re.findall(r"\barena_\w+", manual)) == {name for name, *_ in scrape(client)}


def test_the_time_that_a_league_was_paused_is_no_wait(room, client, organiser):
    make_trouble(room)
    for act in (rulings.pause, rulings.resume):
        act(League.objects.get(), organiser)
        assert scrape(client)["arena_oldest_wait_seconds", "cup"] < 600


def test_what_a_closed_tournament_left_unplayed_is_no_wait(room, client, organiser):
    make_trouble(room)
    League.objects.update(closes=timezone.now())
    assert scrape(client)["arena_oldest_wait_seconds", "cup"] == 0


def test_more_trouble_takes_no_more_queries(room, client, organiser):
    counts = []
    for name in ("One", "Two"):
        make_trouble(room, name)
        cache.clear()
        with CaptureQueriesContext(connection) as queries:
            client.get("/status/"), client.get("/metrics")
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    ("token", "sent", "status"),
    [
        ("s3cret", "Bearer s3cret", 200),
        ("s3cret", "Bearer s3cre", 401),
        ("s3cret", "Bearer é", 401),
        ("", "Bearer ", 401),
    ],
)
def test_prometheus_needs_the_token_and_no_token_lets_nobody_in(
    db, client, settings, token, sent, status
):
    settings.METRICS_TOKEN = token
    assert client.get("/metrics", headers={"Authorization": sent}).status_code == status
