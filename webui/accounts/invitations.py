"""The page behind a one-time link."""

from collections.abc import Callable

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from arena.errors import InputError
from webui.accounts.admission import admit
from webui.accounts.forms import SignUpForm
from webui.accounts.models import User
from webui.provider import identities
from webui.provider.claims import Claims, forget, kept
from webui.wording import translated


def spent_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/spent_link.html", status=404)


def invitation_page(
    request: HttpRequest, headline: str, accept: Callable[[User], str]
) -> HttpResponse:
    """Signs the visitor up if need be. `accept` uses the link, and says where to go next.

    Only a POST uses it, since mail and chat programs fetch the links that they show.
    """
    user = request.user if isinstance(request.user, User) else None
    claims = kept(request)
    by_password = settings.PASSWORDS_ARE_ON and not (user or claims)
    form = SignUpForm(request.POST or None) if by_password else None
    if form and form.is_valid():
        user = form.unsaved_account()
    if request.method == "POST" and (user or claims):
        try:
            forget(response := redirect(_admit(request, user, claims, accept)))
            return response
        except InputError as error:
            messages.error(request, translated(error.message))
    context = {"headline": headline, "form": form, "claims": claims}
    return render(request, "accounts/invitation.html", context)


@transaction.atomic
def _admit(
    request: HttpRequest, user: User | None, claims: Claims | None, accept: Callable[[User], str]
) -> str:
    """With `claims`, they have just come back from the provider."""
    if user is None:
        assert claims is not None
        user = identities.open_account(claims)
    destination = admit(request, user, accept)
    if claims and identities.account_of(claims) == user:
        identities.join_rosters(request, user, claims)
    return destination
