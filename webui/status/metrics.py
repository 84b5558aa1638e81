"""Read from the database at each scrape, so they cover every process on every host.

All are gauges, since a count of rows falls when a league is removed. Their names are public.
"""

from collections.abc import Iterator, Mapping
from datetime import timedelta

from django.db.models import Count
from django.utils import timezone
from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.registry import Collector

from webui import disk
from webui.leagues.models import Failure, Incident, League, Match, Upload
from webui.status import survey


class ArenaCollector(Collector):
    def collect(self) -> Iterator[Gauge]:
        yield from _matches()
        yield _failures()
        services = survey.live_services()
        kinds = [service.kind for service in services]
        yield _labelled(
            "arena_services",
            "Processes that are alive.",
            "kind",
            {kind: kinds.count(kind) for kind in sorted(survey.expected_kinds())},
        )
        slots = survey.match_slots(services)
        yield Gauge("arena_slots", "Matches that the live workers can referee at once.", slots)
        yield Gauge("arena_paused_bots", "Bots that cannot play.", survey.paused_bots().count())
        waiting = Upload.objects.pending().count()
        yield Gauge("arena_pending_uploads", "Uploads that have no verdict yet.", waiting)
        recent = Incident.objects.filter(at__gt=timezone.now() - timedelta(hours=1))
        yield _labelled(
            "arena_recent_incidents",
            "Faults of the platform in the last hour.",
            "kind",
            dict.fromkeys(Incident.Kind.values, 0)
            | dict(recent.values_list("kind").annotate(Count("pk"))),
        )
        yield Gauge("arena_log_bytes", "The size of the stored logs.", survey.log_bytes())
        yield Gauge("arena_disk_full", "1 while nothing can be stored.", disk.is_full())


def _matches() -> Iterator[Gauge]:
    slugs = dict(League.objects.values_list("pk", "slug"))
    rows = Match.objects.values_list("state", "league").annotate(Count("pk"))
    counts = {(state, league): count for state, league, count in rows}
    matches = Gauge("arena_matches", "Matches in each state.", labels=["league", "state"])
    for league, slug in slugs.items():
        for state in Match.State.values:
            matches.add_metric([slug, state], counts.get((state, league), 0))
    yield matches
    waits = {queue.league.slug: queue.oldest_wait for queue in survey.queues()}
    yield _labelled(
        "arena_oldest_wait_seconds",
        "How long the oldest queued match has waited.",
        "league",
        dict.fromkeys(slugs.values(), 0) | waits,
    )


def _failures() -> Gauge:
    failing = Gauge("arena_failing", "1 for each duty that is failing.", labels=["duty", "league"])
    for duty, slug in set(Failure.objects.values_list("duty", "league__slug")):
        failing.add_metric([duty, slug or ""], 1)
    return failing


def _labelled(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Gauge:
    gauge = Gauge(name, meaning, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], value)
    return gauge
