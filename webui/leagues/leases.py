"""The queue of matches, and the leases by which workers hold them.

The database is the truth: a broker may lose or repeat a message, and a worker may die or freeze.
Leases run on the database's clock, so the hosts' clocks need not agree.
"""

import uuid
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby

from django.conf import settings
from django.db.models import F, Q, QuerySet, Window
from django.db.models.expressions import Combinable
from django.db.models.functions import Now, RowNumber

from webui.leagues.locks import exclusive
from webui.leagues.models import League, Match, Participation

MAX_ATTEMPTS = 3
LOOK_AHEAD = 500
"""How many queued matches of each league are searched for one whose bots are free."""
RESEND_AFTER = timedelta(seconds=15)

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
        """From here on the bots see cards, so a failure means a new deal."""
        if not self._held.update(attempts=F("attempts") + 1, remark=""):
            raise LeaseLostError

    def close(self, state: str, **fields: object) -> None:
        """Call this first in the transaction that stores the outcome."""
        if not self._held.update(state=state, finished_at=Now(), **fields, **_UNLEASED):
            raise LeaseLostError

    def postpone(self, delay: timedelta, remark: str) -> None:
        _requeue(self._held, remark, delay)

    def hand_back(self) -> None:
        """A worker that is told to stop has not failed, so the attempt is not counted."""
        self._held.filter(attempts__gt=0).update(attempts=F("attempts") - 1)
        _requeue(self._held, "")


def claim(match_id: int) -> Lease | None:
    """None unless the match is waiting and each of its bots has room for it, and it may go now."""
    with exclusive("claim"):
        if not _with_room(_waiting().filter(pk=match_id)) or _must_give_way(match_id):
            return None
        lease = Lease(match_id, uuid.uuid4())
        taken = Match.objects.filter(pk=match_id, state=Match.State.QUEUED).update(
            state=Match.State.RUNNING, token=lease.token, lease_until=_lease_end()
        )
        return lease if taken else None


def startable(leagues: QuerySet[League]) -> list[int]:
    """The oldest matches that could all be claimed now."""
    return _with_room(_waiting().filter(league__in=leagues))


def take_matches_to_send(leagues: QuerySet[League]) -> list[int]:
    """Startable matches that have no message on its way, or whose message must have been lost."""
    unsent = Q(sent_at=None) | Q(sent_at__lt=Now() - RESEND_AFTER)
    ids = list(Match.objects.filter(unsent, pk__in=startable(leagues)).values_list("pk", flat=True))
    if ids:
        Match.objects.filter(pk__in=ids).update(sent_at=Now())
    return sorted(ids)


def mark_unsent(match_id: int) -> None:
    Match.objects.filter(pk=match_id, state=Match.State.QUEUED).exclude(sent_at=None).update(
        sent_at=None
    )


def requeue_lapsed() -> None:
    lapsed = Match.objects.filter(state=Match.State.RUNNING, lease_until__lt=Now())
    if lapsed.exists():
        _requeue(lapsed, "Its worker stopped. Nobody is charged, and there is a new deal.")


def _requeue(matches: QuerySet[Match], remark: str, delay: timedelta = timedelta()) -> None:
    matches.filter(attempts__gte=MAX_ATTEMPTS).update(
        state=Match.State.HELD, remark=f"We failed {MAX_ATTEMPTS} times to play it.", **_UNLEASED
    )
    matches.filter(attempts__lt=MAX_ATTEMPTS).update(
        state=Match.State.QUEUED, remark=remark, not_before=Now() + delay, **_UNLEASED
    )


def _lease_end() -> Combinable:
    return Now() + timedelta(seconds=settings.LEASE_SECONDS)


def _waiting() -> QuerySet[Match]:
    in_season = Q(league__closes=None) | Q(league__closes__gt=Now()) | Q(rated=False)
    due = Q(not_before=None) | Q(not_before__lte=Now())
    return Match.objects.filter(in_season, due, state=Match.State.QUEUED, league__paused=False)


def _must_give_way(match_id: int) -> bool:
    """Slow bots get no more than half the slots while quick ones wait.

    Matches wait only if every slot is taken, so the slots are those running and the one that asks.
    """
    slow = Match.objects.filter(participations__bot__slow=True)
    if not slow.filter(pk=match_id).exists():
        return False
    running = Match.objects.filter(state=Match.State.RUNNING)
    if 2 * (slow & running).distinct().count() <= running.count():
        return False
    waiting = _with_room(_waiting())
    return slow.filter(pk__in=waiting).distinct().count() < len(waiting)


def _with_room(matches: QuerySet[Match]) -> list[int]:
    """A limit belongs to an endpoint, which may be entered under several names."""
    seats = Participation.objects.values_list(
        "match", "match__league", "bot__house", "bot__endpoint", "bot", "bot__max_matches"
    )
    in_line = matches.annotate(place=Window(RowNumber(), partition_by="league", order_by="pk"))
    waiting = list(seats.filter(match__in=in_line.filter(place__lte=LOOK_AHEAD).values("pk")))
    if not waiting:
        return []
    running = seats.filter(match__state=Match.State.RUNNING)
    load = Counter(house or endpoint or bot for _, _, house, endpoint, bot, _ in running)
    ids, leagues_in_line = [], set()
    for (match_id, league_id), its_seats in groupby(waiting, key=lambda seat: seat[:2]):
        limits = {house or endpoint or bot: most for _, _, house, endpoint, bot, most in its_seats}
        if all(load[address] < limit for address, limit in limits.items()):
            ids.append(match_id)
        elif league_id in leagues_in_line:
            continue
        else:
            # Its bots are kept for it, or another league could keep one of them busy for ever.
            leagues_in_line.add(league_id)
        load.update(limits.keys())
    return ids
