"""What an organiser can do to a league that is under way. All of it goes on the record."""

from collections.abc import Sequence

from django.utils import timezone

from arena.errors import InputError
from arena.messages import Message, Phrase
from arena.text import quoted
from webui.accounts.models import User
from webui.leagues import record
from webui.leagues.locks import changing_leagues
from webui.leagues.matches.regrading import fixtures_of, replay_fixture
from webui.leagues.matches.replays import at_the_same_table, order_replay, snapshot, withdraw
from webui.leagues.members.leaving import absences
from webui.leagues.models import Entry, League, Match, Ruling
from webui.leagues.schedule.phases import Event, Phase, change_phase, recount
from webui.leagues.schedule.starting import start

_NOT_WAITING = Phrase("not-waiting", "%(league)s is not waiting for anybody: it has started")
_NOT_OPEN = Phrase("not-open-yet", "%(league)s has not opened yet: make its opening time earlier")
_CLOSED = Phrase("league-closed", "%(league)s has closed: make its closing time later first")
_DISQUALIFIED = Phrase("disqualified-already", "%(bot)s is disqualified already")
_VOID = Phrase(
    "void-already", "match %(pk)s is void already: undo that on the record, if it should count"
)
_NO_RESULT = Phrase(
    "no-result", "match %(pk)s has no result: only a result or a held match can be voided"
)
_BEING_PLAYED = Phrase(
    "replay-under-way", "match %(pk)s is still to be played at this table: wait for its result"
)
_REPLACED = Phrase("replaced-already", "match %(pk)s counts in its place: replay that one")
_NOT_OWED = Phrase("not-owed", "match %(pk)s does not count, and is not owed: nothing is to replay")
_NOTHING_TO_REGRADE = Phrase(
    "nothing-to-regrade", "%(bot)s has no mark here: only a gauntlet's entrant can be regraded"
)
_NEXT_ROUND_DRAWN = Phrase(
    "next-round-drawn",
    "the next round was drawn from the result of match %(pk)s: disqualify the "
    "bot at fault, or start a new knockout",
)


def pause(league: League, by: User | None) -> None:
    """Matches that are running finish; no other starts."""
    _set_paused(league, by, paused=True)


def resume(league: League, by: User | None) -> None:
    _set_paused(league, by, paused=False)


def _set_paused(league: League, by: User | None, *, paused: bool) -> None:
    with changing_leagues():
        league.refresh_from_db()
        if league.paused != paused:
            league.touch(paused=paused, released_at=timezone.now())
            record.write(league, record.PAUSED() if paused else record.RESUMED(), by)


def proceed(league: League, by: User | None) -> None:
    """Start a league that is waiting to start, or the next round of one that is between rounds."""
    with changing_leagues():
        league.refresh_from_db()
        if league.has_closed:
            raise InputError(_CLOSED(league=league.name))
        if league.state == Phase.BETWEEN_ROUNDS:
            number = league.released_round + 1
            change_phase(league, Event.PLAY, released_round=number, released_at=timezone.now())
            record.write(league, record.STARTED_ROUND(number=number), by)
        elif league.state != Phase.WAITING:
            raise InputError(_NOT_WAITING(league=league.name))
        elif league.is_early:
            raise InputError(_NOT_OPEN(league=league.name))
        else:
            start(league)
            record.write(league, record.STARTED(), by)


def disqualify(entry: Entry, by: User | None, reason: str) -> None:
    """The bot plays no more and loses its rank. The matches that it has played stand."""
    reason = record.checked_reason(reason)
    with changing_leagues():
        entry.refresh_from_db()
        if entry.state == Entry.State.DISQUALIFIED:
            raise InputError(_DISQUALIFIED(bot=quoted(entry.bot.name)))
        before = {"state": entry.state, "absences": absences(Entry.objects.filter(pk=entry.pk))}
        entry.state = Entry.State.DISQUALIFIED
        entry.save(update_fields=["state"])
        action, kind = record.DISQUALIFIED(name=entry.bot.name), Ruling.Kind.DISQUALIFY
        record.write(entry.league, action, by, reason=reason, kind=kind, entry=entry, before=before)
        recount(entry.league)


