"""The task that builds an uploaded version, and puts it on trial."""

import logging
from contextlib import suppress
from datetime import timedelta

from django.db import Error, connection

from arena.games.game import Seating
from arena.match.record import Entrant
from arena.sandbox.client import ReservedBot, RunnerBusyError, RunnerFailedError
from arena.wire.client.describe import BotUnavailableError, Description
from arena.wire.client.trial import run_trial
from webui.leagues import remarks
from webui.leagues.bots.presence import trial_plans
from webui.leagues.health import note_incident_once
from webui.leagues.models import Bot, Incident, Upload
from webui.leagues.uploads.builds import BuildLease, claim_build
from webui.leagues.uploads.runners import has_one_here
from webui.leagues.uploads.storage import code_of
from workers.celery import app
from workers.environment import first_line
from workers.heartbeat import at_every_beat
from workers.sandboxes import NOTED_EVERY, RETRY_BUSY_AFTER, our_runner
from workers.stopping import is_stopping_too

logger = logging.getLogger(__name__)

RETRY_AFTER = timedelta(seconds=5)


@app.task(name="arena.build")
def build(version_id: int) -> bool:
    """Whether the build was claimed. Running this twice does no harm."""
    try:
        lease = claim_build(version_id) if has_one_here() else None
    except Error as error:
        logger.warning("upload %d: the database failed: %s", version_id, first_line(error))
        connection.close()
        return False
    if lease is None:
        return False
    try:
        with at_every_beat(lease.renew):
            _judge(lease)
    except Exception as error:  # noqa: BLE001 - whatever it was, it must not refuse the version
        if isinstance(error, Error):
            connection.close()
        # If this fails too, the lease lapses.
        with suppress(Error):
            _give_up(lease, error)
    return True


def _give_up(lease: BuildLease, error: Exception) -> None:
    if not Upload.objects.filter(pk=lease.version_id).exists():
        return  # It has been erased, which is no failure of ours.
    if isinstance(error, RunnerBusyError) or is_stopping_too():
        lease.hand_back(RETRY_BUSY_AFTER)
        return
    is_foreseen = isinstance(error, RunnerFailedError)
    cause = first_line(error) if is_foreseen else type(error).__name__
    trace = None if is_foreseen else error
    logger.error("upload %d: we failed: %s", lease.version_id, cause, exc_info=trace)
    lease.hand_back(RETRY_AFTER, remarks.UPLOAD_WAITS())
    note_incident_once(Incident.Kind.RUNNER_FAILED, cause, within=NOTED_EVERY)


def _judge(lease: BuildLease) -> None:
    upload = Upload.objects.select_related("version__bot").get(pk=lease.version_id)
    runner, code = our_runner(), code_of(upload)
    built = runner.build(code)
    if not built.ok:
        lease.refuse(remarks.UPLOAD_FAILED(fault=built.reason), built.output)
        return
    lease.begin_trial(built.image_id)
    with runner.reserve([code], Seating(2)) as reservation:
        [started] = reservation.bots
        try:
            said, warning = _put_on_trial(started, upload.version.bot)
        except BotUnavailableError as error:
            lease.refuse(error.public, _joined(built.output, reservation.output(0), error.words))
        else:
            lease.accept(said, _joined(built.output, reservation.output(0)), warning)


def _put_on_trial(started: ReservedBot, bot: Bot) -> tuple[Description, str]:
    """In each game of its leagues that it says it plays, of which there must be one.

    Gives what it says of itself, and any warning for its author.
    """
    if (said := started.description) is None:
        raise BotUnavailableError(remarks.UPLOAD_FAILED(fault=started.failure or ""))
    leagues = list(bot.current_leagues())
    plans = trial_plans(leagues, said)
    for league in () if plans else leagues:
        said.require_game(league.game)
        said.require_table_size(league.players)
    warnings = [run_trial(started.remote(Entrant(bot.name)), plan) for plan in plans]
    return said, next(filter(None, warnings), "")


def _joined(*outputs: str) -> str:
    """The SDK prints a traceback and sends it too, so a part may have been said already."""
    text = ""
    for part in map(str.strip, outputs):
        text += "" if part in text else f"{part}\n"
    return text
