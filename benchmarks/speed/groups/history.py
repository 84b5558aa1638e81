"""What a million stored games cost: pages, scheduling, the refit and the disk."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client

from arena.bots import greedy
from arena.wire.client.remote import play_remotely
from arena.wire.logfile.log import encode_log
from benchmarks.rig.database import open_database, use_database
from benchmarks.rig.history import ladder_with
from benchmarks.rig.stack import Stack, listening_guests, new_league, remote, stack
from benchmarks.speed.row import Row
from benchmarks.speed.timing import quickest, seconds
from webui.leagues import health
from webui.leagues.matches import leases
from webui.leagues.matches.pruning import prune_logs
from webui.leagues.models import Bot, LadderFit, League, Match, Service
from webui.leagues.schedule.advancing import advance
from webui.leagues.standings.ladder_fit import PairingFit
from webui.leagues.standings.refitting import refit

SMALL, LARGE = 10_000, 1_000_000
REPEATS = 5

Database = str | Path
Timed = Callable[[], Callable[[], object]]
"""Gets ready, and gives what is to be timed."""


def rows() -> Iterator[Row]:
    with stack() as rig:
        postgres, _ = rig.use_servers()
        log = _a_real_log(rig)
        pairs: dict[str, tuple[Database, Database]] = {
            "SQLite": (rig.folder / "small", rig.folder / "large"),
            "PostgreSQL": (postgres.new_database(), postgres.new_database()),
        }
        for engine, (small, large) in pairs.items():
            for database, games in [(small, SMALL), (large, LARGE)]:
                settings = open_database(database)
                ladder_with(games, log)
            for work, timed in _WORK.items():
                yield _growth(f"{work}, {engine}", timed, small, large)
            yield from _refit(rig, engine, settings)
        yield from _disk(len(log))


def _a_real_log(rig: Stack) -> bytes:
    guests = listening_guests(2)
    rig.host(guests)
    plan = new_league(guests).new_plan()
    playing = play_remotely(plan, list(map(remote, guests)), greedy.stand_in)
    return encode_log(asyncio.run(playing).log)


def _page(owner: Callable[[], League | Bot | Match]) -> Callable[[], object]:
    client, path = Client(), owner().get_absolute_url()

    def fetch() -> None:
        cache.clear()
        if (status := client.get(path).status_code) != 200:
            raise RuntimeError(f"{path} gave {status}")

    return fetch


def _scheduling(form: League.Format) -> Callable[[], object]:
    """Queue some matches, send what can start and claim one match; then undo it all."""
    league = League.objects.get()
    refit(league)
    fit = PairingFit.from_bytes(bytes(LadderFit.objects.get().data))

    def turn() -> None:
        with transaction.atomic():
            league.touch(format=form)
            health.note_alive(Service.Kind.WORKER, slots=8)
            leases.requeue_lapsed()
            advance(league, fit, Random(1))
            if not leases.claim(leases.take_matches_to_send(League.objects.all())[0]):
                raise RuntimeError("nothing could be claimed")
            transaction.set_rollback(True)

    return turn


_WORK: dict[str, Timed] = {
    "leaderboard page": partial(_page, League.objects.get),
    "bot page": partial(_page, partial(Bot.objects.earliest, "pk")),
    "match page": partial(_page, partial(Match.objects.latest, "pk")),
    "scheduling a ladder": partial(_scheduling, League.Format.LADDER),
    "scheduling a round robin": partial(_scheduling, League.Format.ROUND_ROBIN),
}


def _growth(work: str, timed: Timed, small: Database, large: Database) -> Row:
    actions, times = {}, {small: list[float](), large: list[float]()}
    for _ in range(REPEATS):
        for database in (small, large):
            use_database(database)
            if database not in actions:
                actions[database] = timed()
            times[database].append(quickest(actions[database]))
    return Row(
        f"{work}: 1,000,000 games beside 10,000",
        [more / fewer for fewer, more in zip(times[small], times[large], strict=True)],
        f"{1000 * median(times[large]):.0f} ms beside {1000 * median(times[small]):.0f}",
        at_most=1.5,
    )


def _refit(rig: Stack, engine: str, settings: dict[str, str]) -> Iterator[Row]:
    league = League.objects.get()
    times = [seconds(partial(refit, league)) for _ in range(REPEATS)]
    detail = "from reading the rows to storing the standings"
    yield Row(f"refit of 1,000,000 games, {engine}", times, detail, at_most=2, unit=" s")

    def is_rated() -> bool:
        league.refresh_from_db()
        return league.rated_revision == league.revision

    rig.settings = settings
    league.touch(paused=True)
    with rig.service("scheduler"), rig.service("worker") as worker:
        for _ in range(2):
            league.touch()
            worker.wait_until(is_rated, "the worker")
        peak, detail = [worker.peak_megabytes()], "the peak resident size of the process that fits"
    yield Row(f"memory for that refit, {engine}", peak, detail, at_most=300, unit=" MB")


def _disk(log_bytes: int) -> Iterator[Row]:
    def megabytes() -> list[float]:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM FULL")
            cursor.execute("SELECT pg_database_size(current_database())")
            return [cursor.fetchone()[0] / 1e6]

    detail = f"a log has {log_bytes:,} bytes"
    yield Row("disk for 1,000,000 games, PostgreSQL", megabytes(), detail, unit=" MB")
    while prune_logs(League.objects.get(), keep=1):
        pass
    yield Row("the same, pruned", megabytes(), unit=" MB")
