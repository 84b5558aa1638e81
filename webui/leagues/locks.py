"""Taking turns between processes, on either database."""

import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.db import connection, transaction


@contextmanager
def exclusive(name: str) -> Iterator[None]:
    """A transaction that waits for any other of the same name. On SQLite all of them take turns."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [zlib.crc32(name.encode())])
        yield


def changing_leagues() -> AbstractContextManager[None]:
    """For whatever changes who plays whom: entries, settings, rulings, new matches and results.

    Bots span leagues, so one lock serves them all and no two can be taken in the wrong order.
    """
    return exclusive("leagues")
