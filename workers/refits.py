"""The task that works out a league's standings."""

import logging
import time

from django.db import Error, connection

from webui.leagues.models import Failure, League
from webui.leagues.standings import refitting
from webui.leagues.standings.refit_queue import RefitLease, claim_refit
from workers.celery import app
from workers.duties import report
from workers.environment import first_line
from workers.heartbeat import at_every_beat

logger = logging.getLogger(__name__)

LEAST_SECONDS_OF_A_FAILURE = 1.0
"""It is charged as if it took this long, so that it is not tried again at once."""


@app.task(name="arena.refit")
def refit(league_id: int, revision: int) -> bool:
    """Whether the refit was claimed. Running this twice does no harm."""
    try:
        if lease := claim_refit(league_id, revision):
            _run(lease)
    except Error as error:
        # The lease lapses, and the scheduler asks again.
        logger.warning("league %d: the database failed: %s", league_id, first_line(error))
        connection.close()
        return False
    return lease is not None


def _run(lease: RefitLease) -> None:
    if (league := League.objects.filter(pk=lease.league_id).first()) is None:
        return
    started, least = time.monotonic(), 0.0
    try:
        with at_every_beat(lease.renew):
            refitting.refit(league)
    except Exception as error:  # noqa: BLE001 - whatever it was, the organiser must hear of it
        report(Failure.Duty.REFIT, league, error)
        least = LEAST_SECONDS_OF_A_FAILURE
    lease.close(max(time.monotonic() - started, least))
