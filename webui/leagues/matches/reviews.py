"""Reviews that owners have asked for. The database is their queue, and a worker holds a lease."""

import uuid
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now

from arena.errors import InputError
from arena.games import GAMES
from arena.games.missing import MissingGame
from arena.messages import Phrase
from arena.review import Review as Findings
from webui.accounts.models import User
from webui.guards.limits import REVIEWS
from webui.leagues.members.access import reviewable_seats
from webui.leagues.models import League, Match, MatchLog, Review

MAX_ATTEMPTS = 3

_NO_MOVES = Phrase("review-no-moves", "this match has no moves to review: choose another")


def ask_for_review(by: User, match: Match) -> None:
    """Of each of their bots in it. Asking again does nothing, unless the review failed."""
    seats = reviewable_seats(by, match)
    if not MatchLog.objects.filter(match=match, pruned=False).exists():
        raise InputError(_NO_MOVES())
    if match.league.game_is_missing:
        raise InputError(MissingGame(match.league.game).cure)
    Review.objects.filter(participation__in=seats, state=Review.State.FAILED).delete()
    for seat in seats:
        if not Review.objects.filter(participation=seat).exists():
            REVIEWS.count(by.pk)
            Review.objects.get_or_create(participation=seat)


def waiting_reviews() -> QuerySet[Review]:
    lapsed = Q(state=Review.State.RUNNING, lease_until__lt=Now())
    playable = Review.objects.filter(participation__match__league__game__in=list(GAMES))
    return playable.filter(Q(state=Review.State.WAITING) | lapsed).order_by("asked_at")


def must_give_way() -> bool:
    """A tournament's marks may depend on the clock, so no review runs beside its matches."""
    playing = Match.objects.filter(state=Match.State.RUNNING, rated=True)
    return playing.exclude(league__format=League.Format.LADDER).exists()


@dataclass(frozen=True)
class ReviewLease:
    participation_id: int
    token: uuid.UUID

    @property
    def _held(self) -> QuerySet[Review]:
        return Review.objects.filter(pk=self.participation_id, token=self.token)

    def renew(self, percent: int) -> bool:
        return bool(self._held.update(lease_until=Now() + _lease(), percent=percent))

    def hand_back(self) -> None:
        self._held.update(state=Review.State.WAITING, token=None, attempts=F("attempts") - 1)

    def fail(self) -> None:
        self._held.update(state=Review.State.FAILED, token=None)

    def finish(self, found: Findings) -> None:
        mistakes = [
            {key: value for key, value in each._asdict().items() if key != "bot"}
            for each in found.mistakes
        ]
        self._held.update(state=Review.State.DONE, token=None, games=found.games, mistakes=mistakes)


def claim_review() -> ReviewLease | None:
    """The oldest. One whose workers keep dying is given up."""
    for review in waiting_reviews()[:10]:
        lease = ReviewLease(review.pk, uuid.uuid4())
        unchanged = Review.objects.filter(pk=review.pk, state=review.state, token=review.token)
        if review.attempts >= MAX_ATTEMPTS:
            unchanged.update(state=Review.State.FAILED, token=None)
        elif unchanged.update(
            state=Review.State.RUNNING,
            token=lease.token,
            lease_until=Now() + _lease(),
            attempts=review.attempts + 1,
        ):
            return lease
    return None


def _lease() -> timedelta:
    return timedelta(seconds=settings.LEASE_SECONDS)
