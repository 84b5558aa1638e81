"""Pages and forms use the arena's own time zone. The database and the API keep to UTC."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

View = Callable[[HttpRequest], HttpResponse]


def middleware(get_response: View) -> View:
    def in_local_time(request: HttpRequest) -> HttpResponse:
        with timezone.override(settings.LOCAL_TIME_ZONE):
            return get_response(request)

    return in_local_time
