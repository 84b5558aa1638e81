"""Giving the right to manage a course, and taking it back; also an organiser's."""

from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from arena.errors import InputError
from arena.messages import Message, Phrase
from arena.text import quoted
from webui.accounts.models import User
from webui.accounts.tokens import new_token, token_hash
from webui.leagues import record
from webui.leagues.locks import changing_leagues
from webui.leagues.members.access import admits, outsiders
from webui.leagues.models import League, Staff, StaffInvitation

LINK_LASTS = timedelta(days=7)

_ADDED = Phrase("record-staff-added", "Made %(name)s staff")
_REMOVED = Phrase("record-staff-removed", "Took %(name)s off the staff")
_ORGANISER_REMOVED = Phrase("record-organiser-removed", "Ended the rights of organiser %(name)s")
_LINK_MADE = Phrase("record-staff-link", "Made a link for new staff")
_LINKS_CANCELLED = Phrase("record-staff-links-cancelled", "Cancelled the links for new staff")

_SPENT_LINK = Phrase(
    "staff-link-spent", "this link has been used or has expired: ask the organiser for a new one"
)
_MANAGES_ALREADY = Phrase(
    "manages-already", "you manage this course already: pass the link on to whoever it is for"
)
_LAST_ORGANISER = Phrase(
    "last-organiser", "%(name)s is the only organiser: first make another, with arena invite"
)


def add_staff(league: League, user: User, by: User | None) -> Staff:
    """Of every league that shares its roster. Repeating this is harmless."""
    with changing_leagues():
        course = _course(league)
        staff, is_new = course.staff.get_or_create(user=user)
        if is_new:
            _write(course, _ADDED(name=user.username), by, about=user)
            League.objects.on_the_roster_of(course.pk).in_play().filter(
                entries__bot__owners=user
            ).touch()
        return staff


def remove_staff(league: League, user: User, by: User | None) -> None:
    with changing_leagues():
        course = _course(league)
        deleted, _by_model = course.staff.filter(user=user).delete()
        if deleted:
            _write(course, _REMOVED(name=user.username), by, about=user)
            _shut_out(user, League.objects.on_the_roster_of(course.pk))


def organisers() -> QuerySet[User]:
    return User.objects.filter(is_organiser=True, is_active=True).order_by("pk")


def remove_organiser(user: User, by: User | None) -> None:
    """They stay staff of any course of which they were made staff."""
    with changing_leagues():
        user.refresh_from_db()
        if not user.is_organiser:
            return
        if not organisers().exclude(pk=user.pk).exists():
            raise InputError(_LAST_ORGANISER(name=quoted(user.username)))
        user.is_organiser = False
        user.save(update_fields=["is_organiser"])
        StaffInvitation.objects.filter(made_by=user).delete()
        for course in League.objects.filter(roster_from=None):
            _write(course, _ORGANISER_REMOVED(name=user.username), by, about=user)
        _shut_out(user, League.objects.all())


def _shut_out(user: User, leagues: QuerySet[League]) -> None:
    """Their own bots stop where they are now an outsider. One that they share must play on."""
    entered = League.objects.in_play().filter(pk__in=leagues, entries__bot__owners=user)
    for league in entered.distinct():
        if not admits(league, user):
            for bot in user.bots.filter(entries__league=league):
                if bot.owners.exclude(pk__in=outsiders(league)).exists():
                    bot.drop_owner(user)
            league.touch()


def invite_staff(league: League, by: User | None) -> str:
    """The path of a link that makes one person staff."""
    token = new_token()
    with changing_leagues():
        course = _course(league)
        course.staff_invitations.create(token_hash=token_hash(token), made_by=by)
        _write(course, _LINK_MADE(), by)
    return reverse("become-staff", args=[token])


def unused_invitations() -> QuerySet[StaffInvitation]:
    return StaffInvitation.objects.filter(created_at__gt=timezone.now() - LINK_LASTS)


def cancel_invitations(league: League, by: User | None) -> None:
    with changing_leagues():
        course = _course(league)
        deleted, _by_model = course.staff_invitations.all().delete()
        if deleted:
            _write(course, _LINKS_CANCELLED(), by)


def invitation_with(token: str) -> StaffInvitation | None:
    return unused_invitations().filter(token_hash=token_hash(token)).first()


def become_staff(user: User, token: str) -> Staff:
    with changing_leagues():
        invitation = invitation_with(token)
        if invitation is None:
            raise InputError(_SPENT_LINK())
        if user.is_organiser or invitation.league.staff.filter(user=user).exists():
            raise InputError(_MANAGES_ALREADY())
        invitation.delete()
        return add_staff(invitation.league, user, invitation.made_by)


def _course(league: League) -> League:
    league.refresh_from_db()
    return league.roster_from or league


def _write(course: League, action: Message, by: User | None, about: User | None = None) -> None:
    """Privately, because no public page shows an account's name."""
    record.write_even_if_archived(
        course, action, by, private=True, before={"user": about.pk} if about else {}
    )
