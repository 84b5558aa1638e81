"""Carrying a new secret to the page after a redirect, so that a reload does not make another.

It travels in a cookie that lasts one request. In the session, it would be in the database.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

COOKIE = "shown-once"
SECONDS = 60


def redirect_with(request: HttpRequest, secret: str) -> HttpResponse:
    """To a GET of the same address."""
    response = redirect(request.path)
    options = {"max_age": SECONDS, "httponly": True, "secure": settings.SESSION_COOKIE_SECURE}
    response.set_signed_cookie(COOKIE, secret, _salt(request), path=request.path, **options)
    return response


def carried(request: HttpRequest) -> str | None:
    secret: str | None = request.get_signed_cookie(COOKIE, None, _salt(request), max_age=SECONDS)
    return secret


def forgetting(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if COOKIE in request.COOKIES:
        response.delete_cookie(COOKIE, path=request.path)
    return response


def _salt(request: HttpRequest) -> str:
    return f"{request.user.pk} {request.path}"
