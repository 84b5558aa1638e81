"""Unrated matches. They use other people's bots, so they must never cost those a rated match."""

from collections.abc import Sequence

from django.utils import timezone

from arena.errors import InputError
from arena.text import counted, quoted
from webui.leagues.locks import changing_leagues
from webui.leagues.models import Bot, Entry, League, Match
from webui.leagues.readiness import DAY, Allowances

MAX_RECEIVED_PER_DAY = 20


def challenge(bot: Bot, league: League, opponents: Sequence[Bot]) -> Match:
    """A match by `league`'s settings, against bots that play there."""
    wanted = league.seating.sides - 1
    if len({opponent.pk for opponent in opponents} - {bot.pk}) != wanted or len(opponents) > wanted:
        raise InputError(f"a table in {league.name} needs {counted(wanted, 'other bot')}")
    if league.paused:
        raise InputError(f"{league.name} is paused: try when it has resumed")
    with changing_leagues():
        for opponent in opponents:
            if not league.entries.filter(bot=opponent, state=Entry.State.ACTIVE).exists():
                raise InputError(f"{quoted(opponent.name)} is not in {league.name}: choose another")
        allowances = Allowances([bot, *opponents])
        for each in (bot, *opponents):
            if each.retired or each.paused_at or allowances.out_of_matches(each):
                raise InputError(
                    f"{quoted(each.name)} is retired, paused or at its daily limit: try later"
                )
        for opponent in opponents:
            _check_is_free(opponent)
        waiting = Match.objects.filter(
            state__in=[Match.State.QUEUED, Match.State.RUNNING], rated=False, league__paused=False
        )
        if waiting.filter(participations__bot=bot, participations__position=0):
            raise InputError("its last challenge is not over: wait for that one")
        return Match.objects.queue(league, [each.pk for each in (bot, *opponents)], rated=False)


def _check_is_free(opponent: Bot) -> None:
    if opponent.house:
        return
    name = quoted(opponent.name)
    if opponent.entries.filter(seed__isnull=False, league__state=League.State.RUNNING).exists():
        raise InputError(f"{name} is playing in a tournament: try when that is over")
    received = opponent.participations.filter(
        match__rated=False, position__gt=0, match__created_at__gt=timezone.now() - DAY
    )
    half_its_cap = (opponent.matches_per_day or 2 * MAX_RECEIVED_PER_DAY) // 2
    if received.count() >= min(half_its_cap, MAX_RECEIVED_PER_DAY):
        raise InputError(f"{name} has reached its daily limit of challenges: try tomorrow")
