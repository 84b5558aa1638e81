"""A ladder's allowance for laptops that get closed."""

from django.utils import timezone

from arena.match.record import FaultKind, Header
from webui.leagues import record, remarks
from webui.leagues.bots.readiness import DAY
from webui.leagues.matches.replays import at_the_same_table, snapshot
from webui.leagues.models import Match, Participation, Ruling


def excuse_lost_connections(match: Match, header: Header) -> None:
    """Void the match if each bot that lost its connection has some allowance left.

    Call it in the transaction that stores the result, so that no rating ever counts the match.
    """
    dropped = {
        result.entrants[fault.side]
        for result in header.results
        for fault in result.faults
        if fault.kind is FaultKind.CONNECTION_LOST
    }
    if not dropped:
        return
    league, allowed = match.league, match.league.lost_connections_per_day
    seats = match.participations.filter(position__in=dropped).select_related("bot")
    excused_today = Participation.objects.filter(
        excused=True, match__league=league, match__finished_at__gt=timezone.now() - DAY
    )
    counts = {seat.bot: excused_today.filter(bot=seat.bot).count() + 1 for seat in seats}
    if max(counts.values()) > allowed:
        return
    bots = [
        record.CONNECTION_LOST(name=bot.name, count=count, allowed=allowed)
        for bot, count in counts.items()
    ]
    record.write_automatic(
        league,
        record.VOIDED(number=match.pk),
        record.CONNECTIONS_LOST(bots=bots),
        kind=Ruling.Kind.VOID,
        match=match,
        before=snapshot(at_the_same_table(match)),
    )
    seats.update(excused=True)
    match.void, match.remark = True, remarks.EXCUSED(bots=bots)
    match.save(update_fields=["void", "remark"])
