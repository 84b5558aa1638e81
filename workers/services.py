"""The long-running processes that need no broker, and the loop that they share."""

import logging
import signal
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from django.conf import settings
from django.db import Error, connection
from django.db.models import QuerySet

from webui.leagues.health import note_stopped
from webui.leagues.matches.leases import startable
from webui.leagues.models import League, Service
from webui.leagues.standings.refit_queue import waiting_refits
from webui.leagues.uploads.builds import startable_builds
from workers.builds import build
from workers.environment import first_line
from workers.heartbeat import Heartbeat, at_every_beat, in_passing
from workers.sandboxes import watch_runner
from workers.stopping import stopping
from workers.tasks import referee

logger = logging.getLogger(__name__)

PAUSE = 0.2
LONGER_WHEN_IDLE = 0.4
PAUSE_AFTER_FAILURE = 2.0
REFITS_AT_ONCE = 2
"""In one worker. A league has one at a time, so a large league does not hold up the others."""


def run_scheduler(slug: str | None) -> None:
    # It brings numpy, which every slot of every worker would otherwise carry.
    from workers.scheduler import Scheduler

    scheduler = Scheduler(_leagues(slug))

    def tick() -> None:
        scheduler.tick()
        if scheduler.is_idle:
            stopping.wait(LONGER_WHEN_IDLE)

    _repeat(tick)


def run_embedded_slot(slug: str | None) -> None:
    """One build or match at a time, with no broker: the same tasks, applied in this process."""

    def play_one() -> bool:
        builds = startable_builds() if settings.RUNNER_ADDRESS else ()
        if any(build.apply((each,), throw=True).get() for each in builds):
            return True
        return any(referee.apply((each,), throw=True).get() for each in startable(_leagues(slug)))

    heartbeat = Heartbeat(Service.Kind.WORKER, slots=1)
    in_passing(heartbeat.beat)
    with at_every_beat(heartbeat.beat):
        _repeat(play_one)


def run_embedded_refitter(slug: str | None) -> None:
    """Refits have a process of their own, so that they never wait for a long match to end."""
    from workers.refits import refit
    from workers.reviews import watch_reviews

    running: list[Future[object]] = []

    def start_refits() -> None:
        running[:] = [each for each in running if not each.done()]
        for job in waiting_refits(_leagues(slug))[: REFITS_AT_ONCE - len(running)]:
            running.append(threads.submit(refit.apply, job))

    watch_runner()
    watch_reviews()
    with ThreadPoolExecutor(REFITS_AT_ONCE) as threads:
        _repeat(start_refits)


def run_reviewer() -> None:
    from workers.reviews import review_all, take_only_spare_time

    take_only_spare_time()
    _stop_on_signals()
    # After an outage, the lease lapses and another reviewer is started.
    in_passing(review_all)


def _leagues(slug: str | None) -> QuerySet[League]:
    return League.objects.filter(slug=slug) if slug else League.objects.all()


def _stop_on_signals() -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: stopping.set())


def _repeat(step: Callable[[], bool | None]) -> None:
    """Until SIGTERM or Ctrl-C, and through any outage of the database.

    There is a pause after each step, unless it says that it found work.
    """
    _stop_on_signals()
    while not stopping.is_set():
        try:
            if not step():
                time.sleep(PAUSE)
        except Error as error:
            logger.warning("the database failed; trying again: %s", first_line(error))
            connection.close()
            time.sleep(PAUSE_AFTER_FAILURE)
    in_passing(note_stopped)
