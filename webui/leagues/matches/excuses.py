"""A ladder's allowance for laptops that get closed."""

from django.utils import timezone

from arena.match.record import FaultKind, Header
from webui.leagues.bots.readiness import DAY
from webui.leagues.models import Match, Participation


def excuse_lost_connections(match_id: int, header: Header) -> None:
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
    match = Match.objects.select_related("league").get(pk=match_id)
    league, allowed = match.league, match.league.lost_connections_per_day
    seats = match.participations.filter(position__in=dropped).select_related("bot")
    excused_today = Participation.objects.filter(
        excused=True, match__league=league, match__finished_at__gt=timezone.now() - DAY
    )
    counts = {seat.bot: excused_today.filter(bot=seat.bot).count() + 1 for seat in seats}
    if not match.rated or max(counts.values()) > allowed:
        return
    reason = "; ".join(
        f"{bot.name} lost its connection ({count} of the {allowed} excused in 24 hours)"
        for bot, count in counts.items()
    )
    seats.update(excused=True)
    match.void, match.remark = True, f"{reason}."
    match.save(update_fields=["void", "remark"])
    league.rulings.create(automatic=True, action=f"Voided {match}", reason=reason)
