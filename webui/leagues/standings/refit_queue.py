"""The refits that are waiting or under way. A league has one at a time.

As with matches, the database is the queue, and a worker holds a lease on the database's clock.
"""

import uuid
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.db.models.functions import Now

from webui.leagues.failures import note_failure
from webui.leagues.health import match_slots
from webui.leagues.models import Failure, League, Refit

SHARE_IN_PLAY, SHARE_AT_REST = 0.05, 0.5
"""The most of the time that one league's refits may take."""
LONGEST_REST = 20.0
"""Seconds. A large ladder's refits take more than their share, or its standings would be old."""
STALE_AFTER = timedelta(hours=1)
"""Even without a new result, a ladder's bot may have been away for too long to be ranked."""


@dataclass(frozen=True)
class RefitLease:
    league_id: int
    token: uuid.UUID

    @property
    def _held(self) -> QuerySet[Refit]:
        return Refit.objects.filter(pk=self.league_id, token=self.token)

    def renew(self) -> None:
        self._held.update(lease_until=Now() + _lease())

    def close(self, seconds: float) -> None:
        self._held.update(
            revision=None, token=None, lease_until=None, ended_at=Now(), seconds=seconds
        )


def ask_for_refit(league: League) -> bool:
    """False if one is on its way, or if it is too soon after the last."""
    Refit.objects.get_or_create(league=league)
    row = Refit.objects.annotate(now=Now()).get(league=league)
    if row.lease_until:
        if row.lease_until > row.now:
            return False
        # One that lapsed long ago, or with no worker there, was left by an arena that was stopped.
        if row.now - row.lease_until < _lease() and match_slots():
            cause = "its worker stopped" if row.token else "no worker has taken it"
            note_failure(Failure.Duty.REFIT, league, cause)
    elif row.ended_at:
        share = SHARE_IN_PLAY if league.state == League.State.RUNNING else SHARE_AT_REST
        rest = min(row.seconds / share - row.seconds, max(LONGEST_REST, row.seconds))
        if row.now < row.ended_at + timedelta(seconds=rest):
            return False
    unchanged = Refit.objects.filter(pk=row.pk, lease_until=row.lease_until)
    until = Now() + _lease()
    return bool(unchanged.update(revision=league.revision, token=None, lease_until=until))


def is_stale(ladder: League) -> bool:
    return Refit.objects.filter(league=ladder, ended_at__lt=Now() - STALE_AFTER).exists()


def waiting_refits(leagues: QuerySet[League]) -> list[tuple[int, int]]:
    """The league and the revision of each, the oldest first."""
    waiting = Refit.objects.filter(league__in=leagues, token=None)
    return [(row.pk, row.revision) for row in waiting.order_by("lease_until") if row.revision]


def claim_refit(league_id: int, revision: int) -> RefitLease | None:
    """A message that comes late takes the refit that has since been asked for in its place."""
    lease = RefitLease(league_id, uuid.uuid4())
    waiting = Refit.objects.filter(pk=league_id, revision__gte=revision, token=None)
    until = Now() + _lease()
    return lease if waiting.update(token=lease.token, lease_until=until) else None


def _lease() -> timedelta:
    return timedelta(seconds=settings.LEASE_SECONDS)
