"""A Celery worker: the parent of the slots, and the child that it keeps for refits."""

import gc
import time
from typing import Any

import billiard
from celery import signals
from django.conf import settings
from django.db import close_old_connections

from webui.leagues.health import note_stopped
from webui.leagues.models import Service
from webui.leagues.uploads.runners import has_one_here
from workers.celery import MATCHES, REFITS, UPLOADS, app
from workers.heartbeat import Heartbeat, beat_interval, in_passing
from workers.sandboxes import watch_runner
from workers.services import REFITS_AT_ONCE
from workers.stopping import StopOrder
from workers.supervisor import PATIENCE, Child

_SOLITARY = ["--without-gossip", "--without-mingle", "--loglevel=WARNING"]


def run_celery_worker() -> None:
    refitter = Child(["refitter"])
    signals.heartbeat_sent.connect(lambda **_: refitter.revive(), weak=False)
    try:
        _run_slots()
    finally:
        refitter.ask_to_stop()
        refitter.finish(time.monotonic() + PATIENCE)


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


def _run_slots() -> None:
    # Celery's own beat stops while the broker is away, and the worker is then of no use.
    heartbeat = Heartbeat(Service.Kind.WORKER, settings.MATCH_SLOTS)
    signals.heartbeat_sent.connect(lambda **_: in_passing(heartbeat.beat), weak=False)
    signals.worker_shutdown.connect(lambda **_: in_passing(note_stopped), weak=False)
    signals.worker_ready.connect(lambda sender, **_: _follow_the_runner(sender), weak=False)
    # The app's settings are all that a spawned slot is handed, and only billiard's pipes get there.
    order = StopOrder(billiard.Pipe)
    app.conf.update(stop_order=order)
    signals.worker_shutting_down.connect(lambda **_: order.give(), weak=False)
    # The collector would write to every object, and so give each slot its own copy of them all.
    signals.worker_before_create_process.connect(lambda **_: gc.freeze(), weak=False)
    # Prefork is the only pool in which gRPC and Celery both work as they should.
    options = ["--pool=prefork", f"--concurrency={settings.MATCH_SLOTS}", f"--queues={MATCHES}"]
    beats = f"--heartbeat-interval={max(1, int(beat_interval()))}"
    app.worker_main(["--quiet", "worker", *options, beats, *_SOLITARY])


def _follow_the_runner(consumer: Any) -> None:
    """Take builds and uploaded bots' matches only while this worker's runner works."""

    def follow() -> None:
        if (tasks := consumer.task_consumer) and has_one_here() != tasks.consuming_from(UPLOADS):
            is_taking = tasks.consuming_from(UPLOADS)
            (consumer.cancel_task_queue if is_taking else consumer.add_task_queue)(UPLOADS)

    if settings.RUNNER_ADDRESS:
        signals.heartbeat_sent.connect(lambda **_: in_passing(follow), weak=False)
