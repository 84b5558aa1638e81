"""Django's last resorts. Unlike a middleware, they also see a session that could not be saved."""

import sys
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

from webui import disk


def server_error(request: HttpRequest) -> HttpResponse:
    return _disk_full(request) if disk.caused(sys.exception()) else defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if disk.caused(exception):
        return _disk_full(request)
    return defaults.bad_request(request, exception)


def _disk_full(request: HttpRequest) -> HttpResponse:
    disk.note_refusal()
    status = HTTPStatus.SERVICE_UNAVAILABLE
    if request.path.startswith("/api/") and "text/html" not in request.headers.get("Accept", ""):
        reason = _("the site’s disk is full: tell the organiser, and try again once there is room")
        return JsonResponse({"detail": reason}, status=status)
    # Without the request, whose visitor would have to be read from the database.
    return HttpResponse(render_to_string("status/disk_full.html"), status=status)
