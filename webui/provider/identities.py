"""The account behind an identity: finding it, making it, and linking one that exists.

No account is ever found by an email. Ours are unverified, and staff can edit a roster's.
"""

import re
from itertools import count

from django.conf import settings
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext as _

from arena.errors import InputError
from arena.messages import Phrase
from arena.text import quoted
from webui.accounts.models import User
from webui.leagues.locks import changing_leagues
from webui.leagues.members import matching
from webui.leagues.models import Ruling
from webui.provider.claims import Claims
from webui.provider.models import Identity

_DISABLED = Phrase("account-disabled", "your account has been disabled: ask the organiser")
_NOT_ON_A_ROSTER = Phrase(
    "not-on-a-roster",
    "only people on a roster get an account here, and %(name)s matches none: ask your teacher for "
    "your link",
)
_NO_PROOF = Phrase(
    "provider-gave-no-proof",
    "only people on a roster get an account here, and %(provider)s gave no verified email or id "
    "to find you by: ask your teacher for your link",
)
_PLACE_TAKEN = Phrase(
    "place-has-an-account",
    "your place on the roster has an account already: sign in to that, or ask an organiser for a "
    "link to it, and link %(provider)s on its Account page",
)
_LINKED_ELSEWHERE = Phrase(
    "identity-linked-elsewhere",
    "that sign-in belongs to the account %(name)s, which is in use: sign out, and use that one",
)


def account_of(claims: Claims) -> User | None:
    user = User.objects.filter(
        identities__issuer=claims.issuer, identities__subject=claims.subject
    ).first()
    if user and not user.is_active:
        raise InputError(_DISABLED())
    return user


def has_a_free_place(claims: Claims) -> bool:
    """For somebody with no account. Raises `InputError` if they are to get none."""
    places = matching.places_of(claims.verified_email, claims.roster_key)
    if any(map(matching.is_free, places)):
        return True
    if any(place.user_id for place in places):
        raise InputError(_PLACE_TAKEN(provider=settings.OIDC_NAME))
    if settings.SIGN_UP_IS_OPEN:
        return False
    if known_as := claims.verified_email or claims.roster_key:
        raise InputError(_NOT_ON_A_ROSTER(name=quoted(known_as)))
    raise InputError(_NO_PROOF(provider=settings.OIDC_NAME))


def open_account(claims: Claims) -> User:
    """Theirs, which is made if need be. It has no password, and no email that could set one."""
    with changing_leagues():
        if user := account_of(claims):
            return user
        user = User.objects.create_user(_free_username(claims.name))
        user.identities.create(issuer=claims.issuer, subject=claims.subject)
        return user


def _free_username(name: str) -> str:
    stem = re.sub(r"[^\w.+-]", "", User.normalize_username(name).partition("@")[0])[:40] or "user"
    names = (f"{stem}{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if not User.objects.called(name).exists())


def link(user: User, claims: Claims) -> None:
    """It replaces any identity that the account had.

    Whoever tried the provider's button first has an empty account, which would be in the way.
    """
    with changing_leagues():
        other = account_of(claims)
        if other and other != user:
            if _is_in_use(other):
                raise InputError(_LINKED_ELSEWHERE(name=quoted(other.username)))
            other.delete()
        user.identities.all().delete()
        Identity.objects.create(user=user, issuer=claims.issuer, subject=claims.subject)


def _is_in_use(user: User) -> bool:
    on_record = Ruling.objects.filter(Q(made_by=user) | Q(before__user=user.pk))
    rows = (user.bots, user.memberships, user.staff_of, user.api_tokens, on_record)
    return user.is_organiser or user.has_usable_password() or any(each.exists() for each in rows)


def join_rosters(request: HttpRequest, user: User, claims: Claims) -> None:
    places = matching.places_of(claims.verified_email, claims.roster_key)
    for member in matching.take_places(user, places):
        welcome = _("Welcome to %(league)s, where you appear as %(pseudonym)s.")
        messages.success(
            request, welcome % {"league": member.league.name, "pseudonym": member.pseudonym}
        )
