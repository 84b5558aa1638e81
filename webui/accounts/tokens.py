"""Secrets that the database alone does not give: it holds their hash, or a salt."""

import hashlib
import secrets

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import salted_hmac

from arena.errors import InputError
from arena.messages import Phrase
from webui.accounts.models import OrganiserInvitation, User

MAX_API_TOKENS = 20

_LINK_USED = Phrase(
    "organiser-link-used", "this link has been used: get a new one with arena invite"
)
_TOO_MANY_TOKENS = Phrase(
    "too-many-api-tokens", "you have %(max_api_tokens)s tokens already: revoke one"
)


def new_token() -> str:
    return secrets.token_hex(20)


def token_hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def row_token(purpose: str, pk: int, salt: str) -> str:
    """One that can be shown again, until the row is given a new salt."""
    return f"{pk}-{salted_hmac(purpose, salt, algorithm='sha256').hexdigest()[:32]}"


def row_of(token: str) -> int:
    """The row that a `row_token` claims to be of; or 0, which no row is."""
    number = token.partition("-")[0]
    return int(number) if number.isascii() and number.isdecimal() and len(number) < 18 else 0


@transaction.atomic
def invite_organiser() -> str:
    """The path of a link that makes one organiser. It replaces any that is still unused."""
    token = new_token()
    OrganiserInvitation.objects.all().delete()
    OrganiserInvitation.objects.create(token_hash=token_hash(token))
    return reverse("become-organiser", args=[token])


def invites_organiser(token: str) -> bool:
    return OrganiserInvitation.objects.filter(token_hash=token_hash(token)).exists()


@transaction.atomic
def become_organiser(user: User, token: str) -> None:
    deleted, _by_model = OrganiserInvitation.objects.filter(token_hash=token_hash(token)).delete()
    if not deleted:
        raise InputError(_LINK_USED())
    user.is_organiser = True
    user.save(update_fields=["is_organiser"])


def create_api_token(user: User, name: str) -> str:
    if user.api_tokens.count() >= MAX_API_TOKENS:
        raise InputError(_TOO_MANY_TOKENS(max_api_tokens=MAX_API_TOKENS))
    token = new_token()
    user.api_tokens.create(name=name, token_hash=token_hash(token))
    return token


def user_of_api_token(token: str) -> User | None:
    return User.objects.filter(api_tokens__token_hash=token_hash(token), is_active=True).first()
