"""What staff can do for one member of an assignment. Only staff read these lines of the record."""

from datetime import datetime

from django.utils import timezone

from arena.errors import InputError
from arena.folders.packing import Packed
from arena.messages import Phrase
from arena.text import quoted
from webui.accounts.models import User
from webui.leagues import record
from webui.leagues.locks import changing_leagues
from webui.leagues.members.groups import Groups, share_bots
from webui.leagues.models import Bot, Entry, Extension, HandIn, League, Member, Ruling, Upload
from webui.leagues.schedule.freezing import freeze_latecomers
from webui.leagues.standings.grades import entry_of
from webui.leagues.uploads.handing_in import free_name
from webui.leagues.uploads.versions import add_version

_NO_ASSIGNMENT = Phrase(
    "not-an-assignment",
    '%(league)s has no deadline: only a gauntlet with entries = "uploaded" has one',
)
_NOT_LATER = Phrase(
    "extension-not-later", "that time has passed, or is before the deadline: choose a later one"
)
_PAST_CLOSING = Phrase(
    "past-closing-time", "%(league)s would be closed by then: make its closing time later first"
)
_DISQUALIFIED = Phrase(
    "entry-disqualified", "%(bot)s is disqualified: undo that on the record first"
)


def extend(league: League, member: Member, until: datetime, by: User | None, reason: str) -> None:
    """For their whole group. A mark that they have stands until later code has been marked."""
    reason = reason.strip() and record.checked_reason(reason)
    with changing_leagues():
        require_open_assignment(league, until)
        if until <= max(timezone.now(), league.deadline or timezone.now()):
            raise InputError(_NOT_LATER())
        group = Groups(league).of(member)
        had = dict(league.extensions.filter(member__in=group).values_list("member", "until"))
        if all(had.get(each.pk) == until for each in group):
            return
        for each in group:
            league.extensions.update_or_create(member=each, defaults={"until": until})
        moment = f"{timezone.localtime(until):%Y-%m-%d %H:%M %Z}"
        record.write(
            league,
            record.EXTENDED(names=[each.pseudonym for each in group], moment=moment),
            by,
            reason=reason,
            kind=Ruling.Kind.EXTEND,
            member=member,
            before={str(m.pk): had[m.pk].isoformat() if m.pk in had else None for m in group},
            private=True,
        )
        if any(until < earlier for earlier in had.values()):
            _look_again(league, member)


def hand_in_for(league: League, member: Member, packed: Packed, by: User | None) -> Upload:
    """It counts whatever the deadline. The member needs no account, and their ladder bot stays."""
    with changing_leagues():
        require_open_assignment(league)
        groups = Groups(league)
        entry = entry_of(league, groups, member)
        if entry and entry.state == Entry.State.DISQUALIFIED:
            raise InputError(_DISQUALIFIED(bot=quoted(entry.bot.name)))
        if entry is None or entry.bot.retired:
            entry = _new_entry(league, groups.of(member))
        upload = add_version(entry.bot, packed, choose=not entry.bot.owners.exists())
        last = entry.hand_ins.filter(withdrawn=False).last()
        if (
            last
            and last.by_staff
            and last.upload == upload
            and not (upload.is_pending and last.settled)
        ):
            return upload
        hand_in = entry.hand_ins.create(upload=upload, at=timezone.now(), by_staff=True)
        names = [each.pseudonym for each in groups.of(member)]
        record.write(
            league,
            record.HANDED_IN(label=upload.version.label, names=names),
            by,
            kind=Ruling.Kind.HAND_IN,
            member=member,
            before={"hand_in": hand_in.pk},
            private=True,
        )
        share_bots(league, entry.bot)
        league.touch()
        return upload


def take_back(ruling: Ruling) -> None:
    """Undo one of the above, under `changing_leagues`. What it let in stops counting."""
    league = ruling.league
    if ruling.kind == Ruling.Kind.HAND_IN:
        HandIn.objects.filter(pk=ruling.before["hand_in"]).update(withdrawn=True, settled=False)
    else:
        for member, until in ruling.before.items():
            had = Extension.objects.filter(league=league, member=member)
            if until:
                had.update(until=until)
            else:
                had.delete()
        assert ruling.member is not None
        _look_again(league, ruling.member)
    freeze_latecomers(league)


def _look_again(league: League, member: Member) -> None:
    if entry := entry_of(league, Groups(league), member):
        entry.hand_ins.update(settled=False)


def require_open_assignment(league: League, moment: datetime | None = None) -> None:
    league.refresh_from_db()
    if not league.is_assignment:
        raise InputError(_NO_ASSIGNMENT(league=league.name))
    if league.closes and league.closes <= (moment or timezone.now()):
        raise InputError(_PAST_CLOSING(league=league.name))


def _new_entry(league: League, group: list[Member]) -> Entry:
    name = free_name(league, group[0].pseudonym)
    entry = league.entries.create(bot=Bot.objects.create(name=name, uploaded=True))
    entry.kept_by.add(*group)
    return entry
