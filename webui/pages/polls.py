"""Answering a watcher's poll ahead of the rest of the site, which would take ten times as long.

A poll that the view has answered leaves a permit for that browser. It holds one query, which finds
a row only while nothing that let the browser in has changed. So access is as exact as elsewhere.
"""

import hashlib
from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib.sessions.models import Session
from django.core.cache import cache, caches
from django.db import connection
from django.db.models import Exists
from django.db.models.functions import Now
from django.http import HttpRequest, HttpResponse

from webui.accounts.models import User, signed_in
from webui.leagues.members.access import visible_leagues
from webui.leagues.models import League
from webui.pages.drawings import Drawing, last_drawn

FRESH_FOR = 1.0
"""Seconds. In each, one poll goes on to the view, which looks for news."""
PERMIT_FOR = 600

_RULES = ("pk", "slug", "access", "format", "deals", "hide_marks", "hold_marks", "unsealed_at")
_OF_THE_BODY = ("etag", "content-length", "content-encoding")

View = Callable[[HttpRequest], HttpResponse]


class Permit(NamedTuple):
    query: tuple[str, Any]
    drawing: str
    headers: dict[str, str]

    def holds(self) -> bool:
        with connection.cursor() as cursor:
            cursor.execute(*self.query)
            return cursor.fetchone() is not None


def answer(request: HttpRequest, league: League, drawing: Drawing) -> HttpResponse:
    """For a view, once it has let the visitor in."""
    response = drawing.response(request)
    if drawing.key:
        request.META["arena.permit"] = Permit(_still_admitted(request, league), drawing.key, {})
    return response


def _still_admitted(request: HttpRequest, league: League) -> tuple[str, Any]:
    leagues = League.objects.all()
    if league.access == League.Access.PRIVATE:
        user = signed_in(request.user)
        facts = {name: getattr(user, name) for name in ("pk", "password", "is_organiser")}
        session = Session.objects.filter(pk=request.session.session_key, expire_date__gt=Now())
        same_user = User.objects.filter(is_active=True, **facts)
        leagues = visible_leagues(user).filter(Exists(session), Exists(same_user))
    same = leagues.filter(**{name: getattr(league, name) for name in _RULES})
    return same.order_by().values("pk").query.sql_with_params()


def middleware(get_response: View) -> View:
    def with_permits(request: HttpRequest) -> HttpResponse:
        if request.method != "GET" or not request.path.endswith("/live/"):
            return get_response(request)
        permits, key = caches["permits"], _browser(request)
        permit: Permit | None = permits.get(key)
        if permit and (response := _at_once(request, permit)):
            return response
        response = get_response(request)
        if permit := request.META.get("arena.permit"):
            headers = {k: v for k, v in response.items() if k.lower() not in _OF_THE_BODY}
            permits.set(key, permit._replace(headers=headers), PERMIT_FOR)
        else:
            permits.delete(key)
        return response

    return with_permits


def _browser(request: HttpRequest) -> str:
    asked = ("PATH_INFO", "QUERY_STRING", "HTTP_HOST", "HTTP_COOKIE", "HTTP_ACCEPT_LANGUAGE")
    words = [request.scheme, *map(request.META.get, asked)]
    return f"permit/{hashlib.sha256(ascii(words).encode()).hexdigest()}"


def _at_once(request: HttpRequest, permit: Permit) -> HttpResponse | None:
    is_time_to_look = cache.add(f"{permit.drawing}/looked", True, FRESH_FOR)
    if is_time_to_look or not (drawing := last_drawn(permit.drawing)) or not permit.holds():
        return None
    response = drawing.response(request)
    for name, value in permit.headers.items():
        response[name] = value
    return response
