"""Turns rows into matches, and matches into tasks. Running two is harmless."""

import logging
import time
from concurrent.futures import Future, ThreadPoolExecutor

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error
from django.db.models import QuerySet
from kombu.exceptions import OperationalError

from arena.wire.client.describe import BotUnavailableError
from webui.leagues import health
from webui.leagues.bots.presence import Contact, attempt_contact, note_contact, take_bots_to_probe
from webui.leagues.matches import leases
from webui.leagues.matches.pruning import prune_logs
from webui.leagues.models import Bot, Incident, League, Service
from workers.heartbeat import Heartbeat, beat_interval
from workers.league_scheduler import LeagueScheduler
from workers.tasks import referee

logger = logging.getLogger(__name__)

PROBES_AT_ONCE = 16
TIDY_EVERY = 60.0


class Scheduler:
    def __init__(self, leagues: QuerySet[League]) -> None:
        self._leagues = leagues
        self._league_schedulers: dict[int, LeagueScheduler] = {}
        self._failing: set[int] = set()
        self._dialling = ThreadPoolExecutor(PROBES_AT_ONCE)
        self._probes: dict[Future[Contact | BotUnavailableError], Bot] = {}
        self._heartbeat = Heartbeat(Service.Kind.SCHEDULER)
        self._broker_is_down = False
        self._requeue_at: float | None = None
        self._tidy_at = 0.0

    def tick(self) -> None:
        try:
            self._heartbeat.beat_if_due()
            self._requeue()
            self._probe()
            for league in self._leagues.all():
                self._tend(league)
            if settings.BROKER_URL:
                self._send()
            self._tidy()
        except Error:
            self._requeue_at = None
            raise

    def _requeue(self) -> None:
        """Leases lapse while the database is away, so the workers first get time to renew them."""
        now = time.monotonic()
        if self._requeue_at is None:
            self._requeue_at = now + 2 * beat_interval()
        elif now >= self._requeue_at:
            for match_id in leases.requeue_lapsed():
                logger.warning("match %d: its worker has stopped", match_id)
            self._requeue_at = now + min(beat_interval(), 1.0)

    def _tend(self, league: League) -> None:
        try:
            self._league_schedulers.setdefault(league.pk, LeagueScheduler()).tend(league)
        except Error:
            raise
        except Exception as error:
            if league.pk not in self._failing:
                logger.exception("league %s cannot be advanced; the others go on", league.slug)
                cause = f"{league.slug}: {type(error).__name__}"
                health.note_incident(Incident.Kind.LEAGUE_FAILED, cause)
            self._failing.add(league.pk)
        else:
            self._failing.discard(league.pk)

    def _probe(self) -> None:
        for probe in [probe for probe in self._probes if probe.done()]:
            note_contact(self._probes.pop(probe), probe.result())
        for bot in take_bots_to_probe(self._leagues, PROBES_AT_ONCE - len(self._probes)):
            self._probes[self._dialling.submit(attempt_contact, bot)] = bot

    def _send(self) -> None:
        for match_id in leases.take_matches_to_send(self._leagues):
            try:
                referee.delay(match_id)
            except OperationalError as error:
                if not self._broker_is_down:
                    logger.warning("match %d: the broker is down: %s", match_id, error)
                    health.note_incident(Incident.Kind.BROKER_DOWN)
                self._broker_is_down = True
                return
            self._broker_is_down = False

    def _tidy(self) -> None:
        if time.monotonic() < self._tidy_at:
            return
        health.forget_the_past()
        SessionStore.clear_expired()
        keep, ladders = settings.KEEP_REPLAYS, self._leagues.filter(format=League.Format.LADDER)
        if not (keep and any(prune_logs(ladder, keep) for ladder in ladders)):
            self._tidy_at = time.monotonic() + TIDY_EVERY
