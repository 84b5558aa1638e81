"""Choosing somebody to be staff."""

from django import forms
from django.utils.translation import gettext_lazy as _

from webui.leagues.models import League


class StaffForm(forms.Form):
    course = forms.ModelChoiceField(
        League.objects.filter(roster_from=None),
        to_field_name="slug",
        label=_("Course"),
        help_text=_("This league, and all those that share its roster."),
    )
    username = forms.CharField(
        label=_("The account’s name"),
        required=False,
        max_length=150,
        widget=forms.TextInput({"autocapitalize": "none", "spellcheck": "false"}),
        help_text=_("Leave it empty to get a link for somebody who has no account yet."),
    )
