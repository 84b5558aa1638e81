"""The Celery app. Messages carry ids and nothing else; no result comes back."""

from celery import Celery
from django.conf import settings

MATCHES, REFITS, UPLOADS = "matches", "refits", "uploads"
"""The queues. The last has the builds, and the matches that need a runner."""

# Celery's fix-up for Django would open a new connection to the database for every match.
app = Celery(
    "card-arena",
    broker=settings.BROKER_URL or "memory://",
    include=["workers.tasks", "workers.builds"],
    fixups=[],
    loader="workers.celery_slot:Loader",
)
app.conf.update(
    task_default_queue=MATCHES,
    task_routes={"arena.refit": {"queue": REFITS}, "arena.build": {"queue": UPLOADS}},
    task_ignore_result=True,
    # A lost message is sent again by the scheduler, so the broker is asked for no guarantee.
    task_acks_late=False,
    task_publish_retry=False,
    worker_prefetch_multiplier=1,
    worker_disable_prefetch=True,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    # A spawned slot must first load Django, and all of them do so at once.
    worker_proc_alive_timeout=120,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_transport_options={"max_retries": 0, "socket_timeout": 10, "socket_connect_timeout": 5},
)
