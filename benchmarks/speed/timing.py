"""Timing a piece of work."""

import time
from collections.abc import Callable


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def quickest(work: Callable[[], object], tries: int = 7) -> float:
    return min(seconds(work) for _ in range(tries))
