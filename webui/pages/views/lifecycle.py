"""Archiving and deleting a league, and copying its course."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from webui.accounts.models import signed_in
from webui.leagues.lifecycle import archiving, copying, deleting
from webui.leagues.members.access import (
    organised_league,
    organiser,
    visible_league,
    visible_leagues,
)
from webui.pages.views.actions import reporting
from webui.wording import translated


class CopyForm(forms.Form):
    suffix = forms.CharField(
        label=_("Suffix"),
        max_length=copying.MAX_SUFFIX_LENGTH,
        help_text=_("Such as next year’s number. It is added to each name and web address."),
    )
    first_day = forms.DateField(
        label=_("First day"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        help_text=_(
            "The earliest date moves to this day, and the others move with it. If you leave it "
            "empty, the copies have no dates, and you start each yourself."
        ),
    )


def archived_leagues(request: HttpRequest) -> HttpResponse:
    leagues = visible_leagues(request.user).exclude(archived_at=None).order_by("-archived_at")
    return render(request, "lifecycle/archive.html", {"leagues": leagues})


@require_POST
def archive(request: HttpRequest, slug: str) -> HttpResponse:
    archiving.archive(organised_league(request.user, slug), signed_in(request.user))
    return redirect("organise", slug)


@require_POST
def bring_back(request: HttpRequest, slug: str) -> HttpResponse:
    archiving.bring_back(organised_league(request.user, slug), signed_in(request.user))
    messages.success(request, gettext("The league is back."))
    return redirect("organise", slug)


@never_cache
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    league = visible_league(request.user, slug)
    organiser(request.user)
    if request.method == "POST":
        with reporting(request, gettext("The league is deleted.")):
            deleting.delete_league(league, request.POST.get("confirm", ""))
            return redirect("home")
    problem = deleting.why_not_delete(league)
    deletion = None if problem else deleting.plan_deletion(league)
    context = {"league": league, "problem": problem, "deletion": deletion}
    return render(request, "lifecycle/delete.html", context)


@never_cache
def copy(request: HttpRequest, slug: str) -> HttpResponse:
    league, form = visible_league(request.user, slug), CopyForm(request.POST or None)
    by = organiser(request.user)
    if form.is_valid():
        with reporting(request):
            made = copying.copy_course(league, by=by, **form.cleaned_data)
            count = len(made.leagues)
            done = ngettext("Copied %(count)d league.", "Copied %(count)d leagues.", count)
            messages.success(request, done % {"count": count})
            for warning in made.warnings:
                messages.warning(request, translated(warning))
            return redirect("organise", made.leagues[0].slug)
    context = {"league": league, "form": form, "course": copying.course_of(league)}
    return render(request, "lifecycle/copy.html", context)
