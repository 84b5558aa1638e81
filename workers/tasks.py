"""The task that referees a match."""

import asyncio
import logging
import threading
import time
from collections.abc import Coroutine, Mapping
from contextlib import ExitStack, suppress
from datetime import timedelta

from django.db import Error, InterfaceError, OperationalError, connection

from arena.bots import greedy
from arena.match.referee import PlatformError, PlayedMatch
from arena.sandbox.client import RunnerBusyError, RunnerFailedError
from arena.wire.client.remote import play_remotely
from webui import disk
from webui.leagues import remarks
from webui.leagues.health import note_incident, note_incident_once
from webui.leagues.matches.leases import Lease, LeaseLostError, claim, mark_unsent
from webui.leagues.matches.queue import needing_a_runner
from webui.leagues.matches.recording import record
from webui.leagues.matches.roll_call import call_roll
from webui.leagues.models import Incident
from webui.leagues.uploads.runners import has_one_here
from workers.celery import app
from workers.environment import first_line
from workers.heartbeat import at_every_beat
from workers.load import LoadWatch
from workers.overload import spoilt_by_overload
from workers.sandboxes import NOTED_EVERY, RETRY_BUSY_AFTER, in_containers
from workers.stopping import is_stopping_too, stopping
from workers.uplink import Uplink

logger = logging.getLogger(__name__)

DEADLINE = timedelta(days=2)
"""Every call has a deadline of its own, so this stops only a match that we have got wrong."""
RETRY_AFTER = timedelta(seconds=2)
RETRY_OVERLOADED_AFTER = timedelta(seconds=30)
STORING_PATIENCE = timedelta(minutes=10)
"""For how long a match that is over waits for the database to come back."""

OUTAGE = (OperationalError, InterfaceError)


class _StoppingError(Exception):
    pass


@app.task(name="arena.referee")
def referee(match_id: int) -> bool:
    """Whether the match was claimed. Running this twice for one match does no harm."""
    try:
        lease = None if stopping.is_set() or _lacks_a_runner(match_id) else claim(match_id)
        if lease is None:
            mark_unsent(match_id)
            return False
    except OUTAGE as error:
        logger.warning("match %d: the database failed: %s", match_id, first_line(error))
        connection.close()
        return False
    try:
        _play(lease)
    except LeaseLostError:
        logger.warning("match %d: the lease is lost, and this attempt is dropped", match_id)
    except Exception as error:  # noqa: BLE001 - whatever it was, the match must be played again
        if isinstance(error, OUTAGE):
            connection.close()
        # If this fails too, the lease lapses.
        with suppress(Error):
            _give_up(lease, error)
    return True


def _lacks_a_runner(match_id: int) -> bool:
    return bool(needing_a_runner([match_id])) and not has_one_here()


def _give_up(lease: Lease, error: Exception) -> None:
    is_foreseen = isinstance(error, (_StoppingError, PlatformError, *OUTAGE))
    if is_foreseen and is_stopping_too():
        lease.hand_back()
        return
    # Only the type of another error is kept, since nobody has checked its words for secrets.
    cause = first_line(error) if is_foreseen else type(error).__name__
    trace = None if is_foreseen else error
    logger.error("match %d: the attempt failed: %s", lease.match_id, cause, exc_info=trace)
    lease.postpone(RETRY_AFTER, remarks.ATTEMPT_FAILED())
    note_incident(Incident.Kind.ATTEMPT_FAILED, cause, lease.match_id)


def _play(lease: Lease) -> None:
    lost, load, uplink = threading.Event(), LoadWatch(), Uplink()

    def renew() -> None:
        load.look()
        if not lease.renew():
            lost.set()

    with at_every_beat(renew):
        if (seated := call_roll(lease)) is None:
            return
        plan, entrants = seated
        with ExitStack() as held:
            try:
                table = held.enter_context(in_containers(plan, entrants))
            except RunnerFailedError as error:
                _wait_for_the_runner(lease, error)
                return
            known_as = plan.match_id
            logger.info("match %d: dealt, and known to the bots as %s", lease.match_id, known_as)
            playing = play_remotely(plan, table.bots, greedy.stand_in)
            played = asyncio.run(_while_leased(playing, lost, uplink))
            outputs = table.outputs()
        if uplink.spoilt(played.log.header):
            raise PlatformError("a bot was silent while this worker's own network was down")
        if spoilt_by_overload(played.log.header, load):
            logger.warning("match %d: every side ran out of time under overload", lease.match_id)
            lease.postpone(RETRY_OVERLOADED_AFTER, remarks.OVERLOADED())
            return
        _store(lease, played, outputs)
        logger.info("match %d: done", lease.match_id)


def _wait_for_the_runner(lease: Lease, error: RunnerFailedError) -> None:
    """No card has been dealt, so this costs the match no attempt."""
    if isinstance(error, RunnerBusyError) or is_stopping_too():
        lease.hand_back(RETRY_BUSY_AFTER)
        return
    lease.hand_back(RETRY_AFTER, remarks.AWAITING_RUNNER())
    if note_incident_once(Incident.Kind.RUNNER_FAILED, error.message, within=NOTED_EVERY):
        logger.warning("match %d: %s", lease.match_id, error.message)


async def _while_leased(
    playing: Coroutine[None, None, PlayedMatch], lost: threading.Event, uplink: Uplink
) -> PlayedMatch:
    task, _watching = asyncio.create_task(playing), asyncio.create_task(uplink.watch())
    async with asyncio.timeout(DEADLINE.total_seconds()):
        while not task.done():
            await asyncio.wait([task], timeout=0.25)
            if lost.is_set():
                raise LeaseLostError
            if stopping.is_set() and not task.done():
                raise _StoppingError
    return task.result()


def _store(lease: Lease, played: PlayedMatch, outputs: Mapping[int, str]) -> None:
    """A result that the bots have been told should not be lost to a restart of the database."""
    give_up_at = time.monotonic() + STORING_PATIENCE.total_seconds()
    while True:
        try:
            return record(lease, played, outputs)
        except OUTAGE as error:
            # With a full disk, a new deal would fare no better.
            if stopping.is_set() or (time.monotonic() > give_up_at and not disk.caused(error)):
                raise
            logger.warning("match %d: cannot be stored yet: %s", lease.match_id, first_line(error))
            connection.close()
            stopping.wait(RETRY_AFTER.total_seconds())
