"""Links that are to be used away from the page that shows them."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from arena.wire.client.endpoint import Endpoint


def absolute(request: HttpRequest, path: str) -> str:
    """Behind a proxy the request does not know the site's public address."""
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)


def site_url(request: HttpRequest) -> str:
    return absolute(request, "/").removesuffix("/")


def gateway_endpoint(request: HttpRequest) -> str:
    """Where bots dial out to: beside the site, unless the organiser says otherwise."""
    beside = Endpoint(urlsplit(site_url(request)).hostname or "", settings.GATEWAY_PORT)
    return settings.GATEWAY_URL or str(beside)
