"""Running a bot's code in the thread that loaded it, as plain Python would.

A SQLite connection belongs to the thread that opened it, and only the main one may use signals.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

T = TypeVar("T")

PATIENCE = 0.2
"""Seconds that a call waits for its turn, which is within a league's allowance for the network."""
_POLL = 0.1
"""On Windows, a thread that waits with no timeout handles no signal."""


class MainThread:
    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._turn = threading.Lock()
        self._loop: asyncio.AbstractEventLoop | None = None

    def run(self) -> None:
        """In the main thread: do what the others ask, until `stop`."""
        if self._loop:
            asyncio.set_event_loop(self._loop)
            self._loop.run_forever()
        while True:
            with suppress(Empty):
                if (job := self._jobs.get(timeout=_POLL)) is None:
                    return
                job()

    def stop(self) -> None:
        self._jobs.put(None)
        if self._loop:
            self._loop.call_soon_threadsafe(self._loop.stop)

    def event_loop(self) -> asyncio.AbstractEventLoop:
        """One that `run` will run, in place of calls."""
        self._loop = asyncio.new_event_loop()
        return self._loop

    def call(self, work: Callable[[], T]) -> T:
        """If the main thread stays busy, as when a bot hangs in it, `work` is done in this one."""
        if not self._turn.acquire(timeout=PATIENCE):
            return work()
        outcome: Future[T] = Future()

        def job() -> None:
            try:
                outcome.set_result(work())
            except Exception as error:  # noqa: BLE001 - the caller raises it
                outcome.set_exception(error)

        try:
            self._jobs.put(job)
            return outcome.result()
        finally:
            self._turn.release()
