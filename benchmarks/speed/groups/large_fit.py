"""Refitting a large ladder at the end of a term, from its rows to its stored standings."""

import multiprocessing
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.rig.database import open_database, use_database
from benchmarks.rig.field import Field
from benchmarks.rig.stack import stack
from benchmarks.speed.row import Row
from benchmarks.speed.timing import seconds
from webui.leagues.models import League
from webui.leagues.standings import ratings
from webui.leagues.standings.refitting import refit

SMALL, LARGE, VERSIONS, REPEATS = 1000, 10_000, 14, 3


def rows() -> Iterator[Row]:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with stack() as rig:
        small, large = rig.folder / "small", rig.folder / "large"
        for folder, size in [(small, SMALL), (large, LARGE)]:
            open_database(folder)
            Field(size, VERSIONS)
        exact, _ = _in_a_new_process(small, exact=True)
        pairs = [(_in_a_new_process(small), _in_a_new_process(large)) for _ in range(REPEATS)]
    few, many = ([time for time, _ in each] for each in zip(*pairs, strict=True))
    yield Row(
        f"refit of {SMALL:,} bots with {VERSIONS} versions each, beside the exact fit",
        [each / exact for each in few],
        f"{median(few):.1f} s beside {exact:.0f}",
        at_most=0.1,
    )
    growth = [more / fewer for fewer, more in zip(few, many, strict=True)]
    yield Row(
        f"the same with {LARGE:,} bots, beside it", growth, f"{median(many):.0f} s", at_most=15
    )
    peaks = [peak for _, (_, peak) in pairs]
    yield Row("the peak memory of that process", peaks, at_most=2000, unit=" MB")


def _in_a_new_process(folder: Path, *, exact: bool = False) -> tuple[float, float]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_refit, folder, exact).result()


def _refit(folder: Path, exact: bool) -> tuple[float, float]:
    """Its seconds, and the process's peak megabytes."""
    import arena.rating.sampled  # noqa: F401 - a worker loads it only once

    use_database(folder)
    if exact:
        ratings.EXACT_UP_TO = sys.maxsize
    took = seconds(partial(refit, League.objects.get()))
    status = Path("/proc/self/status").read_text()
    return took, int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
