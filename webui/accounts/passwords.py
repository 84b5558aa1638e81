"""The pages for changing a password, and for a forgotten one."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from arena.errors import InputError
from arena.messages import Phrase
from webui.accounts import resets
from webui.accounts.admission import BACKEND
from webui.accounts.forms import (
    ChangePasswordForm,
    EmailForm,
    MailboxForm,
    NewPasswordForm,
    UsernameForm,
)
from webui.accounts.invitations import spent_link
from webui.accounts.models import signed_in
from webui.addresses import absolute
from webui.guards.limits import RESETS
from webui.guards.visitors import address_of
from webui.wording import translated

_ORGANISERS_ACCOUNT = Phrase(
    "organisers-account", "that is an organiser’s account: use arena reset-password"
)


def _require_mail() -> None:
    if not (settings.EMAIL_URL and settings.PASSWORDS_ARE_ON):
        raise Http404


class _ChangePasswordView(auth.PasswordChangeView):
    form_class = ChangePasswordForm
    template_name = "accounts/password.html"
    success_url = reverse_lazy("account")

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, _("Your password is changed."))
        return super().form_valid(form)


def change_password(request: HttpRequest) -> HttpResponseBase:
    if not settings.PASSWORDS_ARE_ON:
        raise Http404
    return _ChangePasswordView.as_view()(request)


def ask_by_mail(request: HttpRequest) -> HttpResponse:
    _require_mail()
    form = MailboxForm(request.POST or None)
    if form.is_valid():
        RESETS.count(address_of(request))
        resets.mail_reset_links(form.cleaned_data["email"])
        messages.success(request, _("If an account has that address, a link is on its way to it."))
        return redirect("sign-in")
    return render(request, "accounts/forgotten.html", {"form": form})


@login_required
def change_email(request: HttpRequest) -> HttpResponse:
    _require_mail()
    user = signed_in(request.user)
    form = EmailForm(user, request.POST or None)
    if form.is_valid():
        user.email = form.cleaned_data["email"]
        user.save(update_fields=["email"])
        messages.success(request, _("Your email address is saved."))
        return redirect("account")
    return render(request, "accounts/email.html", {"form": form})


@never_cache
@login_required
def make_link(request: HttpRequest) -> HttpResponse:
    if not signed_in(request.user).is_organiser:
        raise PermissionDenied(_("only an organiser may do this"))
    form = UsernameForm(request.POST or None)
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        try:
            user = resets.account_named(form.cleaned_data["username"])
            if user.is_organiser:
                raise InputError(_ORGANISERS_ACCOUNT())
            context |= {"name": user.username, "link": absolute(request, resets.reset_path(user))}
        except InputError as error:
            messages.error(request, translated(error.message))
    return render(request, "accounts/reset_link.html", context)


class NewPasswordView(auth.PasswordResetConfirmView):
    """With passwords off, the link just signs them in, which spends it."""

    form_class = NewPasswordForm
    template_name = "accounts/new_password.html"
    success_url = reverse_lazy("account")
    http_method_names = ["get", "head", "post"]
    post_reset_login = True
    post_reset_login_backend = BACKEND

    def get_template_names(self) -> list[str]:
        return [self.template_name if settings.PASSWORDS_ARE_ON else "accounts/one_sign_in.html"]

    def post(self, request: HttpRequest, *args: str, **kwargs: Any) -> HttpResponse:
        if settings.PASSWORDS_ARE_ON:
            return super().post(request, *args, **kwargs)
        login(request, self.user, backend=BACKEND)
        return redirect("account")

    def render_to_response(self, context: dict[str, object], **options: object) -> HttpResponse:
        if not self.validlink:
            return spent_link(self.request)
        return super().render_to_response(context | {"account": self.user}, **options)
