"""Drawing a tournament's rounds. All of it is called under `changing_leagues`."""

from dataclasses import replace

from django.db.models import Max

from arena.rating.formats import FORMATS
from arena.rating.formats.tournament import Draw, Meeting, Tournament
from webui.leagues import record
from webui.leagues.matches.queue import IS_SLOW
from webui.leagues.matches.replays import withdraw
from webui.leagues.models import Entry, League, Match
from webui.leagues.schedule.phases import Event
from webui.leagues.standings.counting import eligibility, entries_of, field_of, what_counts
from webui.leagues.uploads.versions import freeze_uploads

BACKLOG = 100
"""Rounds that depend on no result are drawn ahead, while fewer matches than this are waiting."""


def advance_tournament(league: League) -> Event:
    """Draw what can be drawn, and say what the league has come to."""
    form = FORMATS[league.format]
    unfinished = league.matches.unfinished().filter(rated=True)
    if form.DEPENDS_ON_RESULTS or league.wait_between_rounds:
        room = int(not unfinished.exists())
    else:
        # Slow matches pile up, and must not keep the quick ones of later rounds from being drawn.
        room = BACKLOG - unfinished.exclude(IS_SLOW).count()
    if room <= 0:
        return Event.PLAY
    void_strays(league)
    if form.DEPENDS_ON_RESULTS:
        tournament = what_counts(league).tournament
    else:
        tournament = _after_round(_field(league), _last_round(league))
    draw = form.next_draw(tournament)
    if draw is None:
        return Event.PLAY if unfinished.exists() else Event.END
    if league.wait_between_rounds and draw.round > league.released_round:
        return Event.ROUND_OVER
    while draw and room > 0:
        _queue(league, draw)
        last_round, room = draw.round, room - len(draw.tables)
        if room > 0:
            draw = form.next_draw(_after_round(tournament, last_round))
    league.touch(released_round=max(last_round, league.released_round))
    return Event.PLAY


def void_strays(league: League) -> None:
    """Undoing a ruling can change who won a knockout's tie, after the next was drawn from it."""
    if league.format != League.Format.KNOCKOUT or not league.rulings.filter(undone=True).exists():
        return
    ties = what_counts(league).ties
    reached = max((number for number, _ in ties), default=0)
    drawn = league.matches.filter(rated=True, void=False, round__lte=reached).with_bots()
    for match in drawn:
        bots = tuple(sorted(seat.bot_id for seat in match.participations.all()))
        if (match.round, bots) not in ties:
            withdraw([match])
            record.write_automatic(
                league, record.VOIDED(number=match.pk), record.LEFT_THE_BRACKET()
            )
            league.touch()


def seat_late(entry: Entry) -> None:
    """Only a gauntlet can take one more entrant once it has started, for it changes no other's."""
    league = entry.league
    entry.seed = league.entries.aggregate(last=Max("seed", default=0))["last"] + 1
    entry.save(update_fields=["seed"])
    freeze_uploads(league)
    field = _field(league)
    for played in range(_last_round(league)):
        if draw := FORMATS[league.format].next_draw(_after_round(field, played)):
            own = [table for table in draw.tables if entry.bot_id in table]
            _queue(league, draw._replace(tables=own))


def _queue(league: League, draw: Draw) -> None:
    Match.objects.queue_all(league, draw.tables, draw.round)
    for entry in league.entries.filter(bot__in=draw.byes):
        entry.byes.append(draw.round)
        entry.save(update_fields=["byes"])


def _field(league: League) -> Tournament:
    entries = entries_of(league)
    return field_of(league, entries, eligibility(league, entries))


def _last_round(league: League) -> int:
    number: int = league.matches.aggregate(last=Max("round", default=0))["last"]
    return number


def _after_round(tournament: Tournament, number: int) -> Tournament:
    """A schedule that is known in advance needs only the number of the last round drawn."""
    return replace(tournament, meetings=[Meeting(number, ())])
