"""The front door."""

from django.db import DatabaseError, connection
from django.db.models import Count, Prefetch
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from webui.leagues.models import League, Standing

LEADERS = 3


def home(request: HttpRequest) -> HttpResponse:
    leaders = (
        Standing.objects.filter(position__lte=LEADERS).exclude(rank=None).select_related("bot")
    )
    leagues = (
        League.objects.visible_to(request.user)
        .annotate(bot_count=Count("entries"))
        .prefetch_related(Prefetch("standings", leaders, to_attr="leaders"))
    )
    return render(request, "pages/home.html", {"leagues": leagues.order_by("pk")})


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return JsonResponse({"status": "the database is down"}, status=503)
    return JsonResponse({"status": "ok"})
