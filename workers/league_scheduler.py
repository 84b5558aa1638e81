"""Advancing a league by the latest fit."""

from random import Random

from webui.leagues.models import LadderFit, League
from webui.leagues.schedule.advancing import advance
from webui.leagues.standings.ladder_fit import PairingFit
from webui.leagues.standings.refit_queue import is_stale


class LeagueScheduler:
    """Looks after one league. All that it remembers between ticks can be read again."""

    def __init__(self) -> None:
        self._chance = Random()
        self._fit: PairingFit | None = None
        self._fit_revision = 0

    def advance(self, league: League) -> None:
        if league.is_ladder and not league.ended_at:
            self._follow_the_fit(league)
        else:
            self._fit, self._fit_revision = None, 0
        advance(league, self._fit, self._chance)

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
