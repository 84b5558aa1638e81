"""Showing that this process works: to the status page, the scheduler and a health check."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import Error, connection

from webui import disk
from webui.leagues.health import note_alive
from webui.leagues.models import Service


def beat_interval() -> float:
    """Several beats may be missed before a lease runs out."""
    return float(settings.LEASE_SECONDS / 4)


class Heartbeat:
    def __init__(self, kind: Service.Kind, slots: int = 0) -> None:
        self._kind, self._slots = kind, slots
        self._due = 0.0

    def beat(self) -> None:
        disk.log_any_change()
        note_alive(self._kind, self._slots)
        if settings.HEARTBEAT_FILE:
            settings.HEARTBEAT_FILE.touch()
        self._due = time.monotonic() + beat_interval()

    def beat_if_due(self) -> None:
        if time.monotonic() >= self._due:
            self.beat()


def in_passing(work: Callable[[], object]) -> None:
    """Do something that may be missed, and hold no connection to the database afterwards."""
    with suppress(Error):
        work()
    connection.close()


@contextmanager
def at_every_beat(work: Callable[[], object]) -> Iterator[None]:
    """Do `work` in passing, in another thread, for as long as the block lasts."""
    over = threading.Event()

    def repeat() -> None:
        while not over.wait(beat_interval()):
            in_passing(work)

    threading.Thread(target=repeat, name="heartbeat", daemon=True).start()
    try:
        yield
    finally:
        over.set()
