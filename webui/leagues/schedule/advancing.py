"""One league's turn with the scheduler."""

from contextlib import suppress
from random import Random

from arena.errors import InputError
from webui.leagues.locks import changing_leagues
from webui.leagues.models import League
from webui.leagues.schedule.closing import close, fix_outcome
from webui.leagues.schedule.freezing import freeze_latecomers
from webui.leagues.schedule.ladders import advance_ladder
from webui.leagues.schedule.phases import Event, Phase, change_phase
from webui.leagues.schedule.releasing import release_at_the_end
from webui.leagues.schedule.starting import start, starts_by_itself
from webui.leagues.schedule.tournaments import advance_tournament
from webui.leagues.standings.ladder_fit import PairingFit


def advance(league: League, fit: PairingFit | None, chance: Random) -> None:
    """Start it, give it matches or end it, as is due. Doing so twice does no harm."""
    with changing_leagues():
        league.refresh_from_db()
        freeze_latecomers(league)
        event = _what_is_due(league, fit, chance)
        if event is Event.END and league.state == Phase.COUNTING:
            # Whoever sees that it has finished must find its final standings.
            event = Event.COUNTED if league.is_rated else None
        elif event is Event.END:
            fix_outcome(league)
            release_at_the_end(league)
        if event:
            change_phase(league, event)


def _what_is_due(league: League, fit: PairingFit | None, chance: Random) -> Event | None:
    if league.state == Phase.FINISHED:
        return None
    if league.is_archived and league.state != Phase.COUNTING:
        return None
    if league.has_closed:
        return close(league)
    must_wait = league.paused or league.is_early or league.game_is_missing
    if must_wait and league.state != Phase.COUNTING:
        return None
    if league.state == Phase.WAITING and starts_by_itself(league):
        # With too few bots it goes on waiting for entries, and its page says so.
        with suppress(InputError):
            start(league)
    if league.state == Phase.WAITING:
        return None
    if not league.is_ladder:
        return advance_tournament(league)
    return advance_ladder(league, fit, chance) if fit else None