def void(match: Match, by: User | None, reason: str) -> None:
    """It stops counting, and its log stays. A tournament then owes the match."""
    reason = record.checked_reason(reason)
    with changing_leagues():
        match.refresh_from_db()
        tries = at_the_same_table(match)
        if problem := why_not_void(match, tries):
            raise InputError(problem)
        withdraw([match])
        _conclude(match, Ruling.Kind.VOID, record.VOIDED(number=match.pk), by, reason, tries)


def replay(match: Match, by: User | None, reason: str) -> Match:
    """Seat the same bots again, even after the closing time."""
    reason = record.checked_reason(reason)
    with changing_leagues():
        match.refresh_from_db()
        tries = at_the_same_table(match)
        if problem := why_not_replay(match, tries):
            raise InputError(problem)
        again = order_replay(match)
        action = record.REPLAYED(old=match.pk, new=again.pk)
        _conclude(match, Ruling.Kind.REPLAY, action, by, reason, tries)
        return again


def regrade(entry: Entry, by: User | None, reason: str) -> None:
    """Replay all of a gauntlet entrant's matches, with the version that was frozen."""
    reason = record.checked_reason(reason)
    with changing_leagues():
        entry.refresh_from_db()
        league, fixtures = entry.league, fixtures_of(entry)
        if not (league.is_gauntlet and fixtures and entry.is_active):
            raise InputError(_NOTHING_TO_REGRADE(bot=quoted(entry.bot.name)))
        matches = [match for tries in fixtures for match in tries]
        for match in matches:
            if match.state in (Match.State.QUEUED, Match.State.RUNNING):
                raise InputError(_BEING_PLAYED(pk=match.pk))
        action, kind = record.REGRADED(name=entry.bot.name), Ruling.Kind.REGRADE
        before = snapshot(matches)
        record.write(
            league,
            action,
            by,
            reason=reason,
            kind=kind,
            entry=entry,
            before=before,
        )
        for tries in fixtures:
            replay_fixture(tries)
        recount(league)
        league.touch(released_at=timezone.now())


def why_not_void(match: Match, tries: Sequence[Match]) -> Message | None:
    if not match.can_be_voided:
        return _VOID(pk=match.pk) if match.void else _NO_RESULT(pk=match.pk)
    return _why_it_is_too_late_or_soon(match, tries)


def why_not_replay(match: Match, tries: Sequence[Match]) -> Message | None:
    if match.state in (Match.State.QUEUED, Match.State.RUNNING):
        return _BEING_PLAYED(pk=match.pk)
    if not match.can_be_voided:
        if counting := [each for each in tries if each.stands]:
            return _REPLACED(pk=counting[-1].pk)
        if not match.round:
            return _NOT_OWED(pk=match.pk)
    return _why_it_is_too_late_or_soon(match, tries)


def _why_it_is_too_late_or_soon(match: Match, tries: Sequence[Match]) -> Message | None:
    if coming := [each for each in tries if each != match and each.state in Match.UNFINISHED]:
        return _BEING_PLAYED(pk=coming[0].pk)
    later = match.league.matches.filter(round__gt=match.round, void=False)
    in_knockout = match.round and match.league.format == League.Format.KNOCKOUT
    if in_knockout and match.state != Match.State.HELD and later.exists():
        return _NEXT_ROUND_DRAWN(pk=match.pk)
    return None


def _conclude(
    match: Match,
    kind: Ruling.Kind,
    action: Message,
    by: User | None,
    reason: str,
    tries: Sequence[Match],
) -> None:
    league = match.league
    record.write(league, action, by, reason=reason, kind=kind, match=match, before=snapshot(tries))
    if match.rated:
        recount(league)
        league.touch(released_at=timezone.now())
