"""Getting what has been deleted out of the database's files."""

from django.db import OperationalError, connection


def wipe_free_pages() -> bool:
    """SQLite keeps old rows in its free pages and its write-ahead log. False if it still may.

    It needs room for a copy of the database, and writers wait meanwhile. PostgreSQL has no such
    cure that lets play go on: it reuses the space in its own time.
    """
    if connection.vendor != "sqlite":
        return True
    try:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            was_busy, *_ = cursor.fetchone()
    except OperationalError:
        return False
    return not was_busy
