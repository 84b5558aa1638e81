"""The front door."""

from django.db.models import Count, Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from webui.accounts.models import User
from webui.leagues.members.access import standings_to_show, visible_leagues
from webui.leagues.members.deadlines import extended_for

LEADERS = 3


def home(request: HttpRequest) -> HttpResponse:
    leaders = (
        standings_to_show(request.user)
        .filter(position__lte=LEADERS)
        .exclude(rank=None)
        .select_related("bot")
    )
    leagues = (
        visible_leagues(request.user)
        .unarchived()
        .annotate(bot_count=Count("entries"))
        .prefetch_related(Prefetch("standings", leaders, to_attr="leaders"))
    )
    has_archive = visible_leagues(request.user).exclude(archived_at=None).exists()
    context = {
        "leagues": leagues.order_by("pk"),
        "has_archive": has_archive,
        "extended": extended_for(request.user) if isinstance(request.user, User) else [],
    }
    return render(request, "pages/home.html", context)
