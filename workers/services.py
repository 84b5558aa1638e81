"""The long-running processes. `arena up` supervises them; Compose gives each a container."""

import gc
import logging
import signal
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from celery import signals
from django.conf import settings
from django.db import Error, close_old_connections, connection
from django.db.models import QuerySet

from webui.leagues.health import note_stopped
from webui.leagues.matches.leases import startable
from webui.leagues.models import League, Service
from webui.leagues.standings.refit_queue import waiting_refits
from webui.leagues.uploads.builds import startable_builds
from webui.leagues.uploads.runners import has_one_here
from workers.builds import build
from workers.celery import MATCHES, REFITS, UPLOADS
from workers.environment import first_line
from workers.heartbeat import Heartbeat, at_every_beat, beat_interval, in_passing
from workers.sandboxes import watch_runner
from workers.stopping import StopOrder, stopping
from workers.supervisor import PATIENCE, Child
from workers.tasks import referee

logger = logging.getLogger(__name__)

PAUSE = 0.2
LONGER_WHEN_IDLE = 0.4
PAUSE_AFTER_FAILURE = 2.0
REFITS_AT_ONCE = 2
"""In one worker. A league has one at a time, so a large league does not hold up the others."""

_SOLITARY = ["--without-gossip", "--without-mingle", "--loglevel=WARNING"]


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


def run_celery_refitter() -> None:
    """It calls no bot, so threads will do."""
    from workers.refits import refit
    from workers.reviews import watch_reviews

    # Here, because gRPC must not be used in the process from which the slots are forked.
    watch_runner()
    watch_reviews()
    signals.task_prerun.connect(lambda **_: close_old_connections(), weak=False)
    pool = ["--pool=threads", f"--concurrency={REFITS_AT_ONCE}", "--without-heartbeat"]
    refit.app.worker_main(["--quiet", "worker", f"--queues={REFITS}", *pool, *_SOLITARY])


def run_reviewer() -> None:
    from workers.reviews import review_all, take_only_spare_time

    take_only_spare_time()
    _stop_on_signals()
    # After an outage, the lease lapses and another reviewer is started.
    in_passing(review_all)


def run_celery_worker() -> None:
    refitter = Child(["refitter"])
    signals.heartbeat_sent.connect(lambda **_: refitter.revive(), weak=False)
    try:
        _run_celery_slots()
    finally:
        refitter.ask_to_stop()
        refitter.finish(time.monotonic() + PATIENCE)


def _run_celery_slots() -> None:
    logging.getLogger("workers.tasks").setLevel(logging.INFO)
    # Celery's own beat stops while the broker is away, and the worker is then of no use.
    heartbeat = Heartbeat(Service.Kind.WORKER, settings.MATCH_SLOTS)
    signals.heartbeat_sent.connect(lambda **_: in_passing(heartbeat.beat), weak=False)
    signals.worker_shutdown.connect(lambda **_: in_passing(note_stopped), weak=False)
    _hand_matches_back_on_stopping()
    signals.worker_ready.connect(lambda sender, **_: _follow_the_runner(sender), weak=False)
    signals.task_prerun.connect(lambda **_: close_old_connections(), weak=False)
    # The collector would write to every object, and so give each slot its own copy of them all.
    signals.worker_before_create_process.connect(lambda **_: gc.freeze(), weak=False)
    # Prefork is the only pool in which gRPC and Celery both work as they should.
    options = ["--pool=prefork", f"--concurrency={settings.MATCH_SLOTS}", f"--queues={MATCHES}"]
    beats = f"--heartbeat-interval={max(1, int(beat_interval()))}"
    referee.app.worker_main(["--quiet", "worker", *options, beats, *_SOLITARY])


def _follow_the_runner(consumer: Any) -> None:
    """Take builds and uploaded bots' matches only while this worker's runner works."""

    def follow() -> None:
        if (tasks := consumer.task_consumer) and has_one_here() != tasks.consuming_from(UPLOADS):
            is_taking = tasks.consuming_from(UPLOADS)
            (consumer.cancel_task_queue if is_taking else consumer.add_task_queue)(UPLOADS)

    if settings.RUNNER_ADDRESS:
        signals.heartbeat_sent.connect(lambda **_: in_passing(follow), weak=False)


def _hand_matches_back_on_stopping() -> None:
    """Celery would wait for them to end, until whoever stops it loses patience and kills it."""
    order, celerys_handlers = StopOrder(), []

    # systemd signals the slots too, and Celery's handler would end one in mid-match.
    def before_match(**_: object) -> None:
        celerys_handlers.append(signal.signal(signal.SIGTERM, lambda *_: stopping.set()))

    def after_match(**_: object) -> None:
        signal.signal(signal.SIGTERM, celerys_handlers.pop())
        if not order.is_given():
            stopping.clear()

    signals.worker_shutting_down.connect(lambda **_: order.give(), weak=False)
    signals.worker_process_init.connect(lambda **_: order.obey(), weak=False)
    signals.task_prerun.connect(before_match, weak=False)
    signals.task_postrun.connect(after_match, weak=False)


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
