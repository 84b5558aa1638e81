"""Which leagues need the scheduler now. One at rest costs it almost nothing."""

import time

from django.db.models import Q, QuerySet
from django.utils import timezone

from webui.leagues.models import League
from webui.leagues.schedule.freezing import leagues_with_latecomers
from webui.leagues.uploads.runners import cores

REVISIT_AFTER = 2.0
"""Seconds, for a league in play in which nothing seems to have changed."""
REST_FOR_EACH = 2.0
"""Seconds. The others take turns, in case a bot's daily limit has run out."""

_SIGNS = ("revision", "rated_revision", "state", "paused", "opens", "closes", "seed_from__state")
_IN_PLAY = (League.State.RUNNING, League.State.COUNTING)


class DueLeagues:
    def __init__(self, leagues: QuerySet[League]) -> None:
        self._leagues = leagues
        self._signs: dict[int, object] = {}
        self._advanced: dict[int, tuple[object, float]] = {}
        """The signs that each had when it was last advanced, and the time."""
        self._look_around_at = 0.0
        self._with_latecomers: set[int] = set()
        self.has_runner = False
        self.any_in_play = False

    def now(self) -> list[tuple[League, bool]]:
        """Each with whether to advance it. The others only wait for a refit."""
        moment, clock = timezone.now(), time.monotonic()
        if clock >= self._look_around_at:
            self._with_latecomers, self.has_runner = leagues_with_latecomers(), cores() > 0
            self._look_around_at = clock + REVISIT_AFTER
        unfinished = ~Q(state=League.State.FINISHED) | Q(pk__in=self._with_latecomers)
        rows, due = list(self._leagues.filter(unfinished).values_list("pk", *_SIGNS)), {}
        self.any_in_play = False
        for pk, revision, rated, state, paused, opens, closes, ladder_state in rows:
            passed = [each and each <= moment for each in (opens, closes)]
            self._signs[pk] = revision, rated, state, paused, passed, ladder_state, self.has_runner
            signs, advanced_at = self._advanced.get(pk, (None, 0.0))
            is_in_play = state in _IN_PLAY and not paused
            is_watched = is_in_play or pk in self._with_latecomers
            rest = REVISIT_AFTER if is_watched else REST_FOR_EACH * len(rows)
            is_due = signs != self._signs[pk] or clock - advanced_at > rest
            if is_due or revision != rated:
                due[pk] = is_due
            self.any_in_play |= is_in_play or revision != rated
        return [(league, due[league.pk]) for league in League.objects.filter(pk__in=due)]

    def note_advanced(self, league: League) -> None:
        self._advanced[league.pk] = self._signs[league.pk], time.monotonic()
