"""Freezing an assignment's code, for each entrant at its own deadline. Under `changing_leagues`."""

from collections.abc import Iterator
from copy import copy
from datetime import datetime

from django.utils import timezone

from webui.leagues import record
from webui.leagues.bots.entering import fix_credit
from webui.leagues.bots.hand_ins import WITH_HAND_INS, that_count, to_be_marked
from webui.leagues.matches.regrading import follow_frozen_code
from webui.leagues.members.access import barred_bots
from webui.leagues.members.deadlines import Deadlines, has_passed
from webui.leagues.models import Entry, HandIn, League
from webui.leagues.schedule.phases import recount
from webui.leagues.schedule.tournaments import seat_late


def freeze_at_the_start(league: League, now: datetime) -> None:
    """Code with no verdict yet is frozen too. Its matches wait for one."""
    starting = copy(league)
    starting.started_at = now
    for entry, hand_in in _due(starting):
        _freeze(entry, hand_in)


def awaits_latecomers(league: League) -> bool:
    unsettled = HandIn.objects.filter(entry__league=league, settled=False)
    is_under_way = league.started_at is not None and not league.is_archived
    return league.is_assignment and is_under_way and unsettled.exists()


def leagues_with_latecomers() -> set[int]:
    """The ids of all for which `awaits_latecomers` may hold."""
    under_way = League.objects.assignments().unarchived().exclude(started_at=None)
    unsettled = HandIn.objects.filter(entry__league__in=under_way, settled=False)
    return set(unsettled.order_by().values_list("entry__league", flat=True).distinct())


def freeze_latecomers(league: League) -> None:
    """Take in what has fallen due since the start: extensions, and what staff have handed in."""
    if not awaits_latecomers(league):
        return
    for entry, hand_in in _due(league):
        if entry.seed is not None and hand_in and hand_in.upload.is_pending:
            continue
        before = entry.frozen_id, entry.state
        _freeze(entry, hand_in)
        fix_credit(league)
        if entry.seed is None and entry.is_active and not barred_bots(league, [entry.bot_id]):
            seat_late(entry)
        elif before == (entry.frozen_id, entry.state):
            continue
        elif hand_in and entry.seed is not None and entry.is_active:
            follow_frozen_code(entry)
            action = record.MARKED_ANEW(name=entry.bot.name, number=hand_in.upload.version.number)
            record.write_automatic(league, action, "", entry=entry, private=True)
        recount(league)
        league.touch(released_at=timezone.now())


def _due(league: League) -> Iterator[tuple[Entry, HandIn | None]]:
    unsettled = league.entries.filter(hand_ins__settled=False).distinct().select_related("bot")
    entries = list(unsettled.prefetch_related(WITH_HAND_INS, "bot__owners", "kept_by"))
    deadlines = Deadlines(league)
    for entry in entries:
        if has_passed(deadline := deadlines.of_entry(entry)):
            yield entry, to_be_marked(league, that_count(entry.hand_ins.all(), deadline))


def _freeze(entry: Entry, hand_in: HandIn | None) -> None:
    """If all that it handed in has been taken back, it is retired until something counts again."""
    entry.hand_ins.update(settled=True)
    entry.frozen_id = hand_in.upload_id if hand_in else entry.frozen_id
    if entry.state != Entry.State.DISQUALIFIED and not entry.bot.retired:
        entry.state = Entry.State.ACTIVE if hand_in else Entry.State.RETIRED
    entry.save(update_fields=["frozen", "state"])
