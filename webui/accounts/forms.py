"""Signing up and in."""

import unicodedata
from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from arena.text import clean_line
from webui.accounts.models import User


class SignUpForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": _("Letters, digits and . _ - @ +. No public page shows it.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["password2"].help_text = ""


class ApiTokenForm(forms.Form):
    name = forms.CharField(label=_("What it is for"), max_length=60)


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Names are compared without case, so failures must be counted in the same way."""
    name = str((credentials or request.POST).get("username", ""))
    return clean_line(unicodedata.normalize("NFKC", name), 200).casefold()
