"""The one task: referee a match."""

import asyncio
import logging
import threading
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError, connection

from arena.bots import greedy
from arena.match.referee import PlatformError, PlayedMatch
from arena.wire.remote import play_remotely
from webui.leagues.leases import Lease, LeaseLostError, claim, mark_unsent
from webui.leagues.models import Match
from webui.leagues.recording import record
from webui.leagues.roll_call import call_roll
from workers.celery import app

logger = logging.getLogger(__name__)

DEADLINE = timedelta(days=2)
"""Every call has a deadline of its own, so this stops only a match that we have got wrong."""
RETRY_AFTER = timedelta(seconds=2)

stopping = threading.Event()
"""Set when this process has been asked to stop. A match under way goes back in the queue."""


class _StoppingError(Exception):
    pass


@app.task(name="arena.referee")
def referee(match_id: int) -> bool:
    """Whether the match was claimed. Running this twice for one match does no harm."""
    lease = claim(match_id)
    if lease is None:
        mark_unsent(match_id)
        return False
    try:
        with _renewing(lease) as lost:
            _play(lease, lost)
    except LeaseLostError:
        logger.warning("match %d: the lease is lost, and this attempt is dropped", match_id)
    except _StoppingError:
        lease.hand_back()
    except Exception as error:
        ours = isinstance(error, PlatformError)
        if ours and stopping.is_set():
            # The gateway was stopped together with us.
            lease.hand_back()
            return True
        logger.error("match %d: the attempt failed: %s", match_id, error, exc_info=not ours)
        with suppress(DatabaseError):
            lease.postpone(RETRY_AFTER, "We failed. Nobody is charged, and there is a new deal.")
    return True


def _play(lease: Lease, lost: threading.Event) -> None:
    match = Match.objects.select_related("league").get(pk=lease.match_id)
    entrants = call_roll(match, lease)
    if entrants is not None:
        playing = play_remotely(match.league.new_plan(), entrants, greedy.stand_in)
        record(lease, asyncio.run(_while_leased(playing, lost)))


async def _while_leased(
    playing: Coroutine[None, None, PlayedMatch], lost: threading.Event
) -> PlayedMatch:
    task = asyncio.create_task(playing)
    async with asyncio.timeout(DEADLINE.total_seconds()):
        while not task.done():
            await asyncio.wait([task], timeout=0.25)
            if lost.is_set():
                raise LeaseLostError
            if stopping.is_set() and not task.done():
                raise _StoppingError
    return task.result()


@contextmanager
def _renewing(lease: Lease) -> Iterator[threading.Event]:
    """Yields an event that is set if the lease is lost."""
    over, lost = threading.Event(), threading.Event()

    def renew() -> None:
        while not lost.is_set() and not over.wait(settings.LEASE_SECONDS / 4):
            # If the database stays away the lease lapses, and we learn so when it is back.
            with suppress(DatabaseError):
                if not lease.renew():
                    lost.set()
            connection.close()

    renewer = threading.Thread(target=renew, name="lease", daemon=True)
    renewer.start()
    try:
        yield lost
    finally:
        over.set()
