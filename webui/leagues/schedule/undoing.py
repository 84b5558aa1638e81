"""Undoing a ruling, with what has followed from it."""

from collections.abc import Collection

from django.db.models import Q
from django.utils import timezone

from arena.errors import InputError
from arena.messages import Phrase
from webui.accounts.models import User
from webui.leagues import record
from webui.leagues.locks import changing_leagues
from webui.leagues.matches.regrading import fixtures_of
from webui.leagues.matches.replays import at_the_same_table, order_replay, restore
from webui.leagues.members.access import barred_bots
from webui.leagues.members.leaving import put_back
from webui.leagues.models import Entry, Match, Ruling, Standing
from webui.leagues.schedule.extensions import take_back
from webui.leagues.schedule.phases import recount
from webui.leagues.schedule.tournaments import seat_late, void_strays

_NOT_A_RULING = Phrase(
    "cannot-be-undone", "this line cannot be undone: resume, pause or change the settings instead"
)
_UNDONE = Phrase("undone-already", "this has been undone already: make a new ruling instead")
_BUILT_UPON = Phrase("undo-later-first", "a later ruling builds on it: first undo “%(action)s”")
_OTHER_CODE = Phrase(
    "undo-other-code", "other code has been marked since: void, replay or regrade that instead"
)

_CONCESSIONS = (Ruling.Kind.EXTEND, Ruling.Kind.HAND_IN)
_MARKED_AGAIN = Q(kind=Ruling.Kind.REGRADE) | Q(automatic=True)


def undo(ruling: Ruling, by: User | None, reason: str) -> None:
    """The ruling stays on the record, marked as undone, and this gets a line of its own."""
    reason = record.checked_reason(reason)
    with changing_leagues():
        ruling.refresh_from_db()
        if not ruling.can_be_undone:
            raise InputError(_UNDONE() if ruling.undone else _NOT_A_RULING())
        if later := _building_on(ruling):
            raise InputError(_BUILT_UPON(action=later.action) if later.kind else _OTHER_CODE())
        ruling.undone = True
        ruling.save(update_fields=["undone"])
        of_the_roster = ruling.kind in (Ruling.Kind.REMOVE, Ruling.Kind.UNLINK)
        write = record.write_even_if_archived if of_the_roster else record.write
        write(
            ruling.league,
            record.UNDID(action=ruling.action),
            by,
            reason=reason,
            private=ruling.private,
        )
        if ruling.kind in _CONCESSIONS:
            take_back(ruling)
        elif ruling.kind == Ruling.Kind.REGRADE:
            _undo_regrade(ruling)
        elif ruling.match:
            restore(ruling.match, ruling.before)
            if ruling.match.rated:
                void_strays(ruling.league)
                recount(ruling.league)
        elif ruling.entry:
            _reinstate(ruling.entry, ruling.before["state"])
            _readmit(ruling.entry, ruling.before["absences"])
            recount(ruling.league)
        else:
            _undo_leaving(ruling)


def _undo_regrade(ruling: Ruling) -> None:
    assert ruling.entry is not None
    for tries in fixtures_of(ruling.entry):
        if str(tries[0].pk) in ruling.before:
            restore(tries[0], ruling.before)
    recount(ruling.league)


def _undo_leaving(ruling: Ruling) -> None:
    for entry in put_back(ruling):
        if _readmit(entry, ruling.before["absences"]):
            recount(entry.league)


def _building_on(ruling: Ruling) -> Ruling | None:
    if ruling.match:
        entrant = Q(entry__bot__in=ruling.match.participations.values("bot")) & _MARKED_AGAIN
        subject = Q(match__in=at_the_same_table(ruling.match)) | entrant
    elif ruling.entry and ruling.kind == Ruling.Kind.REGRADE:
        matches = [match for tries in fixtures_of(ruling.entry) for match in tries]
        subject = Q(match__in=matches) | (Q(entry=ruling.entry) & _MARKED_AGAIN)
    elif ruling.entry:
        subject = Q(entry=ruling.entry, kind=ruling.kind)
    elif ruling.kind == Ruling.Kind.EXTEND:
        subject = Q(member__in=list(ruling.before), kind=ruling.kind)
    elif ruling.kind == Ruling.Kind.HAND_IN:
        subject = Q(member=ruling.member_id, kind=ruling.kind)
    else:
        subject = Q(member=ruling.member_id) & ~Q(kind__in=_CONCESSIONS)
    return (
        ruling.league.rulings.filter(subject, pk__gt=ruling.pk, undone=False).order_by("pk").last()
    )


def _reinstate(entry: Entry, state: str) -> None:
    has_retired = entry.bot.retired and not entry.league.ended_at
    entry.state = Entry.State.RETIRED if has_retired else state
    entry.save(update_fields=["state"])


def _readmit(entry: Entry, own_absences: Collection[int]) -> bool:
    """Give it back its rank, and the matches that it was kept from. True if there were any."""
    league = entry.league
    if not entry.is_active or barred_bots(league, [entry.bot_id]):
        return False
    off = Entry.objects.filter(pk=entry.pk, unranked_as=Standing.Status.OFF_THE_ROSTER)
    changed = bool(off.update(unranked_as=""))
    is_due = not entry.hand_ins.filter(settled=False).exists()
    if league.is_gauntlet and league.started_at and entry.seed is None and is_due:
        seat_late(entry)
        changed = True
    seats = entry.bot.participations.filter(absent=True).exclude(pk__in=own_absences)
    for match in Match.objects.filter(league=league, pk__in=seats.values("match")).counting():
        if not any(each.state in Match.UNFINISHED for each in at_the_same_table(match)):
            order_replay(match)
            changed = True
    if changed:
        league.touch(released_at=timezone.now())
    return changed
