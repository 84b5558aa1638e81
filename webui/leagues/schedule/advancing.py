"""One league's turn with the scheduler."""

from contextlib import suppress
from random import Random

from django.utils import timezone

from arena.errors import InputError
from webui.leagues.bots.entering import fix_credit
from webui.leagues.locks import changing_leagues
from webui.leagues.models import League, Match
from webui.leagues.schedule.ladders import advance_ladder
from webui.leagues.schedule.tournaments import (
    advance_tournament,
    start_tournament,
    starts_by_itself,
)
from webui.leagues.standings.table import Ratings, refresh_standings


def advance(league: League, ratings: Ratings, chance: Random) -> None:
    """Start it, give it matches or end it, as is due. Doing so twice does no harm."""
    with changing_leagues():
        league.refresh_from_db()
        state = _next_state(league, ratings, chance)
        if state != league.state:
            league.touch(state=state)
            # Whoever sees that it has finished must find its final standings.
            if state == League.State.FINISHED:
                refresh_standings(league)


def _next_state(league: League, ratings: Ratings, chance: Random) -> str:
    if league.has_closed:
        return _close(league)
    if league.paused or league.is_early or league.state == League.State.FINISHED:
        return league.state
    if league.started_at is None:
        _start_if_due(league)
    if league.started_at is None:
        return League.State.WAITING
    if league.is_ladder:
        return advance_ladder(league, ratings, chance)
    return advance_tournament(league)


def _start_if_due(league: League) -> None:
    if league.is_ladder:
        if league.start == League.Start.AUTOMATIC:
            league.touch(started_at=timezone.now())
    elif starts_by_itself(league):
        # With too few bots it goes on waiting for entries, and its page says so.
        with suppress(InputError):
            start_tournament(league)


def _close(league: League) -> str:
    """A tournament keeps its queue, so that a later closing time lets it carry on."""
    fix_credit(league)
    rated = league.matches.filter(rated=True)
    if league.is_ladder:
        rated.filter(state=Match.State.QUEUED).update(
            state=Match.State.CANCELLED, remark="The league closed."
        )
    still_playing = rated.filter(state=Match.State.RUNNING).exists()
    return League.State.RUNNING if still_playing else League.State.FINISHED
