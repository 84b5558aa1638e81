"""Choosing tables and drawing pages among 10,000 bots, and what a watcher's poll costs."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, median

from django.core.cache import cache
from django.db import transaction
from django.test import Client

from benchmarks.rig.database import open_database, use_database
from benchmarks.rig.field import Field
from benchmarks.rig.stack import stack
from benchmarks.speed.row import Row
from benchmarks.speed.timing import quickest, seconds
from webui.leagues.models import LadderFit, League, Match
from webui.leagues.schedule.advancing import advance
from webui.leagues.standings.ladder_fit import PairingFit
from webui.leagues.standings.refitting import refit

REPEATS = 7
POLLS_A_SECOND, RESULTS_A_SECOND = 150, 5
"""Those of 300 watchers, and of two cores."""


def rows() -> Iterator[Row]:
    with stack() as rig:
        folders = {size: rig.folder / str(size) for size in (100, 1000, 10_000)}
        for size, folder in folders.items():
            open_database(folder)
            league = Field(size).league
            league.touch(precision=1)
            refit(league)
        work = "choosing a table among 10,000 bots, beside 1,000"
        yield _growth(work, _a_table, folders[1000], folders[10_000], at_most=3)
        work = "drawing a leaderboard's page at 10,000 bots, beside 100"
        yield _growth(work, _drawing, folders[100], folders[10_000], at_most=1.5)
        use_database(folders[100])
        pairs = [(_a_poll(), _drawing()) for _ in range(REPEATS)]
    poll, page = (1000 * median(each) for each in zip(*pairs, strict=True))
    yield Row(
        "a watcher's poll during play, beside drawing the page",
        [one / other for one, other in pairs],
        f"{poll:.1f} ms, its share of the drawing included, beside {page:.0f}",
        at_most=0.1,
    )


def _growth(work: str, timed: Callable[[], float], small: Path, large: Path, at_most: float) -> Row:
    def time_in(folder: Path) -> float:
        use_database(folder)
        return timed()

    pairs = [(time_in(small), time_in(large)) for _ in range(REPEATS)]
    fewer, more = (1000 * median(each) for each in zip(*pairs, strict=True))
    ratios = [other / one for one, other in pairs]
    return Row(work, ratios, f"{more:.1f} ms beside {fewer:.1f}", at_most=at_most)


def _a_table() -> float:
    """Its share of one turn of the scheduler, with the reading and the queueing."""
    league, queued = League.objects.get(), []
    fit = PairingFit.from_bytes(bytes(LadderFit.objects.get().data))

    def turn() -> None:
        with transaction.atomic():
            advance(league, fit, Random(1))
            queued.append(Match.objects.filter(state=Match.State.QUEUED).count())
            transaction.set_rollback(True)

    return quickest(turn) / min(queued)


def _fetch(client: Client, path: str) -> None:
    if (status := client.get(path, headers={"Accept-Encoding": "gzip"}).status_code) != 200:
        raise RuntimeError(f"{path} gave {status}")


def _drawing() -> float:
    client = Client()

    def draw() -> None:
        cache.clear()
        _fetch(client, "/leagues/large/")

    return quickest(draw)


def _a_poll() -> float:
    """The mean over two seconds, while results keep coming."""
    poll, times = partial(_fetch, Client(), "/leagues/large/live/"), []
    for number in range(2 * POLLS_A_SECOND):
        if number % (POLLS_A_SECOND // RESULTS_A_SECOND) == 0:
            League.objects.all().touch()
        times.append(seconds(poll))
        time.sleep(max(0, 1 / POLLS_A_SECOND - times[-1]))
    return fmean(times)
