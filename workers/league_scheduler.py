"""When a league is given matches, and when it needs a refit."""

import time
from random import Random

from webui.leagues.models import LadderFit, League
from webui.leagues.schedule.advancing import advance
from webui.leagues.schedule.freezing import awaits_latecomers
from webui.leagues.standings.ladder_fit import PairingFit
from webui.leagues.standings.refit_queue import ask_for_refit, is_stale

REVISIT_AFTER = 2.0
"""Seconds. A league in which nothing has changed may yet have reached its opening time."""


class LeagueScheduler:
    """Looks after one league. All that it remembers between ticks can be read again."""

    def __init__(self) -> None:
        self._chance = Random()
        self._fit: PairingFit | None = None
        self._fit_revision = 0
        self._seen = (0, 0)
        self._advanced_at = 0.0

    def tend(self, league: League) -> bool:
        """True if it has asked for a refit."""
        if league.state == League.State.FINISHED and not awaits_latecomers(league):
            self._fit, self._fit_revision = None, 0
            return False
        now, revisions = time.monotonic(), (league.revision, league.rated_revision)
        if revisions != self._seen or now - self._advanced_at > REVISIT_AFTER:
            if league.is_ladder and not league.ended_at:
                self._follow_the_fit(league)
            advance(league, self._fit, self._chance)
            self._seen, self._advanced_at = revisions, now
        return not league.is_rated and ask_for_refit(league)

    def _follow_the_fit(self, league: League) -> None:
        newer = LadderFit.objects.filter(league=league, revision__gt=self._fit_revision)
        if stored := newer.first():
            self._fit, self._fit_revision = (
                PairingFit.from_bytes(bytes(stored.data)),
                stored.revision,
            )
        # A backup holds no fit.
        if league.is_rated and (self._fit is None or is_stale(league)):
            league.touch()
