"""Letting somebody in: their account, what they came for and their session, or none of them."""

from collections.abc import Callable

from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

from arena.errors import InputError
from arena.messages import Phrase
from webui.accounts.models import User

BACKEND = "django.contrib.auth.backends.ModelBackend"

_JUST_TAKEN = Phrase(
    "username-just-taken", "that name has just been taken: if you clicked twice, sign in"
)


def next_page(request: HttpRequest, default: str) -> str:
    """Where they were going, if it is on this site."""
    path = request.GET.get("next", "")
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else default


@transaction.atomic
def admit(request: HttpRequest, user: User, accept: Callable[[User], str]) -> str:
    """`user` may be unsaved. Returns what `accept` does, which is where to go next."""
    if user.pk is None:
        try:
            user.save()
        except IntegrityError:
            # Hashing the password takes long enough for a second click to pass the same checks.
            raise InputError(_JUST_TAKEN()) from None
    destination = accept(user)
    login(request, user, backend=BACKEND)
    return destination
