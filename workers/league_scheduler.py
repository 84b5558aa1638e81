"""When a league is refitted, and when it is given matches."""

import time
from random import Random

from webui.leagues.models import League
from webui.leagues.schedule.advancing import advance
from webui.leagues.standings.table import Ratings, refresh_standings

REVISIT_AFTER = 2.0
"""Seconds. A league in which nothing has changed may yet have reached its opening time."""
REFIT_AFTER = 3600.0
"""Seconds. Even without a new result, a bot may have been away for too long to be ranked."""
REFIT_SHARE = 0.05
"""The most of its time that the scheduler spends on the ratings of a league in play."""


class LeagueScheduler:
    """Looks after one league. All that it remembers between ticks can be worked out again."""

    def __init__(self) -> None:
        self._chance = Random()
        self._ratings: Ratings | None = None
        self._fitted_revision = self._advanced_revision = 0
        self._fitted_at = self._fit_took = self._advanced_at = 0.0

    def tend(self, league: League) -> None:
        now = time.monotonic()
        if self._ratings is None or now - self._fitted_at > self._rest_after_fit(league):
            self._ratings = refresh_standings(league)
            self._fitted_revision, self._fitted_at = league.revision, now
            self._fit_took = time.monotonic() - now
            self._advanced_revision = 0
        is_due = now - self._advanced_at > REVISIT_AFTER and league.state != League.State.FINISHED
        if is_due or league.revision != self._advanced_revision:
            self._advanced_revision, self._advanced_at = league.revision, now
            advance(league, self._ratings, self._chance)

    def _rest_after_fit(self, league: League) -> float:
        if league.revision == self._fitted_revision:
            return REFIT_AFTER
        in_play = league.state == League.State.RUNNING
        return self._fit_took / (REFIT_SHARE if in_play else 0.5)
