"""Signing up and in, and getting back in."""

import unicodedata
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from arena.text import clean_line
from webui.accounts.models import User
from webui.guards.limits import PASSWORD_CHECKS

PASSWORD_HELP = _("At least 8 characters, and not a common one.")


def _email_field() -> forms.EmailField:
    return forms.EmailField(
        label=_("Email address"),
        required=False,
        max_length=254,
        help_text=_("Optional. It is used only if you forget your password."),
    )


class SignUpForm(auth.UserCreationForm):  # type: ignore[type-arg]
    email = _email_field()

    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {"username": _("Letters, digits and . _ - @ +. No public page shows it.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].help_text = ""
        if not settings.EMAIL_URL:
            del self.fields["email"]

    def validate_password_for_user(self, user: User, **_: object) -> None:
        """Django would blame the second field."""
        super().validate_password_for_user(user, password_field_name="password1")  # type: ignore[misc]

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.called(name).exists():
            raise self.instance.unique_error_message(User, ["username"])
        return name

    def unsaved_account(self) -> User:
        """This hashes the password, which is slow. In a transaction it would hold up all others."""
        user: User = self.save(commit=False)
        return user


class NewPasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""


class ChangePasswordForm(NewPasswordForm, auth.PasswordChangeForm):
    def clean_old_password(self) -> str:
        PASSWORD_CHECKS.count(self.user.pk)
        return super().clean_old_password()


class EmailForm(forms.Form):
    """Whoever sets the address can set the password, so this takes the password too."""

    email = _email_field()
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data, initial={"email": user.email})
        self.user = user

    def clean_password(self) -> None:
        PASSWORD_CHECKS.count(self.user.pk)
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class MailboxForm(forms.Form):
    email = forms.EmailField(label=_("Email address"), max_length=254)


class UsernameForm(forms.Form):
    username = forms.CharField(
        label=_("The account’s name"),
        max_length=150,
        widget=forms.TextInput({"autocapitalize": "none", "spellcheck": "false"}),
    )


class ApiTokenForm(forms.Form):
    name = forms.CharField(label=_("What it is for"), max_length=60)


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Names are compared without case, so failures must be counted in the same way."""
    name = str((credentials or request.POST).get("username", ""))
    return clean_line(unicodedata.normalize("NFKC", name), 200).casefold()
