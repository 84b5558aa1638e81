"""Knowing a full disk when we meet one, and saying so once in each process's log.

The settings name this module's filter, so it uses no model.
"""

import errno
import logging
import shutil
import sys
import time
from http import HTTPStatus

from django.conf import settings
from django.db import InterfaceError, OperationalError

logger = logging.getLogger(__name__)

LEAST_ROOM = 2**20
"""Bytes. With fewer, the next match's log may not fit."""
_POSTGRESQL_DISK_FULL = "53100"

_refused_until = 0.0
_said_full = False


def free_bytes() -> int | None:
    """Where the data folder is. A site on PostgreSQL may have none."""
    try:
        return shutil.disk_usage(settings.DATA_DIR).free
    except OSError:
        return None


def _folder_is_full() -> bool:
    free = free_bytes()
    return free is not None and free < LEAST_ROOM


def is_full() -> bool:
    """The data folder's disk, or one that has lately refused this process."""
    return _folder_is_full() or time.monotonic() < _refused_until


def log_any_change() -> None:
    global _said_full
    full = is_full()
    was_full, _said_full = _said_full, full
    if full and not was_full:
        logger.error("the disk is full, so nothing can be stored: free some space")
    elif was_full and not full:
        logger.warning("the disk has room again")


def caused(error: BaseException | None) -> bool:
    """Whether a full disk is behind `error`, however that has been wrapped since."""
    if error is None:
        return False
    return (
        (isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT))
        or getattr(error, "sqlite_errorname", None) == "SQLITE_FULL"
        or getattr(error, "sqlstate", None) == _POSTGRESQL_DISK_FULL
        # With no room for its journal SQLite reports an I/O error, and PostgreSQL stops.
        or (isinstance(error, OperationalError | InterfaceError) and _folder_is_full())
        or caused(error.__cause__ or error.__context__)
    )


def note_refusal() -> None:
    """A quota, or the disk of a database on another host, shows only in the writes that fail."""
    global _refused_until
    if not _folder_is_full():
        _refused_until = time.monotonic() + settings.LEASE_SECONDS
    log_any_change()


class SaidOnce(logging.Filter):
    """Drops whatever is logged of a failure that a full disk caused, in favour of our one line."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name == logger.name:
            return True
        if caused(record.exc_info[1] if record.exc_info else sys.exception()):
            note_refusal()
            return False
        # A slot of Celery's has no heartbeat, by which to learn that there is room again.
        if _said_full:
            log_any_change()
        return getattr(record, "status_code", 0) != HTTPStatus.SERVICE_UNAVAILABLE or not is_full()
