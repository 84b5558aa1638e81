"""The queue of matches, and the leases by which workers hold them.

The database is the truth: a broker may lose or repeat a message, and a worker may die or freeze.
Leases run on the database's clock, so the hosts' clocks need not agree.
"""

import uuid
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.db.models.expressions import Combinable
from django.db.models.functions import Now

from webui.leagues import remarks
from webui.leagues.health import match_slots, note_incident
from webui.leagues.locks import exclusive
from webui.leagues.matches import queue
from webui.leagues.models import Incident, League, Match

MAX_ATTEMPTS = 3
MESSAGES_PER_SLOT = 4
"""Enough to keep a slot busy with quick matches until the scheduler's next turn."""

_UNLEASED = {"token": None, "lease_until": None, "sent_at": None}


class LeaseLostError(Exception):
    """The match has been given to another worker, or is no longer wanted."""


@dataclass(frozen=True)
class Lease:
    match_id: int
    token: uuid.UUID

    @property
    def _held(self) -> QuerySet[Match]:
        return Match.objects.filter(pk=self.match_id, token=self.token)

    def renew(self) -> bool:
        return bool(self._held.update(lease_until=_lease_end()))

    def begin_attempt(self) -> None:
        """From here on the bots see cards, so a failure means playing it all again."""
        if not self._held.update(attempts=F("attempts") + 1, remark=""):
            raise LeaseLostError

    def close(self, state: str, **fields: object) -> None:
        """Call this first in the transaction that stores the outcome."""
        if not self._held.update(state=state, finished_at=Now(), **fields, **_UNLEASED):
            raise LeaseLostError

    def postpone(self, delay: timedelta, remark: str) -> None:
        _requeue(self._held, remark, delay)

    def hand_back(self, delay: timedelta = timedelta(), remark: str = "") -> None:
        """The attempt is not counted: its worker was told to stop, or no card was dealt."""
        self._held.filter(attempts__gt=0).update(attempts=F("attempts") - 1)
        _requeue(self._held, remark, delay)


def claim(match_id: int) -> Lease | None:
    """None unless the match is waiting and each of its bots has room for it, and it may go now."""
    lease = Lease(match_id, uuid.uuid4())
    due = queue.waiting().filter(pk=match_id)
    # The state is named again, so that the update itself sees a match that was just cancelled.
    match = Match.objects.filter(pk__in=due, state=Match.State.QUEUED)
    with exclusive("claim"):
        taken = queue.may_start(match_id) and match.update(
            state=Match.State.RUNNING, token=lease.token, lease_until=_lease_end()
        )
    return lease if taken else None


def startable(leagues: QuerySet[League]) -> list[int]:
    """The matches that could all be claimed now, the first to go first."""
    # Every idle slot asks several times a second, and this query is far the quicker.
    if not Match.objects.filter(state=Match.State.QUEUED).exists():
        return []
    return queue.in_turn(queue.waiting().filter(league__in=leagues))


def take_matches_to_send(leagues: QuerySet[League]) -> list[int]:
    """Startable matches that have no message on its way, or whose message must have been lost.

    Only a few messages wait for each slot, so the broker never fills up.
    """
    if not (ids := startable(leagues)):
        return []
    unsent = Q(sent_at=None) | Q(sent_at__lt=Now() - timedelta(seconds=settings.LEASE_SECONDS))
    due = Match.objects.filter(unsent, pk__in=ids[: MESSAGES_PER_SLOT * match_slots()])
    if ids := list(due.values_list("pk", flat=True)):
        Match.objects.filter(pk__in=ids).update(sent_at=Now())
    return sorted(ids)


def mark_unsent(match_id: int) -> None:
    Match.objects.filter(pk=match_id, state=Match.State.QUEUED).exclude(sent_at=None).update(
        sent_at=None
    )


def requeue_lapsed() -> list[int]:
    """Returns the matches whose workers have gone silent."""
    lapsed = Match.objects.filter(state=Match.State.RUNNING, lease_until__lt=Now())
    if ids := list(lapsed.values_list("pk", flat=True)):
        _requeue(lapsed.filter(pk__in=ids), remarks.WORKER_LOST())
    for match_id in ids:
        note_incident(Incident.Kind.WORKER_LOST, match_id=match_id)
    return ids


def _requeue(matches: QuerySet[Match], remark: str, delay: timedelta = timedelta()) -> None:
    matches.filter(attempts__gte=MAX_ATTEMPTS).update(
        state=Match.State.HELD, remark=remarks.HELD(count=MAX_ATTEMPTS), **_UNLEASED
    )
    matches.filter(attempts__lt=MAX_ATTEMPTS).update(
        state=Match.State.QUEUED, remark=remark, not_before=Now() + delay, **_UNLEASED
    )


def _lease_end() -> Combinable:
    return Now() + timedelta(seconds=settings.LEASE_SECONDS)
