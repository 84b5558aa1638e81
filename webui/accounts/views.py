"""The pages of an account."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView, redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from arena.errors import InputError
from webui import shown_once
from webui.accounts import tokens
from webui.accounts.admission import admit, next_page
from webui.accounts.forms import ApiTokenForm, SignUpForm
from webui.accounts.invitations import invitation_page, spent_link
from webui.accounts.models import User, signed_in
from webui.guards.limits import SIGN_INS, SIGN_UPS
from webui.guards.visitors import address_of
from webui.wording import translated


def sign_in(request: HttpRequest) -> HttpResponseBase:
    if not settings.PASSWORDS_ARE_ON:
        return render(request, "accounts/sign_in.html")
    if request.method not in ("GET", "HEAD"):
        SIGN_INS.count(address_of(request))
    context = {"mail": bool(settings.EMAIL_URL)}
    return LoginView.as_view(template_name="accounts/sign_in.html", extra_context=context)(request)


def sign_up(request: HttpRequest) -> HttpResponse:
    if not (settings.PASSWORDS_ARE_ON and settings.SIGN_UP_IS_OPEN):
        return redirect_to_login(next_page(request, "/"))
    form, destination = SignUpForm(request.POST or None), next_page(request, "submit")
    if form.is_valid():
        SIGN_UPS.count(address_of(request))
        try:
            return redirect(admit(request, form.unsaved_account(), lambda user: destination))
        except InputError as error:
            messages.error(request, translated(error.message))
    return render(request, "accounts/sign_up.html", {"form": form})


def become_organiser(request: HttpRequest, token: str) -> HttpResponse:
    if not tokens.invites_organiser(token):
        return spent_link(request)

    def accept(user: User) -> str:
        tokens.become_organiser(user, token)
        messages.success(request, _("You are an organiser of this arena."))
        return "home"

    return invitation_page(request, _("Become this arena’s organiser"), accept)


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request.user)
    form = ApiTokenForm(request.POST or None)
    if form.is_valid():
        try:
            token = tokens.create_api_token(user, form.cleaned_data["name"])
            return shown_once.redirect_with(request, token)
        except InputError as error:
            messages.error(request, translated(error.message))
    context = {
        "form": form,
        "new_token": shown_once.carried(request),
        "bots": user.bots.order_by("retired", "pk"),
        "mail": bool(settings.EMAIL_URL),
        "is_linked": user.identities.filter(issuer__startswith=settings.OIDC_ISSUER).exists(),
    }
    return shown_once.forgetting(request, render(request, "accounts/account.html", context))


@require_POST
@login_required
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    get_object_or_404(signed_in(request.user).api_tokens, pk=token_id).delete()
    messages.success(request, _("The token is revoked."))
    return redirect("account")
