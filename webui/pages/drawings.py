"""The live part of a league's page, drawn once for all who are watching it.

What is drawn here must depend on no visitor: it is given a league, and never a request.
"""

import hashlib
import time
from collections.abc import Callable
from typing import NamedTuple, Self

from django.core.cache import cache
from django.db.models import Max
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, patch_cache_control, patch_vary_headers
from django.utils.safestring import SafeString
from django.utils.text import compress_string
from django.utils.translation import get_language

from webui.leagues.models import League, Match

FRESH_FOR = 1.0
"""Seconds for which a poll is answered without a look at the league's matches."""
KEPT_FOR = 30
"""Seconds. It bounds how long a change can be missed, such as a new pseudonym."""
NEWEST = 100


class Drawing(NamedTuple):
    html: SafeString
    zipped: bytes
    etag: str

    @classmethod
    def of(cls, html: SafeString) -> Self:
        data = html.encode()
        return cls(html, compress_string(data), f'W/"{hashlib.sha256(data).hexdigest()[:32]}"')

    def response(self, request: HttpRequest) -> HttpResponse:
        """With no body, if the browser has it already."""
        is_zipped = "gzip" in request.headers.get("Accept-Encoding", "")
        response = HttpResponse(self.zipped if is_zipped else self.html)
        response["ETag"] = self.etag
        if is_zipped:
            response["Content-Encoding"] = "gzip"
        patch_cache_control(response, private=True, no_cache=True)
        patch_vary_headers(response, ["Accept-Encoding"])
        return get_conditional_response(request, self.etag, response=response) or response


class _Kept(NamedTuple):
    drawing: Drawing
    facts: object
    drawn_at: float


def shared_drawing(
    league: League, name: str, draw: Callable[[], SafeString], *, is_poll: bool = False
) -> Drawing:
    """A poll may get one that is a second old, but none from under other rules of access."""
    rules = league.access, league.hide_marks, league.is_sealed, league.is_holding_marks
    key = "/".join(map(str, ["league", league.pk, name, get_language(), *rules]))
    kept: _Kept | None = cache.get(key)
    # The first to ask in each second looks for news, and the others do not wait for it.
    is_first = cache.add(f"{key}/looked", True, FRESH_FOR)
    if kept and is_poll and not is_first:
        return kept.drawing
    facts = _facts(league)
    if not kept or kept.facts != facts or time.monotonic() - kept.drawn_at > KEPT_FOR:
        kept = _Kept(Drawing.of(draw()), facts, time.monotonic())
        cache.set(key, kept, 2 * KEPT_FOR)
    return kept.drawing


def _facts(league: League) -> object:
    """While these stay the same, so does its page. An erasure writes a line in the record."""
    running = league.matches.filter(state=Match.State.RUNNING).order_by("-pk")
    return (
        model_to_dict(league, exclude=["deal_secret"]),
        (league.is_early, league.has_closed),
        list(league.matches.order_by("-pk").values_list("pk", "state")[:NEWEST]),
        list(running.values_list("pk", flat=True)[:NEWEST]),
        league.rulings.aggregate(Max("pk")),
    )
