"""The page behind a one-time link."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from arena.errors import InputError
from webui.accounts.forms import SignUpForm
from webui.accounts.models import User

BACKEND = "django.contrib.auth.backends.ModelBackend"


def sign_in_as(request: HttpRequest, user: User) -> None:
    login(request, user, backend=BACKEND)


def spent_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/spent_link.html", status=404)


def invitation_page(
    request: HttpRequest, headline: str, accept: Callable[[User], str]
) -> HttpResponse:
    """Signs the visitor up if need be. `accept` uses the link, and says where to go next.

    Only a POST uses it, since mail and chat programs fetch the links that they show.
    """
    visitor = request.user
    form = None if isinstance(visitor, User) else SignUpForm(request.POST or None)
    if request.method == "POST" and (form is None or form.is_valid()):
        try:
            with transaction.atomic():
                user = form.create_account() if form else visitor
                assert isinstance(user, User)
                destination = accept(user)
        except InputError as error:
            messages.error(request, str(error))
        else:
            sign_in_as(request, user)
            return redirect(destination)
    return render(request, "accounts/invitation.html", {"headline": headline, "form": form})
