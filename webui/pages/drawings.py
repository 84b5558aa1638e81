"""The live part of a league's page, drawn once for all who are watching it.

What is drawn here must depend on no visitor: it is given a league, and never a request.
"""

import hashlib
import threading
import time
from collections.abc import Callable
from typing import NamedTuple, Self

from django.core.cache import cache
from django.db.models import Max
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.safestring import SafeString
from django.utils.text import compress_string
from django.utils.translation import get_language

from webui.leagues.models import League, Match

KEPT_FOR = 30
"""Seconds. It bounds how long a change can be missed, such as a new pseudonym."""
NEWEST = 100

_ASK_EACH_TIME = {"Cache-Control": "private, no-cache", "Vary": "Accept-Encoding"}
_DRAWING = threading.Lock()


class Drawing(NamedTuple):
    html: SafeString
    zipped: bytes
    etag: str
    key: str
    """Where it is kept, if it is shared."""

    @classmethod
    def of(cls, html: SafeString, key: str = "") -> Self:
        data = html.encode()
        return cls(html, compress_string(data), f'W/"{hashlib.sha256(data).hexdigest()[:32]}"', key)

    def response(self, request: HttpRequest) -> HttpResponse:
        """With no body, if the browser has it already."""
        is_zipped = "gzip" in request.headers.get("Accept-Encoding", "")
        body = self.zipped if is_zipped else self.html.encode()
        headers = {"ETag": self.etag, "Content-Length": len(body), **_ASK_EACH_TIME}
        response = HttpResponse(body, headers=headers)
        if is_zipped:
            response["Content-Encoding"] = "gzip"
        return get_conditional_response(request, self.etag, response=response) or response


class _Kept(NamedTuple):
    drawing: Drawing
    facts: object
    drawn_at: float


def shared_drawing(league: League, name: str, draw: Callable[[], SafeString]) -> Drawing:
    rules = league.access, league.hide_marks, league.is_sealed, league.is_holding_marks
    key = "/".join(map(str, ["league", league.pk, name, get_language(), *rules]))
    facts = _facts(league)
    # Those who come while it is being drawn wait for it, and do not each draw their own.
    with _DRAWING:
        kept: _Kept | None = cache.get(key)
        if not kept or kept.facts != facts or time.monotonic() - kept.drawn_at > KEPT_FOR:
            kept = _Kept(Drawing.of(draw(), key), facts, time.monotonic())
            cache.set(key, kept, 2 * KEPT_FOR)
    return kept.drawing


def last_drawn(key: str) -> Drawing | None:
    kept: _Kept | None = cache.get(key)
    return kept.drawing if kept else None


def _facts(league: League) -> object:
    """While these stay the same, so does its page. An erasure writes a line in the record."""
    running = league.matches.filter(state=Match.State.RUNNING).order_by("-pk")
    return (
        model_to_dict(league, exclude=["deal_secret"]),
        league.seed_from and (league.seed_from.access, league.seed_from.rated_revision),
        (league.is_early, league.has_closed),
        list(league.matches.order_by("-pk").values_list("pk", "state")[:NEWEST]),
        list(running.values_list("pk", flat=True)[:NEWEST]),
        league.rulings.aggregate(Max("pk")),
    )
