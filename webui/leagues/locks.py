"""Taking turns between processes, on either database."""

import time
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.conf import settings
from django.db import connection, transaction

LEAST_PATIENCE = 10
"""Seconds. PostgreSQL ends the turn of a process that has frozen, or whose host has vanished."""
_TAKE_TURN = (
    "SELECT set_config('idle_in_transaction_session_timeout', %s, true), pg_advisory_xact_lock(%s)"
)


@contextmanager
def exclusive(name: str) -> Iterator[None]:
    """A transaction that waits for any other of the same name. On SQLite all of them take turns."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                patience = f"{max(settings.LEASE_SECONDS, LEAST_PATIENCE)}s"
                cursor.execute(_TAKE_TURN, [patience, zlib.crc32(name.encode())])
        yield


def changing_leagues() -> AbstractContextManager[None]:
    """For whatever changes who plays whom: entries, settings, rulings, new matches and results.

    Bots span leagues, so one lock serves them all and no two can be taken in the wrong order.
    """
    return exclusive("leagues")


def let_others_in() -> None:
    """Between the batches of a long job. SQLite has no queue: who waits tries every 0.1 s."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(0.11)
