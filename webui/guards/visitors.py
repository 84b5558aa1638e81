"""Telling one visitor from another."""

from contextlib import suppress
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest


def address_of(request: HttpRequest) -> str:
    """Each proxy appends the address that called it. Whatever comes before those may be forged."""
    candidates = [request.META.get("REMOTE_ADDR", "")]
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    if 0 < settings.PROXIES <= len(forwarded):
        candidates.insert(0, forwarded[-settings.PROXIES])
    for text in candidates:
        with suppress(ValueError):
            return _subscriber(text.strip())
    return "0.0.0.0"


def _subscriber(text: str) -> str:
    """One IPv6 subscriber has a whole /64 to choose from."""
    address = ip_address(text)
    if not isinstance(address, IPv6Address):
        return str(address)
    return str(address.ipv4_mapped or ip_network((address.packed, 64), strict=False)[0])


def account_key(pk: int | None) -> str:
    return f"account {pk}"


def account_or_address(request: HttpRequest) -> str:
    return account_key(request.user.pk) if request.user.is_authenticated else address_of(request)
