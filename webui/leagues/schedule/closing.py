"""A league's closing time, the facts that its end fixes, and reopening it."""

from django.db.models import Max
from django.db.models.functions import Now
from django.utils import timezone

from webui.leagues import remarks
from webui.leagues.bots.entering import fix_credit
from webui.leagues.bots.readiness import Readiness
from webui.leagues.models import Entry, League, Match, Participation, Standing
from webui.leagues.schedule.phases import Event, change_phase
from webui.leagues.schedule.tournaments import void_strays
from webui.leagues.standings.counting import eligibility, entries_of

_NOT_BEGUN = (Match.State.QUEUED, Match.State.HELD)


def close(league: League) -> Event:
    """Empty the queue. Matches in play are played out, and so are an organiser's replays."""
    fix_credit(league)
    rated = league.matches.filter(rated=True)
    unbegun = rated.filter(state__in=_NOT_BEGUN, replaces=None)
    if not league.is_ladder:
        _give_walkovers(league, list(unbegun.filter(state=Match.State.QUEUED).with_bots()))
    unbegun.update(
        state=Match.State.CANCELLED, remark=remarks.LEAGUE_CLOSED(), cut_short=not league.is_ladder
    )
    if rated.unfinished().exists():
        return Event.PLAY
    void_strays(league)
    return Event.END


def _give_walkovers(league: League, queued: list[Match]) -> None:
    """A bot that was being waited for has missed its match. The other matches are owed."""
    if not queued:
        return
    entries = entries_of(league)
    readiness = Readiness([entry.bot for entry in entries])
    called = [entry for entry in entries if entry.absent_since or not entry.is_active]
    absent = {entry.bot_id for entry in called if readiness.absence(entry)}
    references = {entry.bot_id for entry in entries if entry.reference}
    for match in queued:
        bots = {seat.bot_id: seat.bot for seat in match.participations.all()}
        missing = absent.intersection(bots)
        # Two bots that were both there cannot be placed without playing.
        if missing and len(bots.keys() - missing - references) <= 1:
            remark = remarks.WALKOVER(names=[bots[bot].name for bot in sorted(missing)])
            still_queued = Match.objects.filter(pk=match.pk, state=Match.State.QUEUED)
            ended = {"state": Match.State.WALKOVER, "finished_at": Now(), "cut_short": True}
            if still_queued.update(remark=remark, **ended):
                match.participations.filter(bot__in=missing).update(absent=True)


def fix_outcome(league: League) -> None:
    """Store what the standings would otherwise go on reading from the bots and the roster."""
    if league.ended_at:
        return
    fix_credit(league)
    entries = entries_of(league)
    statuses = eligibility(league, entries)
    unranked = (Standing.Status.AWAY, Standing.Status.OFF_THE_ROSTER)
    for entry in entries:
        entry.unranked_as = statuses[entry.bot_id] if statuses[entry.bot_id] in unranked else ""
    if league.is_ladder:
        seats = Participation.objects.filter(match__in=league.matches.counting()).order_by()
        # Not its highest version, since an owner can go back to an earlier upload.
        latest = seats.values("bot").annotate(latest=Max("pk")).values("latest")
        last_played = dict(
            Participation.objects.filter(pk__in=latest).values_list("bot", "version")
        )
        for entry in entries:
            entry.frozen_id = last_played.get(entry.bot_id) or entry.bot.version_id
    Entry.objects.store(entries, "unranked_as", "frozen")
    league.touch(ended_at=timezone.now())


def reopen(league: League) -> None:
    """What the closing time cut short is queued again."""
    cut_short = league.matches.filter(cut_short=True, void=False)
    Participation.objects.filter(match__in=cut_short).update(absent=False)
    cut_short.update(
        state=Match.State.QUEUED, cut_short=False, remark="", finished_at=None, attempts=0
    )
    league.entries.update(unranked_as="")
    if league.is_ladder:
        league.entries.update(credited=None, frozen=None)
    league.entries.filter(bot__retired=True, state=Entry.State.ACTIVE).update(
        state=Entry.State.RETIRED
    )
    change_phase(league, Event.REOPEN, ended_at=None, released_at=timezone.now())
