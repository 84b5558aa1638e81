"""The organiser's pages and buttons."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from webui.accounts.models import signed_in
from webui.addresses import absolute
from webui.leagues.bots.readiness import Readiness
from webui.leagues.config.estimate import estimate
from webui.leagues.matches.dealing import yet_to_play
from webui.leagues.members import roster
from webui.leagues.members.access import (
    is_organiser,
    league_maker,
    managed_leagues,
    organised_league,
    outsiders,
)
from webui.leagues.models import League, Match
from webui.leagues.schedule import releasing, rulings
from webui.leagues.standings.counting import what_counts
from webui.pages.leaderboard import matching, search_in
from webui.pages.league_form import LeagueForm
from webui.pages.views.actions import reporting
from webui.typed_numbers import number_in
from webui.wording import translated

OWED_SHOWN, BOTS_SHOWN = 100, 200


@login_required
def new_league(request: HttpRequest) -> HttpResponse:
    ladders = managed_leagues(league_maker(request.user)).filter(format=League.Format.LADDER)
    ladder = ladders.filter(slug=slugify(request.GET.get("final-of", ""))).first()
    return _settings_page(request, None, final_of=ladder)


def edit_league(request: HttpRequest, slug: str) -> HttpResponse:
    league = organised_league(request.user, slug)
    with reporting(request):
        return _settings_page(request, league)
    return redirect("organise", slug)


def _settings_page(
    request: HttpRequest, league: League | None, final_of: League | None = None
) -> HttpResponse:
    others = managed_leagues(request.user)
    form = LeagueForm(league, request.POST or None, request.FILES, others, final_of)
    if league is None and not is_organiser(request.user):
        course = final_of or managed_leagues(request.user).filter(roster_from=None).latest("pk")
        form.initial = {"access": course.access, **form.initial, "roster_from": course.slug}
    if "HX-Request" in request.headers:
        return render(
            request, "course/estimate.html", {"estimate": form.estimate(signed_in(request.user))}
        )
    if form.is_valid() and (applied := form.apply(signed_in(request.user))):
        messages.success(request, _("The league is saved."))
        for warning in applied.warnings:
            messages.warning(request, translated(warning))
        return redirect("organise", applied.league.slug)
    return render(
        request,
        "pages/league_form.html",
        {"league": league, "form": form, "estimate": form.estimate(signed_in(request.user))},
    )


@never_cache
def desk(request: HttpRequest, slug: str) -> HttpResponse:
    league = organised_league(request.user, slug)
    found = league.entries.filter(matching(league, search := search_in(request)))
    found = found.select_related("bot__version", "frozen").prefetch_related("bot__owners")
    entries = Paginator(found, BOTS_SHOWN).get_page(number_in(request.GET, "page"))
    readiness = Readiness([entry.bot for entry in entries])
    members = list(league.roster.select_related("user"))
    names = {member.user_id: member.name for member in members}
    context = {
        "league": league,
        "estimate": estimate(league),
        "page": entries,
        "search": search,
        "entries": [
            {
                "bot": entry.bot,
                "owners": [names.get(owner.pk, owner.username) for owner in entry.bot.owners.all()],
                "obstacle": readiness.obstacle(entry),
            }
            for entry in entries
        ],
        "may_release": not releasing.why_not_release(league),
        "held": league.matches.filter(state=Match.State.HELD),
        "owed": [] if league.is_ladder else _owed(league),
        "outsiders": outsiders(league).filter(bots__entries__league=league).distinct(),
        "members": [
            (member, roster.member_link(member, lambda path: absolute(request, path)))
            for member in members
        ],
        "has_groups": any(member.group for member in members),
        "local": settings.LOCAL_ONLY,
    }
    return render(request, "pages/organise.html", context)


def _owed(league: League) -> list[Match]:
    ids = what_counts(league).owed_matches[:OWED_SHOWN]
    return list(league.matches.filter(pk__in=ids).with_bots().order_by("pk"))


@require_POST
def pause(request: HttpRequest, slug: str) -> HttpResponse:
    with reporting(request):
        rulings.pause(organised_league(request.user, slug), signed_in(request.user))
    return redirect("organise", slug)


@require_POST
def resume(request: HttpRequest, slug: str) -> HttpResponse:
    with reporting(request):
        rulings.resume(organised_league(request.user, slug), signed_in(request.user))
    return redirect("organise", slug)


@require_POST
def start(request: HttpRequest, slug: str) -> HttpResponse:
    league = organised_league(request.user, slug)
    with reporting(request):
        rulings.proceed(league, signed_in(request.user))
    return redirect(league)


@never_cache
def release(request: HttpRequest, slug: str) -> HttpResponse:
    league = organised_league(request.user, slug)
    if request.method == "POST":
        with reporting(
            request,
            _("The marks and the matches are released.")
            if league.hold_marks
            else _("The matches are released."),
        ):
            releasing.release(league, signed_in(request.user))
    elif problem := releasing.why_not_release(league):
        messages.error(request, translated(problem))
    else:
        extended = league.extensions.filter(until__gt=timezone.now(), member__removed=False)
        late = [entry.bot.name for entry in yet_to_play(league)] + [
            each.member.name for each in extended
        ]
        return render(request, "pages/release.html", {"league": league, "late": late})
    return redirect("organise", slug)
