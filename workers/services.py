"""The long-running processes. `arena up` supervises them; Compose gives each a container."""

import logging
import signal
import time
from collections.abc import Callable

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection
from django.db.models import QuerySet

from webui.leagues.leases import startable
from webui.leagues.models import League
from workers.scheduler import Scheduler
from workers.tasks import referee, stopping

logger = logging.getLogger(__name__)

PAUSE = 0.2
PAUSE_AFTER_FAILURE = 2.0


def run_scheduler(slug: str | None) -> None:
    _repeat(Scheduler(_leagues(slug)).tick)


def run_embedded_worker(slug: str | None) -> None:
    """One match at a time, with no broker: the same task, applied in this process."""

    def play_one() -> bool:
        return any(referee.apply((each,), throw=True).get() for each in startable(_leagues(slug)))

    _repeat(play_one)


def run_celery_worker() -> None:
    # Prefork is the only pool in which gRPC and Celery both work as they should.
    options = ["--pool=prefork", f"--concurrency={settings.MATCH_SLOTS}", "--loglevel=WARNING"]
    solitary = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    referee.app.worker_main(["--quiet", "worker", *options, *solitary])


def _leagues(slug: str | None) -> QuerySet[League]:
    return League.objects.filter(slug=slug) if slug else League.objects.all()


def _repeat(step: Callable[[], bool | None]) -> None:
    """Until SIGTERM or Ctrl-C, and through any outage of the database.

    There is a pause after each step, unless it says that it found work.
    """
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: stopping.set())
    while not stopping.is_set():
        try:
            if not step():
                time.sleep(PAUSE)
        except (DatabaseError, InterfaceError) as error:
            logger.warning("the database failed; trying again: %s", str(error).partition("\n")[0])
            connection.close()
            time.sleep(PAUSE_AFTER_FAILURE)
