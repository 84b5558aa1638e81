"""The most that the one lock and PostgreSQL can take, from workers that play nothing.

Each claims a match, pins its versions and stores a result, through the workers' own functions.
"""

import asyncio
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import count
from multiprocessing import get_context
from multiprocessing.synchronize import Barrier
from statistics import fmean
from unittest.mock import patch

import psycopg
from django.db import connection
from django.utils import timezone

import benchmarks.rig.database  # noqa: F401 - it sets Django up
from arena.bots import greedy
from arena.match.referee import PlayedMatch
from arena.wire.client.remote import play_remotely
from arena.wire.logfile.log import encode_log
from benchmarks.rig.field import Field
from benchmarks.rig.process import megabytes
from benchmarks.rig.stack import Stack, done, listening_guests, remote, stack
from benchmarks.speed.row import Row
from webui.leagues.bots.presence import attempt_contact
from webui.leagues.matches import recording, roll_call
from webui.leagues.matches.leases import claim
from webui.leagues.models import Bot, League, Match

WORKERS, SECONDS, QUEUED = (1, 4, 16, 64), 5, 1500
_IS_HELD = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND granted AND objid = %s"


def rows() -> Iterator[Row]:
    with stack() as rig, ExitStack() as patches:
        rig.use_servers()
        rig.host(guests := listening_guests(2))
        league = Field(2 * max(WORKERS)).league
        playing = play_remotely(league.new_plan(), list(map(remote, guests)), greedy.stand_in)
        played = asyncio.run(playing)
        Bot.objects.update(endpoint=f"127.0.0.1:{guests[0].port}", listed_in=league)
        reached, log = attempt_contact(Bot.objects.earliest("pk")), encode_log(played.log)
        for pk in Bot.objects.values_list("pk", flat=True):
            Bot.objects.filter(pk=pk).update(endpoint=f"simulated-{pk}:1", probe_at=timezone.now())
        patches.enter_context(patch.object(roll_call, "attempt_contact", lambda bot: reached))
        patches.enter_context(patch.object(recording, "encode_log", lambda _: log))
        for workers in WORKERS:
            rate, held = _results_a_second(league, workers, played)
            detail = f"the lock was held {held:.0%} of the time, so it allows {rate / held:.0f}"
            yield Row(f"results of {workers} simulated workers", [rate], detail, unit=" a second")
        yield _connections(rig)


def _results_a_second(league: League, workers: int, played: PlayedMatch) -> tuple[float, float]:
    """And the share of the time for which the lock was held."""
    bots, forking = list(league.entries.values_list("bot", flat=True)), get_context("fork")
    tables = ([bots[2 * n : 2 * n + 2]] * (QUEUED // workers) for n in range(workers))
    shares = [[match.pk for match in Match.objects.queue_all(league, own)] for own in tables]
    connection.close()
    start = forking.Barrier(workers + 1)
    processes = [forking.Process(target=_work, args=[ids, played, start]) for ids in shares]
    for process in processes:
        process.start()
    start.wait()
    time.sleep(SECONDS / 2)
    before, started = done(league), time.monotonic()
    held = []
    with connection.cursor() as cursor:
        while time.monotonic() < started + SECONDS:
            cursor.execute(_IS_HELD, [zlib.crc32(b"leagues")])
            held.append(cursor.fetchone()[0])
            time.sleep(0.01)
    rate = (done(league) - before) / (time.monotonic() - started)
    for process in processes:
        process.kill()
        process.join()
    league.matches.unfinished().update(state=Match.State.CANCELLED)
    return rate, fmean(held)


def _work(ids: list[int], played: PlayedMatch, start: Barrier) -> None:
    connection.ensure_connection()
    start.wait()
    for match_id in ids:
        if (lease := claim(match_id)) and roll_call.call_roll(lease):
            recording.record(lease, played)


def _connections(rig: Stack) -> Row:
    postgres, opened = rig.processes["postgres"], 0
    before = megabytes(postgres.family)
    with ExitStack() as held:
        with suppress(psycopg.OperationalError):
            for opened in count():  # noqa: B007 - the number reached is the result
                each = held.enter_context(psycopg.connect(rig.settings["ARENA_DATABASE_URL"]))
                each.execute("SELECT count(*) FROM leagues_match")
        each_takes = (megabytes(postgres.family) - before) / opened
    detail = f"it refused the next after {opened}"
    return Row("PostgreSQL's memory for each connection", [each_takes], detail, unit=" MB")
