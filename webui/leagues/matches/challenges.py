"""Unrated matches. They use other people's bots, so they must never cost those a rated match."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from arena.errors import InputError
from arena.text import quoted
from webui.guards.limits import CHALLENGES
from webui.leagues.bots.readiness import DAY, Allowances
from webui.leagues.locks import changing_leagues
from webui.leagues.models import Bot, Entry, League, Match

MAX_RECEIVED_PER_DAY = 20


def challenge(bot: Bot, league: League, opponents: Sequence[Bot]) -> Match:
    """A match by `league`'s settings, against bots that play there."""
    wanted = league.seating.sides - 1
    if len({opponent.pk for opponent in opponents} - {bot.pk}) != wanted or len(opponents) > wanted:
        raise InputError(
            ngettext(
                "a table in %(league)s needs %(count)d other bot",
                "a table in %(league)s needs %(count)d other bots",
                wanted,
            )
            % {"league": league.name, "count": wanted}
        )
    if league.paused:
        raise InputError(
            _("%(league)s is paused: try when it has resumed") % {"league": league.name}
        )
    with changing_leagues():
        for opponent in opponents:
            if not league.entries.filter(bot=opponent, state=Entry.State.ACTIVE).exists():
                raise InputError(
                    _("%(name)s is not in %(league)s: choose another")
                    % {"name": quoted(opponent.name), "league": league.name}
                )
        allowances = Allowances([bot, *opponents])
        for each in (bot, *opponents):
            if each.retired or each.paused_at or allowances.out_of_matches(each):
                raise InputError(
                    _("%(name)s is retired, paused or at its daily limit: try later")
                    % {"name": quoted(each.name)}
                )
        for opponent in opponents:
            _check_is_free(opponent)
        waiting = Match.objects.filter(
            state__in=[Match.State.QUEUED, Match.State.RUNNING], rated=False, league__paused=False
        )
        if waiting.filter(participations__bot=bot, participations__position=0):
            raise InputError(_("its last challenge is not over: wait for that one"))
        CHALLENGES.count(bot.pk)
        return Match.objects.queue(league, [each.pk for each in (bot, *opponents)], rated=False)


def _check_is_free(opponent: Bot) -> None:
    if opponent.house:
        return
    name = quoted(opponent.name)
    if opponent.entries.filter(seed__isnull=False, league__state=League.State.RUNNING).exists():
        raise InputError(
            _("%(name)s is playing in a tournament: try when that is over") % {"name": name}
        )
    received = opponent.participations.filter(
        match__rated=False, position__gt=0, match__created_at__gt=timezone.now() - DAY
    )
    half_its_cap = (opponent.matches_per_day or 2 * MAX_RECEIVED_PER_DAY) // 2
    if received.count() >= min(half_its_cap, MAX_RECEIVED_PER_DAY):
        raise InputError(
            _("%(name)s has reached its daily limit of challenges: try tomorrow") % {"name": name}
        )
