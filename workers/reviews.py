"""Reviewing matches, in a process that lives while there are any and gets only spare time."""

import logging
import sys
import threading
import time

import psutil

from arena.review import review
from arena.wire.logfile.log import decode_log
from webui.leagues.matches.reviews import ReviewLease, claim_review, must_give_way, waiting_reviews
from webui.leagues.models import MatchLog, Participation
from workers.heartbeat import at_every_beat, in_passing
from workers.stopping import stopping
from workers.supervisor import Child

logger = logging.getLogger(__name__)

LOOK_EVERY = 2.0
MOST_GAMES = 64
MOST_SECONDS = 120
"""Of the processor, after which no further game is begun."""


class _InterruptedError(Exception):
    pass


def watch_reviews() -> None:
    """From now on, this worker starts its one reviewer whenever a review is waiting."""
    reviewer: Child | None = None

    def look() -> None:
        nonlocal reviewer
        if (reviewer is None or reviewer.has_ended()) and waiting_reviews().exists():
            reviewer = Child(["reviewer"])

    def keep_looking() -> None:
        while not stopping.wait(LOOK_EVERY):
            in_passing(look)

    threading.Thread(target=keep_looking, name="reviews", daemon=True).start()


def take_only_spare_time() -> None:
    if sys.platform == "win32":
        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
    else:
        psutil.Process().nice(19)


def review_all() -> None:
    while not stopping.is_set() and (lease := claim_review()):
        try:
            _review(lease)
        except _InterruptedError:
            lease.hand_back()
        except Exception:
            logger.exception("the review of participation %d failed", lease.participation_id)
            lease.fail()


def _review(lease: ReviewLease) -> None:
    seat = Participation.objects.get(pk=lease.participation_id)
    log = decode_log(bytes(MatchLog.objects.get(pk=seat.match_id).data))
    percent, lost, looked_at = 0, threading.Event(), 0.0
    give_up_at = time.process_time() + MOST_SECONDS

    def renew() -> None:
        if not lease.renew(percent):
            lost.set()

    def on_progress(share: float) -> None:
        nonlocal percent, looked_at
        percent = round(100 * share)
        if time.monotonic() > looked_at + LOOK_EVERY / 4:
            while must_give_way() and not stopping.wait(LOOK_EVERY):
                pass
            looked_at = time.monotonic()
        if lost.is_set() or stopping.is_set():
            raise _InterruptedError

    with at_every_beat(renew):
        found = review(
            log,
            seat.position,
            range(1, min(len(log.games), MOST_GAMES) + 1),
            on_progress=on_progress,
            has_time=lambda: time.process_time() < give_up_at,
        )
    lease.finish(found)
