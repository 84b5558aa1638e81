"""The buttons on a bot's page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from arena.errors import InputError
from webui.accounts.models import signed_in
from webui.addresses import absolute, site_url
from webui.leagues.bots import entering, owning
from webui.leagues.matches import challenges
from webui.leagues.members.access import owned_bot, visible_league
from webui.pages.forms import ChallengeForm
from webui.pages.views.actions import reporting
from webui.typed_numbers import number_in


@require_POST
def change_endpoint(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = owned_bot(request.user, bot_id)
    with reporting(request, _("It answered at its new endpoint.")):
        owning.change_endpoint(bot, request.POST.get("endpoint", ""), signed_in(request.user))
    return redirect(bot)


@require_POST
def dial_out(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = owned_bot(request.user, bot_id)
    with reporting(request):
        owning.dial_out_instead(bot)
        return redirect("connect", bot.pk)
    return redirect(bot)


@require_POST
def declare_version(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = owned_bot(request.user, bot_id)
    with reporting(request, _("A new version has started, with a rating of its own.")):
        owning.declare_version(bot)
    return redirect(bot)


@require_POST
def limit_matches(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = owned_bot(request.user, bot_id)
    with reporting(request, _("The limit is saved.")):
        limit = number_in(request.POST, "matches_per_day")
        if limit is None and request.POST.get("matches_per_day", "").strip():
            raise InputError(_("the limit is not a number: give one, or leave it empty"))
        owning.limit_matches(bot, limit)
    return redirect(bot)


@require_POST
def enter(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = owned_bot(request.user, bot_id)
    league = visible_league(request.user, slugify(request.POST.get("league", "")))
    with reporting(request, _("It is entered in %(league)s.") % {"league": league.name}):
        entering.enter(signed_in(request.user), bot, league)
    return redirect(bot)


@require_POST
def retire(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = owned_bot(request.user, bot_id)
    with reporting(request, _("It is retired. Its results stand.")):
        owning.retire(bot)
    return redirect(bot)


@require_POST
def leave(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = owned_bot(request.user, bot_id)
    with reporting(request, _("You no longer own %(bot)s.") % {"bot": bot.name}):
        owning.give_up_ownership(bot, signed_in(request.user))
    return redirect("account")


@never_cache
@require_POST
def renew_secret(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = owned_bot(request.user, bot_id)
    secret = owning.renew_secret(bot)
    if bot.dials_out:
        messages.success(request, _("The old token no longer works."))
        return redirect("connect", bot.pk)
    return render(request, "pages/secret.html", {"bot": bot, "secret": secret})


@never_cache
def connect(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = owned_bot(request.user, bot_id)
    with reporting(request):
        context = {"bot": bot, "site": site_url(request), "token": owning.dial_out_token(bot)}
        return render(request, "pages/connect.html", context)
    return redirect(bot)


@never_cache
@require_POST
def invite_co_owner(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = owned_bot(request.user, bot_id)
    link = absolute(request, reverse("co-own", args=[owning.invite_co_owner(bot)]))
    return render(request, "pages/co_owner_link.html", {"bot": bot, "link": link})


def challenge(request: HttpRequest, bot_id: int, slug: str) -> HttpResponse:
    bot, league = owned_bot(request.user, bot_id), visible_league(request.user, slug)
    form = ChallengeForm(bot, league, request.POST or None)
    if form.is_valid():
        with reporting(request):
            return redirect(challenges.challenge(bot, league, list(form.cleaned_data.values())))
    return render(request, "pages/challenge.html", {"bot": bot, "league": league, "form": form})
