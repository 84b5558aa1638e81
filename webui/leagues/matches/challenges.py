"""Unrated matches. They use other people's bots, so they must never cost those a rated match."""

from collections.abc import Sequence

from django.utils import timezone

from arena.errors import InputError
from arena.messages import Phrase
from arena.text import quoted
from webui.guards.limits import CHALLENGES
from webui.leagues import record
from webui.leagues.bots.readiness import DAY, Readiness
from webui.leagues.locks import changing_leagues
from webui.leagues.members.access import barred_bots
from webui.leagues.models import Bot, Entry, League, Match

MAX_RECEIVED_PER_DAY = 20

_WRONG_TABLE = Phrase(
    "challenge-wrong-table",
    "a table in %(league)s needs %(count)d other bot",
    "a table in %(league)s needs %(count)d other bots",
)
_PAUSED = Phrase("league-paused", "%(league)s is paused: try when it has resumed")
_NOT_IN_LEAGUE = Phrase("opponent-not-in-league", "%(name)s is not in %(league)s: choose another")
_OUTSIDER = Phrase(
    "challenger-not-admitted",
    "an owner of %(bot)s has not joined %(league)s: ask them to join, or to leave",
)
_UNAVAILABLE = Phrase(
    "opponent-unavailable", "%(name)s is retired, paused or at its daily limit: try later"
)
_ONE_AT_A_TIME = Phrase("challenge-under-way", "its last challenge is not over: wait for that one")
_IN_A_TOURNAMENT = Phrase(
    "opponent-in-tournament", "%(name)s is playing in a tournament: try when that is over"
)
_CHALLENGED_ENOUGH = Phrase(
    "opponent-challenged-enough", "%(name)s has reached its daily limit of challenges: try tomorrow"
)
_SECRET = Phrase(
    "opponent-secret", "%(name)s is secret until the matches are released: choose another"
)


def challenge(bot: Bot, league: League, opponents: Sequence[Bot]) -> Match:
    """A match by `league`'s settings, against bots that play there."""
    wanted = league.seating.sides - 1
    if len({opponent.pk for opponent in opponents} - {bot.pk}) != wanted or len(opponents) > wanted:
        raise InputError(_WRONG_TABLE(league=league.name, count=wanted))
    if league.paused or league.game_is_missing:
        raise InputError(_PAUSED(league=league.name))
    table = [bot, *opponents]
    with changing_leagues():
        record.require_unarchived(league)
        barred = barred_bots(league, [each.pk for each in table])
        if bot.pk in barred and league.access == League.Access.PRIVATE:
            raise InputError(_OUTSIDER(bot=quoted(bot.name), league=league.name))
        playing = league.entries.filter(state=Entry.State.ACTIVE).exclude(bot__in=barred)
        for opponent in opponents:
            if not playing.filter(bot=opponent).exists():
                raise InputError(_NOT_IN_LEAGUE(name=quoted(opponent.name), league=league.name))
        readiness = Readiness(table)
        for each in table:
            if each.retired or each.paused_at or readiness.out_of_matches(each):
                raise InputError(_UNAVAILABLE(name=quoted(each.name)))
        for opponent in opponents:
            _check_is_free(opponent, league)
        waiting = Match.objects.filter(
            state__in=[Match.State.QUEUED, Match.State.RUNNING], rated=False, league__paused=False
        ).filter(league__archived_at=None)
        if waiting.filter(participations__bot=bot, participations__position=0):
            raise InputError(_ONE_AT_A_TIME())
        CHALLENGES.count(bot.pk)
        return Match.objects.queue(league, [each.pk for each in table], rated=False)


def _check_is_free(opponent: Bot, league: League) -> None:
    if opponent.is_secret and league.is_sealed:
        raise InputError(_SECRET(name=quoted(opponent.name)))
    if opponent.house:
        return
    running = League.objects.unarchived().filter(state=League.State.RUNNING)
    if opponent.entries.filter(seed__isnull=False, league__in=running).exists():
        raise InputError(_IN_A_TOURNAMENT(name=quoted(opponent.name)))
    received = opponent.participations.filter(
        match__rated=False, position__gt=0, match__created_at__gt=timezone.now() - DAY
    )
    half_its_cap = (opponent.matches_per_day or 2 * MAX_RECEIVED_PER_DAY) // 2
    if received.count() >= min(half_its_cap, MAX_RECEIVED_PER_DAY):
        raise InputError(_CHALLENGED_ENOUGH(name=quoted(opponent.name)))
