"""The organiser's pages and buttons."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from webui.accounts.models import signed_in
from webui.addresses import absolute
from webui.leagues.bots.readiness import Allowances
from webui.leagues.config.estimate import estimate
from webui.leagues.members import roster
from webui.leagues.members.access import organised_league, organised_match, organiser
from webui.leagues.models import League, Match
from webui.leagues.schedule import rulings
from webui.pages.league_form import LeagueForm
from webui.pages.views.actions import reporting
from webui.typed_numbers import number_in


@login_required
def new_league(request: HttpRequest) -> HttpResponse:
    organiser(request.user)
    return _settings_page(request, None)


def edit_league(request: HttpRequest, slug: str) -> HttpResponse:
    return _settings_page(request, organised_league(request.user, slug))


def _settings_page(request: HttpRequest, league: League | None) -> HttpResponse:
    form = LeagueForm(league, request.POST or None)
    if form.is_valid() and (applied := form.apply(signed_in(request.user))):
        messages.success(request, _("The league is saved."))
        return redirect("organise", applied.slug)
    return render(request, "pages/league_form.html", {"league": league, "form": form})


@never_cache
def desk(request: HttpRequest, slug: str) -> HttpResponse:
    league = organised_league(request.user, slug)
    entries = list(
        league.entries.select_related("bot__version", "frozen").prefetch_related("bot__owners")
    )
    allowances = Allowances([entry.bot for entry in entries])
    members = list(league.roster.select_related("user"))
    names = {member.user_id: member.name for member in members}
    context = {
        "league": league,
        "estimate": estimate(league),
        "entries": [
            {
                "bot": entry.bot,
                "owners": [names.get(owner.pk, owner.username) for owner in entry.bot.owners.all()],
                "obstacle": allowances.obstacle(entry),
            }
            for entry in entries
        ],
        "held": league.matches.filter(state=Match.State.HELD),
        "members": [
            (member, roster.member_link(member, lambda path: absolute(request, path)))
            for member in members
        ],
        "local": settings.LOCAL_ONLY,
    }
    return render(request, "pages/organise.html", context)


@require_POST
def pause(request: HttpRequest, slug: str) -> HttpResponse:
    rulings.pause(organised_league(request.user, slug), signed_in(request.user))
    return redirect("organise", slug)


@require_POST
def resume(request: HttpRequest, slug: str) -> HttpResponse:
    rulings.resume(organised_league(request.user, slug), signed_in(request.user))
    return redirect("organise", slug)


@require_POST
def start(request: HttpRequest, slug: str) -> HttpResponse:
    league = organised_league(request.user, slug)
    with reporting(request):
        rulings.proceed(league, signed_in(request.user))
    return redirect(league)


@require_POST
def disqualify(request: HttpRequest, slug: str) -> HttpResponse:
    league = organised_league(request.user, slug)
    entry = get_object_or_404(league.entries, bot__pk=number_in(request.POST, "bot"))
    with reporting(request, _("%(bot)s is disqualified.") % {"bot": entry.bot.name}):
        rulings.disqualify(entry, signed_in(request.user), request.POST.get("reason", ""))
    return redirect("organise", slug)


@require_POST
def void(request: HttpRequest, match_id: int) -> HttpResponse:
    match = organised_match(request.user, match_id)
    with reporting(request, _("The match no longer counts.")):
        rulings.void(match, signed_in(request.user), request.POST.get("reason", ""))
    return redirect(match)


@require_POST
def replay(request: HttpRequest, match_id: int) -> HttpResponse:
    match = organised_match(request.user, match_id)
    with reporting(request, _("This replaces match %(pk)s.") % {"pk": match.pk}):
        match = rulings.replay(match, signed_in(request.user), request.POST.get("reason", ""))
    return redirect(match)
