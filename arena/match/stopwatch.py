"""Timing bots without charging them for our own stalls."""

import asyncio
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from typing import TypeVar

T = TypeVar("T")

BEAT = 0.02
STALL = 0.05
"""A gap between two heartbeats beyond which this process was not running."""


class Stopwatch:
    """Time that stands still whenever this process does.

    gRPC's own deadlines cannot serve: a frozen client reports a timely reply as late.
    """

    def __init__(self) -> None:
        self._last_beat = time.monotonic()
        self._elapsed = 0.0

    def now(self) -> float:
        beat = time.monotonic()
        gap, self._last_beat = beat - self._last_beat, beat
        self._elapsed += gap if gap < STALL else BEAT
        return self._elapsed

    async def within(self, seconds: float, work: Coroutine[None, None, T]) -> T:
        """The result of `work`; or it is cancelled, with a `TimeoutError`."""
        deadline = self.now() + seconds
        task = asyncio.create_task(work)
        try:
            while not task.done() and (left := deadline - self.now()) > 0:
                await asyncio.wait([task], timeout=left)
            if not task.done():
                raise TimeoutError
            return task.result()
        finally:
            task.cancel()


@asynccontextmanager
async def running_stopwatch() -> AsyncIterator[Stopwatch]:
    stopwatch = Stopwatch()

    async def beat() -> None:
        while True:
            await asyncio.sleep(BEAT)
            stopwatch.now()

    heartbeat = asyncio.create_task(beat())
    try:
        yield stopwatch
    finally:
        heartbeat.cancel()
