"""Taking a tournament from its entries to its last round."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, override

from arena.errors import InputError
from arena.rating.formats import FORMATS
from arena.rating.formats.tournament import Meeting, Tournament
from webui.leagues.bots.entering import conflict, fix_credit
from webui.leagues.locks import changing_leagues
from webui.leagues.matches.queue import IS_SLOW
from webui.leagues.models import Bot, Entry, League, Match, Standing
from webui.leagues.standings.results import stored_results, tournament_of, with_meetings

BACKLOG = 100
"""Rounds that depend on no result are drawn ahead, while fewer matches than this are waiting."""


def shortage(league: League, entries: Sequence[Entry]) -> str | None:
    """Why `entries` cannot make a table, if they cannot."""
    sides, references = league.seating.sides, sum(entry.reference for entry in entries)
    if league.format == League.Format.GAUNTLET and not sides - 1 <= references < len(entries):
        return ngettext(
            "%(league)s needs %(count)d reference bot and at least one entrant",
            "%(league)s needs %(count)d reference bots and at least one entrant",
            sides - 1,
        ) % {"league": league.name, "count": sides - 1}
    if len(entries) < sides:
        return ngettext(
            "%(league)s has %(count)d bot, and a table needs %(sides)d",
            "%(league)s has %(count)d bots, and a table needs %(sides)d",
            len(entries),
        ) % {"league": league.name, "count": len(entries), "sides": sides}
    return None


def start_tournament(league: League) -> None:
    """Close the entries, number the seeds and freeze the versions."""
    with changing_leagues():
        # It writes to the record, which is kept in English whoever starts the league.
        with override(None):
            qualified = _enter_qualifiers(league)
        entries = list(
            league.entries.filter(state=Entry.State.ACTIVE).select_related("bot__version")
        )
        if problem := shortage(league, entries):
            raise InputError(
                _("%(problem)s: wait for entries, or list more bots") % {"problem": problem}
            )
        entries.sort(key=lambda entry: qualified.get(entry.bot_id, len(qualified)))
        for seed, entry in enumerate(entries, start=1):
            entry.seed = seed
        Entry.objects.bulk_update(entries, ["seed"])
        fix_credit(league)
        now = timezone.now()
        # What a bot last said may be old. It is frozen at the next thing that it says.
        Bot.objects.filter(entries__league=league).update(probe_at=now)
        league.touch(state=League.State.RUNNING, started_at=now, released_at=now, released_round=1)


def _enter_qualifiers(league: League) -> dict[int, int]:
    """The best of the seeding ladder, one from each owner: their bots' ids and their order."""
    if league.seed_from is None:
        return {}
    order: dict[int, int] = {}
    ranked = league.seed_from.standings.filter(status=Standing.Status.RANKED, bot__retired=False)
    for bot in (standing.bot for standing in ranked.select_related("bot")):
        if len(order) == league.qualifiers:
            break
        if not league.entries.filter(bot=bot).exists():
            if problem := conflict(league, bot.name, list(bot.owners.all())):
                league.rulings.create(action=f"Passed over {bot.name}", reason=problem)
                continue
            league.entries.create(bot=bot)
        order[bot.pk] = len(order)
    return order


def starts_by_itself(league: League) -> bool:
    """At its opening time; or when its seeding ladder ends; or at once, if its file fills it."""
    if league.start == League.Start.MANUAL or league.is_early:
        return False
    if league.opens:
        return True
    if ladder := league.seed_from:
        return ladder.state == League.State.FINISHED and ladder.rated_revision == ladder.revision
    listed = league.entries.filter(bot__listed_in=league, state=Entry.State.ACTIVE)
    return not shortage(league, list(listed))


def advance_tournament(league: League) -> str:
    """Draw what can be drawn, under `changing_leagues`. Returns the state that it is then in."""
    form = FORMATS[league.format]
    unfinished = league.matches.unfinished().filter(rated=True)
    if form.DEPENDS_ON_RESULTS or league.wait_between_rounds:
        room = int(not unfinished.exists())
    else:
        # Slow matches pile up, and must not keep the quick ones of later rounds from being drawn.
        room = BACKLOG - unfinished.exclude(IS_SLOW).count()
    if room <= 0:
        return League.State.RUNNING
    tournament = _so_far(league)
    draw = form.next_draw(tournament)
    if draw is None:
        return League.State.RUNNING if unfinished.exists() else League.State.FINISHED
    if league.wait_between_rounds and draw.round > league.released_round:
        return League.State.BETWEEN_ROUNDS
    while draw and room > 0:
        Match.objects.queue_all(league, draw.tables, draw.round)
        last_round, room = draw.round, room - len(draw.tables)
        if room > 0:
            draw = form.next_draw(replace(tournament, meetings=[Meeting(last_round, ())]))
    league.touch(released_round=last_round)
    return League.State.RUNNING


def _so_far(league: League) -> Tournament:
    """A schedule that is known in advance needs only the number of the last round drawn."""
    if FORMATS[league.format].DEPENDS_ON_RESULTS:
        return tournament_of(league, stored_results(league))
    last_round = league.matches.aggregate(last=Max("round", default=0))["last"]
    return with_meetings(league, [Meeting(last_round, ())])
