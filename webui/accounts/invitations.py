"""The page behind a one-time link."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from arena.errors import InputError
from webui.accounts.admission import admit
from webui.accounts.forms import SignUpForm
from webui.accounts.models import User, signed_in
from webui.wording import translated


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
        user = form.unsaved_account() if form else signed_in(visitor)
        try:
            return redirect(admit(request, user, accept))
        except InputError as error:
            messages.error(request, translated(error.message))
    return render(request, "accounts/invitation.html", {"headline": headline, "form": form})
