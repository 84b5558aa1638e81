"""Decides what is to be played and refitted, and sends it to the workers. Two do no harm."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error
from django.db.models import QuerySet
from kombu.exceptions import OperationalError

from arena.wire.client.describe import BotUnavailableError
from webui.leagues import health
from webui.leagues.bots.presence import Contact, attempt_contact, note_probe, take_bots_to_probe
from webui.leagues.matches import leases
from webui.leagues.matches.pruning import prune_logs
from webui.leagues.matches.queue import needing_a_runner
from webui.leagues.models import Bot, Failure, Incident, League, Service
from webui.leagues.standings.refit_queue import ask_for_refit
from webui.leagues.uploads.builds import take_builds_to_send
from workers.builds import build
from workers.celery import MATCHES, UPLOADS
from workers.due_leagues import DueLeagues
from workers.duties import Duties
from workers.heartbeat import Heartbeat, beat_interval
from workers.league_scheduler import LeagueScheduler
from workers.refits import refit
from workers.tasks import referee

logger = logging.getLogger(__name__)

PROBES_AT_ONCE = 16
LOOK_FOR_PROBES_EVERY = 0.5
TIDY_EVERY = 60.0


class Scheduler:
    def __init__(self, leagues: QuerySet[League]) -> None:
        self._leagues = leagues
        self._due = DueLeagues(leagues)
        self._has_work_waiting = False
        self._league_schedulers: dict[int, LeagueScheduler] = {}
        self._duties = Duties(on_database_error=self._spare_the_leases)
        self._dialling = ThreadPoolExecutor(PROBES_AT_ONCE)
        self._probes: dict[Future[Contact | BotUnavailableError], Bot] = {}
        self._heartbeat = Heartbeat(Service.Kind.SCHEDULER)
        self._broker_is_down = False
        self._requeue_at: float | None = None
        self._tidy_at = self._probe_at = 0.0

    def tick(self) -> None:
        """Raises only if the database is out of use altogether."""
        try:
            self._heartbeat.beat_if_due()
            self._duties.read_failures()
            self._requeue_if_due()
            self._duties.attempt(Failure.Duty.PROBE, self._probe)
            self.tend_leagues()
            self._duties.attempt(Failure.Duty.SEND, self._send_matches)
            self._tidy()
        except Error:
            self._spare_the_leases()
            raise

    def tend_leagues(self) -> None:
        for league, is_due in self._due.now():
            self._duties.attempt(Failure.Duty.ADVANCE, partial(self._tend, league, is_due), league)

    @property
    def is_idle(self) -> bool:
        return not (self._due.any_in_play or self._probes or self._has_work_waiting)

    def _spare_the_leases(self) -> None:
        """They lapse while the database is away, so the workers first get time to renew them."""
        self._requeue_at = None

    def _requeue_if_due(self) -> None:
        now = time.monotonic()
        if self._requeue_at is None:
            self._requeue_at = now + 2 * beat_interval()
        elif now >= self._requeue_at:
            self._requeue_at = now + min(beat_interval(), 1.0)
            self._duties.attempt(Failure.Duty.REQUEUE, _requeue_lapsed)

    def _tend(self, league: League, is_due: bool) -> None:
        if is_due:
            self._league_schedulers.setdefault(league.pk, LeagueScheduler()).advance(league)
            self._due.note_advanced(league)
        if not league.is_rated and league.state != League.State.FINISHED and ask_for_refit(league):
            self._send(f"league {league.slug}", partial(refit.delay, league.pk, league.revision))

    def _probe(self) -> None:
        for probe in [probe for probe in self._probes if probe.done()]:
            note_probe(self._probes.pop(probe), probe.result())
        if time.monotonic() < self._probe_at:
            return
        for bot in take_bots_to_probe(self._leagues, PROBES_AT_ONCE - len(self._probes)):
            self._probes[self._dialling.submit(attempt_contact, bot)] = bot
        self._probe_at = 0.0 if self._probes else time.monotonic() + LOOK_FOR_PROBES_EVERY

    def _send_matches(self) -> None:
        if not settings.BROKER_URL:
            return
        for version_id in take_builds_to_send() if self._due.has_runner else ():
            if not self._send(f"upload {version_id}", partial(build.delay, version_id)):
                return
        match_ids = leases.take_matches_to_send(self._leagues)
        self._has_work_waiting = bool(match_ids)
        with_uploads = needing_a_runner(match_ids)
        for pk in match_ids:
            queue = UPLOADS if pk in with_uploads else MATCHES
            if not self._send(f"match {pk}", partial(referee.apply_async, (pk,), queue=queue)):
                return

    def _send(self, subject: str, send: Callable[[], object]) -> bool:
        """With no broker, the workers find their tasks in the database."""
        try:
            if settings.BROKER_URL:
                send()
        except OperationalError as error:
            if not self._broker_is_down:
                logger.warning("%s: the broker is down: %s", subject, error)
                health.note_incident(Incident.Kind.BROKER_DOWN)
            self._broker_is_down = True
        else:
            self._broker_is_down = False
        return not self._broker_is_down

    def _tidy(self) -> None:
        if time.monotonic() < self._tidy_at:
            return
        self._tidy_at = time.monotonic() + TIDY_EVERY
        self._duties.attempt(Failure.Duty.TIDY, _delete_expired_rows)
        for ladder in self._leagues.filter(format=League.Format.LADDER):
            self._duties.attempt(Failure.Duty.PRUNE, partial(self._prune, ladder), ladder)

    def _prune(self, ladder: League) -> None:
        if settings.KEEP_REPLAYS and prune_logs(ladder, settings.KEEP_REPLAYS):
            self._tidy_at = 0.0


def _requeue_lapsed() -> None:
    for match_id in leases.requeue_lapsed():
        logger.warning("match %d: its worker has stopped", match_id)


def _delete_expired_rows() -> None:
    health.forget_the_past()
    SessionStore.clear_expired()
