"""Playing one league to its end, with this process in the organiser's chair."""

import sys

from arena.cli.output import progress_bar
from arena.errors import InputError
from webui.leagues import record
from webui.leagues.bots.readiness import Readiness
from webui.leagues.config.estimate import expected_matches
from webui.leagues.locks import changing_leagues
from webui.leagues.models import Entry, League, Match, Upload
from webui.leagues.schedule.phases import Event, change_phase
from webui.leagues.schedule.rulings import proceed
from webui.leagues.schedule.starting import shortage
from webui.leagues.standings.refitting import bring_up_to_date
from webui.leagues.uploads.runners import cores
from webui.leagues.uploads.versions import uploads_of
from workers import local


def play_to_the_end(league: League) -> bool:
    """A ladder ends when it has nothing more to learn. Returns whether a match is held."""
    uploads = league.entries.filter(bot__uploaded=True, state=Entry.State.ACTIVE).exists()
    if uploads:
        local.prepare_runner()
    _check_ready(league)
    reported: set[int] = set()
    # A bot that dialled a gateway since stopped is waited for until some gateway says it has gone.
    dialled = league.entries.exclude(bot__gateway="").exists()
    extra = [["gateway", "--port", "0"]] if dialled else []
    with (
        local.running(*extra, only=league.slug, uploads=uploads) as wait_until,
        progress_bar("Playing", expected_matches(league)) as show_progress,
    ):

        def is_over() -> bool:
            league.refresh_from_db()
            if league.state == League.State.BETWEEN_ROUNDS:
                proceed(league, by=None)
            show_progress(league.matches.counting().count())
            _report_absences(league, reported)
            return _has_ended(league) or _is_stuck(league)

        if uploads:
            pending = Upload.objects.pending().filter(version__bot__entries__league=league)
            wait_until(lambda: cores() and not pending.exists())
            _report_failed_uploads(league)
            _wake(league)
        wait_until(is_over)
    bring_up_to_date(league)
    return _is_stuck(league)


def _check_ready(league: League) -> None:
    record.require_unarchived(league)
    if league.paused:
        raise InputError(f"{league.name} is paused: resume it on the site")
    active = list(league.entries.filter(state=Entry.State.ACTIVE))
    if not league.started_at and not league.seed_from and (problem := shortage(league, active)):
        raise InputError(f"{problem}: list more under [[bots]]")
    if league.state == League.State.WAITING and not league.has_closed:
        proceed(league, by=None)
    _wake(league)


def _wake(league: League) -> None:
    """A ladder that was idle must look at its bots again before it is believed."""
    with changing_leagues():
        league.refresh_from_db()
        if league.state == League.State.IDLE:
            change_phase(league, Event.PLAY)


def _report_failed_uploads(league: League) -> None:
    """Nobody will look at a page. Authors' bots keep their words to themselves."""
    for bot in league.listed_bots.filter(uploaded=True):
        latest = uploads_of(bot).order_by("chosen_at").last()
        if latest and latest.state == Upload.State.FAILED:
            sys.stderr.write(f"{bot.name} ({bot.path}): {latest.reason}\n{latest.output}")


def _has_ended(league: League) -> bool:
    at_rest = league.state in (League.State.FINISHED, League.State.IDLE)
    return at_rest and league.is_rated


def _is_stuck(league: League) -> bool:
    states = set(league.matches.unfinished().values_list("state", flat=True))
    # A ladder would go on drawing new matches, and failing them.
    return Match.State.HELD in states if league.is_ladder else states == {Match.State.HELD}


def _report_absences(league: League, reported: set[int]) -> None:
    entries = league.entries.exclude(pk__in=reported).select_related("bot__version", "frozen")
    readiness = Readiness([entry.bot for entry in entries])
    for entry in entries:
        if reason := readiness.absence(entry):
            reported.add(entry.pk)
            sys.stderr.write(f"{entry.bot.name} cannot play: {reason}\n")
