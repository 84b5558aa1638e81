"""Taking a member off the roster, or parting a member from their account; and undoing either."""

from dataclasses import dataclass, field

from django.db.models import QuerySet

from arena.errors import InputError
from arena.messages import Message, Phrase
from arena.text import quoted
from webui.accounts.models import User
from webui.leagues import record
from webui.leagues.locks import changing_leagues
from webui.leagues.members.access import manages
from webui.leagues.members.class_list import identity
from webui.leagues.models import Bot, Entry, League, Member, Participation, Ruling
from webui.leagues.models.league import new_salt

_BACK_ALREADY = Phrase(
    "member-back-already", "%(name)s is on the roster again: take that row off first"
)
_RELINKED = Phrase(
    "member-relinked", "%(name)s, or their old account, has joined again: unlink that first"
)


@dataclass(frozen=True)
class Losses:
    """What a member's account loses when it leaves the roster."""

    leagues: list[League] = field(default_factory=list)
    """The private ones, which it no longer sees."""
    stopped: list[Bot] = field(default_factory=list)
    """Its bots that stop playing."""
    shared: list[Bot] = field(default_factory=list)
    """Those that play on for a partner. The account stops owning them."""


def losses_of(member: Member) -> Losses:
    if member.user is None or manages(member.user, member.league):
        return Losses()
    leagues = League.objects.on_the_roster_of(member.league_id)
    guarded = leagues.in_play().exclude(access=League.Access.OPEN)
    entered = Entry.objects.filter(league__in=guarded).exclude(state=Entry.State.RETIRED)
    bots = member.user.bots.filter(pk__in=entered.values("bot")).order_by("pk")
    others = member.league.members.exclude(pk=member.pk).exclude(user=None).values("user")
    shared = list(bots.filter(owners__in=others).distinct())
    stopped = [bot for bot in bots if bot not in shared]
    return Losses(list(leagues.filter(access=League.Access.PRIVATE)), stopped, shared)


def remove_member(member: Member, by: User | None = None) -> None:
    """Their account stays. A row that nobody ever used is simply deleted."""
    with changing_leagues():
        if not Member.objects.filter(pk=member.pk).exists():
            return
        member.refresh_from_db()
        if member.user is None and not member.rulings.exists():
            member.delete()
            return
        _keep_marks(member)
        member.removed = True
        _part(member, Ruling.Kind.REMOVE, record.REMOVED(name=member.pseudonym), by)


def reissue_link(member: Member, by: User | None = None, *, keep_marks: bool = True) -> None:
    """Whoever used the old link stops being this member.

    If that was the wrong person, `keep_marks=False` lets the marks follow the account.
    """
    with changing_leagues():
        member.refresh_from_db()
        if member.user is None:
            member.salt = new_salt()
            member.save(update_fields=["salt"])
            return
        if keep_marks:
            _keep_marks(member)
        line = _part(member, Ruling.Kind.UNLINK, record.UNLINKED(name=member.pseudonym), by)
        if not keep_marks:
            line.before["wrong_person"] = True
            line.save(update_fields=["before"])


def _keep_marks(member: Member) -> None:
    for entry in _entries(member).select_related("bot").prefetch_related("bot__owners"):
        if member.user_id in entry.author_ids:
            entry.kept_by.add(member)
            if entry.credited:
                entry.credited.remove(member.user_id)
                entry.save(update_fields=["credited"])


def _part(member: Member, kind: Ruling.Kind, action: Message, by: User | None) -> Ruling:
    losses = losses_of(member)
    before = {
        "user": member.user_id,
        "shared": [bot.pk for bot in losses.shared],
        "stopped": [bot.pk for bot in losses.stopped],
        "absences": absences(_entries(member).filter(bot__in=losses.stopped)),
    }
    for bot in losses.shared:
        assert member.user is not None
        bot.drop_owner(member.user)
    member.user, member.salt = None, new_salt()
    member.save(update_fields=["user", "salt", "removed"])
    League.objects.on_the_roster_of(member.league_id).in_play().touch()
    return record.write_even_if_archived(
        member.league, action, by, kind=kind, member=member, before=before
    )


def put_back(ruling: Ruling) -> list[Entry]:
    """Undo one of the above, under `changing_leagues`. Returns the entries that it had stopped."""
    member = Member.with_removed.get(rulings=ruling)
    user = User.objects.filter(pk=ruling.before["user"]).first()
    others = member.league.members.exclude(pk=member.pk)
    if member.removed and identity(member) in map(identity, others):
        raise InputError(_BACK_ALREADY(name=quoted(member.name)))
    if user and (member.user not in (None, user) or others.filter(user=user).exists()):
        raise InputError(_RELINKED(name=quoted(member.name)))
    member.user, member.removed = user or member.user, False
    member.save(update_fields=["user", "removed"])
    if user:
        user.bots.add(*ruling.before["shared"])
    League.objects.on_the_roster_of(member.league_id).in_play().touch()
    return list(_entries(member).filter(bot__in=ruling.before["stopped"]))


def absences(entries: QuerySet[Entry]) -> list[int]:
    """The seats that these bots have left empty so far. An undoing forgives only later ones."""
    seats = Participation.objects.filter(absent=True, bot__in=entries.values("bot"))
    return list(seats.values_list("pk", flat=True))


def _entries(member: Member) -> QuerySet[Entry]:
    return Entry.objects.filter(league__in=League.objects.on_the_roster_of(member.league_id))
