"""Uploading a bot, and following it through its build and its trial."""

from functools import partial

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from arena.errors import InputError
from webui.accounts.models import signed_in
from webui.addresses import site_url
from webui.leagues.members.access import owned_bot, owns, readable_upload, visible_leagues
from webui.leagues.models import Upload
from webui.leagues.uploads import builds, handing_in, runners
from webui.pages.drop_zone import drop_zone, dropped
from webui.pages.forms import EntryForm
from webui.pages.views.actions import reporting
from webui.pages.views.bots import bots_at_hand
from webui.wording import translated

_STEPS = (Upload.State.QUEUED, Upload.State.BUILDING, Upload.State.TRIAL, Upload.State.READY)


@login_required
def new_bot(request: HttpRequest) -> HttpResponse:
    user, slug = signed_in(request.user), request.GET.get("league", "")
    form, refusal = EntryForm(user, request.POST or None, slug), None
    if form.is_valid():
        name, leagues = form.cleaned_data["name"], form.chosen_for_an_upload()
        try:
            return redirect(handing_in.upload_bot(user, name, partial(dropped, request), leagues))
        except InputError as error:
            refusal = translated(error.message)
    context = {
        "form": form,
        "refusal": refusal,
        "uploads_are_on": runners.uploads_are_on(),
        "site": site_url(request),
        "own_bots": user.bots.filter(retired=False).order_by("pk"),
        **drop_zone(),
        **bots_at_hand(user, slug),
    }
    return render(request, "uploads/new.html", context)


@require_POST
def new_version(request: HttpRequest, bot_id: int) -> HttpResponse:
    user, bot = request.user, owned_bot(request.user, bot_id)
    with reporting(request):
        return redirect(handing_in.upload_version(signed_in(user), bot, partial(dropped, request)))
    return redirect(bot)


@never_cache
def version_page(request: HttpRequest, bot_id: int, number: int) -> HttpResponse:
    upload = readable_upload(request.user, bot_id, number)
    bot, is_queued = upload.version.bot, upload.state == Upload.State.QUEUED
    has_failed = upload.state == Upload.State.FAILED
    failed_at = Upload.State.TRIAL if upload.image_id else Upload.State.BUILDING
    reached = _STEPS.index(failed_at if has_failed else Upload.State(upload.state))
    entries = bot.entries.filter(league__in=visible_leagues(request.user))
    context = {
        "upload": upload,
        "bot": bot,
        "steps": [(step.label, at < reached, at == reached) for at, step in enumerate(_STEPS)],
        "ahead": is_queued and builds.owners_ahead_of(upload),
        "no_runner": is_queued and not runners.cores(),
        "may_upload": owns(request.user, bot) and not bot.retired,
        "handed_in_to": entries.filter(hand_ins__upload=upload).distinct(),
        "keeping_another": entries.exclude(frozen=None)
        .exclude(frozen=upload.pk)
        .exclude(hand_ins__upload=upload)
        .filter(league__ended_at=None),
        **drop_zone(),
    }
    return render(request, "uploads/version.html", context)


@require_POST
def go_back(request: HttpRequest, bot_id: int, number: int) -> HttpResponse:
    bot = owned_bot(request.user, bot_id)
    with reporting(request, _("Version %(number)s plays again.") % {"number": number}):
        handing_in.go_back(readable_upload(request.user, bot_id, number))
    return redirect(bot)


def runtimes(request: HttpRequest) -> HttpResponse:
    context = {"facts": runners.latest_facts(), "megabytes": settings.UPLOAD_MB}
    return render(request, "uploads/runtimes.html", context)
