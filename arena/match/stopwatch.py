"""Timing bots without charging them for our own stalls."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import TypeVar

T = TypeVar("T")

BEAT = 0.02
STALL = 0.05
"""A gap between two heartbeats beyond which this process was not running."""
PULSE_EVERY = 0.1

Pulse = Callable[[], Coroutine[None, None, None]]
"""A round trip to a process of ours that stands between us and a bot. Raises if that has failed."""


class Stopwatch:
    """Time that stands still whenever this process does, or one whose pulse it follows.

    gRPC's own deadlines cannot serve: a frozen client reports a timely reply as late.
    """

    def __init__(self) -> None:
        self._last_beat = time.monotonic()
        self._elapsed = 0.0
        self._stops = 0
        self._failure: Exception | None = None

    def now(self) -> float:
        beat = time.monotonic()
        gap, self._last_beat = beat - self._last_beat, beat
        if not self._stops:
            self._elapsed += gap if gap < STALL else BEAT
        return self._elapsed

    @contextmanager
    def stopped(self) -> Iterator[None]:
        self.now()
        self._stops += 1
        try:
            yield
        finally:
            self.now()
            self._stops -= 1

    async def follow(self, pulse: Pulse) -> None:
        """Once the pulse has failed, `within` raises its error in place of any timeout."""
        while not self._failure:
            await asyncio.sleep(PULSE_EVERY)
            trip = asyncio.create_task(self._take(pulse))
            try:
                await asyncio.wait([trip], timeout=STALL)
                with self.stopped():
                    await trip
            finally:
                trip.cancel()

    async def _take(self, pulse: Pulse) -> None:
        try:
            await pulse()
        except Exception as error:  # noqa: BLE001 - it is raised again where somebody waits
            self._failure = error

    async def within(self, seconds: float, work: Coroutine[None, None, T]) -> T:
        """The result of `work`; or it is cancelled, with a `TimeoutError`."""
        loop, deadline = asyncio.get_running_loop(), self.now() + seconds
        next_look: asyncio.TimerHandle

        def look() -> None:
            nonlocal next_look
            if (left := deadline - self.now()) > 0 and not self._failure:
                next_look = loop.call_later(min(left, PULSE_EVERY), look)
            else:
                limit.reschedule(loop.time())

        next_look = loop.call_later(min(seconds, PULSE_EVERY), look)
        try:
            async with asyncio.timeout(None) as limit:
                return await work
        except TimeoutError as late:
            raise (self._failure or late) from None
        finally:
            next_look.cancel()


@asynccontextmanager
async def running_stopwatch(pulses: Iterable[Pulse] = ()) -> AsyncIterator[Stopwatch]:
    stopwatch = Stopwatch()

    async def beat() -> None:
        while True:
            await asyncio.sleep(BEAT)
            stopwatch.now()

    tasks = [asyncio.create_task(work) for work in (beat(), *map(stopwatch.follow, pulses))]
    try:
        yield stopwatch
    finally:
        for task in tasks:
            task.cancel()
