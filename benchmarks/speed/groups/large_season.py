"""A ladder of 10,000 bots takes results, closes and is exported, beside a small league."""

import asyncio
import sys
import time
from collections.abc import Iterator
from itertools import pairwise

from django.test import Client
from django.utils import timezone

import benchmarks.rig.database  # noqa: F401 - it sets Django up
from arena.bots import greedy
from arena.wire.client.remote import play_remotely
from arena.wire.logfile.log import encode_log
from benchmarks.rig.field import Field
from benchmarks.rig.process import wait_for
from benchmarks.rig.stack import Stack, done, listening_guests, new_league, remote, stack
from benchmarks.speed.row import Row
from benchmarks.speed.timing import seconds
from webui.leagues.models import Failure, Incident, League, MatchLog

BOTS, REFITS = 10_000, 3
# No slot may take the large ladder's matches, since its bots are not there to play them.
REFITTER = """from workers.environment import set_up_django; set_up_django()
from workers.services import run_embedded_refitter; run_embedded_refitter("large")"""


def rows() -> Iterator[Row]:
    for engine in ("SQLite", "PostgreSQL"):
        with stack(OPENBLAS_NUM_THREADS="1") as rig:
            rig.use_sqlite() if engine == "SQLite" else rig.use_servers()
            rig.settings.pop("ARENA_BROKER_URL", None)
            yield from _season(rig, engine)


def _season(rig: Stack, engine: str) -> Iterator[Row]:
    large = (field := Field(BOTS)).league
    rig.host(guests := listening_guests(4))
    small = new_league(guests, format="ladder", precision=1, matches_per_version=10_000)
    playing = play_remotely(small.new_plan(), list(map(remote, guests[:2])), greedy.stand_in)
    log = encode_log(asyncio.run(playing).log)
    rig.service("scheduler")
    rig.service("worker", "--league", small.slug)
    rig.run("refitter", [sys.executable, "-c", REFITTER])
    wait_for(lambda: done(small), "the small league")

    delays = _delays(field, log)
    played = MatchLog.objects.filter(match__league=large).count()
    work = f"{BOTS:,} bots on {engine}: the longest until a result is in the standings"
    yield Row(work, [max(delays)], f"over {played:,} results", at_most=60, unit=" s")

    large.touch(closes=timezone.now())
    is_finished = League.objects.filter(pk=large.pk, state=League.State.FINISHED).exists
    yield Row("closing it", [seconds(lambda: wait_for(is_finished, "its end"))], unit=" s")
    started, routes = time.monotonic(), ("standings.csv", "results.csv", "logs.zip")
    standings, results, _ = (Client().get(f"/api/v1/leagues/large/{r}").getvalue() for r in routes)
    if standings.count(b"\n") != BOTS + 1 or results.count(b"\n") != 64 * played + 1:
        raise RuntimeError("an export is not whole")
    yield Row("exporting its standings, and those results", [time.monotonic() - started], unit=" s")

    if Failure.objects.exists() or Incident.objects.exists():
        raise RuntimeError(f"something failed meanwhile:\n{rig.last_words()}")
    ends = sorted(filter(None, small.matches.counting().values_list("finished_at", flat=True)))
    gap = max(later - earlier for earlier, later in pairwise([*ends, timezone.now()]))
    detail = f"it played {len(ends)} matches"
    yield Row("the longest pause of a league beside it", [gap.total_seconds()], detail, unit=" s")


def _delays(field: Field, log: bytes) -> list[float]:
    waiting: dict[int, float] = {}
    delays: list[float] = []
    league, seen = field.league, set[int]()
    while len(seen - {0}) <= REFITS:
        started = time.monotonic()
        if field.play(log):
            waiting[league.revision] = started
        time.sleep(1)
        league.refresh_from_db()
        seen.add(league.rated_revision)
        shown = [revision for revision in waiting if revision <= league.rated_revision]
        delays += [time.monotonic() - waiting.pop(revision) for revision in shown]
    return delays
