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
from arena.wire.client.endpoint import parse_endpoint
from webui import shown_once
from webui.accounts.models import signed_in
from webui.addresses import absolute, site_url
from webui.leagues.bots import entering, owning
from webui.leagues.matches import challenges
from webui.leagues.members.access import owned_bot, visible_league
from webui.leagues.models import Bot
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


@require_POST
def leave_league(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = owned_bot(request.user, bot_id)
    league = visible_league(request.user, slugify(request.POST.get("league", "")))
    with reporting(request, _("It has left %(league)s.") % {"league": league.name}):
        owning.leave_league(bot, league)
    return redirect(bot)


@require_POST
def remove_co_owner(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot, name = owned_bot(request.user, bot_id), request.POST.get("username", "")
    with reporting(request, _("%(name)s no longer owns it.") % {"name": name}):
        owning.remove_co_owner(bot, signed_in(request.user), name)
    return redirect(bot)


@require_POST
def cancel_invitation(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = owned_bot(request.user, bot_id)
    with reporting(request, _("The link no longer works.")):
        owning.cancel_invitation(bot)
    return redirect(bot)


@never_cache
def renew_secret(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = owned_bot(request.user, bot_id)
    if request.method != "POST":
        port = parse_endpoint(bot.endpoint).port if bot.endpoint else None
        return _shown_once(request, bot, "pages/secret.html", port=port)
    secret = owning.renew_secret(bot)
    if bot.dials_out:
        messages.success(request, _("The old token no longer works."))
        return redirect("connect", bot.pk)
    return shown_once.redirect_with(request, secret)


def _shown_once(request: HttpRequest, bot: Bot, template: str, **context: object) -> HttpResponse:
    if (secret := shown_once.carried(request)) is None:
        messages.info(request, _("That is shown only once. It has not changed."))
        return redirect(bot)
    page = render(request, template, {"bot": bot, "secret": secret, **context})
    return shown_once.forgetting(request, page)


@never_cache
def connect(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = owned_bot(request.user, bot_id)
    with reporting(request):
        context = {"bot": bot, "site": site_url(request), "token": owning.dial_out_token(bot)}
        return render(request, "pages/connect.html", context)
    return redirect(bot)


@never_cache
def invite_co_owner(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = owned_bot(request.user, bot_id)
    if request.method != "POST":
        return _shown_once(request, bot, "pages/co_owner_link.html")
    link = absolute(request, reverse("co-own", args=[owning.invite_co_owner(bot)]))
    return shown_once.redirect_with(request, link)


def challenge(request: HttpRequest, bot_id: int, slug: str) -> HttpResponse:
    bot, league = owned_bot(request.user, bot_id), visible_league(request.user, slug)
    form = ChallengeForm(bot, league, request.POST or None)
    if form.is_valid():
        with reporting(request):
            return redirect(challenges.challenge(bot, league, list(form.cleaned_data.values())))
    return render(request, "pages/challenge.html", {"bot": bot, "league": league, "form": form})
