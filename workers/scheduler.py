"""Turns rows into matches, and matches into tasks. Running two is harmless."""

import logging
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from random import Random

from django.conf import settings
from django.db import DatabaseError
from django.db.models import QuerySet
from kombu.exceptions import OperationalError

from arena.wire.describe import BotUnavailableError
from webui.leagues import leases
from webui.leagues.models import Bot, League
from webui.leagues.presence import Contact, attempt_contact, note_contact, take_bots_to_probe
from webui.leagues.scheduling import advance
from webui.leagues.standings import Ratings, refresh_standings
from workers.tasks import referee

logger = logging.getLogger(__name__)

PROBES_AT_ONCE = 16
REVISIT_AFTER = 2.0
"""Seconds. A league in which nothing has changed may yet have reached its opening time."""
REFIT_AFTER = 3600.0
"""Seconds. Even without a new result, a bot may have been away for too long to be ranked."""
REFIT_SHARE = 0.2
"""The most of its time that the scheduler spends on one league's ratings."""


@dataclass
class _Memo:
    """What is remembered of a league between ticks; all of it can be worked out again."""

    ratings: Ratings
    revision: int
    fitted_at: float
    fit_took: float
    advanced_at: float = float("-inf")


class Scheduler:
    def __init__(self, leagues: QuerySet[League]) -> None:
        self._leagues = leagues
        self._memos: dict[int, _Memo] = {}
        self._chance = Random()
        self._dialling = ThreadPoolExecutor(PROBES_AT_ONCE)
        self._probes: dict[Future[Contact | BotUnavailableError], Bot] = {}
        self._broker_is_down = False

    def tick(self) -> None:
        leases.requeue_lapsed()
        self._probe()
        for league in self._leagues.all():
            try:
                self._tend(league)
            except DatabaseError:
                raise
            except Exception:
                logger.exception("league %s cannot be advanced; the others go on", league.slug)
        if settings.BROKER_URL:
            self._send()

    def _tend(self, league: League) -> None:
        memo, now = self._memos.get(league.pk), time.monotonic()
        if memo is None or self._refit_is_due(league, memo, now):
            ratings = refresh_standings(league)
            memo = _Memo(ratings, league.revision, now, time.monotonic() - now)
            self._memos[league.pk] = memo
        up_to_date = memo.revision == league.revision
        is_due = now - memo.advanced_at > REVISIT_AFTER and league.state != League.State.FINISHED
        if is_due or not up_to_date:
            advance(league, memo.ratings, self._chance)
            memo.advanced_at = now

    @staticmethod
    def _refit_is_due(league: League, memo: _Memo, now: float) -> bool:
        changed = memo.revision != league.revision
        return now - memo.fitted_at > (memo.fit_took / REFIT_SHARE if changed else REFIT_AFTER)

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
                    logger.warning("the broker is down, and matches wait for it: %s", error)
                self._broker_is_down = True
                return
            self._broker_is_down = False
