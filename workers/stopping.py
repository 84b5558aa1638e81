"""Telling every slot of a worker that it has been asked to stop. Only their parent hears of it."""

import multiprocessing
import threading
from collections.abc import Callable
from multiprocessing.connection import wait
from typing import Any

STOPPED_TOGETHER = 0.5
"""Seconds."""

stopping = threading.Event()
"""Set when this process has been asked to stop. A match under way goes back in the queue."""


class StopOrder:
    """Made before the slots are. Unlike a shared lock, a pipe outlives a slot that is killed."""

    def __init__(self, make_pipe: Callable[..., tuple[Any, Any]] = multiprocessing.Pipe) -> None:
        self._receiver, self._sender = make_pipe(duplex=False)

    def give(self) -> None:
        self._sender.send("stop")

    def is_given(self, within: float = 0.0) -> bool:
        return bool(self._receiver.poll(within))

    def obey(self, *sentinels: int) -> None:
        """In a slot: set `stopping` on the order, or when the process of a sentinel ends."""

        def watch() -> None:
            # The order is left unread, so that every slot sees it.
            wait([self._receiver, *sentinels])
            stopping.set()

        threading.Thread(target=watch, name="lifeline", daemon=True).start()


def is_stopping_too() -> bool:
    """After another of our services has failed: it may have been told to stop just before us."""
    return stopping.wait(STOPPED_TOGETHER)
