"""Doing one piece of work so that its failure stops no other, and is reported."""

import logging
import time
from collections.abc import Callable

from django.db import Error, OperationalError, connection

from webui import disk
from webui.leagues.failures import note_failure, note_success
from webui.leagues.models import Failure, League
from workers.environment import first_line

logger = logging.getLogger(__name__)

RETRY_AFTER = 2.0
RETRY_SHARE = 0.1
"""The most of the time that goes on a duty that keeps failing."""

Key = tuple[str, int | None]


def report(duty: Failure.Duty, league: League | None, error: Exception) -> None:
    """Raises instead if the whole database is out of use, which is no fault of the duty's."""
    if isinstance(error, Error) and disk.caused(error):
        raise error
    if isinstance(error, Error) and not connection.in_atomic_block:
        connection.close()
    if league and not League.objects.filter(pk=league.pk).exists():
        return
    # Only the type of another error is kept, since nobody has checked its words for secrets.
    cause = first_line(error) if isinstance(error, OperationalError) else type(error).__name__
    if note_failure(duty, league, cause):
        subject = f"league {league.slug}: {duty}" if league else duty
        logger.error("%s failed; everything else goes on", subject, exc_info=error)


class Duties:
    """The scheduler's. It tries one that has failed again after a while."""

    def __init__(self, on_database_error: Callable[[], None]) -> None:
        self._on_database_error = on_database_error
        self._retry_at: dict[Key, float] = {}
        self._failing: set[Key] = set()

    def read_failures(self) -> None:
        """Another scheduler, or an earlier one, may have noted some."""
        self._failing = set(Failure.objects.values_list("duty", "league"))

    def attempt(
        self, duty: Failure.Duty, work: Callable[[], object], league: League | None = None
    ) -> None:
        key, started = (duty, league.pk if league else None), time.monotonic()
        if started < self._retry_at.get(key, 0):
            return
        try:
            work()
        except Exception as error:  # noqa: BLE001 - whatever it was, the other duties must be done
            if isinstance(error, Error) and key not in self._failing:
                self._on_database_error()
            report(duty, league, error)
            took = time.monotonic() - started
            self._retry_at[key] = time.monotonic() + max(RETRY_AFTER, took / RETRY_SHARE)
        else:
            if key in self._failing:
                note_success(duty, league)
