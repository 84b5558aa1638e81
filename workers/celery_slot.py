"""Getting one slot of a Celery worker ready for matches.

On Linux a slot is forked. On macOS and Windows it is spawned: a new Python, which inherits neither
Django's set-up nor the parent's signal receivers. So all that a slot needs is done here, in it.
"""

import logging
import signal
from typing import Any

from celery import signals
from celery.loaders.app import AppLoader
from django.apps import apps
from django.db import close_old_connections

from workers.environment import set_up_django
from workers.stopping import StopOrder, stopping


class Loader(AppLoader):
    def import_default_modules(self) -> Any:
        if not apps.ready:
            set_up_django()
        return super().import_default_modules()

    def on_worker_process_init(self) -> None:
        logging.getLogger("workers.tasks").setLevel(logging.INFO)
        signals.task_prerun.connect(lambda **_: close_old_connections(), weak=False)
        _hand_matches_back_on(self.app.conf["stop_order"])


def _hand_matches_back_on(order: StopOrder) -> None:
    """Celery would wait for them to end, until whoever stops it loses patience and kills it."""
    celerys_handlers = []

    # systemd signals the slots too, and Celery's handler would end one in mid-match.
    def before_match(**_: object) -> None:
        celerys_handlers.append(signal.signal(signal.SIGTERM, lambda *_: stopping.set()))

    def after_match(**_: object) -> None:
        signal.signal(signal.SIGTERM, celerys_handlers.pop())
        if not order.is_given():
            stopping.clear()

    order.obey()
    signals.task_prerun.connect(before_match, weak=False)
    signals.task_postrun.connect(after_match, weak=False)
